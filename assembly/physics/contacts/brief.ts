// The narrowphase has a contact and its bodies in the cache, and the solver, which goes by colors, would have to fetch
// them all again. So the narrowphase leaves it what it needs of each, in one cache line and in the world's frame.

import { cosOf, Pose, quarterTurned, sinOf, turned, xOf, yOf } from "../../math/pose";
import { greaterOf, lesserOf } from "../../math/scalar";
import { add, addProduct, mul, neg, splat, sub } from "../../math/wide";
import { Body } from "../body";
import { Contact, ContactFlag } from "./contact";

@unmanaged
export class Brief {
  /** normalX, normalY, friction, restitution. */
  surface!: v128;
  /** The turning effect on A and on B of a unit push at the first point, and then at the last. */
  arms!: v128;
  /** The first point's separation and force, and then the second's. */
  points!: v128;
  /** The arms of friction on A and B, its force, and the address of the contact. */
  grip!: v128;
}

/** The first two lanes, twice. @inline */
function twice(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 0, 1, 0, 1);
}

/** The sums of neighboring lanes, of one vector and then of another: four dot products. @inline */
function pairSums(first: v128, second: v128): v128 {
  return add(v128.shuffle<f32>(first, second, 0, 2, 4, 6), v128.shuffle<f32>(first, second, 1, 3, 5, 7));
}

/** `pose` is B's in A's frame, which the manifold is in. That may have been made at another, some steps ago. @inline */
export function writeBrief(brief: Brief, contact: Contact, a: Body, b: Body, pose: Pose): void {
  const heading = contact.heading;
  const then = contact.manifoldPose;
  const normal = twice(heading);
  const across = neg(quarterTurned(normal));
  const origin = twice(contact.has(ContactFlag.Ball) ? then : pose);
  const centers = v128.shuffle<f32>(a.massData, add(origin, turned(b.massData, pose)), 2, 3, 6, 7);
  const first = contact.pointData(0);
  const fromFirst = sub(twice(first), centers);
  const fromLast = sub(twice(contact.pointData(contact.pointCount - 1)), centers);
  const arms = pairSums(mul(fromFirst, across), mul(fromLast, across));

  // The arms of friction; how far B has lifted since; and its center's arm about where its origin was.
  const moved = sub(v128.shuffle<f32>(pose, centers, 0, 1, 6, 7), twice(then));
  const rest = pairSums(
    mul(mul(add(fromFirst, fromLast), splat(0.5)), normal),
    mul(moved, v128.shuffle<f32>(normal, across, 0, 1, 6, 7)),
  );
  const turn = splat(cosOf(then) * sinOf(pose) - sinOf(then) * cosOf(pose));
  const levers = add(arms, v128.shuffle<f32>(rest, rest, 3, 3, 3, 3));
  const lifts = addProduct(v128.shuffle<f32>(rest, rest, 2, 2, 2, 2), turn, levers);
  const points = v128.shuffle<f32>(first, contact.pointData(1), 2, 3, 6, 7);

  const direction = turned(normal, a.pose);
  brief.surface = v128.shuffle<f32>(direction, contact.material, 0, 1, 4, 5);
  brief.arms = arms;
  brief.points = add(points, v128.shuffle<f32>(lifts, splat(0), 1, 4, 3, 4));
  brief.grip = i32x4.replace_lane(v128.shuffle<f32>(rest, heading, 0, 1, 6, 6), 3, i32(changetype<usize>(contact)));

  const spins = v128.shuffle<f32>(neg(a.motion), b.motion, 2, 6, 2, 6);
  const speeds = pairSums(mul(arms, spins), mul(direction, sub(b.motion, a.motion)));
  contact.closingSpeed = greaterOf(-(f32x4.extract_lane(speeds, 2) + lesserOf(xOf(speeds), yOf(speeds))), 0);
}

/** For two circles about their bodies' centers of mass, which no push can turn. `direction` is the normal, twice. @inline */
export function writeBallsBrief(
  brief: Brief,
  contact: Contact,
  a: Body,
  b: Body,
  direction: v128,
  armA: f32,
  armB: f32,
): void {
  brief.surface = v128.shuffle<f32>(direction, contact.material, 0, 1, 4, 5);
  brief.arms = splat(0);
  brief.points = v128.shuffle<f32>(contact.pointData(0), contact.pointData(0), 2, 3, 2, 3);
  brief.grip = i32x4.replace_lane(f32x4(armA, armB, contact.frictionForce, 0), 3, i32(changetype<usize>(contact)));
  const speeds = mul(direction, sub(a.motion, b.motion));
  contact.closingSpeed = greaterOf(xOf(speeds) + yOf(speeds), 0);
}
