import { finite, nonNegative, positive, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import { declareState } from "../../common/state.js";
import { cos, sin } from "../../math/index.js";
import { pickSettings, SHAPE_SETTINGS, type ShapeSettings } from "./material.js";
import { areaOf, type Balance, sizeOf } from "./measures.js";

/** What every shape takes: a material, and a place on its body. */
export interface ShapeOptions extends ShapeSettings {
  /** Its place on the body; 0 by default. */
  x?: number;
  /** Its place on the body, downwards; 0 by default. */
  y?: number;
  /** Its turn on the body, in radians; 0 by default. */
  angle?: number;
}

/** A convex part of a shape: 1 to 8 points in the body's frame, clockwise on screen, grown by `radius`. */
export interface Piece {
  readonly points: readonly Vec2[];
  readonly radius: number;
  /** For a link of a chain, the points before and after it. */
  readonly neighbors?: readonly [Vec2, Vec2];
}

/**
 * A description of a shape, which never changes. Any number of bodies can share one. Of the settings it has those
 * that it was given: `body.settingsOf(shape)` says what holds on a body.
 */
export interface Shape extends Readonly<ShapeSettings> {
  /** The function that made it. */
  readonly kind: "circle" | "box" | "capsule" | "segment" | "polygon" | "chain";
  /** Its place on a body. */
  readonly x: number;
  /** Its place on a body, downwards. */
  readonly y: number;
  /** Its turn on a body, in radians. */
  readonly angle: number;
  /** Its whole width, before it is turned by `angle`. */
  readonly width: number;
  /** Its whole height, before it is turned by `angle`. */
  readonly height: number;
  /** The shape is its `points`, in the body's frame, grown by `radius`. A circle has one point, and a capsule two. */
  readonly points: readonly Readonly<Vec2>[];
  /** How far it reaches beyond its `points`. */
  readonly radius: number;
  /** 0 for a segment or a chain. */
  readonly area: number;
  /** @internal */
  readonly pieces: readonly Piece[];
  /** @internal Its settings, apart. */
  readonly material: ShapeSettings;
  /** @internal Whether its pieces make one solid. */
  readonly isSplit?: boolean;
  /** @internal Given where its pieces overlap, and so cannot be weighed one by one. */
  readonly balance?: Balance;
  /** @internal Its pieces come and go with a level's tiles. */
  readonly isLevel?: boolean;
}

type Geometry = Pick<Shape, "kind" | "width" | "height" | "points" | "radius" | "pieces">;

const GEOMETRY = ["x", "y", "angle", "width", "height", "points", "radius", "area"];

/** What a game sees of it are accessors, so that assigning to one throws in any kind of script. */
class MadeShape {
  constructor(
    readonly kind: Shape["kind"],
    readonly pieces: readonly Piece[],
    readonly material: ShapeSettings,
    readonly geometry: Readonly<Record<string, unknown>>,
    readonly isSplit: boolean,
    readonly balance: Balance | undefined,
  ) {}
}

for (const name of [...GEOMETRY, ...SHAPE_SETTINGS, "from", "to", "loop"]) {
  Object.defineProperty(MadeShape.prototype, name, {
    get(this: MadeShape) {
      return this.geometry[name] ?? this.material[name as keyof ShapeSettings];
    },
    set() {
      const advice = "Call body.changeShape(), or give the body another shape.";
      throw new SprocketError("INVALID_STATE", `A shape never changes, so its ${name} cannot be set. ${advice}`);
    },
  });
}

declareState(MadeShape, { name: "Shape", fixed: ["pieces", "isSplit", "balance"] });

export function makeShape(
  { kind, width, height, points, radius, pieces }: Geometry,
  options: ShapeOptions,
  balance?: Balance,
): Shape {
  const { x = 0, y = 0, angle = 0 } = options;
  const material = pickSettings(options, SHAPE_SETTINGS);
  const area = kind === "chain" ? 0 : areaOf(points, radius);
  const isSplit = kind === "polygon" && pieces.length > 1;
  Object.freeze(points).forEach(Object.freeze);
  const geometry = { x, y, angle, width, height, points, radius, area };
  return new MadeShape(kind, pieces, material, geometry, isSplit, balance) as MadeShape & Shape;
}

const withCommon = (names: string): string[] => [...`${names} x y angle`.split(" "), ...SHAPE_SETTINGS];

const OPTIONS: Record<Shape["kind"], string[]> = {
  circle: withCommon("radius"),
  box: withCommon("width height radius"),
  capsule: withCommon("width height"),
  segment: withCommon("from to"),
  polygon: withCommon("points radius"),
  chain: withCommon("points loop"),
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
  checkOptionNames(options, OPTIONS[kind], `A ${kind}`);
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

/** A rectangle about its center. `radius` rounds the corners and leaves the size as it is. */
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
