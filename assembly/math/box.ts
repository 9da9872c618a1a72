// An upright box in one vector: minX, minY, maxX, maxY.

import { add, greater, lesser, sub } from "./wide";

export type Box = v128;

/** @inline */
export function minXOf(box: Box): f32 {
  return f32x4.extract_lane(box, 0);
}

/** @inline */
export function minYOf(box: Box): f32 {
  return f32x4.extract_lane(box, 1);
}

/** @inline */
export function maxXOf(box: Box): f32 {
  return f32x4.extract_lane(box, 2);
}

/** @inline */
export function maxYOf(box: Box): f32 {
  return f32x4.extract_lane(box, 3);
}

/** The low corner of one vector with the high corner of another. @inline */
export function between(low: v128, high: v128): Box {
  return v128.shuffle<f32>(low, high, 0, 1, 6, 7);
}

/** The point in a vector's first two lanes, as a box. @inline */
export function pointBox(point: v128): Box {
  return v128.shuffle<f32>(point, point, 0, 1, 0, 1);
}

/** Overlaps nothing, and changes no union. @inline */
export function emptyBox(): Box {
  return between(f32x4.splat(f32.MAX_VALUE), f32x4.splat(-f32.MAX_VALUE));
}

/** @inline */
export function union(a: Box, b: Box): Box {
  return between(lesser(a, b), greater(a, b));
}

/** Boxes that touch count. @inline */
export function overlaps(a: Box, b: Box): bool {
  return i32x4.all_true(f32x4.le(v128.shuffle<f32>(a, b, 0, 1, 4, 5), v128.shuffle<f32>(b, a, 2, 3, 6, 7)));
}

/** @inline */
export function grown(box: Box, margin: f32): Box {
  return between(sub(box, f32x4.splat(margin)), add(box, f32x4.splat(margin)));
}

/** All that the box covers as it moves by the first two lanes of `shift`. @inline */
export function swept(box: Box, shift: v128): Box {
  return union(box, add(box, pointBox(shift)));
}

/** Width and height, in the first two lanes. @inline */
export function sizeOf(box: Box): v128 {
  return sub(v128.shuffle<f32>(box, box, 2, 3, 0, 1), box);
}

/** The squared length of the first two lanes, with negative ones counted as 0. @inline */
function squaredExcess(excess: v128): f32 {
  const positive = greater(excess, f32x4.splat(0));
  const squares = f32x4.mul(positive, positive);
  return f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1);
}

/** @inline */
export function squaredGap(a: Box, b: Box): f32 {
  const difference = sub(between(a, b), v128.shuffle<f32>(b, a, 2, 3, 4, 5));
  const other = sub(between(b, a), v128.shuffle<f32>(a, b, 2, 3, 4, 5));
  return squaredExcess(greater(difference, other));
}

/** How far the farthest corner of `inner` is from `outer`, squared. @inline */
export function squaredOverhang(outer: Box, inner: Box): f32 {
  const high = sub(inner, outer);
  return squaredExcess(greater(sub(outer, inner), v128.shuffle<f32>(high, high, 2, 3, 0, 1)));
}
