// A body that went fast is left where it first hit something, for the next step's contact to stop or bounce.

import { wrapAngle } from "../../math/angle";
import { placeX, placeY, poseAt, relativePose, turnX, turnY, xOf, yOf } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { sub } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { facesUp, SUNK } from "../contacts/one-way";
import { Shape, ShapeFlag } from "../shape";
import { SAFE_TRAVEL } from "../solver/motion";
import { World } from "../world";
import { CORE } from "./hold";
import { Blow, isAtRisk, motionOf, Obstacles, pathOf, startsBehindLink, takeObstacle } from "./obstacles";

/**
 * The share of a shape's inner radius that it may sink in by. That lets it skim over the joins of a floor, and makes
 * sure of a contact in the next step.
 */
export const SINK: f32 = 0.15;

/** Notes in `blow` where a shape hits an obstacle, if that is earlier. */
function tryObstacle(world: World, obstacle: Shape, shape: Shape, blow: Blow): void {
  const workspace = world.workspace;
  const sweep = workspace.sweep;
  const wall = world.hullOf(obstacle, workspace.hullA);
  const hull = world.hullOf(shape, workspace.hullB);
  if (hull.isLink && wall.isLink) return;
  const gap = sweep.gapAt(wall, hull, 0);
  const isOneWay = obstacle.has(ShapeFlag.OneWay) || shape.has(ShapeFlag.OneWay);
  if (startsBehindLink(sweep, wall) || (isOneWay && gap < -SUNK * world.settings.slop)) return;

  const inner = hull.innerRadius();
  if (gap < -(1 - CORE - SINK) * inner) blow.isDeep = 1;
  let sink = min(SINK * inner, world.settings.margin);
  const other = world.bodies[obstacle.body];
  if (other.has(BodyFlag.Dynamic)) {
    // A bullet is not swept along by something faster that flies free, as it is by a flipper.
    const isFaster = lengthOf(sweep.motionA.dx, sweep.motionA.dy) > lengthOf(sweep.motionB.dx, sweep.motionB.dy);
    if (isFaster && other.firstJoint == NONE) return;
    // What it already touches need only not be crossed.
    if (gap < world.settings.slop) sink = SAFE_TRAVEL * inner;
  }
  const time = sweep.advanceFrom(wall, hull, gap, min<f32>(gap, 0) - sink, blow.time);
  if (time >= blow.time) return;
  const normalX = turnX(sweep.frame, sweep.gap.normalX, sweep.gap.normalY);
  const normalY = turnY(sweep.frame, sweep.gap.normalX, sweep.gap.normalY);
  if (obstacle.has(ShapeFlag.OneWay) && !facesUp(sweep.frame, normalX, normalY)) return;
  if (shape.has(ShapeFlag.OneWay) && !facesUp(sweep.motionB.poseAt(time), -normalX, -normalY)) return;
  blow.body = obstacle.body;
  blow.time = time;
  blow.normalX = normalX;
  blow.normalY = normalY;
  // One that was in already must not work its way deeper, stop by stop.
  blow.excess = max<f32>(min(gap, -sink) - (sweep.gap.distance - wall.radius - hull.radius), 0);
}

/** Pays in speed for being moved against gravity, or is paid for being moved with it. */
function payForHeight(world: World, body: Body, dx: f32, dy: f32): void {
  const gravityX = body.gravityScale * world.settings.gravityX;
  const gravityY = body.gravityScale * world.settings.gravityY;
  const gravity = lengthOf(gravityX, gravityY);
  if (gravity == 0) return;
  // A velocity is that of the last substep's middle, and so is half a substep behind its pose.
  const fall: f32 = (body.vx * gravityX + body.vy * gravityY) / gravity + 0.5 * gravity * world.solver.substep;
  const squared = fall * fall + 2 * (dx * gravityX + dy * gravityY);
  const change = (copysign<f32>(sqrt<f32>(max<f32>(squared, 0)), fall) - fall) / gravity;
  body.vx += change * gravityX;
  body.vy += change * gravityY;
  if (squared >= 0) return;
  const kept = sqrt<f32>(max<f32>(1 + squared / (body.vx * body.vx + body.vy * body.vy), 0));
  body.vx *= kept;
  body.vy *= kept;
}

/** Puts a body where it was at the blow, carried on by whatever the obstacle did afterwards. */
function stopAt(world: World, body: Body, blow: Blow): void {
  const sweep = world.workspace.sweep;
  const motion = sweep.motionB;
  const obstacle = world.bodies[blow.body];
  const rest: f32 = 1 - blow.time;
  let x = motion.x + blow.time * motion.dx + blow.excess * blow.normalX;
  let y = motion.y + blow.time * motion.dy + blow.excess * blow.normalY;
  let turn = blow.time * motion.turn;
  if (obstacle.isAwake) {
    const carrier = motionOf(sweep.motionA, obstacle);
    const held = relativePose(carrier.poseAt(blow.time), f32x4(x, y, 1, 0));
    x = placeX(obstacle.pose, xOf(held), yOf(held));
    y = placeY(obstacle.pose, xOf(held), yOf(held));
    if (!body.has(BodyFlag.FixedRotation)) turn += rest * carrier.turn;
  }
  // A kinematic body does work of its own on what it carries.
  if (obstacle.has(BodyFlag.Dynamic)) payForHeight(world, body, x - motion.x - motion.dx, y - motion.y - motion.dy);
  else payForHeight(world, body, -rest * motion.dx, -rest * motion.dy);

  body.angle = wrapAngle(body.previousAngle + turn);
  body.previousAngle = body.angle - turn;
  const pose = poseAt(x, y, body.angle);
  body.pose = sub(
    pose,
    f32x4(turnX(pose, motion.pivotX, motion.pivotY), turnY(pose, motion.pivotX, motion.pivotY), 0, 0),
  );
}

export function stopAtFirstHit(world: World, body: Body, obstacles: Obstacles): Blow {
  const found = world.broadphase.found;
  const blow = world.workspace.blow.forget();
  motionOf(world.workspace.sweep.motionB, body);
  for (let slot = body.firstShape; slot != NONE; slot = world.shapes[slot].next) {
    const shape = world.shapes[slot];
    if (shape.isSensor) continue;
    const path = pathOf(world, shape);
    for (let i = 0; i < found.length; i++) {
      const obstacle = world.shapes[found[i]];
      if (!takeObstacle(world, obstacle, obstacles, shape, path) || !isAtRisk(world, obstacle, shape)) continue;
      tryObstacle(world, obstacle, shape, blow);
    }
  }
  if (blow.body != NONE) stopAt(world, body, blow);
  return blow;
}
