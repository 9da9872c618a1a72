// Interpolates, culls and transforms sprites, four at a time, into quads in slot order.

import { add, addProduct, column0, column1, column2, column3, div, lanesOf } from "../math/wide";
import { lesser, mul, neg, rotatedX, rotatedY, splat, sub } from "../math/wide";
import { Span } from "../memory/span";
import { Body } from "../physics/body";
import { flashOf } from "./look";
import { Pen } from "./pen";
import { place } from "./place";
import { FLASH_SHIFT, Quad, UNIT_BITS } from "./quad";
import { BLOCK, Sprites } from "./store";
import { wrapTurns } from "./turns";
import { View, WideView } from "./view";

/** Device pixels by which a size may exceed a whole number through rounding alone. */
const SIZE_TOLERANCE: f32 = 0.01;

// Pixel art keeps each edge a whole number of device pixels from a sprite's position, so that it looks the same
// wherever it stands. Sizes round up, so that neighbors never part.

/** @inline */
function snap(values: v128, pixelScale: v128): v128 {
  return div(f32x4.floor(addProduct(splat(0.5), values, pixelScale)), pixelScale);
}

/** @inline */
function snapSize(sizes: v128, pixelScale: v128): v128 {
  const magnitudes = f32x4.abs(sizes);
  const snapped = div(f32x4.ceil(addProduct(splat(-SIZE_TOLERANCE), magnitudes, pixelScale)), pixelScale);
  return v128.xor(snapped, v128.xor(sizes, magnitudes));
}

/** The lesser edge is the one that is rounded, however the sprite is flipped. @inline */
function snapStart(starts: v128, sizes: v128, snappedSizes: v128, pixelScale: v128): v128 {
  return sub(snap(add(starts, lesser(sizes, splat(0))), pixelScale), lesser(snappedSizes, splat(0)));
}

/** Where a body is drawn, and its angle, in the first three lanes. @inline */
function drawnPoseOf(body: Body, wide: WideView): v128 {
  const latest = v128.shuffle<f32>(body.pose, body.motion, 0, 1, 7, 7);
  return addProduct(latest, sub(body.past, latest), wide.lag);
}

/** The general way, one sprite at a time. Returns whether it is in view. */
function packOne(sprites: Sprites, slot: i32, view: View, pen: Pen, firstRegion: i32, quad: Quad): bool {
  place(sprites, slot, pen, view);
  let start = f32x4(sprites.left[slot], sprites.top[slot], 0, 0);
  let size = f32x4(sprites.width[slot], sprites.height[slot], 0, 0);
  if (view.snaps && pen.ay == 0 && pen.bx == 0 && pen.ax * pen.by != 0) {
    const pixelScale = mul(f32x4(pen.ax, pen.by, 1, 1), splat(view.pixelScale));
    const pixels = snapSize(mul(size, pixelScale), splat(1));
    start = div(snapStart(mul(start, pixelScale), mul(size, pixelScale), pixels, splat(1)), pixelScale);
    size = div(pixels, pixelScale);
  }
  const x = pen.worldX(f32x4.extract_lane(start, 0), f32x4.extract_lane(start, 1));
  const y = pen.worldY(f32x4.extract_lane(start, 0), f32x4.extract_lane(start, 1));
  const axes = pen.scaled(f32x4.extract_lane(size, 0), f32x4.extract_lane(size, 1));
  const flash = flashOf(sprites, slot);
  const style = flash + ((firstRegion + sprites.frame[slot]) << UNIT_BITS);
  sprites.hasFlashed |= flash;
  quad.write(axes, i32x4(reinterpret<i32>(x), reinterpret<i32>(y), sprites.color[slot], style));
  return view.sees(x, y, axes);
}

/**
 * Writes a quad for each sprite in view, and its slot to `slots` if that is given. Both need room for every slot.
 * It takes the blocks that have been touched `since` that tick or, with `takesStill`, the others.
 * The world's frames are the regions from `firstRegion` on.
 */
