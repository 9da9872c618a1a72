// Finds the knots that are worth solving exactly. A knot is a small group of joined bodies, of any form, in which a
// light one bears the load of heavy ones. Batches would let that be pulled out of place and past its limits.

import { turnX, turnY } from "../../../math/pose";
import { greaterOf } from "../../../math/scalar";
import { NONE } from "../../../memory/pool";
import { Body, BodyFlag } from "../../body";
import { Contact } from "../../contacts/contact";
import { Account, accountOf } from "../../energy/accounts";
import { Ledger } from "../../energy/ledger";
import { World } from "../../world";
import { inertiaAt, LIKE_MASSES, massOfBody, RELEASE, stretchOf } from "./chains";
import { addRowsOf, isTurnedFreely } from "./row";
import { addFootingsOf } from "./footings";
import { Joint, JointFlag } from "../joint";
import { jointPosition } from "../position";
import { STIFFNESS } from "../tuning";

/** How far batches would let a joint give before its knot is taken from them, in slops and in radians. */
const KNOT_STRETCH: f32 = 2;
const KNOT_TWIST: f32 = 0.03;
/** A knot's cost grows as the cube of its size. */
export const MOST_BODIES = 12;
const MOST_JOINTS = 16;
const MOST_FOOTING_ROWS = 12;
/** In a heap of ragdolls nearly all are under strain. Only the worst are taken, which bounds the cost of a step. */
const MOST_KNOTS = 12;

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

/** Raises a small group's strain to that of one of its joints, and lists the group once that calls for a knot. @inline */
function raiseStrain(world: World, account: Account, slot: i32, strain: f32): void {
  if (!(strain > greaterOf(account.strain, 1))) return;
  if (account.strain == 0) world.solver.joints.strained.push(slot);
  account.strain = strain;
}

/** A joined body that is about to hit something immovable will strain its joints before they have shown any load. */
function noteLanding(world: World, contact: Contact): void {
  const a = world.bodies[contact.bodyA];
  const b = world.bodies[contact.bodyB];
  const body = a.has(BodyFlag.Dynamic) ? a : b;
  if (body.firstJoint == NONE || a.flags & b.flags & BodyFlag.Dynamic) return;
  const joint = world.joints[body.firstJoint >> 1];
  if (!body.isAwake || world.bodies[joint.otherBody(body.firstJoint)].has(BodyFlag.Disabled)) return;
  const account = accountOf(world, joint);
  const closing =
    (a.vx - b.vx) * turnX(a.pose, contact.normalX, contact.normalY) +
    (a.vy - b.vy) * turnY(a.pose, contact.normalX, contact.normalY);
  const stretch = closing / (sqrt<f32>(STIFFNESS) * world.settings.slop);
  // Any bounce must turn back the whole knot.
  const least = f32(contact.restitution > 0 && closing > world.solver.slowestBounce);
  if (account.bodyCount <= MOST_BODIES)
    raiseStrain(world, account, body.firstJoint >> 1, least + stretch / KNOT_STRETCH);
}

function hasSmallGroup(ledger: Ledger): bool {
  for (let i = 0; i < ledger.accounts.length; i++) if (ledger.accounts[i].bodyCount <= MOST_BODIES) return true;
  return false;
}

/** Gives each small group the strain of its worst joint, and lists one joint of each in which that calls for a knot. */
function listStrained(world: World): void {
  const joints = world.solver.joints;
  joints.strained.clear();
  if (!hasSmallGroup(world.solver.ledger)) return;
  for (let i = 0, count = joints.awake.length; i < count; i++) {
    const joint = world.joints[joints.awake[i].slot];
    const account = accountOf(world, joint);
    if (account.bodyCount <= MOST_BODIES)
      raiseStrain(world, account, joints.awake[i].slot, takeStrain(world, joints.awake[i].slot, joint));
  }
  for (let i = 0; i < world.arriving.length; i++) noteLanding(world, world.contacts[world.arriving[i]]);
}

