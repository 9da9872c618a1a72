// A one-way shape holds up what comes down on it, and lets all else through. Up is -y in its body's frame.

import { Manifold } from "../../collision/manifold";
import { Pose, turnX, turnY, unturnY } from "../../math/pose";
import { Body } from "../body";
import { ShapeFlag } from "../shape";
import { World } from "../world";
import { Contact } from "./contact";

/** The cosine of the steepest slope that is still a top: 60 degrees. */
const STEEPEST: f32 = 0.5;
/** In slops: how far below the top a body may have been and still count as having come from above. */
export const SUNK: f32 = 2;

/** Whether a world normal out of a one-way shape is that of its top. @inline */
export function facesUp(platform: Pose, normalX: f32, normalY: f32): bool {
  return unturnY(platform, normalX, normalY) < -STEEPEST;
}

/** Whether a new manifold of a contact with a one-way shape should be dropped. */
export function passesThrough(world: World, contact: Contact, fresh: Manifold): bool {
  const a: Body = world.bodies[contact.bodyA];
  const b: Body = world.bodies[contact.bodyB];
  const normalX = turnX(a.pose, fresh.normalX, fresh.normalY);
  const normalY = turnY(a.pose, fresh.normalX, fresh.normalY);
  if (world.shapes[contact.shapeA].has(ShapeFlag.OneWay) && !facesUp(a.pose, normalX, normalY)) return true;
  if (world.shapes[contact.shapeB].has(ShapeFlag.OneWay) && !facesUp(b.pose, -normalX, -normalY)) return true;
  if (contact.pointCount > 0) return false;

  const closedX = a.x - a.previousX - (b.x - b.previousX);
  const closedY = a.y - a.previousY - (b.y - b.previousY);
  return fresh.depth - max<f32>(closedX * normalX + closedY * normalY, 0) > SUNK * world.settings.slop;
}
