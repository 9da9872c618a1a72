// Where one joint stands, worked out without a batch.

import { wrapAngle } from "../../math/angle";
import { placeX, placeY, turnX, turnY } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { World } from "../world";
import { Joint, JointFlag } from "./joint";

export function angleOf(world: World, joint: Joint): f32 {
  const angle = world.bodies[joint.bodyB].angle - world.bodies[joint.bodyA].angle - joint.referenceAngle;
  return joint.turned + wrapAngle(angle - joint.turned);
}

export function jointPosition(world: World, slot: i32): f32 {
  const joint = world.joints[slot];
  if (joint.has(JointFlag.Pinned | JointFlag.Dragged)) return angleOf(world, joint);
  const a = world.bodies[joint.bodyA].pose;
  const b = world.bodies[joint.bodyB].pose;
  const x = placeX(b, joint.anchorBX, joint.anchorBY) - placeX(a, joint.anchorAX, joint.anchorAY);
  const y = placeY(b, joint.anchorBX, joint.anchorBY) - placeY(a, joint.anchorAX, joint.anchorAY);
  if (joint.has(JointFlag.Radial)) return lengthOf(x, y);
  return x * turnX(a, joint.axisX, joint.axisY) + y * turnY(a, joint.axisX, joint.axisY);
}

/** Radians. */
const ANGULAR_SLOP: f32 = 0.002;

/** How near a limit counts as at it. */
export function slackOf(world: World, joint: Joint): f32 {
  return joint.has(JointFlag.Pinned) ? ANGULAR_SLOP : world.settings.slop;
}

/** Whether a motor has somewhere left to go. */
export function isDriving(world: World, slot: i32): bool {
  const joint = world.joints[slot];
  if (joint.has(JointFlag.Dragged)) {
    const speeds = abs(joint.motorSpeed) + abs(joint.velocityX) + abs(joint.velocityY);
    return joint.frequency == 0 && speeds > 0;
  }
  if (joint.motorSpeed == 0 || joint.maxForce == 0) return false;
  if (joint.has(JointFlag.Wheeled)) return true;
  const position = jointPosition(world, slot);
  const room = joint.motorSpeed > 0 ? joint.max - position : position - joint.min;
  return room > slackOf(world, joint);
}
