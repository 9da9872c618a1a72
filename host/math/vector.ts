// Points and vectors, with the same result on every machine. A body or a sprite serves as a point.

import type { Vec2 } from "../common/geometry.js";
import { atan2, cos, sin } from "./trigonometry.js";

/** Squares overflow above this, and lose their digits below its inverse. A power of two, so scaling by it is exact. */
const EXTREME = 3.273390607896142e150;

/** The length of the vector `x, y`. It stands in for `Math.hypot`, which browsers round differently. */
export function hypot(x: number, y: number): number {
  const longer = Math.max(Math.abs(x), Math.abs(y));
  const scale = longer > EXTREME ? 1 / (EXTREME * EXTREME) : longer < 1 / EXTREME ? EXTREME * EXTREME : 1;
  return Math.sqrt(x * scale * (x * scale) + y * scale * (y * scale)) / scale;
}

/** How far apart two points are. */
export function distance(from: Vec2, to: Vec2): number {
  return hypot(to.x - from.x, to.y - from.y);
}

/** The angle at which `to` lies from `from`, in radians, clockwise on the screen from the right. */
export function angleTo(from: Vec2, to: Vec2): number {
  return atan2(to.y - from.y, to.x - from.x);
}

/** A vector of the given length that points from one point to another. It is zero if they are the same. */
export function towards(from: Vec2, to: Vec2, length = 1): Vec2 {
  const scale = length / (distance(from, to) || Infinity);
  return { x: (to.x - from.x) * scale, y: (to.y - from.y) * scale };
}

/** The point at an angle and a distance from `center`, or from 0, 0. */
export function polar(angle: number, radius: number, center?: Vec2): Vec2 {
  return { x: (center?.x ?? 0) + radius * cos(angle), y: (center?.y ?? 0) + radius * sin(angle) };
}
