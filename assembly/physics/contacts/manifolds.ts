// Makes one contact's manifold afresh.

import { Gap } from "../../collision/gap";
import { collideHulls, Manifold } from "../../collision/manifold";
import { placeX, placeY, Pose, unturnX, unturnY } from "../../math/pose";
import { lengthOf, scramble } from "../../math/scalar";
import { Body } from "../body";
import { Shape } from "../shape";
import { Workspace } from "../workspace";
import { World } from "../world";
import { Contact, ContactFlag } from "./contact";
import { passesThrough } from "./one-way";

/** Whether two points, (dx, dy) apart in A's frame, will come within `radii` of each other in this step. @inline */
function willMeet(world: World, a: Body, b: Body, dx: f32, dy: f32, radii: f32): bool {
  const travelX = world.dt * unturnX(a.pose, b.vx - a.vx, b.vy - a.vy);
  const travelY = world.dt * unturnY(a.pose, b.vx - a.vx, b.vy - a.vy);
  const approach = -(dx * travelX + dy * travelY);
  if (approach <= 0) return false;
  const time = min<f32>(approach / (travelX * travelX + travelY * travelY), 1);
  const nearestX = dx + time * travelX;
  const nearestY = dy + time * travelY;
  return nearestX * nearestX + nearestY * nearestY < radii * radii;
}

/** @inline */
export function collideCircles(world: World, contact: Contact, a: Shape, b: Shape, pose: Pose): void {
  let dx = placeX(pose, b.x, b.y) - a.x;
  let dy = placeY(pose, b.x, b.y) - a.y;
  const radii = a.radius + b.radius;
  let distance = lengthOf(dx, dy);
  const separation = distance - radii;
  const isNear = separation <= world.settings.margin;
  if (!isNear && !willMeet(world, world.bodies[a.body], world.bodies[b.body], dx, dy, radii)) {
    contact.pointCount = 0;
    return;
  }
  if (distance < 1e-6 * radii) {
    // Circles on one point part in a direction of their own, so that a heap spreads out and not along a line.
    const noise = i32(scramble(contact.shapeA, contact.shapeB));
    dx = f32(noise >> 16) + 0.5;
    dy = f32(i16(noise));
    distance = lengthOf(dx, dy);
  }
  const point = contact.point(0);
  if (contact.pointCount == 0) point.force = contact.frictionForce = 0;
  const midway = a.radius + 0.5 * separation;
  const inverse: f32 = 1 / distance;
  contact.pointCount = 1;
  contact.normalX = dx * inverse;
  contact.normalY = dy * inverse;
  point.set(a.x + midway * contact.normalX, a.y + midway * contact.normalY, separation);
}

/** Takes a new manifold. Each point keeps the force of the old one in its place. */
function adopt(contact: Contact, fresh: Manifold): void {
  const first = contact.point(0);
  const second = contact.point(1);
  if (contact.pointCount == 0) {
    first.force = second.force = contact.frictionForce = 0;
  } else if (contact.pointCount == 2 && fresh.pointCount == 1) {
    first.force += second.force;
  } else if (contact.pointCount == 1 && fresh.pointCount == 2) {
    const toFirst = abs(fresh.point(0).x - first.x) + abs(fresh.point(0).y - first.y);
    const toSecond = abs(fresh.point(1).x - first.x) + abs(fresh.point(1).y - first.y);
    second.force = toSecond < toFirst ? first.force : 0;
    first.force -= second.force;
  }
  contact.pointCount = fresh.pointCount;
  if (fresh.pointCount == 0) return;
  contact.normalX = fresh.normalX;
  contact.normalY = fresh.normalY;
  first.set(fresh.point(0).x, fresh.point(0).y, fresh.point(0).separation);
  if (fresh.pointCount == 2) second.set(fresh.point(1).x, fresh.point(1).y, fresh.point(1).separation);
}

/** The solver takes a corner for a flat surface, which would bump a ball that is only going to roll over it. */
function skimsCorner(world: World, contact: Contact, gap: Gap, radii: f32): bool {
  if (gap.isFace || gap.distance <= radii || contact.has(ContactFlag.Touching)) return false;
  const dx = gap.distance * gap.normalX;
  const dy = gap.distance * gap.normalY;
  return !willMeet(
    world,
    world.bodies[contact.bodyA],
    world.bodies[contact.bodyB],
    dx,
    dy,
    radii - world.settings.slop,
  );
}

export function collideShapes(
  world: World,
  workspace: Workspace,
  contact: Contact,
  a: Shape,
  b: Shape,
  pose: Pose,
): void {
  const settings = world.settings;
  const hullA = world.hullOf(a, workspace.hullA);
  const hullB = workspace.hullB.place(world.hullOf(b, workspace.hullB), pose);
  const fresh = workspace.manifold;
  collideHulls(fresh, workspace.gap, hullA, hullB, settings.margin, settings.tolerance);
  if (fresh.pointCount > 0) {
    const isIgnored = contact.has(ContactFlag.OneWay) && passesThrough(world, contact, fresh);
    if (isIgnored || skimsCorner(world, contact, workspace.gap, a.radius + b.radius)) fresh.pointCount = 0;
  }
  adopt(contact, fresh);
}
