// Renews the proxies that awake shapes have outgrown, and sorts them all into the grid. An awake body's first shape has
// the proxy of its own index, so that runs of bodies can be gathered side by side. Further shapes follow those.

import { MOVED, Proxy, SIZE_CLASSES, Tally, VACANT } from "../../collision/grid";
import { Box, emptyBox, squaredOverhang, swept } from "../../math/box";
import { poseAt } from "../../math/pose";
import { clamp, lanesOf, mul, neg, splat } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { Span } from "../../memory/span";
import { Body, BodyFlag } from "../body";
import { forRange, Job } from "../jobs";
import { Shape, ShapeFlag } from "../shape";
import { World } from "../world";
import { coreBoxOf, pathBoxOf } from "./proxies";

/** In slops: how far a slow shape may stray before it must look for pairs again. */
const ROOM: f32 = 4;
const BODIES_IN_A_RUN = 256;

/** What a run of bodies came to. Its census follows it in place. */
@unmanaged
export class Gathering {
  /** The ids of its proxies, or-ed together. */
  ids!: i32;
  /** The flags of its bodies, likewise. */
  flags!: i32;

  /** @inline */
  get census(): Span<Tally> {
    return changetype<Span<Tally>>(changetype<usize>(this) + offsetof<Gathering>());
  }
}

export const GATHERING_STRIDE = offsetof<Gathering>() + SIZE_CLASSES * offsetof<Tally>();

/** @inline */
function gatheringAt(world: World, run: i32): Gathering {
  return changetype<Gathering>(world.broadphase.gatherings.data + usize(run) * GATHERING_STRIDE);
}

/** A kinematic body looks all the way ahead: its contacts say what it may run over. */
function kinematicBox(world: World, shape: Shape, body: Body): Box {
  const turn = body.spin * world.dt;
  const end = poseAt(body.x + body.vx * world.dt, body.y + body.vy * world.dt, body.angle + turn);
  return pathBoxOf(world, shape, body, body.pose, end, turn);
}

/**
 * The space that a shape needs contacts for in this step. A circle looks ahead by up to its radius,
 * which spares it the overlap.
 * @inline
 */
function neededBox(world: World, shape: Shape, body: Body, travel: v128): Box {
  if (body.has(BodyFlag.Kinematic)) return kinematicBox(world, shape, body);
  const box = coreBoxOf(world, shape, body.pose);
  return shape.isCircle ? swept(box, clamp(travel, neg(splat(shape.radius)), splat(shape.radius))) : box;
}

/** Returns the proxy's id. `everyFlag` are flags that all shapes count as having. @inline */
function gatherShape(
  world: World,
  body: Body,
  slot: i32,
  proxy: Proxy,
  census: Span<Tally>,
  everyFlag: i32,
  halfMargin: f32,
  room: f32,
): i32 {
  const shape = world.shapes[slot];
  const travel = mul(body.motion, splat(world.dt));
  const box = neededBox(world, shape, body, travel);
  const snugRadius = shape.radius + halfMargin;
  let core = shape.core;
  let radius = shape.proxyRadius;
  let id = slot;
  let isOutgrown = squaredOverhang(core, box) > (radius - snugRadius) * (radius - snugRadius);
  proxy.formerCore = core;
  proxy.formerRadius = radius;
  if ((shape.flags | everyFlag) & (ShapeFlag.Unpaired | ShapeFlag.Searching)) {
    if (shape.has(ShapeFlag.Unpaired)) isOutgrown = true;
    shape.mark(ShapeFlag.Unpaired | ShapeFlag.Searching, false);
    proxy.formerCore = emptyBox();
    id |= MOVED;
  }
  if (isOutgrown) {
    // Room would only bring needless contacts to a shape that will have left it by the next step.
    const isSlow = (lanesOf(f32x4.gt(f32x4.abs(travel), splat(room))) & 3) == 0;
    shape.core = core = box;
    shape.proxyRadius = radius = snugRadius + reinterpret<f32>(reinterpret<i32>(room) & -i32(isSlow));
    id |= MOVED;
  }
  proxy.place(id, core, radius, census);
  return id;
}

/** Gathers a run's first shapes, or else all its others. @inline */
function gatherRun(world: World, run: i32, isFirst: bool): void {
  const gathering = gatheringAt(world, run);
  const proxies = world.broadphase.grid.proxies;
  const bodies = world.bodies.items;
  const awake = world.awakeBodies.items;
  const census = gathering.census;
  const everyFlag = world.broadphase.isFullSearch ? ShapeFlag.Searching : 0;
  const halfMargin: f32 = 0.5 * world.settings.margin;
  const room = ROOM * world.settings.slop;
  let ids = 0;
  let flags = 0;
  for (let i = run * BODIES_IN_A_RUN, end = min(i + BODIES_IN_A_RUN, world.awakeBodies.length); i < end; i++) {
    const body = bodies[awake[i]];
    if (isFirst) {
      flags |= body.flags;
      if (body.firstShape == NONE) proxies[i].sizeClass = VACANT;
      else ids |= gatherShape(world, body, body.firstShape, proxies[i], census, everyFlag, halfMargin, room);
    } else if (body.has(BodyFlag.HasManyShapes) && body.firstShape != NONE) {
      for (let slot = world.shapes[body.firstShape].next; slot != NONE; slot = world.shapes[slot].next) {
        ids |= gatherShape(world, body, slot, proxies[proxies.length++], census, everyFlag, halfMargin, room);
      }
    }
  }
  gathering.ids |= ids;
  gathering.flags |= flags;
}

/** A job, over runs. */
export function gatherRange(world: World, begin: i32, end: i32): void {
  for (let run = begin; run < end; run++) {
    memory.fill(changetype<usize>(gatheringAt(world, run)), 0, GATHERING_STRIDE);
    gatherRun(world, run, true);
  }
}

/** Returns whether any proxy is new. */
export function gatherProxies(world: World): bool {
  const grid = world.broadphase.grid;
  const runs = (world.awakeBodies.length + BODIES_IN_A_RUN - 1) / BODIES_IN_A_RUN;
  grid.clear();
  grid.proxies.clear();
  grid.proxies.reserve(world.awakeBodies.length + world.shapes.count);
  grid.proxies.length = world.awakeBodies.length;
  world.broadphase.gatherings.resize(runs);
  forRange(world, Job.GatherProxies, runs);

  let ids = 0;
  for (let run = 0; run < runs; run++) {
    const gathering = gatheringAt(world, run);
    if (gathering.flags & BodyFlag.HasManyShapes) gatherRun(world, run, false);
    grid.enter(gathering.census);
    ids |= gathering.ids;
  }
  return (ids & MOVED) != 0;
}

export function sortGrid(world: World): void {
  const grid = world.broadphase.grid;
  grid.plan();
  forRange(world, Job.LocateProxies, grid.proxies.length);
  grid.arrange();
  forRange(world, Job.FillGrid, (grid.count + 3) >> 2);
}
