// Loading builds the saved scenes beside the running ones, and swaps them in only when nothing can fail any more.

import { type Loop, resumeLoop } from "../audio/loops.js";
import { loadMix } from "../audio/mixing/saved-mix.js";
import { SprocketError } from "../common/errors.js";
import { isObject } from "../common/state.js";
import { Member, takeNewHooks } from "../game/entities/member.js";
import { reportOf } from "../game/failure.js";
import type { Game } from "../game/game.js";
import { RunningScene } from "../game/scenes/running-scene.js";
import { SceneChange } from "../game/scenes/scene-change.js";
import type { Scene } from "../game/scenes/scene.js";
import type { LoadedSave } from "../game/state/save-options.js";
import { World } from "../world/world.js";
import type { SaveDocument, Value } from "./file/document.js";
import { damaged, discard, refusing } from "./file/refusals.js";
import { readSave, type SaveSource } from "./file/save-file.js";
import { checkFacts, type GameFacts } from "./game-facts.js";
import { nameScene, namesOfGame } from "./game-names.js";
import { Decoder, unknown } from "./graph/decoder.js";
import type { Names } from "./graph/names.js";
import { bindWorld, checkLayers, compileSystems, endedParts } from "./graph/worlds.js";
import { migrationFrom } from "./migrations.js";
import { STACK } from "./save-game.js";
import { checkInput, restoreDevices, restoreInput, type SavedInput } from "./saved-input.js";

/** A save on its way into a game. */
class Arrival implements LoadedSave {
  private readonly facts: GameFacts;
  private readonly migrate: (save: LoadedSave) => void;
  private readonly input: SavedInput;
  private readonly names: Names;
  private readonly decoder: Decoder;
  /** The running scenes' own, and then those that are pending. */
  private readonly changes: SceneChange[] = [];
  /** What the graph holds for each of those. */
  private readonly records: Value[];
  private readonly running: RunningScene[] = [];
  private readonly loops: Loop[][] = [];
  private readonly mixes: (() => void)[] = [];
  /** Stands for the worlds that had ended. */
  private ghost: World | undefined;

  constructor(
    private readonly game: Game,
    private readonly document: SaveDocument,
  ) {
    const { input } = game.simulation.services;
    const { version, running, pending } = (this.facts = checkFacts(document.facts, game));
    this.migrate = migrationFrom(version, game.options.saves);
    this.input = refusing(() => checkInput(input, this.facts.input, []));
    this.names = namesOfGame(game, this.input.seats.length);
    this.decoder = new Decoder(document, this.names);
    const { reader } = this.decoder;
    this.records = ["running", "pending"].flatMap((list) => reader.itemsIn(reader.follow([0], STACK, list)));
    if (this.records.length !== running.length + pending.length) damaged("its scenes do not add up");
  }

  /** Of the game's code, only the scenes' `assets` functions run. */
  async loadAssets(): Promise<void> {
    const { facts, document, names, changes } = this;
    const preview = new Decoder(document, names, true);
    const requests = [...facts.running.map(({ request }) => request), ...facts.pending].map((request, index) => {
      const scene =
        request.scene === undefined && index >= facts.running.length ? undefined : this.sceneNamed(request.scene);
      const args = refusing(() => preview.decode(preview.reader.follow(this.records[index], "args")));
      return { ...request, scene, args };
    });
    for (const request of requests) changes.push(refusing(() => new SceneChange(request, this.game.assets)));
    await Promise.all([compileSystems(document.graph), ...changes.map(({ loading }) => loading)]);
    const failed = changes.slice(0, facts.running.length).find(({ error }) => error);
    if (failed) throw failed.error;
  }

