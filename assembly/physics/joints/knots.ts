// Finds the knots that are worth solving exactly. A knot is a small group of joined bodies, of any form, in which a
// light one bears the load of heavy ones. Batches would let that be pulled out of place and past its limits.

import { greaterOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { World } from "../world";
import { accountOf } from "./accounts";
import { LIKE_MASSES, massOfBody, RELEASE, stretchOf } from "./chains";
import { addRowsOf } from "./exact-row";
import { Joint, JointFlag } from "./joint";
import { STIFFNESS } from "./tuning";

/** How far batches would let a joint give before its knot is taken from them, in slops and in radians. */
const KNOT_STRETCH: f32 = 2;
const KNOT_TWIST: f32 = 0.03;
/** A knot's cost grows as the cube of its size. */
const MOST_BODIES = 12;
const MOST_JOINTS = 16;
/** In a heap of ragdolls nearly all are under strain. Only the worst are taken, which bounds the cost of a step. */
const MOST_KNOTS = 12;

/** Over 1 if it calls for a knot. Takes its mark off, too. @inline */
function takeStrain(world: World, joint: Joint): f32 {
  const turning = world.bodies[joint.bodyA].inverseInertia + world.bodies[joint.bodyB].inverseInertia;
  const twist = abs(joint.torque) * turning * (1 / (STIFFNESS * KNOT_TWIST));
  const strain = greaterOf(twist, stretchOf(world, joint) * (1 / KNOT_STRETCH));
  if (!joint.has(JointFlag.Knotted)) return strain;
  joint.mark(JointFlag.Knotted, false);
  return strain / RELEASE;
}

/** Gives each small group the strain of its worst joint, and lists one joint of each in which that calls for a knot. */
function listStrained(world: World): void {
  const joints = world.solver.joints;
  joints.strained.clear();
  if (joints.smallestGroup > MOST_BODIES) return;
  for (let i = 0, count = joints.awake.length; i < count; i++) {
    const joint = world.joints[joints.awake[i].slot];
    const account = accountOf(world, joint);
    if (account.bodyCount > MOST_BODIES) continue;
    const strain = takeStrain(world, joint);
    if (!(strain > greaterOf(account.strain, 1))) continue;
    if (account.strain == 0) joints.strained.push(joints.awake[i].slot);
    account.strain = strain;
  }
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

/** Takes the gathered knot from the batches, if that is worth it. A bridge needs its give to come to rest. */
function planKnot(world: World): void {
  const joints = world.solver.joints;
  const knot = joints.knot;
  let heaviest: f32 = 0;
  let mostInverseMass: f32 = 0;
  let moorings = 0;
  for (let i = 0; i < knot.length; i++) {
    const joint = world.joints[knot[i]];
    heaviest = max(heaviest, max(massOfBody(world, joint.bodyA), massOfBody(world, joint.bodyB)));
    mostInverseMass = max(
      mostInverseMass,
      max(world.bodies[joint.bodyA].inverseMass, world.bodies[joint.bodyB].inverseMass),
    );
    moorings += i32(min(massOfBody(world, joint.bodyA), massOfBody(world, joint.bodyB)) == 0);
  }
  const first = world.joints[knot[0]];
  // A batch solves a lone hinge's pin, motor and limits as one, which rows beside it would spoil.
  const isLoneMotor = knot.length == 1 && first.has(JointFlag.Pinned) && first.maxForce > 0;
  const isBridge = moorings >= 2 && heaviest * mostInverseMass < LIKE_MASSES;
  const isTaken = knot.length <= MOST_JOINTS && !isLoneMotor && !isBridge;
  const band = joints.exactRows.length;
  accountOf(world, first).isKnot = i32(isTaken);
  for (let i = 0; i < knot.length; i++) {
    if (isTaken) addRowsOf(world, knot[i], band, heaviest);
    else world.joints[knot[i]].mark(JointFlag.Knotted, false);
  }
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
