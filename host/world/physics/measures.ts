// The size and balance of an outline that is grown by a radius.

import type { Vec2 } from "../../common/geometry.js";
import { atan2, cos, sin } from "../../math/index.js";

/** Where a shape's area is centered, and its mean squared distance from there. */
export interface Balance extends Vec2 {
  spread: number;
}

/** Leaves an error of under a thousandth of the radius. */
const CHORDS_PER_CORNER = 32;

/** The unit normal out of the edge that ends at a clockwise outline's corner, and the angle turned there. */
function cornerAt(points: readonly Vec2[], i: number): { normal: Vec2; length: number; turn: number } {
  const [a, b, c] = [points.at(i - 1)!, points[i], points[(i + 1) % points.length]];
  const [dx, dy, nextX, nextY] = [b.x - a.x, b.y - a.y, c.x - b.x, c.y - b.y];
  const length = Math.sqrt(dx * dx + dy * dy);
  const turn = atan2(dx * nextY - dy * nextX, dx * nextX + dy * nextY);
  return { normal: { x: dy / length, y: -dx / length }, length, turn };
}

const halfTangent = (angle: number): number => sin(angle) / (1 + cos(angle));
const triangle = (a: Vec2, b: Vec2, c: Vec2): number => ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;

export function areaOf(points: readonly Vec2[], radius: number): number {
  let area = points.length < 3 ? Math.PI * radius * radius : 0;
  points.forEach((point, i) => {
    area += triangle(points[0], points.at(i - 1)!, point);
    if (radius === 0 || points.length === 1) return;
    const { length, turn } = cornerAt(points, i);
    area += radius * length;
    // An outer corner adds a sector. At an inner one, the edges' strips overlap in a kite.
    if (points.length > 2) area += radius * radius * (turn > 0 ? turn / 2 : halfTangent(turn));
  });
  return area;
}

export function balanceOf(points: readonly Vec2[], radius: number): Balance {
  const [origin] = points;
  const rim = points.flatMap((point, i) => {
    const { normal, turn } = cornerAt(points, i);
    const at = (out: number, along: number): Vec2 => ({
      x: point.x - origin.x + radius * (out * normal.x - along * normal.y),
      y: point.y - origin.y + radius * (out * normal.y + along * normal.x),
    });
    if (turn < 0) return at(1, halfTangent(turn));
    const angles = Array.from({ length: CHORDS_PER_CORNER + 1 }, (_, chord) => (turn * chord) / CHORDS_PER_CORNER);
    return angles.map((angle) => at(cos(angle), sin(angle)));
  });
  let [area, x, y, spread] = [0, 0, 0, 0];
  rim.forEach((b, i) => {
    const a = rim.at(i - 1)!;
    const slice = (a.x * b.y - a.y * b.x) / 2;
    area += slice;
    x += (slice * (a.x + b.x)) / 3;
    y += (slice * (a.y + b.y)) / 3;
    spread += (slice * (a.x * a.x + a.x * b.x + b.x * b.x + a.y * a.y + a.y * b.y + b.y * b.y)) / 6;
  });
  [x, y] = [x / area, y / area];
  return { x: origin.x + x, y: origin.y + y, spread: spread / area - x * x - y * y };
}

/** The width and height of some points. */
export function sizeOf(points: readonly Vec2[]): { width: number; height: number } {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { width: right - left, height: bottom - top };
}
