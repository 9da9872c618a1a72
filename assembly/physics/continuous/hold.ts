// The last word of the ground. Contacts are springs, and a lift, a rope or a pile can overcome any spring. So each
// shape has a hard core, a disc about its middle, which nothing gets into an immovable shape: it slides along.

import { NEVER } from "../../collision/sweep";
import { wrapAngle } from "../../math/angle";
import { Box } from "../../math/box";
import { placeX, placeY, turnX, turnY } from "../../math/pose";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { Shape, ShapeFlag } from "../shape";
import { World } from "../world";
import { Blow, collectObstacles, motionOf, Obstacles, pathOf, startsBehindLink, takeObstacle } from "./obstacles";
import { payForHeight } from "./put-back";

/** The core's share of a shape's inner radius. */
export const CORE: f32 = 0.8;
/** A body that still has not slid free is wedged. */
const MOST_SLIDES = 4;

/** As `takeObstacle`, for those that no force moves and that are solid from all sides. */
function takeWall(world: World, obstacle: Shape, obstacles: Obstacles, shape: Shape, path: Box): bool {
  if (obstacle.has(ShapeFlag.OneWay) || world.bodies[obstacle.body].has(BodyFlag.Dynamic)) return false;
  return takeObstacle(world, obstacle, obstacles, shape, path);
}

/** The radius of a shape's core in this step. One that began sunk in has less, or each join of a floor would stop it. */
function coreOf(world: World, shape: Shape, obstacles: Obstacles, path: Box): f32 {
  const found = world.broadphase.found;
  const workspace = world.workspace;
  const hull = world.hullOf(shape, workspace.hullB);
  let core = CORE * hull.innerRadius();
  const middle = workspace.hullB.setCircle(hull.middleX, hull.middleY, 0);
  for (let i = 0; i < found.length; i++) {
    const obstacle = world.shapes[found[i]];
    if (!takeWall(world, obstacle, obstacles, shape, path)) continue;
    const clearance = workspace.sweep.gapAt(world.hullOf(obstacle, workspace.hullA), middle, 0);
    if (clearance > world.settings.slop) core = min(core, clearance);
  }
  return core;
}

/** Notes in `blow` where a shape's core meets an obstacle, if that is earlier. */
function tryObstacle(world: World, obstacle: Shape, shape: Shape, core: f32, blow: Blow): void {
  const workspace = world.workspace;
  const sweep = workspace.sweep;
  const wall = world.hullOf(obstacle, workspace.hullA);
  const hull = world.hullOf(shape, workspace.hullB);
  const fullCore = CORE * hull.innerRadius();
  const middle = workspace.hullB.setCircle(hull.middleX, hull.middleY, 0);
  const clearance = sweep.gapAt(wall, middle, 0);
  // What starts closer than its core may come no closer still. What starts inside is for its contact to push out.
  const level = min(core, clearance);
  if (level <= 0 || startsBehindLink(sweep, wall)) return;

  let time = sweep.advanceFrom(wall, middle, clearance, max(level - 2 * sweep.tolerance, 0.5 * level), 1);
  if (time == NEVER) {
    // Too slow for a sweep to notice, a creep would get through in the end.
    if (sweep.gapAt(wall, middle, 1) >= level - 0.1 * sweep.tolerance * f32(level == fullCore)) return;
    time = 1;
  }
  if (blow.body != NONE && time >= blow.time) return;

  // The surface is taken for a plane, in the obstacle's frame, where the core met it.
  const normalX = sweep.gap.normalX;
  const normalY = sweep.gap.normalY;
  const height = normalX * sweep.placed.middleX + normalY * sweep.placed.middleY;
  const surface = height - (sweep.gap.distance - wall.radius);
  sweep.gapAt(wall, middle, 1);
  const lastHeight = normalX * sweep.placed.middleX + normalY * sweep.placed.middleY;
  blow.body = obstacle.body;
  blow.time = time;
  blow.normalX = turnX(sweep.frame, normalX, normalY);
  blow.normalY = turnY(sweep.frame, normalX, normalY);
  blow.excess = max<f32>(surface + level - lastHeight, 0) + sweep.tolerance;
}

function findBlow(world: World, body: Body, obstacles: Obstacles): Blow {
  const found = world.broadphase.found;
  const blow = world.workspace.blow.forget();
  motionOf(world.workspace.sweep.motionB, body);
  for (let slot = body.firstShape; slot != NONE; slot = world.shapes[slot].next) {
    const shape = world.shapes[slot];
    if (shape.has(ShapeFlag.Sensor | ShapeFlag.OneWay)) continue;
    const path = pathOf(world, shape);
    const core = coreOf(world, shape, obstacles, path);
    for (let i = 0; i < found.length; i++) {
      const obstacle = world.shapes[found[i]];
      if (takeWall(world, obstacle, obstacles, shape, path)) tryObstacle(world, obstacle, shape, core, blow);
    }
  }
  return blow;
}

/** Takes away the part of a body's velocity that goes into an obstacle. */
function brake(body: Body, obstacle: Body, blow: Blow): void {
  const armX = placeX(body.pose, body.centerX, body.centerY) - obstacle.x;
  const armY = placeY(body.pose, body.centerX, body.centerY) - obstacle.y;
  const closingX = obstacle.vx - obstacle.spin * armY - body.vx;
  const closingY = obstacle.vy + obstacle.spin * armX - body.vy;
  const closing = max<f32>(closingX * blow.normalX + closingY * blow.normalY, 0);
  body.vx += closing * blow.normalX;
  body.vy += closing * blow.normalY;
}

/** Returns whether it moved the body. */
export function holdCores(world: World, body: Body, obstacles: Obstacles): bool {
  for (let slides = 0; slides < MOST_SLIDES; slides++) {
    const blow = findBlow(world, body, obstacles);
    if (blow.body == NONE) return slides > 0;
    body.x += blow.excess * blow.normalX;
    body.y += blow.excess * blow.normalY;
    // An elastic body is left for its contact to bounce.
    if (body.has(BodyFlag.Elastic)) payForHeight(world, body, blow.excess * blow.normalX, blow.excess * blow.normalY);
    else brake(body, world.bodies[blow.body], blow);
    collectObstacles(world, body);
  }
  if (obstacles == Obstacles.Moving || findBlow(world, body, obstacles).body == NONE) return true;
  body.pose = world.workspace.sweep.motionB.poseAt(0);
  body.x = body.previousX;
  body.y = body.previousY;
  body.angle = body.previousAngle = wrapAngle(body.previousAngle);
  return true;
}
