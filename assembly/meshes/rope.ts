import { grown } from "../math/box";
import { add, addProduct, column0, column1, column2, column3 } from "../math/wide";
import { div, dot, greater, mul, neg, splat, sub } from "../math/wide";
import { Span } from "../memory/span";
import { Batch } from "../sprites/batch";
import { Quad } from "../sprites/quad";
import { blendPoints, isInView, Meshes, packStraight, styleOf } from "./meshes";

/** The least of 1 + the cosine of a bend. It keeps a sharp corner within twice the rope's thickness. */
const MITER_LIMIT: f32 = 0.5;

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

/**
 * Draws a strip along a line. `numbers` holds its `count` points, where they were, and then stops of four numbers
 * each: `widthCount` that start with a thickness, and `colorCount` colors.
 *
 * Each point takes one quad's record, which the vertex shader joins to the next, so a rope needs no vertices:
 *
 *     | x | y | x to its side | y to its side | share of the way along | its color | the pen's color | style |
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

  const first = batch.quads.length;
  // The last four points are written whole.
  batch.quads.reserve(first + count + 3);
  batch.quads.length = first + count;
  const quads = batch.quads.items.from<Quad>(first);
  const style = styleOf(batch, region);
  batch.regions[region].stroke = 1;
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
    const sideY = neg(mul(add(inX, outX), miter));

    const worldX = add(splat(pen.x), dot(x, y, splat(pen.ax), splat(pen.bx)));
    const worldY = add(splat(pen.y), dot(x, y, splat(pen.ay), splat(pen.by)));
    const acrossX = dot(sideX, sideY, splat(pen.ax), splat(pen.bx));
    const acrossY = dot(sideX, sideY, splat(pen.ay), splat(pen.by));
    const firstLooks = v128.shuffle<i32>(shares, color, 0, 4, 1, 5);
    const lastLooks = v128.shuffle<i32>(shares, color, 2, 6, 3, 7);
    quads[at].write(column0(worldX, worldY, acrossX, acrossY), v128.shuffle<i64>(firstLooks, style, 0, 3));
    quads[at + 1].write(column1(worldX, worldY, acrossX, acrossY), v128.shuffle<i64>(firstLooks, style, 1, 3));
    quads[at + 2].write(column2(worldX, worldY, acrossX, acrossY), v128.shuffle<i64>(lastLooks, style, 0, 3));
    quads[at + 3].write(column3(worldX, worldY, acrossX, acrossY), v128.shuffle<i64>(lastLooks, style, 1, 3));
  }
}
