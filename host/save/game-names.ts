import { Logger } from "../common/logger.js";
import { isOutside, kindOf } from "../common/state.js";
import { Game } from "../game/game.js";
import { RunningScene } from "../game/scenes/running-scene.js";
import { Scenes } from "../game/scenes/scenes.js";
import { Store } from "../game/storage/store.js";
import { Input } from "../input/input.js";
import { Screen } from "../render/screen.js";
import { Assets } from "../resources/manager/assets.js";
import { Typesetter } from "../text/typesetter.js";
import { Names } from "./graph/names.js";
import { addEngineClasses } from "./graph/references.js";

addEngineClasses({ Assets, Game, Input, Logger, RunningScene, Scenes, Screen, Store, Typesetter });

/** The game's registry, its first scene and its services. */
export function namesOfGame(game: Game, seats: number): Names {
  const { beginning, random, services } = game.simulation;
  const { assets, audio, config, log, scenes, options } = game;
  const { input, display, renderer } = services;
  const names = new Names();
  names.addTree("", options.registry ?? {});
  if (beginning.isOnline) names.add("the match's scene", beginning.scene);
  names.add("the first scene", options.scene);
  const shared = {
    assets,
    audio,
    config,
    log,
    scenes,
    random,
    screen: renderer.screen,
    typesetter: display.typesetter,
  };
  names.add("game", game);
  for (const [name, service] of Object.entries(shared)) names.add(`game.${name}`, service);
  for (let seat = 0; seat < seats; seat++) {
    const player = input.inputAt(seat);
    names.add(`game.input.players[${seat}]`, player);
    names.add(`game.input.players[${seat}].pointer`, player.seat.state.pointer);
  }
  return names;
}

const formerAssets = /* @__PURE__ */ new WeakMap<RunningScene, object[]>();

/** Live editing has given a scene others in place of these. Its state may still hold them, so they keep their names. */
export function noteFormerAssets(scene: RunningScene, assets: object): void {
  formerAssets.set(scene, [...(formerAssets.get(scene) ?? []), assets]);
}

/** Adds a scene's context, the services in that, and its assets. */
export function nameScene(names: Names, scene: RunningScene, index: number): void {
  const { context } = scene;
  const prefix = `scenes[${index}]`;
  names.add(prefix, scene);
  names.add(`${prefix}.context`, context);
  for (const [name, member] of Object.entries(context)) {
    const kind = typeof member === "object" && kindOf(member);
    if (!kind || isOutside(kind)) names.add(`${prefix}.${name}`, member);
  }
  for (const assets of [context.assets, ...(formerAssets.get(scene) ?? [])]) {
    names.addTree(`${prefix}.assets`, assets, { isLoaded: true });
  }
}
