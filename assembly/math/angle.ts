// Sine and cosine from additions and multiplications alone, so that every machine agrees.
// The standard library's need tables, and a module may have no static data.

import { lesserOf } from "./scalar";
import { addProduct, lesser, mul, splat, sub, subProduct } from "./wide";

export const PI: f32 = 3.14159265;
const TURN: f32 = 2 * PI;
/** A turn in two parts, the first so short that its multiples are exact (Cody and Waite's reduction). */
const TURN_HIGH: f32 = 6.28125;
const TURN_LOW: f32 = 0.0019353072;

/** The same direction, from -π to π. @inline */
export function wrapAngle(angle: f32): f32 {
  const turns = nearest<f32>(angle * (1 / TURN));
  return angle - turns * TURN_HIGH - turns * TURN_LOW;
}

/** @inline */
export function wrapAngles(angles: v128): v128 {
  const turns = f32x4.nearest(mul(angles, splat(1 / TURN)));
  return subProduct(subProduct(angles, turns, splat(TURN_HIGH)), turns, splat(TURN_LOW));
}

/** Taylor's series, within 2e-7 from -π/2 to π/2. @inline */
function sineNearZero(x: v128): v128 {
  const square = mul(x, x);
  let sum = addProduct(splat(2.7557319e-6), square, splat(-2.4680118e-8));
  sum = addProduct(splat(-1.984127e-4), square, sum);
  sum = addProduct(splat(8.3333333e-3), square, sum);
  sum = addProduct(splat(-1.6666667e-1), square, sum);
  return addProduct(x, mul(x, square), sum);
}

/** Of angles from -π to π. @inline */
export function sines(angles: v128): v128 {
  const size = f32x4.abs(angles);
  return v128.xor(sineNearZero(lesser(size, sub(splat(PI), size))), v128.xor(size, angles));
}

/** Of angles from -π to π. By the half angle, which makes cos 0 exactly 1. @inline */
export function cosines(angles: v128): v128 {
  const halves = sineNearZero(mul(angles, splat(0.5)));
  return subProduct(splat(1), splat(2), mul(halves, halves));
}

/** The cosine in lane 0 and the sine in lane 1, of any angle. @inline */
export function cosAndSin(angle: f32): v128 {
  const wrapped = wrapAngle(angle);
  const size = abs(wrapped);
  const folded = abs(lesserOf(size, PI - size)) * copysign<f32>(1, wrapped);
  const both = sineNearZero(f32x4.replace_lane(splat(0.5 * wrapped), 1, folded));
  const half = f32x4.extract_lane(both, 0);
  return f32x4.replace_lane(both, 0, 1 - 2 * half * half);
}
