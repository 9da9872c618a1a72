import { finite, nonNegative, positive, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import { atan2, cos, sin } from "../../math/index.js";
import { pickSettings, SHAPE_SETTINGS, type ShapeSettings } from "./material.js";

/** What every shape takes: a material, and a place on its body. */
export interface ShapeOptions extends ShapeSettings {
  x?: number;
  y?: number;
  angle?: number;
}

/** A convex part of a shape: 1 to 8 points in the body's frame, clockwise on screen, grown by `radius`. */
export interface Piece {
  readonly points: readonly Vec2[];
  readonly radius: number;
  /** For a link of a chain, the points before and after it. */
  readonly neighbours?: readonly [Vec2, Vec2];
}

/**
 * A description of a shape, which never changes. Any number of bodies can share one. Of the settings it has those
 * that it was given: `body.settingsOf(shape)` says what holds on a body.
 */
export interface Shape extends Readonly<ShapeSettings> {
  readonly kind: "circle" | "box" | "capsule" | "segment" | "polygon" | "chain";
  /** Its place on a body. */
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  /** Its whole size, before it is turned by `angle`. */
  readonly width: number;
  readonly height: number;
  /** The shape is its `points`, in the body's frame, grown by `radius`. A circle has one point, and a capsule two. */
  readonly points: readonly Readonly<Vec2>[];
  readonly radius: number;
  /** 0 for a segment or a chain. */
  readonly area: number;
  /** @internal */
  readonly pieces: readonly Piece[];
  /** @internal Its settings, apart. */
  readonly material: ShapeSettings;
  /** @internal Whether its pieces make one solid. */
  readonly isSplit?: boolean;
  /** @internal Below 1 where its pieces overlap, so that together they weigh what it does. */
  readonly densityScale?: number;
  /** @internal Its pieces come and go with a level's tiles. */
  readonly isLevel?: boolean;
}

/** The area of a clockwise outline that is grown by `radius`. */
export function areaOf(points: readonly Vec2[], radius: number): number {
  let area = points.length < 3 ? Math.PI * radius * radius : 0;
  const { x, y } = points[0];
  points.forEach((a, i) => {
    const [b, c] = [points[(i + 1) % points.length], points[(i + 2) % points.length]];
    const [dx, dy, nextX, nextY] = [b.x - a.x, b.y - a.y, c.x - b.x, c.y - b.y];
    const length = Math.sqrt(dx * dx + dy * dy);
    area += ((a.x - x) * dy - (a.y - y) * dx) / 2 + radius * length;
    if (radius === 0 || points.length < 3) return;
    // An outer corner adds a sector. At an inner one, the edges' strips overlap in a kite.
    const [cross, dot] = [dx * nextY - dy * nextX, dx * nextX + dy * nextY];
    const kite = cross / (length * Math.sqrt(nextX * nextX + nextY * nextY) + dot);
    area += radius * radius * (cross > 0 ? atan2(cross, dot) / 2 : kite);
  });
  return area;
}

/** The width and height of some points. */
export function sizeOf(points: readonly Vec2[]): { width: number; height: number } {
  const span = (axis: keyof Vec2): number =>
    points.reduce((most, point) => Math.max(most, point[axis]), -Infinity) -
    points.reduce((least, point) => Math.min(least, point[axis]), Infinity);
  return { width: span("x"), height: span("y") };
}

type Geometry = Pick<Shape, "kind" | "width" | "height" | "points" | "radius" | "pieces">;

/** Frozen, so that assigning to it fails and does not pass for a change. */
export function makeShape(geometry: Geometry, options: ShapeOptions): Shape {
  const { kind, points, radius, pieces } = geometry;
  const { x = 0, y = 0, angle = 0 } = options;
  const material = pickSettings(options, SHAPE_SETTINGS);
  const area = kind === "chain" ? 0 : areaOf(points, radius);
  const isSplit = kind === "polygon" && pieces.length > 1;
  const covered = isSplit && radius > 0 ? pieces.reduce((sum, piece) => sum + areaOf(piece.points, radius), 0) : 0;
  Object.freeze(points).forEach(Object.freeze);
  return Object.freeze({
    ...geometry,
    ...material,
    x,
    y,
    angle,
    area,
    material,
    isSplit,
    densityScale: covered ? area / covered : 1,
  });
}

const OWN_OPTIONS: Record<Shape["kind"], string> = {
  circle: "radius",
  box: "width height radius",
  capsule: "width height",
  segment: "from to",
  polygon: "points radius",
  chain: "points loop",
};

/** The pieces of a shape that a game passed in as `name`. */
export function piecesOf(shape: Shape, name: string): readonly Piece[] {
  return shape?.pieces ?? refuse(name, "made by circle(), box() or the like", shape);
}

export function invalidShape(message: string): never {
  throw new SprocketError("INVALID_SHAPE", message);
}

/** Checks `points` and moves them to the shape's place on its body. */
export function placePoints(kind: Shape["kind"], points: readonly Vec2[], options: ShapeOptions): Vec2[] {
  checkOptionNames(options, [...`${OWN_OPTIONS[kind]} x y angle`.split(" "), ...SHAPE_SETTINGS], `A ${kind}`);
  const { x = 0, y = 0, angle = 0 } = options;
  finite(x, `A ${kind}'s x`);
  finite(y, `A ${kind}'s y`);
  const [c, s] = finite(angle, `A ${kind}'s angle`) === 0 ? [1, 0] : [cos(angle), sin(angle)];
  return points.map((point) => {
    const px = finite(point?.x, `The x of a ${kind}'s point`);
    const py = finite(point.y, `The y of a ${kind}'s point`);
    // Rounded as the core will hold them, so that the checks see what it sees.
    return { x: Math.fround(x + c * px - s * py), y: Math.fround(y + s * px + c * py) };
  });
}

export const samePoint = (a: Vec2, b: Vec2): boolean => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < 1e-6;

function convex(kind: Shape["kind"], corners: readonly Vec2[], radius: number, options: ShapeOptions): Shape {
  const points = placePoints(kind, corners, options);
  if (points.some((point, i) => i > 0 && samePoint(point, points[i - 1]))) {
    invalidShape(`Two corners of this ${kind} are at the same point: it is too small, or too far from its body.`);
  }
  const core = sizeOf(corners);
  const { width = core.width + 2 * radius, height = core.height + 2 * radius } = options as Partial<Geometry>;
  return makeShape({ kind, width, height, points, radius, pieces: [{ points, radius }] }, options);
}

/** A disc. */
export function circle(options: ShapeOptions & { radius: number }): Shape {
  return convex("circle", [{ x: 0, y: 0 }], positive(options?.radius, "A circle's radius"), options);
}

/** A rectangle about its centre. `radius` rounds the corners and leaves the size as it is. */
export function box(options: ShapeOptions & { width: number; height: number; radius?: number }): Shape {
  const radius = nonNegative(options?.radius ?? 0, "A box's radius");
  const x = positive(options?.width, "A box's width") / 2 - radius;
  const y = positive(options.height, "A box's height") / 2 - radius;
  if (x <= 0 || y <= 0) invalidShape("A box's radius must be less than half its width and height. Use a capsule.");
  // prettier-ignore
  return convex("box", [{ x: -x, y: -y }, { x, y: -y }, { x, y }, { x: -x, y }], radius, options);
}

/** A rectangle whose shorter sides are half circles. `width` and `height` are its whole size. */
export function capsule(options: ShapeOptions & { width: number; height: number }): Shape {
  const width = positive(options?.width, "A capsule's width");
  const height = positive(options.height, "A capsule's height");
  const radius = Math.min(width, height) / 2;
  const end = { x: width / 2 - radius, y: height / 2 - radius };
  return convex("capsule", width === height ? [end] : [{ x: -end.x, y: -end.y }, end], radius, options);
}

/** A line with no thickness and no mass, solid from both sides. For connected lines use `chain`. */
export function segment(options: ShapeOptions & { from: Vec2; to: Vec2 }): Shape {
  return convex("segment", [options?.from, options?.to], 0, options);
}
