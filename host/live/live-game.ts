import { markOutside } from "../common/state.js";
import { StateCopy } from "../core/state/state-copy.js";
import { Walk } from "../core/state/walk.js";
import { hideFailure, showFailure } from "../game/failure.js";
import type { Game } from "../game/game.js";
import type { RunningScene } from "../game/scenes/running-scene.js";
import type { Scene } from "../game/scenes/scene.js";
import type { TickObserver } from "../game/simulation.js";
import { GameSnapshot } from "../game/state/game-snapshot.js";
import type { AssetScope } from "../resources/manager/scope.js";
import type { Replacements } from "./declarations.js";

type SceneOptions = Scene["options"];

/** Scenes, each with the options that it is about to have. */
export type SceneEdits = ReadonlyMap<Scene, SceneOptions>;

/** A game whose code may be edited. It keeps the state from before the latest tick, in case that throws. */
export class LiveGame implements TickObserver {
  private beforeLastTick: GameSnapshot | undefined;
  private hasThrownInTick = false;
  private wasRunning = false;
  /** Holds the assets that edits have added, for as long as the game lives. */
  private readonly scope: AssetScope;

  constructor(readonly game: Game) {
    game.simulation.observe(this);
    this.scope = game.assets.scope("an edited scene");
  }

  get isDestroyed(): boolean {
    return this.game.status === "destroyed";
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
    const scenes = [...this.game.simulation.director.unreleased].filter(({ scene }) => edits.has(scene as Scene));
    const loads = scenes.map(async (running): Promise<[RunningScene, SceneOptions, object]> => {
      const options = edits.get(running.scene as Scene)!;
      const { assets = {} } = options;
      return [
        running,
        options,
        await this.scope.loadAll(typeof assets === "function" ? assets(running.request.args) : assets),
      ];
    });
    const loaded = await Promise.all(loads);
    return () => {
      for (const [{ context, options: old }, { actions, world }, assets] of loaded) {
        if (context.world.isDestroyed) continue;
        Object.assign(context.assets, assets);
        if (actions) context.input.registerActions(actions);
        const hasOtherGravity = JSON.stringify(world?.gravity) !== JSON.stringify(old.world?.gravity);
        if (hasOtherGravity) context.world.gravity = world?.gravity ?? { x: 0, y: 0 };
      }
    };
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

  /** Has all that the scenes hold refer to the new code. */
  swap(replacements: Replacements): void {
    const { simulation, options } = this.game;
    const { layers } = simulation.director;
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
    for (const { tracker, contents } of new Walk(root, lenient).finish().versions) {
      const { object, container } = tracker;
      if (replacements.has(object)) continue;
      const prototype = replacements.get(Object.getPrototypeOf(object));
      if (prototype) Reflect.setPrototypeOf(object, prototype);
      if (!contents.values.some((value) => replacements.has(value))) continue;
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
  }
}
