// Graph coloring, as in Erin Catto's Box2D 3: no two constraints of one color share a dynamic body,
// so four can be solved in one vector, and a color's batches in any order.

import { Body, BodyFlag } from "../body";

/** Constraints against something immovable take the later colors, which gives them the last word. */
export const FIRST_ANCHORED_COLOR = 20;
/** For a constraint whose bodies have no color left. These are solved one at a time. */
export const OVERFLOW_COLOR = 28;
export const COLOR_COUNT = OVERFLOW_COLOR + 1;
/** About as many as a dense pile needs anyway. */
const SCATTERED_COLORS: u32 = 8;

/** What a batch holds. */
export const enum BatchKind {
  Pins,
  Hinges,
  Slides,
  OnePoint,
  TwoPoints,
}
export const KIND_COUNT = 5;
export const BUCKET_COUNT = KIND_COUNT * COLOR_COUNT;

/** @inline */
export function bucketOf(color: i32, kind: BatchKind): i32 {
  return KIND_COUNT * color + kind;
}

/** @inline */
export function contactBucketOf(color: i32, pointCount: i32): i32 {
  return bucketOf(color, BatchKind.OnePoint) + pointCount - 1;
}

/**
 * `noise` scatters the choice. Taking the first free color would solve each brick's left support before its
 * right, and a tall stack would lean by that bias.
 */
export function takeColor(a: Body, b: Body, noise: u32): i32 {
  const isAnchored = !(a.flags & b.flags & BodyFlag.Dynamic);
  const first = isAnchored ? FIRST_ANCHORED_COLOR : 0;
  const free = ~((a.colors | b.colors) >> first);
  const skipped = isAnchored ? 0 : noise % SCATTERED_COLORS;
  const preferred = free & ((1 << SCATTERED_COLORS) - (1 << skipped));
  const color = first + ctz(preferred || free);
  if (color >= (isAnchored ? OVERFLOW_COLOR : FIRST_ANCHORED_COLOR)) return OVERFLOW_COLOR;
  if (a.has(BodyFlag.Dynamic)) a.colors |= 1 << color;
  if (b.has(BodyFlag.Dynamic)) b.colors |= 1 << color;
  return color;
}

/** @inline */
export function releaseColor(a: Body, b: Body, color: i32): void {
  a.colors &= ~(1 << color);
  b.colors &= ~(1 << color);
}
