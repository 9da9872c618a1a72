// `min` and `max` on floats cost branches for NaNs and signed zeros. These are a single instruction.

/** @inline */
export function lesserOf(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(a), f32x4.splat(b)), 0);
}

/** @inline */
export function greaterOf(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(a), f32x4.splat(b)), 0);
}

/** @inline */
export function clampTo(value: f32, low: f32, high: f32): f32 {
  return lesserOf(greaterOf(value, low), high);
}

/** A `?:` between floats is a branch, which is slow where it cannot be foreseen. Between integers it is not. @inline */
export function pick(condition: bool, whenTrue: f32, otherwise: f32): f32 {
  return reinterpret<f32>(select<i32>(reinterpret<i32>(whenTrue), reinterpret<i32>(otherwise), condition));
}

/** 1 or -1. @inline */
export function signOf(isPositive: bool): f32 {
  return 2 * f32(isPositive) - 1;
}

/** @inline */
export function lengthOf(x: f32, y: f32): f32 {
  return sqrt<f32>(x * x + y * y);
}

/** 32 bits that look unrelated to either argument. @inline */
export function scramble(a: i32, b: i32): u32 {
  const mixed = u32(a) * 0x9e3779b1;
  const both = ((mixed ^ (mixed >> 15)) + u32(b)) * 0x85ebca77;
  return (both ^ (both >> 15)) * 0xc2b2ae3d;
}
