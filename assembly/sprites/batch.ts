import { mul } from "../math/wide";
import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { packColor, unpackColor } from "./color";
import { Draw } from "./draws";
import { Pen } from "./pen";
import { Fill, FLASH_SHIFT, Quad, Region, SHRUNK, Trait, UNIT_BITS } from "./quad";
import { Box, View } from "./view";

/**
 * One frame's quads, in drawing order. Any module on the memory may add to it.
 * @host
 */
@unmanaged
export class Batch {
  // The host empties these three as a run.
  quads!: List<Quad>;
  regions!: List<Region>;
  draws!: List<Draw>;

  pen!: Pen;
  view!: View;
  /** The result of `viewInPen`. */
  localView!: Box;

  /** Adds a region with the pen's look, and returns its index. See `Region` for the arguments. */
  region(fill: Fill, texture: i32, u0: f32, v0: f32, u1: f32, v1: f32, radius: f32 = 0, stroke: f32 = 0): i32 {
    const index = this.regions.length;
    this.regions.resize(index + 1);
    const region = this.regions[index];
    region.u0 = u0;
    region.v0 = v0;
    region.u1 = u1;
    region.v1 = v1;
    region.radius = radius;
    region.stroke = stroke;
    region.texture = texture;
    region.paint = this.pen.flash >> FLASH_SHIFT ? fill | Trait.Flashes : fill;
    region.params = this.pen.params;
    region.look = this.pen.look;
    return index;
  }

  /** Adds a parallelogram in the pen's coordinates, if it is in view. `color` is 0xAARRGGBB, not premultiplied. */
  quad(region: i32, x: f32, y: f32, ax: f32, ay: f32, bx: f32, by: f32, color: u32): void {
    const pen = this.pen;
    const worldX = pen.worldX(x, y);
    const worldY = pen.worldY(x, y);
    const axes = pen.turn(f32x4(ax, ay, bx, by));
    if (!this.view.sees(worldX, worldY, axes)) return;
    if (this.shrinks(this.regions[region], axes)) this.regions[region].paint |= Trait.Shrunk;
    const index = this.quads.length;
    this.quads.resize(index + 1);
    const shade = packColor(mul(unpackColor(color), pen.color));
    this.quads[index].write(
      axes,
      i32x4(reinterpret<i32>(worldX), reinterpret<i32>(worldY), shade, region << UNIT_BITS),
    );
  }

  /** Whether a quad with these axes shows a region small enough to need mipmaps. @inline */
  private shrinks(region: Region, axes: v128): bool {
    const squares = mul(axes, axes);
    const a = f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1);
    const b = f32x4.extract_lane(squares, 2) + f32x4.extract_lane(squares, 3);
    const u = (region.u1 - region.u0) / (SHRUNK * this.view.pixelScale);
    const v = (region.v1 - region.v0) / (SHRUNK * this.view.pixelScale);
    return region.fill <= Fill.Glyph && (u < 0 ? u * u > b || v * v > a : u * u > a || v * v > b);
  }

  /** The box around the view in the pen's coordinates. It is empty if the pen has no area. */
  viewInPen(): Box {
    const pen = this.pen;
    const view = this.view;
    const area = pen.ax * pen.by - pen.ay * pen.bx;
    const inverse: f32 = area == 0 ? 0 : 1 / area;
    const x: f32 = 0.5 * (view.left + view.right) - pen.x;
    const y: f32 = 0.5 * (view.top + view.bottom) - pen.y;
    const halfWidth: f32 = 0.5 * (view.right - view.left);
    const halfHeight: f32 = 0.5 * (view.bottom - view.top);
    const centerX = (pen.by * x - pen.bx * y) * inverse;
    const centerY = (pen.ax * y - pen.ay * x) * inverse;
    const reachX = (abs(pen.by) * halfWidth + abs(pen.bx) * halfHeight) * abs(inverse);
    const reachY = (abs(pen.ay) * halfWidth + abs(pen.ax) * halfHeight) * abs(inverse);

    const box = this.localView;
    box.left = centerX - reachX;
    box.top = centerY - reachY;
    box.right = centerX + reachX;
    box.bottom = centerY + reachY;
    return box;
  }
}

export function createBatch(arena: Arena): Batch {
  const batch = arena.record<Batch>(Keep.Scratch);
  batch.quads = arena.list<Quad>(Keep.Scratch);
  batch.regions = arena.list<Region>(Keep.Scratch);
  batch.draws = arena.list<Draw>(Keep.Scratch);
  batch.pen = arena.record<Pen>(Keep.Scratch);
  batch.view = arena.record<View>(Keep.Scratch);
  batch.localView = arena.record<Box>(Keep.Scratch);
  return batch;
}
