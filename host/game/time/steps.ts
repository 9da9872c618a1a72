// The steps of a sequence, as a game writes them and as they are kept once checked.

import type { Callback, Target } from "../../common/callback.js";
import { nonNegative, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { checkOptionNames } from "../../common/option-names.js";
import type { Cue } from "./timer.js";
import { planTween, type TweenOptions, type TweenPlan } from "./tween-plan.js";

/** One step of `time.sequence`. A list is a step too, whose own steps run one after another. */
export type SequenceStep =
  | {
      /** Seconds to wait. */
      wait: number;
    }
  | {
      /** Is called once. */
      call: Callback;
    }
  | {
      /** Is asked once a tick, until it answers true. */
      until: Callback;
    }
  | ({
      /** The object whose properties move. */
      tween: object;
      /** The values that they move to. */
      to: Readonly<Record<string, number>>;
    } & Omit<TweenOptions, "onComplete">)
  | {
      /** Steps that run side by side, until the last is over. */
      parallel: readonly SequenceStep[];
    }
  | {
      /** Steps that run again and again. */
      repeat: readonly SequenceStep[];
      /** How many times they run; forever by default. */
      times?: number;
    }
  | readonly SequenceStep[];

export type Step =
  | { kind: "wait"; seconds: number }
  | { kind: "call" | "until"; cue: Cue }
  | { kind: "tween"; plan: TweenPlan }
  | { kind: "parallel"; steps: Step[] }
  | { kind: "series"; steps: Step[]; times: number };

/** Finds what says whether the target of a callback or a tween is gone. */
export interface Subjects {
  subjectOf(target: object): Target;
  cue(callback: Callback, name: string): Cue;
}

/** Only a list that contains itself comes near this. */
const MAX_DEPTH = 64;
const STEP_KINDS = ["wait", "call", "until", "tween", "parallel", "repeat"];

/** Checks a whole sequence before any of it runs, and copies it, so that the game may reuse its lists. */
export class StepReader {
  /** What the steps act on. */
  readonly subjects = new Set<Target | undefined>();

  constructor(private readonly finder: Subjects) {}

  series(steps: readonly SequenceStep[], path: string, depth = 0, times = 1): Step {
    return { kind: "series", steps: this.list(steps, path, depth), times };
  }

  cue(callback: Callback, path: string): Cue {
    const cue = this.finder.cue(callback, path);
    this.subjects.add(cue.subject);
    return cue;
  }

  private list(steps: readonly SequenceStep[], path: string, depth: number): Step[] {
    if (!Array.isArray(steps)) refuse(path, "a list of steps", steps);
    if (depth > MAX_DEPTH) throw new SprocketError("LIMIT_EXCEEDED", `Steps may be nested ${MAX_DEPTH} deep at most.`);
    return Array.from(steps, (step: SequenceStep, index) => this.step(step, `${path}[${index}]`, depth + 1));
  }

  private step(step: SequenceStep, path: string, depth: number): Step {
    if (Array.isArray(step)) return this.series(step, path, depth);
    if (!step || typeof step !== "object") refuse(path, "a step, such as { wait: 1 }", step);
    if ("tween" in step) {
      const plan = planTween(step.tween, this.finder.subjectOf(step.tween), step.to, step, ["tween", "to"]);
      this.subjects.add(plan.subject);
      return { kind: "tween", plan };
    }
    checkOptionNames(step, "repeat" in step ? ["repeat", "times"] : STEP_KINDS, `The step ${path}`);
    if ("repeat" in step) {
      const { times = Infinity } = step;
      if (times !== Math.floor(times) || times < 0) refuse(`${path}.times`, "a whole number or Infinity", times);
      return this.series(step.repeat, `${path}.repeat`, depth, times);
    }
    if (Object.keys(step).length !== 1)
      refuse(path, `one of ${STEP_KINDS.join(", ")}`, Object.keys(step).join(" and "));
    if ("wait" in step) return { kind: "wait", seconds: nonNegative(step.wait, `${path}.wait`) };
    if ("call" in step) return { kind: "call", cue: this.cue(step.call, `${path}.call`) };
    if ("until" in step) return { kind: "until", cue: this.cue(step.until, `${path}.until`) };
    const { parallel } = step as { parallel: SequenceStep[] };
    return { kind: "parallel", steps: this.list(parallel, `${path}.parallel`, depth) };
  }
}
