// The classic family of easing curves, first collected by Robert Penner.

import { oneOf, refuse } from "../common/check.js";
import { exp } from "./exponential.js";
import { cos, sin } from "./trigonometry.js";

/** Maps progress in time, from 0 to 1, to progress in value. */
type Curve = (progress: number) => number;

type CurveName = "quad" | "cubic" | "quart" | "sine" | "expo" | "circ" | "back" | "elastic" | "bounce";

/**
 * How a tween moves, such as `"cubicOut"`: `In` starts gently and `Out` ends gently. The curves are quad, cubic, quart,
 * sine, expo, circ, back, elastic and bounce. A function maps 0..1 in time to 0..1 in value.
 */
export type Easing = "linear" | `${CurveName}${"In" | "Out" | "InOut"}` | ((progress: number) => number);

/** Makes `back` overshoot by a tenth. */
const OVERSHOOT = 1.70158;

const grow = (t: number): number => exp(10 * Math.LN2 * (t - 1));

/** A ball that falls for 4/11 of the time, and then keeps half its speed at each of three bounces. */
function fall(t: number): number {
  const time = (t * 11) / 4;
  let apex = 0;
  let reach = 1;
  for (; time > apex + reach && reach > 1 / 8; reach /= 2) apex += 1.5 * reach;
  return 1 - reach * reach + (time - apex) * (time - apex);
}

const GENTLE_STARTS: Record<CurveName, Curve> = {
  quad: (t) => t * t,
  cubic: (t) => t * t * t,
  quart: (t) => t * t * t * t,
  sine: (t) => 1 - cos((t * Math.PI) / 2),
  expo: grow,
  circ: (t) => 1 - Math.sqrt(1 - t * t),
  back: (t) => t * t * ((OVERSHOOT + 1) * t - OVERSHOOT),
  elastic: (t) => grow(t) * sin(Math.PI / 2 + ((t - 1) * 2 * Math.PI) / 0.3),
  bounce: (t) => 1 - fall(1 - t),
};

const named = /* @__PURE__ */ new Map<string, Curve>();

function curveNamed(easing: string): Curve {
  if (easing === "linear") return (t) => t;
  const [, name, ends] =
    /^(.+?)(InOut|In|Out)$/.exec(easing) ?? refuse("ease", '"linear", a name like "quadOut", or a function', easing);
  const start = oneOf(GENTLE_STARTS, name, "The curve in ease");
  if (ends === "In") return start;
  if (ends === "Out") return (t) => 1 - start(1 - t);
  return (t) => (t < 0.5 ? start(2 * t) / 2 : 1 - start(2 - 2 * t) / 2);
}

/** A tween keeps the curve's name, which a saved game can hold, and looks it up here. */
export function curveOf(easing: Easing): Curve {
  if (typeof easing === "function") return easing;
  return named.get(easing) ?? named.set(easing, curveNamed(easing)).get(easing)!;
}
