// Each light gets a one-dimensional shadow map: the nearness of the first edge along each of its rays. The maps of all
// lights lie in one list, so that the GPU draws them in one call.

import { cosAndSin, PI } from "../math/angle";
import { emptyBox, union } from "../math/box";
import { add, addProduct, choose, column0, column1, column2, column3, cross, div, dot } from "../math/wide";
import { greater, lanesOf, lesser, mul, neg, splat, sub } from "../math/wide";
import { Span } from "../memory/span";
import { World } from "../physics/world";
import { Sprites } from "../sprites/store";
import { gatherEdges } from "./edges";
import { LONG, SIDE } from "./grid";
import { Light, Lighting } from "./lighting";

/** Upstream of any edge, and downstream of any pixel. */
const FAR: f32 = 1e18;

/** The directions of vectors in turns, from 0 at the negative x axis to 1, within a millionth. @inline */
function turnsOf(x: v128, y: v128): v128 {
  const width = f32x4.abs(x);
  const height = f32x4.abs(y);
  const ratio = div(lesser(width, height), greater(width, height));
  const square = mul(ratio, ratio);
  // The minimax polynomial for the arctangent, over 2π.
  let series = addProduct(splat(0.05265332 / (2 * PI)), square, splat(-0.0117212 / (2 * PI)));
  series = addProduct(splat(-0.11643287 / (2 * PI)), square, series);
  series = addProduct(splat(0.19354346 / (2 * PI)), square, series);
  series = addProduct(splat(-0.33262347 / (2 * PI)), square, series);
  let turns = mul(ratio, addProduct(splat(0.99997726 / (2 * PI)), square, series));
  turns = choose(f32x4.gt(height, width), sub(splat(0.25), turns), turns);
  turns = choose(f32x4.lt(x, splat(0)), sub(splat(0.5), turns), turns);
  return add(splat(0.5), choose(f32x4.lt(y, splat(0)), neg(turns), turns));
}

function prepareDirections(lighting: Lighting, rayCount: i32): void {
  const known = max(lighting.cosines.length, 1);
  if (known >= 2 * rayCount) return;
  lighting.cosines.resize(2 * rayCount);
  lighting.sines.resize(2 * rayCount);
  for (let at = known; at < 2 * rayCount; at++) {
    const count = 1 << (31 - clz(at));
    const direction = cosAndSin(2 * PI * ((f32(at - count) + 0.5) / f32(count) - 0.5));
    lighting.cosines[at] = f32x4.extract_lane(direction, 0);
    lighting.sines[at] = f32x4.extract_lane(direction, 1);
  }
}

/** Appends to `facing` those of a run of the grid's edges that are within a light's reach and have it on their solid side. */
function collect(lighting: Lighting, light: Light, first: i32, end: i32): void {
  const grid = lighting.grid;
  const axs = grid.ax.items;
  const ays = grid.ay.items;
  const bxs = grid.bx.items;
  const bys = grid.by.items;
  const bodies = grid.body.items;
  const facing = lighting.facing.items;
  const x = splat(light.x);
  const y = splat(light.y);
  const reach = splat(light.radius * light.radius);
  const carrier = i32x4.splat(light.carrier);
  let count = lighting.facing.length;
  for (let at = first; at < end; at += 4) {
    const ax = sub(axs.load4(at), x);
    const ay = sub(ays.load4(at), y);
    const bx = sub(bxs.load4(at), x);
    const by = sub(bys.load4(at), y);
    const gapX = greater(greater(lesser(ax, bx), neg(greater(ax, bx))), splat(0));
    const gapY = greater(greater(lesser(ay, by), neg(greater(ay, by))), splat(0));
    const counts = v128.and(f32x4.lt(dot(gapX, gapY, gapX, gapY), reach), f32x4.gt(cross(ax, ay, bx, by), splat(0)));
    const lanes = lanesOf(v128.and(counts, i32x4.ne(bodies.load4(at), carrier))) & ((1 << min(end - at, 4)) - 1);
    // Every lane is written, and the next overwrites one that does not count.
    facing[count] = column0(ax, ay, bx, by);
    count += lanes & 1;
    facing[count] = column1(ax, ay, bx, by);
    count += (lanes >> 1) & 1;
    facing[count] = column2(ax, ay, bx, by);
    count += (lanes >> 2) & 1;
    facing[count] = column3(ax, ay, bx, by);
    count += lanes >> 3;
  }
  lighting.facing.length = count;
}

/** Draws a line into the rays that `span` covers. It holds the first ray, their count, and `n` such that n · p = 1 on the line. @inline */
function drawSpan(rays: Span<f32>, cosines: Span<f32>, sines: Span<f32>, rayCount: i32, span: v128): void {
  const first = i32x4.extract_lane(span, 0);
  const count = i32x4.extract_lane(span, 1);
  const counts = v128.shuffle<i32>(span, span, 1, 1, 1, 1);
  const normalX = v128.shuffle<f32>(span, span, 2, 2, 2, 2);
  const normalY = v128.shuffle<f32>(span, span, 3, 3, 3, 3);
  let places = i32x4.sub(i32x4(0, 1, 2, 3), i32x4.splat(first & 3));
  for (let next = first & ~3; next < first + count; next += 4) {
    const at = next & (rayCount - 1);
    const nearness = dot(normalX, normalY, cosines.load4(at), sines.load4(at));
    rays.store4(at, greater(rays.load4(at), v128.and(nearness, i32x4.lt_u(places, counts))));
    places = i32x4.add(places, i32x4.splat(4));
  }
}

