// The signed distance between two hulls in one frame. With at most eight points a side,
// trying every pair of features four at a time beats an iterative search, and has no degenerate cases.

import { lesserOf, pick, signOf } from "../math/scalar";
import { add, choose, clamp, dot, greatest, lanesOf, least, lesser, mul, neg, splat, sub } from "../math/wide";
import { Hull } from "./hull";

@unmanaged
export class Gap {
  /** Between the cores: the radii are not taken off. Negative when they overlap. */
  distance!: f32;
  /** From A towards B. */
  normalX!: f32;
  normalY!: f32;
  /** Where the cores are nearest, on A's. */
  x!: f32;
  y!: f32;
  /** The edge that best separates them, and whether it is B's. */
  edge!: i32;
  isEdgeOfB!: i32;
  /** Whether the normal is that edge's, and not one between two corners. */
  isFace!: i32;
}

/** The cosine of the angle within which two normals count as one. */
export const ALIGNED: f32 = 0.9999;

/** @inline */
function firstLaneOf(values: v128, value: f32): i32 {
  return ctz(lanesOf(f32x4.eq(values, splat(value)))) & 3;
}

/** Takes the edge of `owner` that has `other` farthest outside it, if that beats `gap` by `bias`. */
function tryEdges(gap: Gap, owner: Hull, other: Hull, isB: bool, bias: f32): void {
  let toBeat = gap.distance + bias;
  for (let i = 0; i < i32(owner.count); i += 4) {
    const x = owner.x.load4(i);
    const y = owner.y.load4(i);
    const normalX = owner.normalX.load4(i);
    const normalY = owner.normalY.load4(i);
    let depths = splat(f32.MAX_VALUE);
    for (let j = 0; j < i32(other.count); j++) {
      depths = lesser(depths, dot(normalX, normalY, sub(splat(other.x[j]), x), sub(splat(other.y[j]), y)));
    }
    const best = greatest(depths);
    const isBetter = !(best <= toBeat);
    toBeat = pick(isBetter, best, toBeat);
    gap.distance = pick(isBetter, best, gap.distance);
    gap.edge = select<i32>(i + firstLaneOf(depths, best), gap.edge, isBetter);
    gap.isEdgeOfB = select<i32>(i32(isB), gap.isEdgeOfB, isBetter);
  }
}

/** The separating-axis test: exact for cores that overlap, and never more than the true distance. */
export function findBestEdge(gap: Gap, a: Hull, b: Hull, tolerance: f32): void {
  gap.distance = -f32.MAX_VALUE;
  tryEdges(gap, a, b, false, 0);
  // Favoring A keeps the choice from flickering between two parallel edges.
  if (b.count > 1) tryEdges(gap, b, a, true, tolerance);
  // Two points have no edges, and cannot be inside each other.
  else if (a.count == 1) gap.distance = abs(gap.distance);
  const owner = gap.isEdgeOfB ? b : a;
  const sign = signOf(!gap.isEdgeOfB);
  gap.normalX = sign * owner.normalX[gap.edge];
  gap.normalY = sign * owner.normalY[gap.edge];
  gap.isFace = 1;
}

/** Improves `nearest` (dx, dy, x, y: the way from an edge of `owner` to a point of `other`, and that point). */
function tryPoints(owner: Hull, other: Hull, nearest: v128): v128 {
  let toBeat = squaredLength(nearest);
  for (let i = 0; i < i32(owner.count); i += 4) {
    const alongX = neg(owner.normalY.load4(i));
    const alongY = owner.normalX.load4(i);
    for (let j = 0; j < i32(other.count); j++) {
      const dx = sub(splat(other.x[j]), owner.x.load4(i));
      const dy = sub(splat(other.y[j]), owner.y.load4(i));
      const along = clamp(dot(dx, dy, alongX, alongY), splat(0), owner.length.load4(i));
      const offX = sub(dx, mul(along, alongX));
      const offY = sub(dy, mul(along, alongY));
      const squares = dot(offX, offY, offX, offY);
      const best = least(squares);
      const lane = firstLaneOf(squares, best);
      const found = f32x4(laneOf(offX, lane), laneOf(offY, lane), other.x[j], other.y[j]);
      nearest = choose(f32x4.lt(splat(best), splat(toBeat)), found, nearest);
      toBeat = lesserOf(toBeat, best);
    }
  }
  return nearest;
}

/** @inline */
function laneOf(values: v128, lane: i32): f32 {
  return f32x4.extract_lane(i8x16.swizzle(values, i32x4.splat(0x03020100 + lane * 0x04040404)), 0);
}

/** @inline */
function squaredLength(vector: v128): f32 {
  const squares = mul(vector, vector);
  return f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1);
}

/** After `findBestEdge`: finds the nearest points, and corrects the gap if they are two corners. */
export function refineGap(gap: Gap, a: Hull, b: Hull, tolerance: f32): void {
  const fromA = tryPoints(a, b, splat(1e18));
  const fromB = b.count > 1 ? tryPoints(b, a, fromA) : fromA;
  const isOnA = squaredLength(fromB) < squaredLength(fromA);
  const way = isOnA ? neg(fromB) : fromA;
  const point = isOnA ? fromB : add(fromA, neg(v128.shuffle<f32>(fromA, fromA, 0, 1, 0, 1)));
  gap.x = f32x4.extract_lane(point, 2);
  gap.y = f32x4.extract_lane(point, 3);

  // Two cores on one line have no separating edge however far apart they are: hence the tolerance below 0.
  const distance = sqrt<f32>(squaredLength(way));
  if (gap.distance < -tolerance || distance < 2 * tolerance) return;
  const normalX = f32x4.extract_lane(way, 0) / distance;
  const normalY = f32x4.extract_lane(way, 1) / distance;
  gap.isFace = i32(normalX * gap.normalX + normalY * gap.normalY > ALIGNED);
  gap.distance = distance;
  gap.normalX = normalX;
  gap.normalY = normalY;
}

/** The signed distance between the surfaces. */
export function measureGap(gap: Gap, a: Hull, b: Hull, tolerance: f32): f32 {
  findBestEdge(gap, a, b, 0);
  refineGap(gap, a, b, tolerance);
  return gap.distance - a.radius - b.radius;
}
