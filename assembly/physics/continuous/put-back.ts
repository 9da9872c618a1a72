// Takes back part of what a body did in this step, and with it the energy that gravity gave or took on the way.

import { wrapAngle } from "../../math/angle";
import { placeX, placeY, poseAt, relativePose, turnX, turnY, xOf, yOf } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { addProduct, mul, splat, sub } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { World } from "../world";
import { Blow, motionOf } from "./obstacles";

/** Radians. A dynamic body that spins on by more only carries a bullet along. */
const MOST_CARRIED_TURN: f32 = 0.1;
/** A body whose outer radius is within this many times its inner one cannot turn its way into anything. */
const ROUND: f32 = 1.1;

/** A body's velocity is that of the last substep's middle, and so is half a substep behind its pose. */
export function velocityNow(world: World, body: Body): v128 {
  return addProduct(body.motion, world.solver.gravity, splat(0.5 * body.gravityScale * world.solver.substep));
}

/** Takes an amount off the square of a body's speed, or the same energy off its spin. Returns what is left to pay. */
function pay(body: Body, amount: f32, isFromSpin: bool): f32 {
  const spinning = (body.spin * body.spin * body.inverseMass) / body.inverseInertia;
  const funds = isFromSpin ? spinning : body.vx * body.vx + body.vy * body.vy;
  const kept: f32 = funds > amount ? sqrt<f32>(1 - amount / funds) : 0;
  body.motion = mul(body.motion, isFromSpin ? f32x4(1, 1, kept, 1) : f32x4(kept, kept, 1, 1));
  return max<f32>(amount - funds, 0);
}

/**
 * Pays in speed for being moved against gravity, or is paid for being moved with it. What its fall cannot pay comes from
 * the rest of its motion. Returns the energy that is still owed.
 */
export function spendOnHeight(world: World, body: Body, dx: f32, dy: f32, isCarried: bool): f32 {
  const gravityX = body.gravityScale * world.settings.gravityX;
  const gravityY = body.gravityScale * world.settings.gravityY;
  const gravity = lengthOf(gravityX, gravityY);
  if (gravity == 0) return 0;
  const velocity = velocityNow(world, body);
  const fall = (xOf(velocity) * gravityX + yOf(velocity) * gravityY) / gravity;
  const squared = fall * fall + 2 * (dx * gravityX + dy * gravityY);
  const change = (copysign<f32>(sqrt<f32>(max<f32>(squared, 0)), fall) - fall) / gravity;
  body.vx += change * gravityX;
  body.vy += change * gravityY;
  if (squared >= 0) return 0;
  // Where it has turned its way into the ground, its speed along that is not the ground's to take.
  const mayTurnIn = body.inverseInertia > 0 && body.outerRadius > ROUND * body.innerRadius;
  let unpaid = pay(body, -squared, mayTurnIn);
  if (isCarried && unpaid > 0) unpaid = pay(body, unpaid, false);
  return (0.5 * unpaid) / body.inverseMass;
}

/** The same, but what a joined body still owes is left for the ledger to take from its group. */
export function payForHeight(world: World, body: Body, dx: f32, dy: f32, isCarried: bool = false): void {
  const owed = spendOnHeight(world, body, dx, dy, isCarried);
  if (owed > 0 && body.firstJoint != NONE) world.joints[body.firstJoint >> 1].credit -= owed;
}

/** A body's center of mass, and how far it has turned in this step. */
export function placeOf(body: Body): v128 {
  const x = placeX(body.pose, body.centerX, body.centerY);
  return f32x4(x, placeY(body.pose, body.centerX, body.centerY), body.angle - body.previousAngle, 0);
}

/** Ends a body's motion with its center of mass at a place, and turned by an angle from where it began. */
export function endAt(body: Body, x: f32, y: f32, turn: f32): void {
  body.angle = wrapAngle(body.previousAngle + turn);
  body.previousAngle = body.angle - turn;
  const pose = poseAt(x, y, body.angle);
  body.pose = sub(pose, f32x4(turnX(pose, body.centerX, body.centerY), turnY(pose, body.centerX, body.centerY), 0, 0));
}

/** Puts a body where it was at the blow, carried on by whatever the obstacle did afterwards. */
export function stopAt(world: World, body: Body, blow: Blow): void {
  const sweep = world.workspace.sweep;
  const motion = sweep.motionB;
  const obstacle = world.bodies[blow.body];
  const rest: f32 = 1 - blow.time;
  let x = motion.x + blow.time * motion.dx + blow.excess * blow.normalX;
  let y = motion.y + blow.time * motion.dy + blow.excess * blow.normalY;
  let turn = blow.time * motion.turn;
  const carrier = motionOf(sweep.motionA, obstacle);
  // A flipper must carry a ball round. Nothing else may be swung far, least of all away from its own joints.
  const isFree = obstacle.has(BodyFlag.Dynamic) && (obstacle.firstJoint == NONE || body.firstJoint != NONE);
  if (obstacle.isAwake && isFree && abs(rest * carrier.turn) > MOST_CARRIED_TURN) {
    x += rest * carrier.dx;
    y += rest * carrier.dy;
  } else if (obstacle.isAwake) {
    const held = relativePose(carrier.poseAt(blow.time), f32x4(x, y, 1, 0));
    x = placeX(obstacle.pose, xOf(held), yOf(held));
    y = placeY(obstacle.pose, xOf(held), yOf(held));
    if (!body.has(BodyFlag.FixedRotation)) turn += rest * carrier.turn;
  }
  // A kinematic body does work of its own on what it carries.
  if (obstacle.has(BodyFlag.Kinematic)) payForHeight(world, body, -rest * motion.dx, -rest * motion.dy);
  else payForHeight(world, body, x - motion.x - motion.dx, y - motion.y - motion.dy, obstacle.isAwake);
  endAt(body, x, y, turn);
}
