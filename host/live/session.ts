// Follows a page's modules as they are run again, and brings their new code into its running games.

import type { GameOptions } from "../game/create-game.js";
import type { Game } from "../game/game.js";
import type { Scene } from "../game/scenes/scene.js";
import { relayFileChanges, reloadPage } from "../platform/file-changes.js";
import { type Bindings, Declarations, type Replacements } from "./declarations.js";
import { LiveGame } from "./live-game.js";

type DefineScene = (options: Scene["options"]) => Scene;
type CreateGame = (options?: GameOptions) => Promise<Game>;

/** By module: the run whose code the games have, and a later one that they are yet to get. */
const inUse = new Map<string, Declarations>();
const waiting = new Map<string, Declarations>();
/** By module and name. A scene stays the same object through every edit, so whatever refers to it stays right. */
const scenes = new Map<string, Scene>();
const editedScenes = new Map<Scene, Scene["options"]>();
const games = new Map<string, LiveGame>();
let applying = Promise.resolve();

const liveGames = (): LiveGame[] => [...games.values()].filter(({ isDestroyed }) => !isDestroyed);

/** One run of one of a game's modules. */
class ModuleRun {
  private readonly declarations: Declarations;
  private readonly counts = new Map<string, number>();
  private isOver = false;

  constructor(
    private readonly id: string,
    bindings: Bindings,
  ) {
    this.declarations = new Declarations(bindings);
    (inUse.has(id) ? waiting : inUse).set(id, this.declarations);
  }

  close(): void {
    this.isOver = true;
    this.declarations.close();
  }

  /** Stands in for `defineScene`. One that a function makes later, as the game runs, has no earlier self. */
  scene(name: string, defineScene: DefineScene): DefineScene {
    return (options) => {
      const fresh = defineScene(options);
      if (this.isOver) return fresh;
      const key = this.keyOf(name);
      if (scenes.has(key)) editedScenes.set(scenes.get(key)!, fresh.options);
      else scenes.set(key, fresh);
      return scenes.get(key)!;
    };
  }

  /** Stands in for `createGame`. When the module is run again, it gives the game that is already there. */
  game(createGame: CreateGame): CreateGame {
    return async (options) => {
      const key = this.keyOf("createGame");
      const known = games.get(key);
      if (known && !known.isDestroyed) {
        Object.assign(known.game.options, { registry: options?.registry, saves: options?.saves });
        await applyEdits();
        return known.game;
      }
      const game = await createGame(options);
      games.set(key, new LiveGame(game));
      return game;
    };
  }

  private keyOf(name: string): string {
    this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
    return `${this.id} ${name} ${this.counts.get(name)}`;
  }
}

export function openModule(id: string, bindings: Bindings): ModuleRun {
  return new ModuleRun(id, bindings);
}

/** Call when every edited module has run. */
export function applyEdits(): Promise<void> {
  return (applying = applying.then(applyWaiting).catch(reportEditError));
}

async function applyWaiting(): Promise<void> {
  const targets = liveGames();
  // The first scene has failed, so there is no place to keep.
  if (targets.length === 0) return reloadPage();
  const [runs, edits] = [new Map(waiting), new Map(editedScenes)];
  const handOvers = await Promise.all(targets.map((game) => game.prepare(edits)));

  const replacements: Replacements = new Map();
  for (const [id, run] of runs) {
    inUse.get(id)!.pairWith(run, replacements);
    inUse.set(id, run);
    if (waiting.get(id) === run) waiting.delete(id);
  }
  for (const game of targets) game.recover();
  for (const handOver of handOvers) handOver();
  for (const [scene, options] of edits) {
    const old = scene.options;
    for (const key of Object.keys(old)) if (!(key in options)) Reflect.deleteProperty(old, key);
    Object.assign(old, options);
    if (editedScenes.get(scene) === options) editedScenes.delete(scene);
  }
  for (const game of targets) game.swap(replacements);
}

/** An edited module has thrown, or names a file that cannot be loaded. The games go on with the code that they have. */
export function reportEditError(error: unknown): void {
  for (const game of liveGames()) game.showError(error);
}

export const listenForFiles = relayFileChanges;
