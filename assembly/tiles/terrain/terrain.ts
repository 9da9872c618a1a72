// A map's collider is one static body, however large, so that crossing it is one contact. Its geometry is a terrain,
// which is traced a patch at a time, when something first needs that patch:
//
//   stencils, cells -> gather -> outline -> patches (a cache) -> queries, emerge
//                                                             -> live (the body's shapes, near what moves)

import { Box, grown, maxXOf, maxYOf, minXOf, minYOf, pointBox, union } from "../../math/box";
import { cosOf, placeX, placeY, Pose, relativePose, sinOf } from "../../math/pose";
import { add, div, greater, lesser } from "../../math/wide";
import { Shape, ShapeFlag } from "../../physics/shape";
import { CHUNK_SIZE } from "../chunks";

/** Patches lie within this of 0, so that two coordinates fit in a word. */
const FARTHEST_PATCH: f32 = 32000;

/** What a terrain's pieces are. @host */
export const enum Form {
  /** Links around all that it has. */
  Outline,
  /** Those of the links that face up. */
  Tops,
  /** Convex parts. */
  Areas,
}

/** One collider of a level. As a shape, it is the pattern for its pieces. Its `core` is its bounds in the world. */
@unmanaged
export class Terrain extends Shape {
  /** Its body's, when a step last looked. */
  pose!: Pose;
  /** Around all its parts, in its body's frame. */
  bounds!: Box;
  /** Around its map's cells, in that frame. */
  area!: Box;
  cellWidth!: f32;
  cellHeight!: f32;
  form!: Form;
  /** Whether its body was enabled, when a step last looked. */
  isEnabled!: i32;
  /** Whether it forms one surface with the solid terrains around it: it is solid itself, upright and still. */
  isJoined!: i32;

  /** @inline */
  get isAlive(): bool {
    return this.has(ShapeFlag.Filed);
  }

  /** @inline */
  get isSolid(): bool {
    return this.isEnabled != 0 && this.form == Form.Outline && !this.has(ShapeFlag.Sensor | ShapeFlag.OneWay);
  }

  /** The longer side of a cell. @inline */
  get cellSize(): f32 {
    return max(this.cellWidth, this.cellHeight);
  }

  /** Parts nearer than this touch. @inline */
  get near(): f32 {
    return min<f32>(min(this.cellWidth, this.cellHeight), 16) / 512;
  }

  /** How far around a patch tracing looks, to see how each edge goes on. @inline */
  get rim(): f32 {
    return 128 * this.near;
  }

  /** Width and height, twice. @inline */
  get patchSize(): v128 {
    const width = f32(CHUNK_SIZE) * this.cellWidth;
    const height = f32(CHUNK_SIZE) * this.cellHeight;
    return f32x4(width, height, width, height);
  }

  /** The patches that may have something in a box. */
  patchesIn(box: Box): Range {
    const bounds = grown(this.bounds, this.near);
    const common = v128.shuffle<f32>(greater(box, bounds), lesser(box, bounds), 0, 1, 6, 7);
    if (minXOf(common) > maxXOf(common) || minYOf(common) > maxYOf(common)) return i32x4(0, 0, -1, -1);
    const limit = f32x4.splat(FARTHEST_PATCH);
    return rangeOf(lesser(greater(div(common, this.patchSize), f32x4.neg(limit)), limit));
  }

  /** Whether they hide each other's edges. Nothing can then meet one and not the other. @inline */
  joins(other: Terrain): bool {
    return (
      (this.isJoined & other.isJoined) != 0 &&
      this.layer == other.layer &&
      this.mask == other.mask &&
      this.collisionGroup == other.collisionGroup
    );
  }
}

/** Squares of a grid: the first column and row, and the last. */
export type Range = v128;

/** The unit squares that a box touches. @inline */
export function rangeOf(box: Box): Range {
  return i32x4.trunc_sat_f32x4_s(f32x4.floor(box));
}

/** @inline */
export function firstX(range: Range): i32 {
  return i32x4.extract_lane(range, 0);
}

/** @inline */
export function firstY(range: Range): i32 {
  return i32x4.extract_lane(range, 1);
}

/** @inline */
export function lastX(range: Range): i32 {
  return i32x4.extract_lane(range, 2);
}

/** @inline */
export function lastY(range: Range): i32 {
  return i32x4.extract_lane(range, 3);
}

/** @inline */
export function isInRange(range: Range, x: i32, y: i32): bool {
  return x >= firstX(range) && x <= lastX(range) && y >= firstY(range) && y <= lastY(range);
}

/** @inline */
export function boxAt(x: f32, y: f32): Box {
  return f32x4(x, y, x, y);
}

/**
 * The fractions at which a line, which is x, y, dx, dy, enters and leaves a box, in the first two lanes.
 * They are out of order for a miss.
 */
export function spanIn(line: v128, box: Box): v128 {
  const along = v128.shuffle<f32>(line, line, 2, 3, 2, 3);
  // Never quite 0, so that a line along a side gives no NaN.
  const safe = v128.bitselect(f32x4.splat(1e-20), along, f32x4.lt(f32x4.abs(along), f32x4.splat(1e-20)));
  const sides = f32x4.div(f32x4.sub(box, pointBox(line)), safe);
  const enter = max(min(minXOf(sides), maxXOf(sides)), min(minYOf(sides), maxYOf(sides)));
  const leave = min(max(minXOf(sides), maxXOf(sides)), max(minYOf(sides), maxYOf(sides)));
  return f32x4(max<f32>(enter, 0), min<f32>(leave, 1), 0, 0);
}

/** @inline */
export function isUpright(pose: Pose): bool {
  return cosOf(pose) == 1 && sinOf(pose) == 0;
}

/** The box, in the outer frame, around a box of the pose's frame. */
export function placeBox(pose: Pose, box: Box): Box {
  if (isUpright(pose)) return add(box, pointBox(pose));
  const top = union(placeCorner(pose, minXOf(box), minYOf(box)), placeCorner(pose, maxXOf(box), minYOf(box)));
  return union(top, union(placeCorner(pose, minXOf(box), maxYOf(box)), placeCorner(pose, maxXOf(box), maxYOf(box))));
}

/** The box, in the pose's frame, around a box of the outer one. @inline */
export function unplaceBox(pose: Pose, box: Box): Box {
  return placeBox(relativePose(pose, f32x4(0, 0, 1, 0)), box);
}

function placeCorner(pose: Pose, x: f32, y: f32): Box {
  return boxAt(placeX(pose, x, y), placeY(pose, x, y));
}
