import { markOutside } from "../common/state.js";
import { StateCopy } from "../core/state/state-copy.js";
import type { Tracker } from "../core/state/tracker.js";
import { Walk } from "../core/state/walk.js";
import { hideFailure, showFailure } from "../game/failure.js";
import type { GameOptions } from "../game/create-game.js";
import type { Game } from "../game/game.js";
import type { RunningScene } from "../game/scenes/running-scene.js";
import type { Scene } from "../game/scenes/scene.js";
import type { TickObserver } from "../game/simulation.js";
import { GameSnapshot } from "../game/state/game-snapshot.js";
import type { Replacements } from "./declarations.js";
import { loadAssetsAgain } from "./scene-assets.js";

type SceneOptions = Scene["options"];

/** Scenes, each with the options that it is about to have. */
export type SceneEdits = ReadonlyMap<Scene, SceneOptions>;

/** A game whose code may be edited. It keeps the state from before the latest tick, in case that throws. */
export class LiveGame implements TickObserver {
  /** They name the new classes, so they wait for the swap. */
  editedOptions: Pick<GameOptions, "registry" | "saves"> | undefined;
  private beforeLastTick: GameSnapshot | undefined;
  private hasThrownInTick = false;
  private wasRunning = false;

  constructor(readonly game: Game) {
    game.simulation.observe(this);
  }

  get isDestroyed(): boolean {
    return this.game.status === "destroyed";
  }

  /** Each machine would take an edit at a tick of its own, and they would part ways. */
  get isInMatch(): boolean {
    return this.game.simulation.source?.kind === "predicted";
  }

  private get scenes(): RunningScene[] {
    return [...this.game.simulation.director.unreleased];
  }

  beforeTick(): void {
    this.destroy();
    this.wasRunning = this.game.status === "running";
    this.hasThrownInTick = true;
    try {
      this.beforeLastTick = new GameSnapshot(this.game.simulation);
    } catch {
      // A game whose state cannot be captured goes on from where it threw.
    }
  }

  afterTick(): void {
    this.hasThrownInTick = false;
  }

  destroy(): void {
    this.beforeLastTick?.dispose();
    this.beforeLastTick = undefined;
  }

  showError(error: unknown): void {
    showFailure(this.game.options, error);
  }

  /** Loads what the edited scenes now list. Gives the way to hand that to them. */
  async prepare(edits: SceneEdits): Promise<() => void> {
    const edited = this.scenes.filter(({ scene }) => edits.has(scene as Scene));
    const loads = edited.map(async (running) => {
      const options = edits.get(running.scene as Scene)!;
      return { running, options, handOverAssets: await loadAssetsAgain(this.game, running, options) };
    });
    const loaded = await Promise.all(loads);
    return () => {
      for (const { running, options, handOverAssets } of loaded) {
        const { context, options: old } = running;
        const { actions, world } = options;
        if (context.world.isDestroyed) continue;
        handOverAssets();
        if (actions) context.input.registerActions(actions);
        const hasOtherGravity = JSON.stringify(world?.gravity) !== JSON.stringify(old.world?.gravity);
        if (hasOtherGravity) context.world.gravity = world?.gravity ?? { x: 0, y: 0 };
      }
    };
  }

  /** Gives the scenes those assets of a changed file that cannot change in place, such as a map. */
  async followFile(url: string): Promise<void> {
    const { game } = this;
    try {
      await game.assets.reload(url);
      for (const running of this.scenes) {
        const handOver = await loadAssetsAgain(game, running, running.options);
        if (running.context.world.isDestroyed || this.isInMatch || !handOver()) continue;
        this.destroy();
        game.simulation.announceJump();
      }
    } catch (error) {
      // A file that is saved half written must not stop the game.
      game.log.warn((error as Error).message);
    }
  }

  /** If the game has failed, it goes back to before the tick that threw. */
  recover(): void {
    const { game } = this;
    hideFailure(game.options.canvas);
    if (game.status !== "failed") return;
    if (this.hasThrownInTick) this.beforeLastTick?.restore();
    game.revive();
    if (this.wasRunning || game.ticks === 0) game.start();
  }

  /** Has all that the scenes hold refer to the new code. Gives false if some of it cannot. */
  swap(replacements: Replacements): boolean {
    const { simulation, options } = this.game;
    const { layers } = simulation.director;
    Object.assign(options, this.editedOptions);
    this.editedOptions = undefined;
    for (const { context } of layers) for (const service of [context, ...Object.values(context)]) markOutside(service);
    const scenes = layers.map(({ request, context: { entities, time, world, ui } }, index) => ({
      held: [layers[index].state, request],
      entities,
      time,
      world,
      ui,
    }));
    const root = {
      scenes,
      registry: [options.registry],
      pending: simulation.stack.state.pending.map(({ request }) => request),
    };
    const lenient = { onUnseen(): void {} };
    const { versions } = new Walk(root, lenient).finish();
    // A class's #private fields are out of reach of the methods of its next edition.
    const isStranded = ({ object, unseen }: Tracker): boolean =>
      unseen !== undefined && replacements.has(Object.getPrototypeOf(object));
    if (versions.some(({ links }) => links.some(isStranded))) return false;
    for (const { tracker, contents } of versions) {
      const { object, container } = tracker;
      if (replacements.has(object)) continue;
      const prototype = replacements.get(Object.getPrototypeOf(object));
      if (prototype) Reflect.setPrototypeOf(object, prototype);
      if (Object.isFrozen(object) || !contents.values.some((value) => replacements.has(value))) continue;
      container!.write(object, {
        ...contents,
        values: contents.values.map((value) => replacements.get(value) ?? value),
      });
    }
    options.registry = (replacements.get(options.registry) as object) ?? options.registry;
    for (const { context } of layers) context.entities.findHooksAgain();
    // So that the engine's objects rebuild whatever they have derived from the old values.
    const copy = new StateCopy(root, lenient);
    copy.restore();
    copy.dispose();
    this.destroy();
    simulation.announceJump();
    return true;
  }
}
