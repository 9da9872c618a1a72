import { loopsOf } from "../audio/loops.js";
import { saveMix } from "../audio/mixing/saved-mix.js";
import { SprocketError } from "../common/errors.js";
import type { Game } from "../game/game.js";
import type { ChangeRequest } from "../game/scenes/scene-change.js";
import { rootOf, type SceneRoot } from "../game/state/root.js";
import { gzipSave, writeSave } from "./file/save-file.js";
import { nameScene, namesOfGame } from "./game-names.js";
import { Encoder } from "./graph/encoder.js";
import type { Names } from "./graph/names.js";
import { saveInput } from "./saved-input.js";

/** The key, in the graph's root, of what only a save needs. It comes last, so that messages name the scenes' own paths. */
export const STACK = "(stack)";

function describeRequest({ scene, args: _args, ...request }: ChangeRequest, names: Names): object {
  const name = scene && names.nameOf(scene);
  if (scene && name === undefined) {
    const which = scene.options.name ? `The scene "${scene.options.name}"` : "A scene";
    throw new SprocketError("UNCAPTURABLE_STATE", `${which} cannot be saved. Add it to createGame({ registry }).`);
  }
  return { ...request, scene: name };
}

/** @internal A save of the game as it is now, between ticks. It is a whole file, which `gzipSave` makes smaller. */
export function captureGame(game: Game): Uint8Array<ArrayBuffer> {
  const { simulation, options, config } = game;
  const { input } = simulation.services;
  const { running, pending, changes, fadeIn } = simulation.stack.state;
  const names = namesOfGame(game, input.inputs.length);
  running.forEach((scene, index) => nameScene(names, scene, index));

  const facts = {
    of: "game",
    version: options.saves?.version ?? 1,
    tickRate: config.performance.tick_rate,
    seed: simulation.seed,
    clock: simulation.saveClock(),
    random: simulation.random.words,
    input: saveInput(input),
    changes,
    fadeIn,
    running: running.map(({ id, request, context }) => ({
      id,
      request: describeRequest(request, names),
      layers: context.world.simulation.layers.names,
    })),
    pending: pending.map(({ request }) => describeRequest(request, names)),
  };

  const parts: SceneRoot[] = [];
  const root = rootOf(simulation, (scene) => parts[parts.push(scene) - 1]);
  delete root.pending;
  root[STACK] = {
    running: running.map(({ request: { args }, context: { camera, audio } }, index) => {
      const loops = loopsOf(audio).filter(({ voice, music }) => names.nameOf((music ?? voice)!.sound) !== undefined);
      return { parts: parts[index], args, camera, loops, mix: saveMix(audio) };
    }),
    pending: pending.map(({ request: { args } }) => ({ args })),
  };
  const worlds = running.map(({ context }) => context.world);
  const { graph, binary } = new Encoder(names, worlds).encode(root);
  return writeSave(facts, graph, binary);
}

/** Resolves with what `work` gives, once the current tick is over or at once. */
export function betweenTicks<Result>(game: Game, work: () => Result): Promise<Result> {
  return new Promise((resolve, reject) => {
    const run = (): void => {
      try {
        game.checkUsable();
        resolve(work());
      } catch (error) {
        reject(error as Error);
      }
    };
    // The loop drops what a tick asks for when it is run again, and knows nothing of a `setup` that is in no tick.
    if (game.simulation.services.gate.kind === "rerun") queueMicrotask(run);
    else game.loop.whenIdle(() => (game.simulation.services.gate.isSimulating ? queueMicrotask(run) : run()));
  });
}

/**
 * The whole simulation, as a file for {@link loadGame}. It is of this very moment or, from inside a tick, of that
 * tick's end. What cannot be saved, such as a closure, is refused with its path.
 */
export async function saveGame(game: Game): Promise<Uint8Array<ArrayBuffer>> {
  return gzipSave(await betweenTicks(game, () => captureGame(game)));
}