function markJointsOf(world: World, body: Body): void {
  if (!body.has(BodyFlag.Dynamic)) return;
  for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    if (joint.has(JointFlag.Knotted) || world.bodies[joint.otherBody(edge)].has(BodyFlag.Disabled)) continue;
    joint.mark(JointFlag.Knotted, true);
    world.solver.joints.knot.push(edge >> 1);
  }
}

/** Marks all the joints that one leads to, and lists them in `knot`. */
function gatherKnot(world: World, start: i32): void {
  const knot = world.solver.joints.knot;
  knot.clear();
  knot.push(start);
  world.joints[start].mark(JointFlag.Knotted, true);
  for (let i = 0; i < knot.length; i++) {
    markJointsOf(world, world.bodies[world.joints[knot[i]].bodyA]);
    markJointsOf(world, world.bodies[world.joints[knot[i]].bodyB]);
  }
}

function addFootings(world: World, band: i32, heaviest: f32): void {
  const knot = world.solver.joints.knot;
  const end = world.solver.joints.exactRows.length + MOST_FOOTING_ROWS;
  for (let i = 0; i < knot.length; i++) {
    const a = world.bodies[world.joints[knot[i]].bodyA];
    const b = world.bodies[world.joints[knot[i]].bodyB];
    // Each body is taken with the first of its joints.
    if (a.firstJoint >> 1 == knot[i]) addFootingsOf(world, a, band, end, heaviest);
    if (b.firstJoint >> 1 == knot[i]) addFootingsOf(world, b, band, end, heaviest);
  }
}

/** Takes the gathered knot from the batches, if that is worth it. A bridge needs its give to come to rest. */
function planKnot(world: World): void {
  const joints = world.solver.joints;
  const knot = joints.knot;
  let heaviest: f32 = 0;
  let mostInverseMass: f32 = 0;
  let inertia: f32 = 0;
  let moorings = 0;
  for (let i = 0; i < knot.length; i++) {
    const joint = world.joints[knot[i]];
    heaviest = max(heaviest, max(massOfBody(world, joint.bodyA), massOfBody(world, joint.bodyB)));
    mostInverseMass = max(
      mostInverseMass,
      max(world.bodies[joint.bodyA].inverseMass, world.bodies[joint.bodyB].inverseMass),
    );
    inertia = max(inertia, inertiaAt(world, joint));
    moorings += i32(min(massOfBody(world, joint.bodyA), massOfBody(world, joint.bodyB)) == 0);
  }
  const first = world.joints[knot[0]];
  // A batch solves a lone hinge's pin, motor and limits as one, which rows beside it would spoil.
  const isLoneMotor = knot.length == 1 && first.has(JointFlag.Pinned) && first.maxForce > 0 && !isTurnedFreely(first);
  const isBridge = moorings >= 2 && heaviest * mostInverseMass < LIKE_MASSES;
  const isTaken = knot.length <= MOST_JOINTS && !isLoneMotor && !isBridge;
  const band = joints.exactRows.length;
  accountOf(world, first).isKnot = i32(isTaken);
  for (let i = 0; i < knot.length; i++) {
    if (isTaken) addRowsOf(world, knot[i], band, heaviest, inertia);
    else world.joints[knot[i]].mark(JointFlag.Knotted, false);
  }
  if (isTaken) addFootings(world, band, heaviest);
}

/** Comes after the groups have been formed, and before chains are planned, which leave knots alone. */
export function planKnots(world: World): void {
  const strained = world.solver.joints.strained;
  listStrained(world);
  for (let count = 0; count < MOST_KNOTS && strained.length > 0; count++) {
    let worst = 0;
    let most: f32 = 0;
    for (let i = 0; i < strained.length; i++) {
      const strain = accountOf(world, world.joints[strained[i]]).strain;
      if (strain <= most) continue;
      worst = i;
      most = strain;
    }
    gatherKnot(world, strained[worst]);
    planKnot(world);
    strained[worst] = strained[--strained.length];
  }
}
