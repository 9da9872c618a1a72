// Runs the steps of a sequence.

import { declareState } from "../../common/state.js";
import { type Conductor, type Run, RUNNING, SHORTEST_REPEAT } from "./run.js";
import type { Step } from "./steps.js";
import { type Cue, fire } from "./timer.js";
import { Tween, type TweensByTarget } from "./tween.js";
import { Delay, Watch } from "./waits.js";

export function startStep(step: Step, tweens: TweensByTarget): Run {
  switch (step.kind) {
    case "wait":
      return new Delay(step.seconds);
    case "call":
      return new Call(step.cue);
    case "until":
      return new Watch(step.cue);
    case "tween":
      return new Tween(step.plan, tweens);
    case "parallel":
      return new Parallel(step.steps.map((branch) => startStep(branch, tweens)));
    case "series":
      return new Series(step.steps, step.times, tweens);
  }
}

export class Call implements Run {
  readonly remaining = 0;

  constructor(private readonly cue: Cue) {}

  advance(seconds: number): number {
    fire(this.cue);
    return seconds;
  }
}

declareState(Call, { name: "Call" });

/** Steps one after another, a number of times over. */
export class Series implements Run {
  private next = 0;
  private current: Run | undefined = undefined;

  constructor(
    private readonly steps: readonly Step[],
    private passesLeft: number,
    private readonly tweens: TweensByTarget,
  ) {}

  get remaining(): number {
    return this.current?.remaining ?? 0;
  }

  advance(seconds: number, conductor: Conductor): number {
    /** The seconds that were left when a pass began in this call. */
    let atStart = this.next === 0 ? seconds : Infinity;
    while (this.passesLeft > 0 && conductor.isActive) {
      if (this.current) {
        seconds = this.current.advance(seconds, conductor);
        if (seconds === RUNNING) return RUNNING;
        this.current = undefined;
      } else if (this.next < this.steps.length) {
        this.current = startStep(this.steps[this.next++], this.tweens);
      } else {
        this.next = 0;
        if (--this.passesLeft !== Infinity) continue;
        if (conductor.isSkipping) return seconds;
        // An endless loop of steps that take no time goes round once a tick.
        if (atStart - seconds < SHORTEST_REPEAT) return RUNNING;
        atStart = seconds;
      }
    }
    return this.passesLeft > 0 ? RUNNING : seconds;
  }

  stop(): void {
    this.current?.stop?.();
  }
}

declareState(Series, { name: "Series" });

/** Steps side by side, until the last is over. */
export class Parallel implements Run {
  constructor(private readonly branches: Run[]) {}

  get remaining(): number {
    return Math.min(...this.branches.map((branch) => branch.remaining));
  }

  advance(seconds: number, conductor: Conductor): number {
    const { branches } = this;
    const hadMet = conductor.hasMetCondition;
    let hasMet = hadMet;
    let unused = seconds;
    for (let index = 0; index < branches.length && conductor.isActive; index++) {
      // One branch's condition does not hold up another's.
      conductor.hasMetCondition = hadMet;
      const left = branches[index].advance(seconds, conductor);
      hasMet ||= conductor.hasMetCondition;
      if (left === RUNNING) continue;
      branches.splice(index--, 1);
      unused = Math.min(unused, left);
    }
    conductor.hasMetCondition = hasMet;
    return branches.length > 0 ? RUNNING : unused;
  }

  stop(): void {
    for (const branch of this.branches) branch.stop?.();
  }
}

declareState(Parallel, { name: "Parallel" });
