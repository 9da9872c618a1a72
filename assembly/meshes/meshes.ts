import { Box, maxXOf, maxYOf, minXOf, minYOf, union } from "../math/box";
import { add, addProduct, clamp, greater, lesser, mul, splat, sub } from "../math/wide";
import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { Span } from "../memory/span";
import { Batch } from "../sprites/batch";
import { packColor } from "../sprites/color";
import { Trait, UNIT_BITS } from "../sprites/quad";

/** The GPU reads the list as it is. */
@unmanaged
export class Vertex {
  /** In the world. */
  x!: f32;
  y!: f32;
  /** From 0 to 65535 over the image: v above u. */
  uv!: u32;
  /** 0xAARRGGBB, premultiplied. The quads have the pen's color. */
  color!: u32;
}

/**
 * The vertices of one frame's meshes.
 * @host
 */
@unmanaged
export class Meshes {
  vertices!: List<Vertex>;
  /** The arrays of the mesh that is being drawn, one after another. Its points come first, then where they were. */
  numbers!: List<f32>;
}

export function createMeshes(arena: Arena): Meshes {
  const meshes = arena.record<Meshes>(Keep.Scratch);
  meshes.vertices = arena.list<Vertex>(Keep.Scratch);
  meshes.numbers = arena.list<f32>(Keep.Scratch);
  return meshes;
}

/** @inline */
function blend(latest: v128, previous: v128, lag: f32): v128 {
  return addProduct(latest, sub(previous, latest), splat(lag));
}

/** Moves `count` points back towards where they were, which follows them, and returns the box around them. */
export function blendPoints(points: Span<f32>, count: i32, lag: f32): Box {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  const end = 2 * count;
  let at = 0;
  for (; at + 4 <= end; at += 4) {
    const pair = blend(points.load4(at), points.load4(end + at), lag);
    points.store4(at, pair);
    low = lesser(low, pair);
    high = greater(high, pair);
  }
  if (at < end) {
    const point = blend(v128.load64_splat(points.address(at)), v128.load64_splat(points.address(end + at)), lag);
    v128.store64_lane(points.address(at), point, 0);
    low = lesser(low, point);
    high = greater(high, point);
  }
  return union(v128.shuffle<f32>(low, high, 0, 1, 4, 5), v128.shuffle<f32>(low, high, 2, 3, 6, 7));
}

/** Whether a box in the pen's coordinates meets the view. */
export function isInView(batch: Batch, box: Box): bool {
  const pen = batch.pen;
  const x = minXOf(box);
  const y = minYOf(box);
  return batch.view.sees(pen.worldX(x, y), pen.worldY(x, y), pen.scaled(maxXOf(box) - x, maxYOf(box) - y));
}

/** The second half of each of a mesh's quads. How small it is drawn varies, so its region gets mipmaps. */
export function styleOf(batch: Batch, region: i32): v128 {
  batch.regions[region].paint |= Trait.Shrunk;
  return i32x4(0, 0, packColor(batch.pen.color), region << UNIT_BITS);
}

/** Of red, green, blue and alpha, from 0 to 1. @inline */
export function packStraight(rgba: v128): u32 {
  const color = clamp(rgba, splat(0), splat(1));
  return packColor(mul(v128.shuffle<f32>(color, color, 2, 1, 0, 3), v128.shuffle<f32>(color, splat(1), 3, 3, 3, 4)));
}

/** Of u and v in the first two lanes. @inline */
export function packUv(uv: v128): u32 {
  // Adding 2^23 leaves the rounded value in the low bits.
  const rounded = add(mul(clamp(uv, splat(0), splat(1)), splat(65535)), splat(8388608));
  return i32x4.extract_lane(i16x8.shuffle(rounded, rounded, 0, 2, 0, 0, 0, 0, 0, 0), 0);
}
