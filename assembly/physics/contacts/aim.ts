// A ball meets things between steps, and the direction of a glancing hit depends on just where. So the manifold of a
// hit is made with the ball moved sideways to that place, which lies a little ahead or, if they overlap, behind.

import { Hull } from "../../collision/hull";
import { isBehindLink } from "../../collision/manifold";
import { unturnX, unturnY, xOf, yOf } from "../../math/pose";
import { greaterOf, lengthOf } from "../../math/scalar";
import { Workspace } from "../workspace";
import { World } from "../world";
import { Contact } from "./contact";

/** No time within a step of now. */
export const MISS: f32 = 2;

/** How far B goes in a step, as A sees it, in the first two lanes. @inline */
export function travelOf(world: World, contact: Contact): v128 {
  const a = world.bodies[contact.bodyA];
  const b = world.bodies[contact.bodyB];
  const x = world.dt * (b.vx - a.vx);
  const y = world.dt * (b.vy - a.vy);
  return f32x4(unturnX(a.pose, x, y), unturnY(a.pose, x, y), 0, 0);
}

/** Whether two points, (dx, dy) apart, will come within `radii` of each other in this step. @inline */
export function comesWithin(dx: f32, dy: f32, travel: v128, radii: f32): bool {
  const approach = -(dx * xOf(travel) + dy * yOf(travel));
  if (approach <= 0) return false;
  const time = min<f32>(approach / (xOf(travel) * xOf(travel) + yOf(travel) * yOf(travel)), 1);
  const nearestX = dx + time * xOf(travel);
  const nearestY = dy + time * yOf(travel);
  return nearestX * nearestX + nearestY * nearestY < radii * radii;
}

/** In steps: when two closing points come within `radii`, or came, or else are nearest. @inline */
export function timeOfMeeting(dx: f32, dy: f32, travel: v128, radii: f32): f32 {
  const approach = -(dx * xOf(travel) + dy * yOf(travel));
  if (approach <= 0) return MISS;
  const squared = xOf(travel) * xOf(travel) + yOf(travel) * yOf(travel);
  const discriminant = approach * approach - squared * (dx * dx + dy * dy - radii * radii);
  const time = (approach - sqrt<f32>(max<f32>(discriminant, 0))) / squared;
  return time >= -1 ? min<f32>(time, 1) : MISS;
}

/** Moves the manifold's pose across its normal, to be in line with where B is at `time`. Returns the shift. @inline */
export function aimAt(contact: Contact, travel: v128, time: f32, normalX: f32, normalY: f32): v128 {
  const across = time * (normalX * yOf(travel) - normalY * xOf(travel));
  const shift = f32x4(-normalY * across, normalX * across, 0, 0);
  contact.manifoldPose = f32x4.add(contact.manifoldPose, shift);
  return shift;
}

/** Moves `ball` in line with where it hits `hull`, if it does. `workspace.manifold` and `gap` are of where it is now. */
export function aimAtHull(world: World, workspace: Workspace, contact: Contact, hull: Hull, ball: Hull): bool {
  const a = world.bodies[contact.bodyA];
  const turn = world.dt * a.spin;
  const swing = f32x4(turn * (ball.middleY - a.centerY), -turn * (ball.middleX - a.centerX), 0, 0);
  const travel = f32x4.add(travelOf(world, contact), swing);
  const distance = lengthOf(xOf(travel), yOf(travel));
  if (distance <= world.settings.slop || hull.count == 1) return false;
  const now = workspace.manifold;
  const hasHit = now.pointCount > 0 && now.depth > 0;
  if (hull.isLink && isBehindLink(hull, ball.middleX, ball.middleY)) return false;
  const gap = workspace.gap;
  const closing = -(gap.normalX * xOf(travel) + gap.normalY * yOf(travel));
  if (closing <= greaterOf(gap.distance - hull.radius - ball.radius, 0)) return false;

  // Past its radius the ball has no contacts yet, so what it seems to hit there may be hidden by something else.
  const start: f32 = hasHit ? -1 : 0;
  const ray = workspace.ray;
  ray.x = ball.middleX + start * xOf(travel);
  ray.y = ball.middleY + start * yOf(travel);
  ray.dx = xOf(travel);
  ray.dy = yOf(travel);
  ray.fraction = hasHit ? 1 : min<f32>(ball.radius / distance, 1);
  const grown = workspace.hullA.place(hull, f32x4(0, 0, 1, 0));
  grown.radius += ball.radius;
  if (!ray.hitsHull(grown, 0)) return false;
  const shift = aimAt(contact, travel, start + ray.fraction, ray.normalX, ray.normalY);
  ball.setCircle(ball.middleX + xOf(shift), ball.middleY + yOf(shift), ball.radius);
  return true;
}