function castAround(lighting: Lighting, light: Light, rays: Span<f32>): void {
  const grid = lighting.grid;
  const reach: f32 = light.radius + 0.5 * grid.cellSize;
  const firstColumn = grid.columnOf(light.x - reach);
  const endColumn = grid.columnOf(light.x + reach) + 1;
  lighting.facing.clear();
  for (let row = grid.rowOf(light.y - reach), lastRow = grid.rowOf(light.y + reach); row <= lastRow; row++) {
    collect(lighting, light, grid.starts[row * SIDE + firstColumn], grid.starts[row * SIDE + endColumn]);
  }
  collect(lighting, light, grid.starts[LONG], grid.starts[LONG + 1]);

  const rayCount = light.rayCount;
  const cosines = lighting.cosines.items.from<f32>(rayCount);
  const sines = lighting.sines.items.from<f32>(rayCount);
  const facing = lighting.facing.items;
  const total = lighting.facing.length;
  const perTurn = splat(f32(rayCount));
  // Adding 2^23 rounds to a whole number, and leaves that in the low bits.
  const rounder = splat(8388608);
  const wrap = i32x4.splat(rayCount - 1);
  for (let at = 0; at < total; at += 4) {
    const a = facing[at];
    const b = facing[at + 1];
    const c = facing[at + 2];
    const d = facing[at + 3];
    const ax = column0(a, b, c, d);
    const ay = column1(a, b, c, d);
    const bx = column2(a, b, c, d);
    const by = column3(a, b, c, d);
    const first = v128.and(addProduct(rounder, turnsOf(ax, ay), perTurn), wrap);
    let count = v128.and(i32x4.sub(addProduct(rounder, turnsOf(bx, by), perTurn), first), wrap);
    // No edge spans over half a turn. One that seems to is seen end on, and rounding has swapped its ends.
    count = v128.and(count, i32x4.le_s(count, i32x4.splat((rayCount >> 1) + 1)));
    const scale = div(splat(1), cross(ax, ay, bx, by));
    const normalX = mul(sub(by, ay), scale);
    const normalY = mul(sub(ax, bx), scale);
    facing[at] = column0(first, count, normalX, normalY);
    facing[at + 1] = column1(first, count, normalX, normalY);
    facing[at + 2] = column2(first, count, normalX, normalY);
    facing[at + 3] = column3(first, count, normalX, normalY);
  }
  for (let at = 0; at < total; at++) drawSpan(rays, cosines, sines, rayCount, facing[at]);
}

/** A directional light's rays lie side by side, across its diameter. */
function castAlong(lighting: Lighting, light: Light, rays: Span<f32>): void {
  const count = f32(light.rayCount);
  const perUnit: f32 = (0.5 * count) / light.radius;
  for (let at = 0; at < lighting.edges.length; at++) {
    const edge = lighting.edges[at];
    const ax = edge.ax - light.x;
    const ay = edge.ay - light.y;
    const bx = edge.bx - light.x;
    const by = edge.by - light.y;
    const from: f32 = (light.cos * ay - light.sin * ax) * perUnit + 0.5 * count - 0.5;
    const to: f32 = (light.cos * by - light.sin * bx) * perUnit + 0.5 * count - 0.5;
    if (!(from < to) || edge.body == light.carrier) continue;
    const nearness = -(light.cos * ax + light.sin * ay);
    const slope = (-(light.cos * bx + light.sin * by) - nearness) / (to - from);
    for (let ray = max<f32>(ceil(from), 0), end = min(to, count); ray < end; ray++) {
      rays[i32(ray)] = max(rays[i32(ray)], nearness + slope * (ray - from));
    }
  }
}

/** Fills `rays` for the lights that have any. Bodies stand `alpha` of the way through the last step. */
export function castShadows(lighting: Lighting, world: World, sprites: Sprites, alpha: f32): void {
  const lights = lighting.lights;
  let area = emptyBox();
  let leastRadius = FAR;
  let total = 0;
  let hasDirectional = false;
  for (let index = 0; index < lights.length; index++) {
    const light = lights[index];
    light.firstRay = total;
    total += light.rayCount;
    if (light.rayCount == 0) continue;
    if (light.isDirectional) hasDirectional = true;
    else {
      area = union(
        area,
        f32x4(light.x - light.radius, light.y - light.radius, light.x + light.radius, light.y + light.radius),
      );
      leastRadius = min(leastRadius, light.radius);
      prepareDirections(lighting, light.rayCount);
    }
  }
  lighting.rays.resize(total);
  if (total == 0) return;

  gatherEdges(lighting, world, sprites, hasDirectional ? f32x4(-FAR, -FAR, FAR, FAR) : area, alpha);
  if (leastRadius < FAR) lighting.grid.fill(lighting.edges, area, 0.25 * leastRadius);
  lighting.facing.reserve(lighting.edges.length + 4);
  for (let index = 0; index < lights.length; index++) {
    const light = lights[index];
    if (light.rayCount == 0) continue;
    const rays = lighting.rays.items.from<f32>(light.firstRay);
    const nothing = splat(light.isDirectional ? -FAR : 0);
    for (let at = 0, count = light.rayCount; at < count; at += 4) rays.store4(at, nothing);
    if (light.isDirectional) castAlong(lighting, light, rays);
    else castAround(lighting, light, rays);
  }
}
