// Makes one contact's manifold afresh.

import { Gap } from "../../collision/gap";
import { Hull } from "../../collision/hull";
import { collideHulls, Manifold } from "../../collision/manifold";
import { placeX, placeY, Pose, xOf, yOf } from "../../math/pose";
import { lengthOf, scramble } from "../../math/scalar";
import { Shape } from "../shape";
import { Workspace } from "../workspace";
import { World } from "../world";
import { aimAt, aimAtHull, comesWithin, MISS, timeOfMeeting, travelOf } from "./aim";
import { Contact, ContactFlag } from "./contact";
import { OWN_NORMAL, smoothFlushShapes } from "./flush";
import { passesThrough } from "./one-way";

/** The cosine of the angle by which a normal between sharp shapes may turn in a step, and be the same normal. */
const MUCH_ALIKE: f32 = 0.99;

/** @inline */
export function collideCircles(world: World, contact: Contact, a: Shape, b: Shape, pose: Pose): void {
  const apartX = placeX(pose, b.x, b.y) - a.x;
  const apartY = placeY(pose, b.x, b.y) - a.y;
  const radii = a.radius + b.radius;
  let dx = apartX;
  let dy = apartY;
  let distance = lengthOf(dx, dy);
  let separation = distance - radii;
  const isNear = separation <= world.settings.margin;
  if (!isNear || !contact.has(ContactFlag.Touching)) {
    const travel = travelOf(world, contact);
    if (!isNear && !comesWithin(dx, dy, travel, radii)) {
      contact.pointCount = 0;
      return;
    }
    const time = timeOfMeeting(dx, dy, travel, radii);
    if (time != MISS) {
      dx += time * xOf(travel);
      dy += time * yOf(travel);
      distance = lengthOf(dx, dy);
      separation = (apartX * dx + apartY * dy) / distance - radii;
      aimAt(contact, travel, time, dx / distance, dy / distance);
    }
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

/** The solver takes a corner for a flat surface, which would bump a round end that is only going to pass it. */
function skimsCorner(world: World, contact: Contact, gap: Gap, radii: f32): bool {
  if (gap.isFace || gap.distance <= radii || contact.has(ContactFlag.Touching)) return false;
  const travel = travelOf(world, contact);
  return !comesWithin(gap.distance * gap.normalX, gap.distance * gap.normalY, travel, radii - world.settings.slop);
}

/**
 * Whether a contact pushes as it did in the last step, which shows that it is no ghost. A round shape could roll
 * onto a ghost corner by degrees, so only sharp ones get any leeway.
 * @inline
 */
function isMuchAsBefore(contact: Contact, fresh: Manifold, radii: f32): bool {
  const alignment = contact.normalX * fresh.normalX + contact.normalY * fresh.normalY;
  return contact.pointCount > 0 && alignment > (radii > 0 ? OWN_NORMAL : MUCH_ALIKE);
}

/** Whether B goes along a surface with that normal, and hardly into it. */
function isGliding(world: World, contact: Contact, normal: v128): bool {
  const travel = travelOf(world, contact);
  return xOf(travel) * xOf(normal) + yOf(travel) * yOf(normal) > -world.settings.slop;
}

/** @inline */
function placeShape(world: World, shape: Shape, out: Hull, pose: Pose): Hull {
  if (!shape.isCircle) return out.place(world.hulls[shape.hull], pose);
  return out.setCircle(placeX(pose, shape.x, shape.y), placeY(pose, shape.x, shape.y), shape.radius);
}

/** Leaves in `workspace.manifold` what the hulls' true surfaces make of a manifold that is there. */
function smooth(world: World, workspace: Workspace, contact: Contact, hullA: Hull, hullB: Hull, margin: f32): void {
  const fresh = workspace.manifold;
  if (fresh.pointCount == 0 || isMuchAsBefore(contact, fresh, hullA.radius + hullB.radius)) return;
  smoothFlushShapes(world, workspace, contact, hullA, hullB, margin);
}

export function collideShapes(
  world: World,
  workspace: Workspace,
  contact: Contact,
  a: Shape,
  b: Shape,
  pose: Pose,
): void {
  const margin = world.settings.margin;
  const tolerance = world.settings.tolerance;
  const hullA = world.hullOf(a, workspace.hullA);
  const hullB = placeShape(world, b, workspace.hullB, pose);
  const fresh = workspace.manifold;
  collideHulls(fresh, workspace.gap, hullA, hullB, margin, tolerance);
  const normal = f32x4(fresh.normalX, fresh.normalY, 0, 0);
  const isOverlapping = fresh.pointCount > 0 && fresh.depth > 0;
  let isAimed = b.isCircle && !contact.has(ContactFlag.Touching) && aimAtHull(world, workspace, contact, hullA, hullB);
  if (isAimed) {
    collideHulls(fresh, workspace.gap, hullA, hullB, margin + b.radius, tolerance);
    smooth(world, workspace, contact, hullA, hullB, margin + b.radius);
    if (fresh.pointCount == 0) contact.forgetManifold();
    // What it met was a ghost corner, but it may have rolled onto the face since.
    isAimed = fresh.pointCount > 0 || !isOverlapping || !isGliding(world, contact, normal);
    if (!isAimed) {
      contact.manifoldPose = pose;
      collideHulls(fresh, workspace.gap, hullA, placeShape(world, b, hullB, pose), margin, tolerance);
    }
  }
  if (!isAimed && fresh.pointCount > 0) {
    if (skimsCorner(world, contact, workspace.gap, a.radius + b.radius)) fresh.pointCount = 0;
    smooth(world, workspace, contact, hullA, hullB, margin);
    // So near, the least move may make it real.
    if (fresh.pointCount == 0) contact.forgetManifold();
  }
  if (fresh.pointCount > 0 && contact.has(ContactFlag.OneWay) && passesThrough(world, contact, fresh)) {
    fresh.pointCount = 0;
  }
  adopt(contact, fresh);
}
