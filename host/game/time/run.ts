/** What `advance` returns until the run is over. */
export const RUNNING = -1;
/** Sums of 1/60 fall just short of whole seconds; what is this close to due is due. */
export const SLACK = 1e-9;
/** Anything that repeats faster would run without bound in one tick. */
export const SHORTEST_REPEAT = 0.001;

/** What a run knows of the timer that it is part of. */
export interface Conductor {
  /** A callback may cancel the timer, and then nothing more must happen. */
  readonly isActive: boolean;
  /** Conditions count as met, and what is endless ends with its present pass. */
  readonly isSkipping: boolean;
  /** Whether a condition has been met on the way here in this tick. The next must wait, or one press would meet both. */
  hasMetCondition: boolean;
}

/** Something that takes scene time: a wait, a tween, or several of them. All are plain state, with no closures. */
export interface Run {
  /** Seconds until the next thing is due. */
  readonly remaining: number;
  /** Returns `RUNNING`, or the seconds that it did not need. What follows takes those, so nothing drifts. */
  advance(seconds: number, conductor: Conductor): number;
  /** Lets go of what it holds, when its timer ends first. */
  stop?(): void;
}
