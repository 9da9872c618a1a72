// Four floats at a time, under names short enough for a kernel to read like its formula.

/** @inline */
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

/** @inline */
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

/** @inline */
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

/** @inline */
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

/** @inline */
export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

/** @inline */
export function neg(a: v128): v128 {
  return f32x4.neg(a);
}

/** a + b c. @inline */
export function addProduct(a: v128, b: v128, c: v128): v128 {
  return add(a, mul(b, c));
}

/** a - b c. @inline */
export function subProduct(a: v128, b: v128, c: v128): v128 {
  return sub(a, mul(b, c));
}

/** One instruction, where `f32x4.min` takes eight to order NaNs and zeros. @inline */
export function lesser(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

/** @inline */
export function greater(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

/** @inline */
export function clamp(value: v128, low: v128, high: v128): v128 {
  return lesser(greater(value, low), high);
}

/** @inline */
export function choose(mask: v128, whenSet: v128, otherwise: v128): v128 {
  return v128.bitselect(whenSet, otherwise, mask);
}

/** One bit for each lane of a comparison that holds. @inline */
export function lanesOf(mask: v128): i32 {
  return i32x4.bitmask(mask);
}

/** @inline */
export function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return add(mul(ax, bx), mul(ay, by));
}

/** @inline */
export function cross(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return sub(mul(ax, by), mul(ay, bx));
}

/** @inline */
export function rotatedX(x: v128, y: v128, cos: v128, sin: v128): v128 {
  return sub(mul(cos, x), mul(sin, y));
}

/** @inline */
export function rotatedY(x: v128, y: v128, cos: v128, sin: v128): v128 {
  return add(mul(sin, x), mul(cos, y));
}

/** Of the first three lanes. @inline */
export function sumOfThree(a: v128): f32 {
  return f32x4.extract_lane(a, 0) + f32x4.extract_lane(a, 1) + f32x4.extract_lane(a, 2);
}

/** The least of the four lanes. @inline */
export function least(a: v128): f32 {
  const pairs = lesser(a, v128.shuffle<f32>(a, a, 2, 3, 0, 1));
  return f32x4.extract_lane(lesser(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)), 0);
}

/** The greatest of the four lanes. @inline */
export function greatest(a: v128): f32 {
  const pairs = greater(a, v128.shuffle<f32>(a, a, 2, 3, 0, 1));
  return f32x4.extract_lane(greater(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)), 0);
}

// A 4 x 4 transpose, one column at a time: `column0` is the first lane of each of four rows.
// The compiler shares the inner shuffles between columns, so all four cost eight.

/** @inline */
function zipLow(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}

/** @inline */
function zipHigh(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

/** @inline */
export function column0(a: v128, b: v128, c: v128, d: v128): v128 {
  return zipLow(zipLow(a, c), zipLow(b, d));
}

/** @inline */
export function column1(a: v128, b: v128, c: v128, d: v128): v128 {
  return zipHigh(zipLow(a, c), zipLow(b, d));
}

/** @inline */
export function column2(a: v128, b: v128, c: v128, d: v128): v128 {
  return zipLow(zipHigh(a, c), zipHigh(b, d));
}

/** @inline */
export function column3(a: v128, b: v128, c: v128, d: v128): v128 {
  return zipHigh(zipHigh(a, c), zipHigh(b, d));
}
