// The commonest contact of all: two plain balls that touched in the last step, and still do. It needs no look at their
// shapes.

import { relativePose, unturnX, unturnY, xOf, yOf } from "../../math/pose";
import { lesserOf } from "../../math/scalar";
import { mul, splat, sub } from "../../math/wide";
import { Body } from "../body";
import { Brief, writeBallsBrief } from "./brief";
import { Contact, ContactFlag } from "./contact";

/** Whether the two touch, and each is a circle about its body's center of mass. @inline */
export function isPlainPair(contact: Contact, a: Body, b: Body): bool {
  const wanted = ContactFlag.Centered | ContactFlag.Touching;
  return (contact.flags & wanted) == wanted && i64x2.extract_lane(v128.or(a.massData, b.massData), 1) == 0;
}

/** Returns false, and changes nothing, if they have parted or are deep in each other. @inline */
export function renewBalls(brief: Brief, contact: Contact, a: Body, b: Body, margin: f32): bool {
  const radiusA = contact.radiusA;
  const radiusB = contact.radiusB;
  const apart = sub(b.pose, a.pose);
  const squares = mul(apart, apart);
  const distance = sqrt<f32>(xOf(squares) + yOf(squares));
  const separation = distance - radiusA - radiusB;
  if (separation > margin || separation < -0.5 * lesserOf(radiusA, radiusB) || contact.color < 0) return false;

  const direction = mul(v128.shuffle<f32>(apart, apart, 0, 1, 0, 1), splat(1 / distance));
  const midway: f32 = radiusA + 0.5 * separation;
  contact.normalX = unturnX(a.pose, xOf(direction), yOf(direction));
  contact.normalY = unturnY(a.pose, xOf(direction), yOf(direction));
  contact.point(0).set(midway * contact.normalX, midway * contact.normalY, separation);
  // A brief is made from this if the two fall asleep.
  contact.manifoldPose = relativePose(a.pose, b.pose);
  writeBallsBrief(brief, contact, a, b, direction, midway, midway - distance);
  return true;
}