  build(): void {
    const { game, facts, names, decoder, records, changes, running } = this;
    const { simulation } = game;
    const { reader } = decoder;
    facts.running.forEach(({ id, layers }, index) => {
      running.push(new RunningScene(simulation, simulation.stack, changes[index], id));
      nameScene(names, running[index], index);
      checkLayers(layers, running[index].context.world);
    });
    decoder.ended = endedParts(() => (this.ghost ??= new World(simulation.services.core)));
    refusing(() => {
      running.forEach((scene, index) => {
        const { world, camera, audio } = scene.context;
        this.mixes.push(loadMix(audio, decoder.decode(reader.follow(records[index], "mix")) as string | undefined));
        const parts = reader.follow(records[index], "parts");
        decoder.bind(reader.follow(records[index], "camera"), camera);
        bindWorld(decoder, reader.follow(parts, "world"), world);
        for (const [name, part] of Object.entries(scene.context)) decoder.bind(reader.follow(parts, name), part);
      });
      changes.forEach(({ request }, index) => {
        const { parts, args, loops } = decoder.decode(records[index]) as {
          parts: { state: unknown };
          args: unknown;
          loops: Loop[];
        };
        request.args = args;
        if (index >= running.length) return;
        running[index].resume(parts.state);
        this.loops.push([...loops]);
      });
      decoder.finish();
    });
    this.migrate(this);
    for (const member of this.all(Member)) takeNewHooks(member);
    for (const { context } of running) context.entities.forgetRosters();
  }

  all<Instance>(type: abstract new (...args: never[]) => Instance): Instance[] {
    return this.decoder.objects().filter((object) => object instanceof type) as Instance[];
  }

  stateOf<State>(scene: Scene<State, never>): State | undefined {
    return this.running.findLast((each) => each.scene === scene)?.state as State | undefined;
  }

  /** Ends the game's shared scenes, and puts these in their place. */
  commit(): void {
    const { game, facts, running, input } = this;
    const { simulation } = game;
    const { services, source } = simulation;
    game.revive();
    try {
      simulation.endScenes();
    } catch (error) {
      // They have ended all the same, so the save is the only game left to go on with.
      game.log.error(reportOf(error));
    }
    simulation.director.follow();
    restoreInput(
      services.input,
      input,
      running.map(({ options }) => options.actions ?? {}),
    );
    if (!services.canvas && !source) restoreDevices(services.input, input);
    const { seed, clock, random, changes, fadeIn } = facts;
    simulation.resume(
      { seed, clock, random },
      { running, pending: this.changes.slice(running.length), changes, fadeIn },
    );
    running.forEach(({ context }, index) => {
      try {
        this.mixes[index]();
        for (const loop of this.loops[index]) resumeLoop(context.audio, loop);
      } catch (error) {
        game.log.warn(`A sound of the save could not be started: ${(error as Error).message}`);
      }
    });
  }

  /** Whatever the game has not taken over is freed. */
  release(): void {
    discard(() => this.ghost?.destroy());
    for (const held of [...this.running, ...this.changes]) discard(() => held.release());
  }

  private sceneNamed(name = ""): Scene<unknown, never> {
    const scene = this.names.valueOf(name) as Scene<unknown, never> | undefined;
    return isObject(scene?.options) && !scene.options.local ? scene : unknown("scene", name, this.names);
  }
}

/** @internal As {@link loadGame}, but whatever feeds the game its frames goes on doing so. */
export async function applySave(game: Game, save: SaveSource, beforeCommit?: () => void): Promise<void> {
  const checkAlive = (): void => void (game.status === "destroyed" && game.checkUsable());
  checkAlive();
  const document = await readSave(save);
  checkAlive();
  const arrival = new Arrival(game, document);
  try {
    await arrival.loadAssets();
    checkAlive();
    arrival.build();
    beforeCommit?.();
    arrival.commit();
  } finally {
    if (game.status !== "destroyed") arrival.release();
  }
}

/**
 * Puts a game of the same code in the state that {@link saveGame} saved. The shared scenes end, and the saved ones go
 * on with no `setup`. If it rejects, the game is as it was.
 */
export async function loadGame(game: Game, save: SaveSource): Promise<void> {
  const { simulation } = game;
  // Like any effect, it happens once, and never for one who is only watching.
  if (simulation.services.gate.kind === "rerun" || simulation.services.gate.kind === "watched") return;
  await applySave(game, save, () => {
    if (simulation.source?.kind === "predicted") {
      throw new SprocketError("INVALID_STATE", "A game cannot be loaded during a match. Leave it first.");
    }
    simulation.source?.stop();
  });
}
