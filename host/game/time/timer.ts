import { declareState } from "../../common/state.js";

/** Sums of 1/60 fall just short of whole seconds; a timer this close to due is due. */
const SLACK = 1e-9;

/** What a timer does as it runs. */
export interface TimerPlan {
  duration: number;
  delay?: number;
  /** How many times the duration runs: once by default. */
  laps?: number;
  /** Called each tick with the lap, from 0, and how far through it the timer is. */
  onProgress?(lap: number, progress: number): void;
  onLap?(): void;
  onComplete?(): void;
  /** True once there is nothing left to act on. */
  isOrphaned?(): boolean;
  /** Plain data that the callbacks change, for snapshots to rewind. */
  data?: unknown;
}

/** A running delay, repetition or tween. It ends with its scene. */
export class Timer {
  /** @internal */
  readonly run: { duration: number; elapsed: number; lap: number; isActive: boolean; data: unknown };

  /** @internal */
  constructor(private readonly plan: TimerPlan) {
    const { duration, delay = 0, data } = plan;
    this.run = { duration, elapsed: -delay, lap: 0, isActive: true, data };
  }

  /** False once it has finished or been cancelled. */
  get isActive(): boolean {
    return this.run.isActive;
  }

  /** Seconds of scene time until it next fires, or until a tween ends its current pass. */
  get remaining(): number {
    return this.isActive ? this.run.duration - this.run.elapsed : 0;
  }

  /** Stops it without calling back. A tween leaves its target where it is. */
  cancel(): void {
    this.run.isActive = false;
  }

  /** @internal */
  advance(seconds: number): void {
    const { plan, run } = this;
    if (plan.isOrphaned?.()) this.cancel();
    run.elapsed += seconds;
    while (run.isActive && run.elapsed + SLACK >= run.duration) {
      plan.onProgress?.(run.lap, 1);
      run.elapsed -= run.duration;
      run.isActive = ++run.lap < (plan.laps ?? 1);
      if (!run.isActive) plan.onComplete?.();
      plan.onLap?.();
    }
    if (run.isActive && run.elapsed > 0) plan.onProgress?.(run.lap, run.elapsed / run.duration);
  }
}

declareState(Timer, { name: "Timer" });
