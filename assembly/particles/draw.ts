import { cosines, sines, wrapAngles } from "../math/angle";
import { add, addProduct, choose, clamp, column0, column1, column2, column3, div, dot, greater } from "../math/wide";
import { lanesOf, lesser, mul, neg, rotatedX, rotatedY, splat, sub, subProduct } from "../math/wide";
import { Span } from "../memory/span";
import { Batch } from "../sprites/batch";
import { Trait, UNIT_BITS } from "../sprites/quad";
import { Effect, MAX_STOPS, Particles } from "./emitter";

/** How much of stop `index` there is at a position along the stops: 1 on it, falling to 0 at its neighbors. @inline */
function weightOf(position: v128, index: i32): v128 {
  return greater(sub(splat(1), f32x4.abs(sub(position, splat(f32(index))))), splat(0));
}

/** @inline */
function stopsOf(effect: Effect): usize {
  return changetype<usize>(effect) + offsetof<Effect>("stops");
}

/** @inline */
function sizesAt(effect: Effect, age: v128): v128 {
  const sizes = changetype<Span<f32>>(stopsOf(effect) + 4 * MAX_STOPS);
  const position = mul(age, splat(f32(effect.sizeCount - 1)));
  let size = splat(0);
  for (let stop = 0; stop < effect.sizeCount; stop++) {
    size = addProduct(size, weightOf(position, stop), splat(sizes[stop]));
  }
  return size;
}

/** One channel of a color, from 0 to 255. @inline */
function channelOf(color: u32, shift: u32): v128 {
  return splat(f32((color >> shift) & 255));
}

/** Rounds a channel from 0 to 255 and moves it to its place. @inline */
function packChannel(channel: v128, shift: i32): v128 {
  // Adding 2^23 leaves the rounded value in the low byte.
  return i32x4.shl(v128.and(add(lesser(channel, splat(255)), splat(8388608)), i32x4.splat(255)), shift);
}

/** Four premultiplied colors, as the batch takes them, under the pen's. @inline */
function colorsAt(effect: Effect, age: v128, batch: Batch): v128 {
  const colors = changetype<Span<u32>>(stopsOf(effect));
  const position = mul(age, splat(f32(effect.colorCount - 1)));
  let red = splat(0);
  let green = red;
  let blue = red;
  let alpha = red;
  for (let stop = 0; stop < effect.colorCount; stop++) {
    const weight = weightOf(position, stop);
    const color = colors[stop];
    alpha = addProduct(alpha, weight, channelOf(color, 24));
    red = addProduct(red, weight, channelOf(color, 16));
    green = addProduct(green, weight, channelOf(color, 8));
    blue = addProduct(blue, weight, channelOf(color, 0));
  }
  const pen = batch.pen;
  const opacity = mul(alpha, splat(1.0 / 255));
  return v128.or(
    v128.or(packChannel(mul(alpha, splat(pen.alpha)), 24), packChannel(mul(mul(red, opacity), splat(pen.red)), 16)),
    v128.or(
      packChannel(mul(mul(green, opacity), splat(pen.green)), 8),
      packChannel(mul(mul(blue, opacity), splat(pen.blue)), 0),
    ),
  );
}

/** Adds a quad for each living particle in view, oldest first, through the batch's pen. */
export function draw(particles: Particles, slot: i32, batch: Batch, region: i32): void {
  const emitter = particles.emitters[slot];
  const effect = particles.effectOf(emitter);
  const list = particles.groupsOf(slot);
  batch.quads.reserve(batch.quads.length + 4 * list.length);
  const groups = list.items;
  const quads = batch.quads.items;
  const pen = batch.pen;
  const view = batch.view;
  // Particles come in all sizes.
  batch.regions[region].paint |= Trait.Shrunk;
  const style = i32x4.splat(region << UNIT_BITS);
  // Stepping back along its velocity puts a particle between its last two positions.
  const rewind = splat((1 - view.alpha) * emitter.dt);
  const turns = effect.angle != 0 || effect.angleSpread != 0 || effect.spin != 0 || effect.spinSpread != 0;
  let count = batch.quads.length;

  for (let index = 0, end = list.length; index < end; index++) {
    const group = groups[index];
    const shownAge = subProduct(group.age, group.aging, rewind);
    const isAlive = v128.and(f32x4.lt(group.age, splat(1)), f32x4.ge(shownAge, splat(-1e-6)));
    if (!v128.any_true(isAlive)) continue;
    const age = clamp(shownAge, splat(0), splat(1));

    let cos = mul(sizesAt(effect, age), group.scale);
    let sin = splat(0);
    if (turns) {
      const angle = wrapAngles(subProduct(group.angle, group.spin, rewind));
      sin = mul(cos, sines(angle));
      cos = mul(cos, cosines(angle));
    }
    if (effect.alignsToMotion) {
      const speed = f32x4.sqrt(dot(group.vx, group.vy, group.vx, group.vy));
      const isMoving = f32x4.gt(speed, splat(0));
      const forwardX = choose(isMoving, div(group.vx, speed), splat(1));
      const forwardY = v128.and(isMoving, div(group.vy, speed));
      const turnedCos = rotatedX(cos, sin, forwardX, forwardY);
      sin = rotatedY(cos, sin, forwardX, forwardY);
      cos = turnedCos;
    }

    const left = splat(effect.left);
    const top = splat(effect.top);
    const localX = add(subProduct(group.x, group.vx, rewind), rotatedX(left, top, cos, sin));
    const localY = add(subProduct(group.y, group.vy, rewind), rotatedY(left, top, cos, sin));
    const x = add(splat(pen.x), dot(localX, localY, splat(pen.ax), splat(pen.bx)));
    const y = add(splat(pen.y), dot(localX, localY, splat(pen.ay), splat(pen.by)));
    const ax = mul(dot(cos, sin, splat(pen.ax), splat(pen.bx)), splat(effect.pictureWidth));
    const ay = mul(dot(cos, sin, splat(pen.ay), splat(pen.by)), splat(effect.pictureWidth));
    const bx = mul(dot(neg(sin), cos, splat(pen.ax), splat(pen.bx)), splat(effect.pictureHeight));
    const by = mul(dot(neg(sin), cos, splat(pen.ay), splat(pen.by)), splat(effect.pictureHeight));

    const isInView = v128.and(overlaps(x, ax, bx, view.left, view.right), overlaps(y, ay, by, view.top, view.bottom));
    const shown = lanesOf(v128.and(isAlive, isInView));
    if (!shown) continue;
    const color = colorsAt(effect, age, batch);
    // Each lane is written, and the next overwrites it unless it shows.
    quads[count].write(column0(ax, ay, bx, by), column0(x, y, color, style));
    count += shown & 1;
    quads[count].write(column1(ax, ay, bx, by), column1(x, y, color, style));
    count += (shown >> 1) & 1;
    quads[count].write(column2(ax, ay, bx, by), column2(x, y, color, style));
    count += (shown >> 2) & 1;
    quads[count].write(column3(ax, ay, bx, by), column3(x, y, color, style));
    count += shown >> 3;
  }
  batch.quads.length = count;
}

/** Whether a parallelogram's span along one axis meets `low` to `high`. @inline */
function overlaps(start: v128, a: v128, b: v128, low: f32, high: f32): v128 {
  const middle = addProduct(start, add(a, b), splat(0.5));
  const reach = addProduct(splat(0.5 * (high - low)), add(f32x4.abs(a), f32x4.abs(b)), splat(0.5));
  return f32x4.le(f32x4.abs(sub(middle, splat(0.5 * (low + high)))), reach);
}
