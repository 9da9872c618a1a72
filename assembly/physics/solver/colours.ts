// Graph coloring, as in Erin Catto's Box2D 3: no two constraints of one color share a dynamic body,
// so four can be solved in one vector, and a color's batches in any order.

import { Body, BodyFlag } from "../body";

/** Constraints against something immovable take the later colors, which gives them the last word. */
export const FIRST_ANCHORED_COLOUR = 20;
/** For a constraint whose bodies have no color left. These are solved one at a time. */
export const OVERFLOW_COLOUR = 28;
export const COLOUR_COUNT = OVERFLOW_COLOUR + 1;
/** About as many as a dense pile needs anyway. */
const SCATTERED_COLOURS: u32 = 8;

/** What a batch holds. */
export const enum BatchKind {
  Pins,
  Hinges,
  Slides,
  OnePoint,
  TwoPoints,
}
export const KIND_COUNT = 5;
export const BUCKET_COUNT = KIND_COUNT * COLOUR_COUNT;

/** @inline */
export function bucketOf(colour: i32, kind: BatchKind): i32 {
  return KIND_COUNT * colour + kind;
}

/** @inline */
export function contactBucketOf(colour: i32, pointCount: i32): i32 {
  return bucketOf(colour, BatchKind.OnePoint) + pointCount - 1;
}

/**
 * `noise` scatters the choice. Taking the first free colour would solve each brick's left support before its
 * right, and a tall stack would lean by that bias.
 */
export function takeColour(a: Body, b: Body, noise: u32): i32 {
  const isAnchored = !(a.flags & b.flags & BodyFlag.Dynamic);
  const first = isAnchored ? FIRST_ANCHORED_COLOUR : 0;
  const free = ~((a.colours | b.colours) >> first);
  const skipped = isAnchored ? 0 : noise % SCATTERED_COLOURS;
  const preferred = free & ((1 << SCATTERED_COLOURS) - (1 << skipped));
  const colour = first + ctz(preferred || free);
  if (colour >= (isAnchored ? OVERFLOW_COLOUR : FIRST_ANCHORED_COLOUR)) return OVERFLOW_COLOUR;
  if (a.has(BodyFlag.Dynamic)) a.colours |= 1 << colour;
  if (b.has(BodyFlag.Dynamic)) b.colours |= 1 << colour;
  return colour;
}

/** @inline */
export function releaseColour(a: Body, b: Body, colour: i32): void {
  a.colours &= ~(1 << colour);
  b.colours &= ~(1 << colour);
}
