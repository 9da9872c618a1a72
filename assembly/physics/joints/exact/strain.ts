// Chooses the knots of a step: the small groups that are about to be struck, and then those under the most strain.

import { turnX, turnY } from "../../../math/pose";
import { greaterOf } from "../../../math/scalar";
import { NONE } from "../../../memory/pool";
import { Body, BodyFlag } from "../../body";
import { Contact } from "../../contacts/contact";
import { accountOf } from "../../energy/accounts";
import { Ledger } from "../../energy/ledger";
import { World } from "../../world";
import { Joint, JointFlag } from "../joint";
import { jointPosition } from "../position";
import { STIFFNESS } from "../tuning";
import { RELEASE, stretchOf } from "./chains";
import { movesWhole } from "./footings";
import { dropKnot, gatherKnot, isKnotFree, MOST_BODIES, planKnot } from "./knots";

/** How far batches would let a joint give before its knot is taken from them, in slops and in radians. */
const KNOT_STRETCH: f32 = 2;
const KNOT_TWIST: f32 = 0.03;
/** In a heap of ragdolls nearly all are struck or under strain. These bound the cost of a step. */
const MOST_STRUCK_JOINTS = 128;
const MOST_STRAINED_KNOTS = 12;

/** How far it is past a limit, in the same units. A far anchor makes that more than its load would suggest. @inline */
function overshootOf(world: World, slot: i32, joint: Joint): f32 {
  const isPinned = joint.has(JointFlag.Pinned);
  if (!isPinned && joint.alongForce == 0) return 0;
  const position = isPinned ? joint.turned : jointPosition(world, slot);
  const overshoot = greaterOf(position - joint.max, joint.min - position);
  return overshoot / (isPinned ? KNOT_TWIST : KNOT_STRETCH * world.settings.slop);
}

/** Over 1 if it calls for a knot. Takes its mark off, too. @inline */
function takeStrain(world: World, slot: i32, joint: Joint): f32 {
  const turning = world.bodies[joint.bodyA].inverseInertia + world.bodies[joint.bodyB].inverseInertia;
  const twist = abs(joint.torque) * turning * (1 / (STIFFNESS * KNOT_TWIST));
  const strain = greaterOf(
    greaterOf(twist, stretchOf(world, joint) * (1 / KNOT_STRETCH)),
    overshootOf(world, slot, joint),
  );
  if (!joint.has(JointFlag.Knotted)) return strain;
  joint.mark(JointFlag.Knotted, false);
  return strain / RELEASE;
}

function hasSmallGroup(ledger: Ledger): bool {
  for (let i = 0; i < ledger.accounts.length; i++) if (ledger.accounts[i].bodyCount <= MOST_BODIES) return true;
  return false;
}

/** Gives each small group the strain of its worst joint, and lists one joint of each in which that calls for a knot. */
function listStrained(world: World): void {
  const joints = world.solver.joints;
  joints.strained.clear();
  for (let i = 0, count = joints.awake.length; i < count; i++) {
    const slot = joints.awake[i].slot;
    const account = accountOf(world, world.joints[slot]);
    if (account.bodyCount > MOST_BODIES) continue;
    const strain = takeStrain(world, slot, world.joints[slot]);
    if (!(strain > greaterOf(account.strain, 1))) continue;
    if (account.strain == 0) joints.strained.push(slot);
    account.strain = strain;
  }
}

/** Gathers a body's group, if it has a small one that is not a knot yet. */
function gatherGroupOf(world: World, body: Body): void {
  if (body.firstJoint == NONE || !body.has(BodyFlag.Dynamic) || !body.isAwake) return;
  const joint = world.joints[body.firstJoint >> 1];
  if (joint.has(JointFlag.Knotted) || world.bodies[joint.otherBody(body.firstJoint)].has(BodyFlag.Disabled)) return;
  if (accountOf(world, joint).bodyCount <= MOST_BODIES) gatherKnot(world, body.firstJoint >> 1);
}

/** Whether a contact that has yet to touch will bounce a joined body, or stop one hard enough to strain its joints. */
function strikes(world: World, contact: Contact, a: Body, b: Body): bool {
  if (max(a.firstJoint, b.firstJoint) == NONE) return false;
  const normalX = turnX(a.pose, contact.normalX, contact.normalY);
  const normalY = turnY(a.pose, contact.normalX, contact.normalY);
  const closing = (a.vx - b.vx) * normalX + (a.vy - b.vy) * normalY;
  if (contact.restitution > 0) {
    const swing = abs(a.spin) * a.outerRadius + abs(b.spin) * b.outerRadius;
    return closing + swing > world.solver.slowestBounce && (movesWhole(a, b) || movesWhole(b, a));
  }
  const isLanding = !(a.flags & b.flags & BodyFlag.Dynamic);
  return isLanding && closing > KNOT_STRETCH * world.settings.slop * sqrt<f32>(STIFFNESS);
}

/** Two groups that are to bounce off each other make one knot. */
function planStruckKnots(world: World): void {
  const knot = world.solver.joints.knot;
  for (let i = 0, spent = 0; i < world.arriving.length && spent < MOST_STRUCK_JOINTS; i++) {
    const contact = world.contacts[world.arriving[i]];
    const a = world.bodies[contact.bodyA];
    const b = world.bodies[contact.bodyB];
    if (!strikes(world, contact, a, b)) continue;
    knot.clear();
    gatherGroupOf(world, a);
    gatherGroupOf(world, b);
    const isFutile = (a.flags & b.flags & BodyFlag.Dynamic) != 0 && !isKnotFree(world);
    if (isFutile || knot.length == 0) {
      dropKnot(world);
    } else {
      planKnot(world);
      spent += knot.length;
    }
  }
}

function planStrainedKnots(world: World): void {
  const strained = world.solver.joints.strained;
  for (let count = 0; count < MOST_STRAINED_KNOTS && strained.length > 0;) {
    let worst = 0;
    let most: f32 = 0;
    for (let i = 0; i < strained.length; i++) {
      const strain = accountOf(world, world.joints[strained[i]]).strain;
      if (strain <= most) continue;
      worst = i;
      most = strain;
    }
    const slot = strained[worst];
    strained[worst] = strained[--strained.length];
    if (world.joints[slot].has(JointFlag.Knotted)) continue;
    world.solver.joints.knot.clear();
    gatherKnot(world, slot);
    planKnot(world);
    count++;
  }
}

/** Comes after the groups have been formed, and before chains are planned, which leave knots alone. */
export function planKnots(world: World): void {
  if (!hasSmallGroup(world.solver.ledger)) return;
  listStrained(world);
  planStruckKnots(world);
  planStrainedKnots(world);
}
