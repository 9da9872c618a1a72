// Queries with `world.draft` as the shape.

import { Hull } from "../../collision/hull";
import { isBehindLink } from "../../collision/manifold";
import { NEVER } from "../../collision/sweep";
import { grown, swept } from "../../math/box";
import { placeX, placeY, Pose, turnX, turnY } from "../../math/pose";
import { collectShapes } from "../broadphase/trees";
import { GROUP_COUNT, Shape } from "../shape";
import { World } from "../world";
import { addHit, makeWayFor, nearestFraction } from "./hits";

/** Sets the draft's motion, and returns where it starts. */
export function aimDraft(world: World, x: f32, y: f32, angle: f32, dx: f32, dy: f32): Pose {
  return world.workspace.sweep.motionB.set(x, y, angle, dx, dy, 0).poseAt(0);
}

/** The draft's distance from a shape, which stays where it is. */
function gapTo(world: World, shape: Shape, hull: Hull): f32 {
  const body = world.bodies[shape.body];
  const sweep = world.workspace.sweep;
  sweep.motionA.set(body.x, body.y, body.angle, 0, 0, 0);
  return sweep.gapAt(hull, world.draft, 0);
}

export function overlapShape(world: World, shape: Shape, slot: i32, hull: Hull): void {
  if (gapTo(world, shape, hull) <= 0) addHit(world, shape, slot, 0);
}

export function castAtShape(world: World, shape: Shape, slot: i32, hull: Hull): void {
  const sweep = world.workspace.sweep;
  const gap = sweep.gap;
  gapTo(world, shape, hull);
  if (hull.isLink && isBehindLink(hull, sweep.placed.middleX, sweep.placed.middleY)) return;
  const fraction = sweep.timeOfImpact(hull, world.draft, 0, nearestFraction(world));
  if (fraction == NEVER || !makeWayFor(world, slot, fraction)) return;

  const frame = world.bodies[shape.body].pose;
  const surfaceX = gap.x + hull.radius * gap.normalX;
  const surfaceY = gap.y + hull.radius * gap.normalY;
  addHit(world, shape, slot, fraction).locate(
    placeX(frame, surfaceX, surfaceY),
    placeY(frame, surfaceX, surfaceY),
    turnX(frame, gap.normalX, gap.normalY),
    turnY(frame, gap.normalX, gap.normalY),
  );
}

function searchWithDraft(world: World, isCast: bool, x: f32, y: f32, angle: f32, dx: f32, dy: f32): void {
  const start = world.draft.coreBox(aimDraft(world, x, y, angle, dx, dy));
  const path = grown(swept(start, f32x4(dx, dy, 0, 0)), world.draft.radius);
  const found = world.broadphase.found;
  found.clear();
  for (let group = 0; group < GROUP_COUNT; group++) collectShapes(world, group, path);
  for (let i = 0; i < found.length; i++) {
    const shape = world.shapes[found[i]];
    if (!world.filter.admits(shape)) continue;
    const hull = world.hullOf(shape, world.workspace.hullA);
    if (isCast) castAtShape(world, shape, found[i], hull);
    else overlapShape(world, shape, found[i], hull);
  }
}

export function overlapDraft(world: World, x: f32, y: f32, angle: f32): void {
  searchWithDraft(world, false, x, y, angle, 0, 0);
}

export function castDraft(world: World, x: f32, y: f32, angle: f32, dx: f32, dy: f32): void {
  searchWithDraft(world, true, x, y, angle, dx, dy);
}
