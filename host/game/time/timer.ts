import { type Callback, invoke, type Target } from "../../common/callback.js";
import { declareState } from "../../common/state.js";
import { type Run, RUNNING } from "./run.js";

/** A callback, with the thing whose end makes it void. */
export interface Cue {
  readonly callback: Callback;
  readonly subject: Target | undefined;
}

export const fire = (cue: Cue | undefined): unknown => (cue?.subject?.isDestroyed ? undefined : invoke(cue?.callback));

/** A running delay, repetition, tween or sequence. It ends with its scene, or with the entity that owns it. */
export class Timer {
  /** @internal */
  isSkipping = false;
  /** @internal */
  hasMetCondition = false;
  private isOver = false;
  private isAdvancing = false;

  /** @internal */
  constructor(
    private readonly run: Run,
    /** What it acts on. Once all are gone, so is the timer; undefined stands for something that cannot go. */
    private readonly subjects: readonly (Target | undefined)[],
    private readonly onComplete?: Cue,
  ) {}

  /** False once it has finished or been cancelled, or what it acts on is gone. */
  get isActive(): boolean {
    if (this.isOver) return false;
    const { subjects } = this;
    for (let index = 0; index < subjects.length; index++) if (!subjects[index]?.isDestroyed) return true;
    return subjects.length === 0;
  }

  /** Seconds of scene time until it next fires, or until a tween ends its current pass, or a sequence its step. */
  get remaining(): number {
    return this.isActive ? this.run.remaining : 0;
  }

  /** Stops it without calling back. A tween leaves its target where it is. */
  cancel(): void {
    if (!this.isOver) this.run.stop?.();
    this.isOver = true;
  }

  /** Finishes it at once: tweens land, and calls are made in their order. What is endless ends with its present pass. */
  skip(): void {
    this.isSkipping = true;
    // Called from one of its own callbacks, it goes on when that has returned.
    if (!this.isAdvancing) this.advance(0);
  }

  /** @internal */
  destroy(): void {
    this.cancel();
  }

  /** @internal */
  advance(seconds: number): void {
    if (!this.isActive) return this.cancel();
    const { run } = this;
    let unused: number;
    this.isAdvancing = true;
    try {
      unused = run.advance(seconds, this);
      while (unused === RUNNING && this.isSkipping && this.isActive) unused = run.advance(run.remaining, this);
    } finally {
      this.isAdvancing = this.hasMetCondition = false;
    }
    if (unused === RUNNING || this.isOver) return;
    this.cancel();
    fire(this.onComplete);
  }
}

declareState(Timer, { name: "Timer" });
