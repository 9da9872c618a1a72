import { declareState } from "../../common/state.js";
import { type Conductor, type Run, RUNNING, SLACK } from "./run.js";
import { type Cue, fire } from "./timer.js";

/** Lets some seconds pass. */
export class Delay implements Run {
  constructor(public remaining: number) {}

  advance(seconds: number): number {
    this.remaining -= seconds;
    return this.remaining > SLACK ? RUNNING : Math.max(-this.remaining, 0);
  }
}

declareState(Delay, { name: "Delay" });

/** Calls back at even intervals. */
export class Interval implements Run {
  remaining: number;

  constructor(
    private readonly duration: number,
    private readonly cue: Cue,
  ) {
    this.remaining = duration;
  }

  advance(seconds: number, conductor: Conductor): number {
    this.remaining -= seconds;
    while (this.remaining <= SLACK && conductor.isActive) {
      this.remaining += this.duration;
      fire(this.cue);
      if (conductor.isSkipping) return 0;
    }
    return RUNNING;
  }
}

declareState(Interval, { name: "Interval" });

/** Waits for a condition, which it tries once a tick. */
export class Watch implements Run {
  readonly remaining = 0;
  private hasWaited = false;

  constructor(private readonly condition: Cue) {}

  advance(seconds: number, conductor: Conductor): number {
    const unused = this.hasWaited ? 0 : seconds;
    if (conductor.isSkipping || this.condition.subject?.isDestroyed) return unused;
    this.hasWaited = true;
    if (conductor.hasMetCondition || !fire(this.condition)) return RUNNING;
    conductor.hasMetCondition = true;
    return unused;
  }
}

declareState(Watch, { name: "Watch" });
