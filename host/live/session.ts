// Follows a page's modules as they are run again, and brings their new code into its running games.

import { currentGate } from "../common/gate.js";
import type { GameOptions } from "../game/create-game.js";
import type { Game } from "../game/game.js";
import type { Scene } from "../game/scenes/scene.js";
import { reloadPage } from "../platform/error-screen.js";
import { type Bindings, Declarations, type Replacements } from "./declarations.js";
import { LiveGame } from "./live-game.js";

type DefineScene = (options: Scene["options"]) => Scene;
type CreateGame = (options?: GameOptions) => Promise<Game>;

/** By module, oldest first. All are kept, since a closure in the state may still make instances of an old class. */
const runs = new Map<string, Declarations[]>();
/** By module and name. A scene stays the same object through every edit, so whatever refers to it stays right. */
const scenes = new Map<string, Scene>();
const editedScenes = new Map<Scene, Scene["options"]>();
const games = new Map<string, LiveGame>();
/** The module that is running now, as far as can be told. */
let current: ModuleRun | undefined;
let applying = Promise.resolve();

const liveGames = (): LiveGame[] => [...games.values()].filter(({ isDestroyed }) => !isDestroyed);

/** One run of one of a game's modules. */
class ModuleRun {
  private readonly declarations: Declarations;
  private readonly counts = new Map<string, number>();
  private isOver = false;
  private hasScenes = false;

  constructor(
    private readonly id: string,
    bindings: Bindings,
    private readonly makesGame: boolean,
  ) {
    this.declarations = new Declarations(bindings);
    runs.set(id, [...(runs.get(id) ?? []), this.declarations]);
  }

  /** Whether it has made a scene or a class. */
  get hasCode(): boolean {
    return this.hasScenes || this.declarations.hasClasses;
  }

  private get isRerun(): boolean {
    return runs.get(this.id)![0] !== this.declarations;
  }

  close(): void {
    this.isOver = true;
    this.declarations.close();
    // For what it declares after its call of `createGame`, or if it makes that call only later.
    if (this.makesGame && this.isRerun) void applyEdits();
  }

  /**
   * Stands in for `defineScene`. A scene that a function makes for another module counts as that module's. One that is
   * made later, as the game runs, has no earlier self.
   */
  scene(name: string, defineScene: DefineScene): DefineScene {
    return (options) => {
      const fresh = defineScene(options);
      const owner = this.isOver ? current : this;
      if (!owner || owner.isOver || currentGate()) return fresh;
      owner.hasScenes = true;
      const key = owner.keyOf(name);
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
        known.editedOptions = { registry: options?.registry, saves: options?.saves };
        await applyEdits();
        return known.game;
      }
      // If its first run made no game, this reloads the page.
      if (this.isRerun && !this.isOver) await applyEdits();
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

export function openModule(id: string, bindings: Bindings, makesGame = false): ModuleRun {
  return (current = new ModuleRun(id, bindings, makesGame));
}

/** Call when every edited module has run. */
export function applyEdits(): Promise<void> {
  return (applying = applying.then(applyWaiting).catch(reportEditError));
}

async function applyWaiting(): Promise<void> {
  const targets = liveGames();
  // With no game, the first scene has failed, and there is no place to keep.
  if (targets.length === 0 || targets.some(({ isInMatch }) => isInMatch)) return reloadPage();
  const [modules, edits] = [[...runs.values()], new Map(editedScenes)];
  const handOvers = await Promise.all(targets.map((game) => game.prepare(edits)));

  const replacements: Replacements = new Map();
  for (const each of modules) for (const earlier of each.slice(0, -1)) earlier.pairWith(each.at(-1)!, replacements);
  for (const game of targets) game.recover();
  for (const handOver of handOvers) handOver();
  for (const [scene, options] of edits) {
    const old = scene.options;
    for (const key of Object.keys(old)) if (!(key in options)) Reflect.deleteProperty(old, key);
    Object.assign(old, options);
    if (editedScenes.get(scene) === options) editedScenes.delete(scene);
  }
  if (!targets.every((game) => game.swap(replacements))) reloadPage();
}

/** An edited module has thrown, or names a file that cannot be loaded. The games go on with the code that they have. */
export function reportEditError(error: unknown): void {
  for (const game of liveGames()) game.showError(error);
}

/** Brings a changed file into the games. */
export function followFile(url: string): Promise<void> {
  // It may be the file that the game, or its last edit, failed for want of.
  if (liveGames().length === 0 || editedScenes.size > 0) void applyEdits();
  return (applying = applying.then(async () => {
    for (const game of liveGames()) await game.followFile(url);
  }));
}
