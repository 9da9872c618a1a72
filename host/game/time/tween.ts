import { finite, nonNegative, refuse } from "../../common/check.js";
import { checkOptionNames } from "../../common/option-names.js";
import { curveOf, type Easing } from "../../math/easing.js";
import { clamp, lerp } from "../../math/scalar.js";
import type { TimerPlan } from "./timer.js";

/** Anything that repeats faster would run its callback without bound in one tick. */
export const SHORTEST_REPEAT = 0.001;

/** End values for any of a target's numeric properties. */
export type TweenValues<Target> = { [Key in keyof Target as Target[Key] extends number ? Key : never]?: number };

/** How a tween runs. Times are seconds of scene time. */
export interface TweenOptions {
  duration: number;
  /** `"linear"` by default. */
  ease?: Easing;
  /** The wait before it starts. The start values are read after it. */
  delay?: number;
  /** How many more times it plays; `Infinity` never ends. */
  repeat?: number;
  /** Each play goes there and back, taking `duration` each way. */
  yoyo?: boolean;
  onComplete?: () => void;
}

export function planTween(target: object, to: object, options: TweenOptions): TimerPlan {
  checkOptionNames(options, "duration ease delay repeat yoyo onComplete".split(" "), "A tween");
  const { duration, ease = "linear", delay = 0, repeat = 0, yoyo = false, onComplete } = options;
  const values = target as Record<string, number>;
  const keys = Object.keys(to);
  const ends = Object.values(to).map((end: number, index) => finite(end, `The tween's ${keys[index]}`));
  for (const key of keys) finite(values[key], `The ${key} of the tween's target`);
  if (repeat !== Math.floor(repeat) || repeat < 0) refuse("repeat", "a whole number or Infinity", repeat);
  if (nonNegative(duration, "duration") < SHORTEST_REPEAT && repeat > 0) {
    refuse("The duration of a tween that repeats", `${SHORTEST_REPEAT} or more`, duration);
  }
  const curve = curveOf(ease);
  const starts: number[] = [];

  return {
    duration,
    delay: nonNegative(delay, "delay"),
    laps: (repeat + 1) * (yoyo ? 2 : 1),
    data: { starts, ends, target },
    isOrphaned: () => Boolean(values.isDestroyed),
    onComplete,
    onProgress(lap, progress) {
      const time = yoyo && lap % 2 === 1 ? 1 - progress : progress;
      // The ends are exact, whatever the curve's rounding.
      const fraction = time === 0 || time === 1 ? time : curve(time);
      for (let index = 0; index < keys.length; index++) {
        const key = keys[index];
        values[key] = (key === "tint" ? mixColors : lerp)((starts[index] ??= values[key]), ends[index], fraction);
      }
    },
  };
}

/** Blends two 0xRRGGBB colors a channel at a time. */
function mixColors(from: number, to: number, fraction: number): number {
  let color = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    color |= clamp(lerp((from >> shift) & 255, (to >> shift) & 255, fraction), 0, 255) << shift;
  }
  return color;
}
