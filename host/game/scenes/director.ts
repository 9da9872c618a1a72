import { SprocketError } from "../../common/errors.js";
import { Random } from "../../math/random.js";
import type { Simulation } from "../simulation.js";
import type { RunningScene } from "./running-scene.js";
import type { ChangeRequest } from "./scene-change.js";
import { firstTickingOf, SceneStack, type StackState } from "./scene-stack.js";
import type { Scene } from "./scene.js";

/** What `Scenes` asks for. */
export type Wish = Pick<ChangeRequest, "ends" | "scene" | "args" | "fadeTicks">;

/** Above any shared scene's, since ids also order input contexts. */
const FIRST_LOCAL_ID = 2 ** 30;

/**
 * All of a game's scenes. The shared ones are the simulation's. Each may have a HUD lying on it, and the other local
 * scenes lie on top of them all. It sends each request to the right stack, and runs the local scenes.
 */
export class Director {
  /** How many times the local scenes have had a turn. Unlike the simulation's ticks, it never stops or goes back. */
  ticks = 0;
  /** How many callers of `ready` are waiting for a load. */
  waiters = 0;
  readonly shared: SceneStack;
  readonly local: SceneStack;
  /** The local scenes' `random`. */
  readonly random: Random;
  /** Every running scene, bottom first. */
  layers: readonly RunningScene[] = [];
  /** The running scenes, and ended ones that snapshots keep. */
  readonly unreleased = new Set<RunningScene>();
  /** The scene whose code is running. */
  private current: RunningScene | undefined;
  /** Each is a stack of one. */
  private readonly huds = new Map<RunningScene, SceneStack>();
  /** The local stacks, bottom first. */
  private stacks: readonly SceneStack[];
  /** The shared scenes that the local ones were last brought into line with. */
  private followed: StackState["running"] | undefined;

  constructor(private readonly simulation: Simulation) {
    this.shared = new SceneStack(simulation, simulation);
    this.local = new SceneStack(simulation, this, FIRST_LOCAL_ID);
    this.stacks = [this.local];
    this.random = new Random(`local ${simulation.seed}`);
  }

  /** Whether a local scene asks the shared ones to stand still. */
  get isPausing(): boolean {
    const { state, firstTicking } = this.local;
    return state.running.length > 0 && state.running[firstTicking].below !== "tick";
  }

  /** Asks for the first scene. */
  open(scene: Scene<unknown, never>, args: unknown): void {
    if (scene.options.local) this.local.clear();
    // A title menu has had its turn in the recording.
    if (scene.options.local && scene.options.below !== "tick" && this.simulation.source) return;
    (scene.options.local ? this.local : this.shared).request({ ends: "none", scene, args, asker: 0, fadeTicks: 0 });
  }

  /** Ends the local scenes that would stop the shared ones, as a replay or a match begins. */
  closeMenus(): void {
    this.local.prune(({ scene }) => scene !== undefined && scene.options.below !== "tick");
  }

  /** `asker` is the scene whose `scenes` was used. With none, it was the game's, which means the top scene. */
  request(wish: Wish, asker?: RunningScene): void {
    if (asker?.isRunning === false) return;
    const { isSimulating } = this.simulation.services.gate;
    const { scene, ends } = wish;
    const { running, pending } = this.local.state;
    const isLocalCode = !isSimulating && (asker ?? this.current)?.isLocal === true;
    const endsLocal = asker ? asker.isLocal : !isSimulating && (isLocalCode || running.length + pending.length > 0);
    if (asker?.isHud && ends === "one") {
      throw new SprocketError("INVALID_STATE", "A HUD ends with its scene, so it cannot pop or replace itself.");
    }

    const toLocal = { ...wish, scene: scene?.options.local ? scene : undefined };
    const toShared = { ...wish, scene: scene?.options.local ? undefined : scene };
    if (ends === "one") (endsLocal ? toShared : toLocal).ends = "none";
    // A local scene that replaces all with another means all of its own kind.
    if (ends === "all" && toLocal.scene && isLocalCode) toShared.ends = "none";
    if (ends === "all" && (isSimulating || running.length + pending.length === 0)) toLocal.ends = "none";
    if (toShared.scene || toShared.ends !== "none") this.requestShared(toShared, asker);
    if (toLocal.scene || toLocal.ends !== "none") this.requestLocal(toLocal, asker, toShared.ends === "none");
  }

  /** Completes the pending changes without waiting for ticks or fades. */
  async ready(withShared = true): Promise<void> {
    for (;;) {
      if (!this.simulation.isTicking && !this.current) this.follow();
      const stack = (withShared ? [this.shared, ...this.stacks] : this.stacks).find(
        ({ state }) => state.pending.length > 0,
      );
      if (!stack) return;
      const [next] = stack.state.pending;
      // Awaiting even nothing lets a tick that called this finish first.
      this.waiters++;
      await next.loading;
      this.waiters--;
      if (stack.state.pending[0] !== next) continue;
      if (stack === this.shared) this.simulation.commitChange();
      else stack.commit();
    }
  }

  /** Starts the local scenes' turn: they see the events before the simulation does. */
  beginTick(): void {
    this.ticks++;
    this.settle();
    this.deliverEvents();
  }