export function pack(
  sprites: Sprites,
  view: View,
  since: u32,
  takesStill: bool,
  firstRegion: i32,
  quads: Span<Quad>,
  slots: Span<i32> | null,
): i32 {
  const wide = sprites.wideView;
  wide.set(view, firstRegion);
  const series = sprites.turns;
  const snaps = view.snaps;
  const touchedAt = sprites.touchedAt.items;
  const xs = sprites.x.items;
  const ys = sprites.y.items;
  const angles = sprites.angle.items;
  const previousXs = sprites.previousX.items;
  const previousYs = sprites.previousY.items;
  const previousAngles = sprites.previousAngle.items;
  const reaches = sprites.reach.items;
  const lefts = sprites.left.items;
  const tops = sprites.top.items;
  const widths = sprites.width.items;
  const heights = sprites.height.items;
  const colors = sprites.color.items;
  const frames = sprites.frame.items;
  const flashes = sprites.flash.items;

  let anyFlashes = i32x4.splat(0);
  let count = 0;
  for (let block = 0, blocks = sprites.touchedAt.length; block < blocks; block++) {
    if (touchedAt[block] < since != takesStill) continue;
    for (let slot = block * BLOCK, end = slot + BLOCK; slot < end; slot += 4) {
      let x = xs.load4(slot);
      let y = ys.load4(slot);
      const previousX = previousXs.load4(slot);
      const hasPrevious = f32x4.eq(previousX, previousX);
      const lags = v128.and(wide.lag, hasPrevious);
      x = addProduct(x, v128.and(sub(previousX, x), hasPrevious), lags);
      y = addProduct(y, sub(previousYs.load4(slot), y), lags);

      const reach = reaches.load4(slot);
      let lanes = lanesOf(f32x4.le(wide.distanceTo(x, y), reach));
      if (lanes == 0) continue;

      const latest = mul(angles.load4(slot), series.perRadian);
      const back = wrapTurns(sub(mul(previousAngles.load4(slot), series.perRadian), latest));
      let turns = addProduct(latest, back, lags);

      if (v128.any_true(f32x4.eq(reach, splat(Infinity)))) {
        // It moves without being touched, so its block must never count as still.
        sprites.touch(slot);
        const carriers = sprites.carrier.items;
        const bodies = sprites.bodies.items;
        const a = drawnPoseOf(bodies[carriers[slot]], wide);
        const b = drawnPoseOf(bodies[carriers[slot + 1]], wide);
        const c = drawnPoseOf(bodies[carriers[slot + 2]], wide);
        const d = drawnPoseOf(bodies[carriers[slot + 3]], wide);
        let bodyX = column0(a, b, c, d);
        let bodyY = column1(a, b, c, d);
        const carriedReach = sprites.carriedReach.items.load4(slot);
        const offset = add(f32x4.abs(x), f32x4.abs(y));
        lanes &= lanesOf(f32x4.le(wide.distanceTo(bodyX, bodyY), add(carriedReach, offset)));
        if (lanes & lanesOf(f32x4.eq(carriedReach, splat(Infinity)))) {
          for (; lanes; lanes &= lanes - 1) {
            if (slots) slots[count] = slot + ctz(lanes);
            count += i32(packOne(sprites, slot + ctz(lanes), view, sprites.pen, firstRegion, quads[count]));
          }
        }
        if (lanes == 0) continue;

        const bodyTurns = wrapTurns(mul(column2(a, b, c, d), series.perRadian));
        if (snaps) {
          bodyX = snap(bodyX, splat(view.pixelScale));
          bodyY = snap(bodyY, splat(view.pixelScale));
        }
        if (v128.any_true(offset)) {
          const half = series.halfSines(bodyTurns);
          const sin = mul(half, series.halfCosines(bodyTurns));
          const cos = sub(series.one, mul(half, half));
          bodyX = add(bodyX, rotatedX(x, y, cos, sin));
          bodyY = add(bodyY, rotatedY(x, y, cos, sin));
          lanes &= lanesOf(f32x4.le(wide.distanceTo(bodyX, bodyY), carriedReach));
        }
        x = bodyX;
        y = bodyY;
        turns = add(turns, bodyTurns);
      }
      if (slots) for (let rest = lanes, at = count; rest; rest &= rest - 1) slots[at++] = slot + ctz(rest);

      turns = wrapTurns(turns);
      const half = series.halfSines(turns);
      const sin = mul(half, series.halfCosines(turns));
      const cos = sub(series.one, mul(half, half));

      let left = lefts.load4(slot);
      let top = tops.load4(slot);
      let width = widths.load4(slot);
      let height = heights.load4(slot);
      if (snaps) {
        const pixelScale = splat(view.pixelScale);
        x = snap(x, pixelScale);
        y = snap(y, pixelScale);
        left = snapStart(left, width, (width = snapSize(width, pixelScale)), pixelScale);
        top = snapStart(top, height, (height = snapSize(height, pixelScale)), pixelScale);
      }
      x = add(x, rotatedX(left, top, cos, sin));
      y = add(y, rotatedY(left, top, cos, sin));
      const ax = mul(cos, width);
      const ay = mul(sin, width);
      const bx = neg(mul(sin, height));
      const by = mul(cos, height);
      const color = colors.load4(slot);
      // Adding 2^23 leaves the rounded value in the low byte.
      const flash = i32x4.shl(addProduct(wide.rounder, flashes.load4(slot), wide.fullByte), FLASH_SHIFT);
      const style = i32x4.add(i32x4.shl(i32x4.add(frames.load4(slot), wide.firstRegion), UNIT_BITS), flash);
      anyFlashes = v128.or(anyFlashes, flash);

      // Every lane is written, and the next overwrites one that is out of view.
      quads[count].write(column0(ax, ay, bx, by), column0(x, y, color, style));
      count += lanes & 1;
      quads[count].write(column1(ax, ay, bx, by), column1(x, y, color, style));
      count += (lanes >> 1) & 1;
      quads[count].write(column2(ax, ay, bx, by), column2(x, y, color, style));
      count += (lanes >> 2) & 1;
      quads[count].write(column3(ax, ay, bx, by), column3(x, y, color, style));
      count += lanes >> 3;
    }
  }
  sprites.hasFlashed |= i32(v128.any_true(anyFlashes));
  return count;
}
