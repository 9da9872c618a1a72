import type { Simulation } from "../simulation.js";
import { RunningScene } from "./running-scene.js";
import { isSameArgs } from "./same-args.js";
import { type ChangeRequest, SceneChange } from "./scene-change.js";

/** All that a stack is at one moment. It is replaced, never changed, so a snapshot just keeps it. */
export interface StackState {
  /** Bottom first. */
  readonly running: readonly RunningScene[];
  readonly pending: readonly SceneChange[];
  /** How many changes have been made since the game began. */
  readonly changes: number;
  /** The last change's fade, which started to clear at `tick`. */
  readonly fadeIn?: { tick: number; fadeTicks: number };
}

const EMPTY_STACK: StackState = { running: [], pending: [], changes: 0 };

export function retain({ running, pending }: StackState): void {
  for (const held of [...running, ...pending]) held.retain();
}

export function release({ running, pending }: StackState): void {
  for (const held of [...running, ...pending].reverse()) held.release();
}

/** The index of the lowest of these scenes that ticks. */
export function firstTickingOf(scenes: readonly RunningScene[]): number {
  let index = scenes.length - 1;
  while (index > 0 && scenes[index].below === "tick") index--;
  return Math.max(index, 0);
}

/** The index of the lowest of these scenes that is drawn. */
export function firstDrawnOf(scenes: readonly RunningScene[]): number {
  let index = scenes.length - 1;
  while (index > 0 && scenes[index].below !== "hide") index--;
  return Math.max(index, 0);
}

/** Running scenes, and the changes that wait their turn. */
export class SceneStack {
  state = EMPTY_STACK;
  private readonly askedInThisCallback: SceneChange[] = [];
  /** The scene whose `teardown` is running. */
  private ending: RunningScene | undefined;

  constructor(
    private readonly simulation: Simulation,
    /** What its fades are timed by. */
    readonly clock: { readonly ticks: number },
    /** Its scenes' ids count up from this. */
    private readonly firstId = 1,
  ) {}

  /** The index of the lowest scene that ticks. */
  get firstTicking(): number {
    return firstTickingOf(this.state.running);
  }

  request(asked: Omit<ChangeRequest, "tick" | "follows">): void {
    const { pending } = this.state;
    const follows = this.askedInThisCallback.some(
      (change) => change.request.ends !== "none" && change.request.asker === asked.asker && pending.includes(change),
    );
    const asker = asked.asker === this.ending?.id ? 0 : asked.asker;
    const request = { ...asked, asker, follows: follows && asker !== 0, tick: this.clock.ticks };
    if (pending.some((change) => this.isRepeat(request, change))) return;
    const { services, game } = this.simulation;
    const change = new SceneChange(request, services.assets, (error, retry) => game.offerRetry(error, retry));
    this.state = { ...this.state, pending: [...pending, change] };
    this.askedInThisCallback.push(change);
  }

  /** Call as each callback of a tick starts. */
  beginCallback(): void {
    this.askedInThisCallback.length = 0;
  }

  /** Whether the first pending change can be made. When a load ends is chance, so the caller says if those count. */
  isDue(includeLoaded: boolean): boolean {
    const next = this.state.pending[0];
    if (!next || this.clock.ticks < next.request.tick + next.request.fadeTicks) return false;
    return !next.loading || (includeLoaded && !next.isLoading);
  }

  /** Makes the changes that are due, in order. */
  settle(includeLoaded: boolean): void {
    while (this.isDue(includeLoaded)) this.commit();
  }

  /** Makes the first pending change. If its assets failed to load, it is dropped and the error is thrown. */
  commit(): void {
    const [change, ...pending] = this.state.pending;
    const { scene, fadeTicks } = change.request;
    this.state = { ...this.state, pending };
    try {
      if (change.error) throw change.error;
      const fadeIn = fadeTicks ? { tick: this.clock.ticks, fadeTicks } : this.state.fadeIn;
      const id = this.firstId + this.state.changes;
      this.state = { ...this.state, changes: this.state.changes + 1, fadeIn };
      const kept = this.countKeptBy(change.request);
      while (this.state.running.length > kept) this.end(this.state.running.at(-1)!);
      if (scene) this.push(new RunningScene(this.simulation, this, change, id));
    } finally {
      change.release();
      this.dropOrphans();
      this.simulation.director.arrange();
    }
  }

  /** Ends the scenes, and cancels the changes, whose requests `isOver`. */
  prune(isOver: (request: ChangeRequest) => boolean): void {
    for (const scene of this.state.running.toReversed()) if (isOver(scene.request)) this.end(scene);
    this.cancel(this.state.pending.filter(({ request }) => isOver(request)));
    this.dropOrphans();
    this.simulation.director.arrange();
  }

  /** Swaps in another state, with no `setup` or `teardown`. */
  restore(state: StackState): void {
    const abandoned = this.state;
    if (state === abandoned) return;
    this.state = state;
    retain(state);
    release(abandoned);
    this.simulation.director.arrange();
  }

  /** Ends every scene, top first, and cancels what is pending. */
  clear(): void {
    try {
      while (this.state.running.length > 0) this.end(this.state.running.at(-1)!);
    } finally {
      this.restore(EMPTY_STACK);
    }
  }

  /**
   * A scene ticks on through a fade or a load, and so goes on asking. And when Escape and a button both close a menu
   * in one tick, the level under it must stay. Only one callback that asks twice means it.
   */
  private isRepeat(request: ChangeRequest, change: SceneChange): boolean {
    const { scene, ends, asker, tick, args } = change.request;
    const isLater = tick < request.tick;
    if (scene !== request.scene || ends !== request.ends || !isSameArgs(args, request.args, isLater)) return false;
    if (ends === "one" && asker && request.asker && asker !== request.asker) return false;
    return isLater || !this.askedInThisCallback.includes(change);
  }

  /** How many scenes, from the bottom, a change leaves running. */
  private countKeptBy({ ends, asker, follows }: ChangeRequest): number {
    const { running } = this.state;
    if (ends !== "one") return ends === "all" ? 0 : running.length;
    return Math.max(asker && !follows ? running.findIndex(({ id }) => id === asker) : running.length - 1, 0);
  }

  /** Cancels the requests of scenes that have ended. */
  private dropOrphans(): void {
    const { running, pending } = this.state;
    let isOrphan = false;
    const orphans = pending.filter(({ request: { asker, follows } }) => {
      if (!follows) isOrphan = asker !== 0 && !running.some(({ id }) => id === asker);
      return isOrphan;
    });
    this.cancel(orphans);
  }

  private cancel(changes: SceneChange[]): void {
    if (changes.length === 0) return;
    this.state = { ...this.state, pending: this.state.pending.filter((change) => !changes.includes(change)) };
    for (const change of changes) change.release();
  }

  private push(scene: RunningScene): void {
    this.state = { ...this.state, running: [...this.state.running, scene] };
    this.simulation.director.arrange();
    try {
      scene.setUp();
    } catch (error) {
      this.remove(scene);
      throw error;
    }
  }

  private end(scene: RunningScene): void {
    this.ending = scene;
    try {
      scene.tearDown();
    } finally {
      this.ending = undefined;
      this.remove(scene);
    }
  }

  private remove(scene: RunningScene): void {
    this.state = { ...this.state, running: this.state.running.filter((other) => other !== scene) };
    this.simulation.services.input.removeContextsOf(scene);
    if (!this.simulation.isRehearsing) scene.withdraw();
    scene.context.world.end();
    scene.release();
  }
}
