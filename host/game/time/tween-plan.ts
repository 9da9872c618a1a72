import type { Callback, Target } from "../../common/callback.js";
import { finite, nonNegative, refuse } from "../../common/check.js";
import { checkOptionNames } from "../../common/option-names.js";
import { curveOf, type Easing } from "../../math/easing.js";
import { SHORTEST_REPEAT } from "./run.js";

/** End values for any of a target's numeric properties. */
export type TweenValues<Target> = { [Key in keyof Target as Target[Key] extends number ? Key : never]?: number };

/** How a tween runs. Times are seconds of scene time. */
export interface TweenOptions {
  /** Seconds, each way. */
  duration: number;
  /** `"linear"` by default. */
  ease?: Easing;
  /** The wait before it starts. The start values are read after it. */
  delay?: number;
  /** How many more times it plays; `Infinity` never ends. */
  repeat?: number;
  /** The wait between one play and the next. */
  repeatDelay?: number;
  /** Each play goes there and back, taking `duration` each way. */
  yoyo?: boolean;
  /** Called when it has played to its end, but not if it is cancelled or retired. */
  onComplete?: Callback;
}

/** A tween whose options have been checked. A sequence may start it many times. */
export interface TweenPlan extends Required<Omit<TweenOptions, "onComplete">> {
  target: Record<string, number>;
  /** What says whether the target is gone: itself, or an entity's membership. */
  subject: Target;
  keys: string[];
  ends: number[];
}

const TWEEN_TIMING = ["duration", "ease", "delay", "repeat", "repeatDelay", "yoyo"];

/** `others` are the options that the caller has a use for. */
export function planTween(
  target: object,
  subject: Target,
  to: object,
  options: TweenOptions,
  others: readonly string[],
): TweenPlan {
  checkOptionNames(options, [...TWEEN_TIMING, ...others], "A tween");
  const { duration, ease = "linear", delay = 0, repeat = 0, repeatDelay = 0, yoyo = false } = options;
  if (!target || Object(target) !== target) refuse("A tween's target", "an object", target);
  if (!to || typeof to !== "object") refuse("A tween's end values", "an object, such as { x: 100 }", to);
  const values = target as Record<string, number>;
  const keys = Object.keys(to);
  const ends = Object.values(to).map((end: number, index) => finite(end, `The tween's ${keys[index]}`));
  for (const key of keys) finite(values[key], `The ${key} of the tween's target`);
  if (repeat !== Math.floor(repeat) || repeat < 0) refuse("repeat", "a whole number or Infinity", repeat);
  if (nonNegative(duration, "duration") + nonNegative(repeatDelay, "repeatDelay") < SHORTEST_REPEAT && repeat > 0) {
    refuse("The duration of a tween that repeats", `${SHORTEST_REPEAT} or more`, duration);
  }
  nonNegative(delay, "delay");
  curveOf(ease);
  return { target: values, subject, keys, ends, duration, ease, delay, repeat, repeatDelay, yoyo };
}
