import { grown } from "../math/box";
import { addProduct, splat, sub } from "../math/wide";
import { Span } from "../memory/span";
import { Batch } from "../sprites/batch";
import { blendPoints, isInView, Meshes, packStraight, styleOf } from "./meshes";

/** The least of 1 + the cosine of a bend. It keeps a sharp corner within twice the rope's thickness. */
const MITER_LIMIT: f32 = 0.5;
const LAST_UV: f32 = 65535;

/** The value `share` of the way along evenly spaced stops. @inline */
function along(stops: Span<v128>, count: i32, share: f32): v128 {
  const place = share * f32(count - 1);
  const before = min(i32(place), count - 2);
  return addProduct(stops[before], sub(stops[before + 1], stops[before]), splat(place - f32(before)));
}

/**
 * Draws a strip along a line. `numbers` holds its `count` points, where they were, and then stops of four numbers
 * each: `widthCount` that start with a thickness, and `colorCount` colors.
 */
// prettier-ignore
export function drawRope(
  meshes: Meshes, batch: Batch, region: i32, count: i32, widthCount: i32, colorCount: i32, lag: f32,
): void {
  const points = meshes.numbers.items;
  const widths = points.from<v128>(4 * count);
  const colors = widths.from<v128>(widthCount);
  let thickest: f32 = 0;
  for (let at = 0; at < widthCount; at++) thickest = max(thickest, f32x4.extract_lane(widths[at], 0));
  if (!isInView(batch, grown(blendPoints(points, count, lag), thickest))) return;

  const first = meshes.vertices.length;
  meshes.vertices.resize(first + 2 * count);
  const firstQuad = batch.quads.length;
  batch.quads.resize(firstQuad + count - 1);
  const vertices = meshes.vertices.items.from<v128>(first);
  const pen = batch.pen;
  const origin = f32x4(pen.x, pen.y, pen.x, pen.y);
  const step: f32 = 1 / f32(count - 1);
  let halfWidth: f32 = 0.5 * thickest;
  let color = packStraight(colors[0]);
  // The unit directions in and out of a point. Either is zero at an end, or beside a point in the same place.
  let inX: f32 = 0;
  let inY: f32 = 0;
  for (let at = 0; at < count; at++) {
    const x = points[2 * at];
    const y = points[2 * at + 1];
    const next = 2 * min(at + 1, count - 1);
    let outX = points[next] - x;
    let outY = points[next + 1] - y;
    const inverse: f32 = 1 / sqrt<f32>(outX * outX + outY * outY + 1e-20);
    outX *= inverse;
    outY *= inverse;

    const share = f32(at) * step;
    if (widthCount > 1) halfWidth = 0.5 * f32x4.extract_lane(along(widths, widthCount, share), 0);
    if (colorCount > 1) color = packStraight(along(colors, colorCount, share));
    const bend: f32 = 1 + inX * outX + inY * outY;
    const miter = halfWidth / (bend > MITER_LIMIT ? bend : MITER_LIMIT);
    const sideX = (inY + outY) * miter;
    const sideY = -(inX + outX) * miter;
    const sides = f32x4.add(origin, pen.turn(f32x4(x + sideX, y + sideY, x - sideX, y - sideY)));
    const u = u32(share * LAST_UV + 0.5);
    const rest = i32x4(u, color, u | 0xffff0000, color);
    vertices[2 * at] = v128.shuffle<f32>(sides, rest, 0, 1, 4, 5);
    vertices[2 * at + 1] = v128.shuffle<f32>(sides, rest, 2, 3, 6, 7);
    inX = outX;
    inY = outY;
  }

  const style = styleOf(batch, region);
  const quads = batch.quads.items;
  let corners = i32x4.add(i32x4(0, 2, 1, 3), i32x4.splat(first));
  for (let at = 0; at < count - 1; at++) {
    quads[firstQuad + at].write(corners, style);
    corners = i32x4.add(corners, i32x4.splat(2));
  }
}
