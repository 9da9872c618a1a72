// The shapes that tiles and objects add to a map's colliders.

import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { polygon } from "../../world/physics/outlines.js";
import { turned } from "../model/outline.js";
import type { MapObject, Tile } from "../model/types.js";
import { bodyNameOf, type ColliderRule, colliderOf, type LevelCollisionOptions } from "./rules.js";

/** A clockwise polygon, or a line of two points. A sensor's is convex. */
export interface Part {
  /** Of the collider that it belongs to. */
  readonly name: string;
  readonly points: readonly Vec2[];
  /** It neither hides edges nor has its own hidden: one platform does not cover another. */
  readonly isBare: boolean;
}

export const rectangle = (left: number, top: number, right: number, bottom: number): Vec2[] => [
  { x: left, y: top },
  { x: right, y: top },
  { x: right, y: bottom },
  { x: left, y: bottom },
];

/** Clockwise whatever the flips have done. A polygon with no area gives none. */
function polygonsOf(points: readonly Vec2[]): (readonly Vec2[])[] {
  const first = points[0];
  let area = 0;
  for (let at = 2; at < points.length; at++) {
    const from = points[at - 1];
    area += (from.x - first.x) * (points[at].y - first.y) - (from.y - first.y) * (points[at].x - first.x);
  }
  return area === 0 ? [] : [area < 0 ? points.toReversed() : points];
}

const linesOf = (points: readonly Vec2[]): Vec2[][] => points.slice(1).map((to, at) => [points[at], to]);

function convexPiecesOf(points: readonly Vec2[], name: string): (readonly Vec2[])[] {
  try {
    return points.length === 2 ? [points] : polygon({ points }).pieces.map((piece) => piece.points);
  } catch (cause) {
    const { code, message } = cause as SprocketError;
    throw new SprocketError(code, `The "${name}" sensor at (${points[0].x}, ${points[0].y}): ${message}`, { cause });
  }
}

function partsOf(collider: ColliderRule, corners: readonly Vec2[], isFilled: boolean): Part[] {
  if (!collider) return [];
  const name = bodyNameOf(collider);
  const outlines = isFilled ? polygonsOf(corners) : linesOf(corners);
  if (typeof collider === "string" || isSlope(collider))
    return outlines.map((points) => ({ name, points, isBare: name === "one-way" }));
  return outlines.flatMap((points) => {
    const pieces = convexPiecesOf(points, name).map((piece) => ({ name, points: piece, isBare: false }));
    return collider.platform ? [...pieces, { name: "one-way", points, isBare: false }] : pieces;
  });
}

/** A box about the origin, cut down to a slope if that is the collider. */
export function boxParts(collider: ColliderRule, width: number, height: number, place: (point: Vec2) => Vec2): Part[] {
  const corners = rectangle(-width / 2, -height / 2, width / 2, height / 2);
  if (isSlope(collider)) {
    collider.slope.forEach((share, at) => (corners[at].y = height * (0.5 - share)));
  }
  return partsOf(collider, corners.map(place), true);
}

export const isSlope = (collider: ColliderRule | undefined): collider is Extract<ColliderRule, { slope: unknown }> =>
  typeof collider === "object" && "slope" in collider;

/** `points` are the object's, in their place. */
export const objectParts = (object: MapObject, collider: ColliderRule, points: readonly Vec2[]): Part[] =>
  partsOf(collider, points, object.shape !== "polyline");

/** A tile's collision shapes, each of which may have a rule of its own. `place` takes points from the tile's center. */
export function shapeParts(
  tile: Tile,
  collider: ColliderRule,
  options: LevelCollisionOptions,
  place: (point: Vec2) => Vec2,
): Part[] {
  const fromCorner = ({ x, y }: Vec2): Vec2 => place({ x: x - tile.width / 2, y: y - tile.height / 2 });
  return tile.shapes.flatMap((shape) => {
    const points = turned(shape.points, shape.angle, shape.x, shape.y).map(fromCorner);
    return objectParts(shape, colliderOf(shape, options) ?? collider, points);
  });
}
