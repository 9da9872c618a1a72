import { Box, grown, pointBox, squaredGap, squaredOverhang, swept, union } from "../../math/box";
import { placeX, placeY, Pose, poseAt } from "../../math/pose";
import { clamp, lanesOf, mul, neg, splat } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { MOVED } from "../../collision/grid";
import { Body, BodyFlag } from "../body";
import { Shape, ShapeFlag } from "../shape";
import { World } from "../world";

/** In slops: how far a slow shape may stray before it must look for pairs again. */
const ROOM: f32 = 4;

/** The box around a shape's core, leaving out its radius. @inline */
export function coreBoxOf(world: World, shape: Shape, pose: Pose): Box {
  if (!shape.isCircle) return world.hulls[shape.hull].coreBox(pose);
  if (shape.isAtOrigin) return pointBox(pose);
  return pointBox(f32x4(placeX(pose, shape.x, shape.y), placeY(pose, shape.x, shape.y), 0, 0));
}

/** The box around a shape's core as its body goes from one pose to another, turning by `turn`. */
export function pathBoxOf(world: World, shape: Shape, body: Body, from: Pose, to: Pose, turn: f32): Box {
  // An arc bulges past its chord by at most r θ² / 8.
  const bulge = body.reach * min<f32>(0.125 * turn * turn, 2);
  return grown(union(coreBoxOf(world, shape, from), coreBoxOf(world, shape, to)), bulge);
}

/** Makes the proxy as small as it can be. */
export function fitProxy(world: World, shape: Shape): void {
  shape.core = coreBoxOf(world, shape, world.bodies[shape.body].pose);
  shape.proxyRadius = shape.radius + 0.5 * world.settings.margin;
}

/** @inline */
export function proxiesTouch(a: Shape, b: Shape): bool {
  const reach = a.proxyRadius + b.proxyRadius;
  return squaredGap(a.core, b.core) <= reach * reach;
}

/**
 * The space that a shape needs contacts for in this step. A circle looks ahead by up to its radius,
 * which spares it the overlap. A kinematic body looks all the way: its contacts say what it may run over.
 * @inline
 */
function neededBox(world: World, shape: Shape, body: Body, travel: v128): Box {
  if (body.has(BodyFlag.Kinematic)) {
    const turn = body.spin * world.dt;
    const end = poseAt(body.x + body.vx * world.dt, body.y + body.vy * world.dt, body.angle + turn);
    return pathBoxOf(world, shape, body, body.pose, end, turn);
  }
  const box = coreBoxOf(world, shape, body.pose);
  return shape.isCircle ? swept(box, clamp(travel, neg(splat(shape.radius)), splat(shape.radius))) : box;
}

/** Renews the proxies that awake shapes have outgrown, and puts all in the grid. Returns whether any is new. */
export function gatherProxies(world: World, isFullSearch: bool): bool {
  const grid = world.broadphase.grid;
  grid.clear(world.shapes.count);
  const bodies = world.bodies.items;
  const shapes = world.shapes.items;
  const awake = world.awakeBodies.items;
  const halfMargin: f32 = 0.5 * world.settings.margin;
  const room = ROOM * world.settings.slop;
  const dt = splat(world.dt);
  const everyId = isFullSearch ? MOVED : 0;
  let isAnyNew = isFullSearch;

  for (let i = 0, count = world.awakeBodies.length; i < count; i++) {
    const body = bodies[awake[i]];
    const travel = mul(body.motion, dt);
    for (let slot = body.firstShape; slot != NONE; slot = shapes[slot].next) {
      const shape = shapes[slot];
      const box = neededBox(world, shape, body, travel);
      const snugRadius = shape.radius + halfMargin;
      const spare = shape.proxyRadius - snugRadius;
      let id = slot | everyId;
      if (shape.has(ShapeFlag.Unpaired) ? true : squaredOverhang(shape.core, box) > spare * spare) {
        // Room would only bring needless contacts to a shape that will have left it by the next step.
        const isSlow = (lanesOf(f32x4.gt(f32x4.abs(travel), splat(room))) & 3) == 0;
        shape.core = box;
        shape.proxyRadius = snugRadius + reinterpret<f32>(reinterpret<i32>(room) & -i32(isSlow));
        shape.mark(ShapeFlag.Unpaired | ShapeFlag.Searching, false);
        id |= MOVED;
        isAnyNew = true;
      } else if (shape.has(ShapeFlag.Searching)) {
        shape.mark(ShapeFlag.Searching, false);
        id |= MOVED;
        isAnyNew = true;
      }
      grid.add(id, shape.core, shape.proxyRadius);
    }
  }
  return isAnyNew;
}