  deliverEvents(): void {
    const { input } = this.simulation.services;
    for (let index = 0; index < input.queue.length; index++) {
      const queued = input.queue[index];
      for (const scene of this.layers.toReversed()) {
        if (queued.taken || !scene.isLocal) continue;
        if (scene.context.ui.handleEvent(queued.event) || scene.handle({ ...queued.event })) input.take(queued);
      }
    }
  }

  /** Ends the local scenes' turn, after the simulation's. */
  endTick(): void {
    const { players } = this.simulation.services.input;
    for (let index = 0; index < players.length; index++) players[index].finishCapture();
    this.follow();
    const { layers } = this;
    const first = firstTickingOf(layers);
    for (let index = layers.length - 1; index >= first; index--) {
      if (layers[index].isLocal) layers[index].activate(layers[index].context.ui.poll());
    }
    for (let index = first; index < layers.length; index++) if (layers[index].isLocal) layers[index].tick();
    this.settle();
  }

  /** Opens the HUDs of shared scenes that have come, and ends the local scenes of those that have gone. */
  follow(): void {
    if (this.shared.state.running !== this.followed) this.catchUpWith(this.shared.state.running);
  }

  private catchUpWith(running: StackState["running"]): void {
    this.followed = running;
    for (const base of running) {
      const { hud } = base.options;
      if (!hud || this.huds.has(base)) continue;
      const stack = new SceneStack(this.simulation, this, base.id);
      const tie = { id: base.id, scene: base.scene, isOpener: true };
      stack.request({ ends: "none", scene: hud, args: base.state, asker: 0, fadeTicks: 0, base: tie });
      this.huds.set(base, stack);
    }
    // After the new ones hold their assets, so that those that both use load once.
    for (const [base, stack] of this.huds) {
      if (running.includes(base)) continue;
      this.huds.delete(base);
      stack.clear();
    }
    this.stacks = [...this.huds.values(), this.local];
    this.local.prune(({ base }) => !!base && !running.some(({ id, scene }) => id === base.id && scene === base.scene));
  }

  /** Brings `layers` up to date, and tells each UI what lies on it. */
  arrange(): void {
    if (this.simulation.isRehearsing) return;
    const former = this.layers;
    const shared = this.shared.state.running.flatMap((scene) => [
      scene,
      ...(this.huds.get(scene)?.state.running ?? []),
    ]);
    const layers = (this.layers = [...shared, ...this.local.state.running]);
    for (const scene of former) if (!layers.includes(scene)) scene.withdraw();
    const first = firstTickingOf(layers);
    layers.forEach(({ context }, index) => context.ui.setCovered(index < first, layers[index + 1]?.context.ui));
  }

  /** Says whose code runs from now on, and gives whose did before. */
  enter(scene: RunningScene | undefined): RunningScene | undefined {
    const outer = this.current;
    this.current = scene;
    this.simulation.services.input.enter(scene);
    return outer;
  }

  /** Call as each callback of a tick starts. */
  beginCallback(): void {
    this.shared.beginCallback();
    this.local.beginCallback();
  }

  /** Ends every scene, top first. */
  destroy(): void {
    try {
      for (const stack of this.stacks.toReversed()) stack.clear();
      this.huds.clear();
      this.simulation.endScenes();
    } finally {
      // A snapshot that is never disposed must not keep the wasm memory alive.
      for (const scene of this.unreleased) scene.destroy();
    }
  }

  private settle(): void {
    this.follow();
    // Nothing depends on when a local scene starts, so one whose assets are in memory need not wait a tick.
    for (let index = 0; index < this.stacks.length; index++) this.stacks[index].settle(true);
  }

  private requestShared(wish: Wish, asker?: RunningScene): void {
    const { services, source, observers } = this.simulation;
    if (!services.gate.isSimulating && source) {
      if (source.kind === "watched") return;
      const message = "In a match, only a shared scene can change the shared scenes. Tell it with game.send().";
      throw new SprocketError("INVALID_STATE", message);
    }
    if (!services.gate.isSimulating && (this.current ?? asker)?.isLocal) {
      for (const observer of observers) observer.intruded?.("a local scene changed the shared scenes");
    }
    this.shared.request({ ...wish, asker: asker && !asker.isLocal ? asker.id : 0 });
  }

  /** Unless the shared scene that asked is ending, the new one is tied to it. */
  private requestLocal(wish: Wish, asker: RunningScene | undefined, isTied: boolean): void {
    const { gate } = this.simulation.services;
    const opener = asker ?? this.current;
    const own = opener && (opener.isLocal ? opener.request.base : opener);
    const base = own && isTied ? { id: own.id, scene: own.scene, isOpener: !opener.isLocal } : undefined;
    const id = asker?.isLocal && !asker.isHud ? asker.id : 0;
    // A watcher has not asked for the recorded player's menus.
    if (gate.isSimulating && gate.kind === "watched" && wish.scene?.options.below !== "tick") return;
    const close = (): void => this.local.prune((request) => base !== undefined && request.base === base);
    const open = (): void => this.local.request({ ...wish, asker: id, base });
    gate.perform(wish.scene?.options.name ?? "scene", open, { stop: close, lasts: true });
  }
}
