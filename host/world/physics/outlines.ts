// Shapes made from a list of points.

import earcut from "earcut";
import { nonNegative, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { MAX_VERTICES } from "../../core/generated/physics.js";
import { balanceOf, sizeOf } from "./measures.js";
import {
  invalidShape,
  makeShape,
  type Piece,
  placePoints,
  samePoint,
  type Shape,
  type ShapeOptions,
} from "./shapes.js";

/** Checking and splitting an outline take time in the square of its points. */
const MAX_POLYGON_POINTS = 1024;
const MAX_CHAIN_POINTS = 65_536;
/** The sine of the slightest bend that counts as a corner. */
const STRAIGHT = 1e-5;

/** Positive where the way from `a` through `b` to `c` turns clockwise on screen. */
const turn = (a: Vec2, b: Vec2, c: Vec2): number => (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
const squaredDistance = (a: Vec2, b: Vec2): number => (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
const around = <T>(ring: readonly T[], i: number): T => ring[(i + ring.length) % ring.length];
const doubleArea = (ring: readonly Vec2[]): number =>
  ring.reduce((sum, point, i) => sum + turn(ring[0], point, around(ring, i + 1)), 0);

/** The sine of the bend at a ring's corner `i`. */
function bend(ring: readonly Vec2[], i: number): number {
  const [a, b, c] = [around(ring, i - 1), ring[i], around(ring, i + 1)];
  return turn(a, b, c) / Math.sqrt(squaredDistance(a, b) * squaredDistance(b, c));
}

const corners = (ring: readonly Vec2[]): Vec2[] => ring.filter((_, i) => Math.abs(bend(ring, i)) > STRAIGHT);

/** Placed, and without the repeated points that editors leave. */
function readOutline(kind: Shape["kind"], options: OutlineOptions, limit: number, isClosed: boolean): Vec2[] {
  if (!Array.isArray(options?.points)) refuse(`A ${kind}'s points`, "an array of { x, y }", options?.points);
  if (options.points.length > limit) {
    throw new SprocketError("LIMIT_EXCEEDED", `A ${kind} may have ${limit} points, not ${options.points.length}.`);
  }
  const points = placePoints(kind, options.points, options).filter((p, i, all) => !i || !samePoint(p, all[i - 1]));
  if (isClosed && points.length > 1 && samePoint(points[0], around(points, -1))) points.pop();
  return points;
}

/** The corners after which two edges cross, if any do. */
function findCrossing(ring: readonly Vec2[]): [Vec2, Vec2] | undefined {
  for (let i = 0; i < ring.length; i++) {
    const [a, b] = [ring[i], around(ring, i + 1)];
    for (let j = i + 2; j < ring.length; j++) {
      const [c, d] = [ring[j], around(ring, j + 1)];
      if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return [a, c];
    }
  }
  return undefined;
}

/** A clockwise ring with every edge moved inwards by `radius`. */
function shrunk(ring: readonly Vec2[], radius: number): Vec2[] {
  const ways = ring.map((a, i) => {
    const b = around(ring, i + 1);
    const length = Math.sqrt(squaredDistance(a, b));
    return { x: (b.x - a.x) / length, y: (b.y - a.y) / length };
  });
  const core = ring.map(({ x, y }, i) => {
    const [before, after] = [around(ways, i - 1), ways[i]];
    const reach = radius / (1 + before.x * after.x + before.y * after.y);
    return { x: Math.fround(x - reach * (before.y + after.y)), y: Math.fround(y + reach * (before.x + after.x)) };
  });
  const keepsItsWay = ({ x, y }: Vec2, i: number): boolean =>
    (around(core, i + 1).x - x) * ways[i].x + (around(core, i + 1).y - y) * ways[i].y > 1e-3 * radius;
  if (!core.every(keepsItsWay) || doubleArea(core) <= 0 || findCrossing(core)) {
    invalidShape(`A radius of ${radius} is too large for this polygon: an edge would vanish, or a neck close.`);
  }
  return core;
}

/** The union of two rings that share an edge, if it is convex and small enough. */
function merged(first: readonly Vec2[], second: readonly Vec2[]): Vec2[] | undefined {
  const i = first.findIndex((point, at) => second.includes(point) && second.includes(around(first, at + 1)));
  if (i < 0) return undefined;
  const j = second.indexOf(first[i]);
  const ring = [
    ...first.map((_, n) => around(first, i + 1 + n)),
    ...second.slice(2).map((_, n) => around(second, j + 1 + n)),
  ];
  return isOnePiece(ring) ? ring : undefined;
}

const isOnePiece = (ring: readonly Vec2[]): boolean =>
  corners(ring).length <= MAX_VERTICES && ring.every((_, i) => bend(ring, i) >= -STRAIGHT);

/** Triangulates, then drops each diagonal that is not needed (Hertel and Mehlhorn's method). */
function splitConvex(ring: readonly Vec2[]): Vec2[][] {
  const indices = earcut(ring.flatMap(({ x, y }) => [x, y]));
  const parts: Vec2[][] = [];
  for (let at = 0; at < indices.length; at += 3) {
    let part = indices.slice(at, at + 3).map((index) => ring[index]);
    if (doubleArea(part) < 0) part.reverse();
    for (let other = parts.length - 1; other >= 0; other--) {
      const union = merged(part, parts[other]);
      if (!union) continue;
      part = union;
      parts.splice(other, 1);
    }
    parts.push(part);
  }
  return parts.map(corners).filter((part) => part.length >= 3);
}

/** What {@link polygon} and {@link chain} take. */
export interface OutlineOptions extends ShapeOptions {
  /** The corners, in order. */
  points: readonly Vec2[];
}

/**
 * A filled outline, in either winding. One that is concave or has over eight corners is split into pieces. `radius`
 * rounds the outer corners and leaves the edges where they are.
 */
export function polygon(options: OutlineOptions & { radius?: number }): Shape {
  const ring = corners(readOutline("polygon", options, MAX_POLYGON_POINTS, true));
  const radius = nonNegative(options.radius ?? 0, "A polygon's radius");
  if (ring.length < 3) invalidShape("A polygon needs three points that are not on one line.");
  const [a, c] = findCrossing(ring) ?? [];
  if (a && c) invalidShape(`A polygon's outline crosses itself, after (${a.x}, ${a.y}) and after (${c.x}, ${c.y}).`);
  if (doubleArea(ring) < 0) ring.reverse();
  const points = radius > 0 ? shrunk(ring, radius) : ring;
  const pieces = (isOnePiece(points) ? [points] : splitConvex(points)).map((part) => ({ points: part, radius }));
  const balance = pieces.length > 1 && radius > 0 ? balanceOf(points, radius) : undefined;
  return makeShape({ kind: "polygon", ...sizeOf(options.points), points, radius, pieces }, options, balance);
}

/**
 * Connected lines that nothing snags on, for terrain. A chain has no mass and is solid from one side: drawn
 * from left to right, it is stood on from above. A `loop` drawn clockwise keeps things out; anticlockwise, in.
 */
export function chain(options: OutlineOptions & { loop?: boolean }): Shape {
  const loop = options?.loop ?? false;
  const points = readOutline("chain", options, MAX_CHAIN_POINTS, loop);
  if (points.length < (loop ? 3 : 2)) invalidShape("A chain needs two different points, and a loop three.");
  // Past an open end the chain turns back on itself, which makes that end a sharp convex corner.
  const at = (i: number): Vec2 => (loop ? around(points, i) : (points[i] ?? points[i < 0 ? 1 : i - 2]));
  const pieces = points
    .slice(loop ? 0 : 1)
    .map((_, i): Piece => ({ points: [at(i), at(i + 1)], radius: 0, neighbors: [at(i - 1), at(i + 2)] }));
  return makeShape({ kind: "chain", ...sizeOf(options.points), points, radius: 0, pieces }, options);
}
