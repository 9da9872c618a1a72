// A body that went fast is left where it first hit something, for the next step's contact to stop or bounce.

import { Motion } from "../../collision/sweep";
import { wrapAngle } from "../../math/angle";
import { placeX, placeY, poseAt, relativePose, turnX, turnY, xOf, yOf } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { facesUp, SUNK } from "../contacts/one-way";
import { Shape, ShapeFlag } from "../shape";
import { World } from "../world";
import { Blow, collectAlongPath, isAtRisk, motionOf, Obstacles, startsBehindLink, takeObstacle } from "./obstacles";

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

  const sink = min(SINK * hull.innerRadius(), world.settings.margin);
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

/** Takes back the work that gravity did along the part of a motion that is undone. */
function undoFall(world: World, body: Body, motion: Motion, share: f32): void {
  const gravityX = body.gravityScale * world.settings.gravityX;
  const gravityY = body.gravityScale * world.settings.gravityY;
  const gravity = lengthOf(gravityX, gravityY);
  if (gravity == 0) return;
  // A velocity is that of the last substep's middle, and so is half a substep behind its pose.
  const speed = (body.vx * gravityX + body.vy * gravityY) / gravity + 0.5 * gravity * world.solver.substep;
  const work = share * (motion.dx * gravityX + motion.dy * gravityY);
  const change = (copysign<f32>(sqrt<f32>(max<f32>(speed * speed - 2 * work, 0)), speed) - speed) / gravity;
  body.vx += change * gravityX;
  body.vy += change * gravityY;
}

/** Puts a body where it was at the blow, carried on by whatever the obstacle did afterwards. */
function stopAt(world: World, body: Body, blow: Blow): void {
  const sweep = world.workspace.sweep;
  const obstacle = world.bodies[blow.body];
  let pose = sweep.motionB.poseAt(blow.time);
  let turn = blow.time * sweep.motionB.turn;
  pose = f32x4.add(pose, f32x4(blow.excess * blow.normalX, blow.excess * blow.normalY, 0, 0));
  if (obstacle.isAwake) {
    const carrier = motionOf(sweep.motionA, obstacle);
    const held = relativePose(carrier.poseAt(blow.time), pose);
    pose = f32x4(placeX(obstacle.pose, xOf(held), yOf(held)), placeY(obstacle.pose, xOf(held), yOf(held)), 0, 0);
    if (!body.has(BodyFlag.FixedRotation)) turn += (1 - blow.time) * carrier.turn;
  }
  undoFall(world, body, sweep.motionB, 1 - blow.time);
  body.angle = wrapAngle(body.previousAngle + turn);
  body.previousAngle = body.angle - turn;
  body.pose = poseAt(xOf(pose), yOf(pose), body.angle);
}

export function stopAtFirstHit(world: World, body: Body, obstacles: Obstacles): void {
  const found = world.broadphase.found;
  const blow = world.workspace.blow.forget();
  motionOf(world.workspace.sweep.motionB, body);
  for (let slot = body.firstShape; slot != NONE; slot = world.shapes[slot].next) {
    const shape = world.shapes[slot];
    if (shape.isSensor) continue;
    collectAlongPath(world, shape, obstacles);
    for (let i = 0; i < found.length; i++) {
      const obstacle = world.shapes[found[i]];
      if (obstacle.isSensor || !takeObstacle(world, obstacle, shape) || !isAtRisk(world, obstacle, shape)) continue;
      tryObstacle(world, obstacle, shape, blow);
    }
  }
  if (blow.body != NONE) stopAt(world, body, blow);
}
