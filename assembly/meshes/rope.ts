import { grown } from "../math/box";
import { add, addProduct, column0, column1, column2, column3, div, dot, greater, mul, splat, sub } from "../math/wide";
import { Span } from "../memory/span";
import { Batch } from "../sprites/batch";
import { Pen } from "../sprites/pen";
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

/** @inline */
function thicknessAt(stops: Span<v128>, count: i32, share: f32): f32 {
  return f32x4.extract_lane(along(stops, count, share), 0);
}

function thicknessesAt(stops: Span<v128>, count: i32, shares: v128): v128 {
  return f32x4(
    thicknessAt(stops, count, f32x4.extract_lane(shares, 0)),
    thicknessAt(stops, count, f32x4.extract_lane(shares, 1)),
    thicknessAt(stops, count, f32x4.extract_lane(shares, 2)),
    thicknessAt(stops, count, f32x4.extract_lane(shares, 3)),
  );
}

function colorsAt(stops: Span<v128>, count: i32, shares: v128): v128 {
  return i32x4(
    packStraight(along(stops, count, f32x4.extract_lane(shares, 0))),
    packStraight(along(stops, count, f32x4.extract_lane(shares, 1))),
    packStraight(along(stops, count, f32x4.extract_lane(shares, 2))),
    packStraight(along(stops, count, f32x4.extract_lane(shares, 3))),
  );
}

/** Of four points from `first` on. @inline */
function xsOf(points: Span<f32>, first: i32): v128 {
  return v128.shuffle<f32>(points.load4(2 * first), points.load4(2 * first + 4), 0, 2, 4, 6);
}

/** @inline */
function ysOf(points: Span<f32>, first: i32): v128 {
  return v128.shuffle<f32>(points.load4(2 * first), points.load4(2 * first + 4), 1, 3, 5, 7);
}

/** Writes every other vertex, for one side of four points. @inline */
function writeSide(vertices: Span<v128>, first: i32, pen: Pen, x: v128, y: v128, uv: v128, color: v128): void {
  const worldX = add(splat(pen.x), dot(x, y, splat(pen.ax), splat(pen.bx)));
  const worldY = add(splat(pen.y), dot(x, y, splat(pen.ay), splat(pen.by)));
  vertices[first] = column0(worldX, worldY, uv, color);
  vertices[first + 2] = column1(worldX, worldY, uv, color);
  vertices[first + 4] = column2(worldX, worldY, uv, color);
  vertices[first + 6] = column3(worldX, worldY, uv, color);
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
  // The last four points are written whole.
  meshes.vertices.reserve(first + 2 * (count + 3));
  meshes.vertices.length = first + 2 * count;
  const firstQuad = batch.quads.length;
  batch.quads.resize(firstQuad + count - 1);
  const vertices = meshes.vertices.items.from<v128>(first);
  const pen = batch.pen;
  const last = splat(f32(count - 1));
  let places = f32x4(0, 1, 2, 3);
  let thickness = splat(thickest);
  let color = i32x4.splat(packStraight(colors[0]));
  // The unit directions into and out of each point. Either is zero at an end, or beside a point in the same place.
  let outX = splat(0);
  let outY = splat(0);
  for (let at = 0; at < count; at += 4, places = add(places, splat(4))) {
    const x = xsOf(points, at);
    const y = ysOf(points, at);
    const hasNext = f32x4.lt(places, last);
    const dx = v128.and(sub(xsOf(points, at + 1), x), hasNext);
    const dy = v128.and(sub(ysOf(points, at + 1), y), hasNext);
    const inverse = div(splat(1), f32x4.sqrt(add(dot(dx, dy, dx, dy), splat(1e-20))));
    const inX = v128.shuffle<f32>(outX, mul(dx, inverse), 3, 4, 5, 6);
    const inY = v128.shuffle<f32>(outY, mul(dy, inverse), 3, 4, 5, 6);
    outX = mul(dx, inverse);
    outY = mul(dy, inverse);

    const shares = div(places, last);
    if (widthCount > 1) thickness = thicknessesAt(widths, widthCount, shares);
    if (colorCount > 1) color = colorsAt(colors, colorCount, shares);
    const bend = greater(add(splat(1), dot(inX, inY, outX, outY)), splat(MITER_LIMIT));
    const miter = div(thickness, add(bend, bend));
    const sideX = mul(add(inY, outY), miter);
    const sideY = mul(add(inX, outX), miter);
    // Adding 2^23 leaves the rounded value in the low bits.
    const u = v128.and(addProduct(splat(8388608), shares, splat(LAST_UV)), i32x4.splat(0xffff));
    writeSide(vertices, 2 * at, pen, add(x, sideX), sub(y, sideY), u, color);
    writeSide(vertices, 2 * at + 1, pen, sub(x, sideX), add(y, sideY), v128.or(u, i32x4.splat(0xffff0000)), color);
  }

  const style = styleOf(batch, region);
  const quads = batch.quads.items;
  let corners = i32x4.add(i32x4(0, 2, 1, 3), i32x4.splat(first));
  for (let at = 0; at < count - 1; at++) {
    quads[firstQuad + at].write(corners, style);
    corners = i32x4.add(corners, i32x4.splat(2));
  }
}
