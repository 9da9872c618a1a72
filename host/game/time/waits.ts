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

  advance(seconds: number, { isSkipping }: Conductor): number {
    if (isSkipping || this.condition.subject?.isDestroyed || fire(this.condition)) return this.hasWaited ? 0 : seconds;
    this.hasWaited = true;
    return RUNNING;
  }
}

declareState(Watch, { name: "Watch" });
