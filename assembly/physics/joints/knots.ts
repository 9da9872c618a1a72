// Finds the knots that are worth solving exactly. A knot is a small group of joined bodies, of any form, in which a
// light one bears the load of heavy ones. Batches would let that be pulled out of place and past its limits.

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

/** Lists a joint for `planKnots` if it is under strain. @inline */
export function noteKnot(world: World, slot: i32, joint: Joint, a: Body, b: Body): void {
  const twist = (abs(joint.torque) * (a.inverseInertia + b.inverseInertia)) / (STIFFNESS * KNOT_TWIST);
  const least: f32 = joint.has(JointFlag.Knotted) ? RELEASE : 1;
  if (twist > least || stretchOf(world, joint) > least * KNOT_STRETCH) world.solver.joints.strained.push(slot);
  joint.mark(JointFlag.Knotted, false);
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

/** Takes the gathered knot from the batches, unless it has too many joints or its bodies are alike. */
function planKnot(world: World): void {
  const joints = world.solver.joints;
  const knot = joints.knot;
  let heaviest: f32 = 0;
  let mostInverseMass: f32 = 0;
  for (let i = 0; i < knot.length; i++) {
    const joint = world.joints[knot[i]];
    heaviest = max(heaviest, max(massOfBody(world, joint.bodyA), massOfBody(world, joint.bodyB)));
    mostInverseMass = max(
      mostInverseMass,
      max(world.bodies[joint.bodyA].inverseMass, world.bodies[joint.bodyB].inverseMass),
    );
  }
  const isTaken = knot.length <= MOST_JOINTS && heaviest * mostInverseMass >= LIKE_MASSES;
  const band = joints.exactRows.length;
  for (let i = 0; i < knot.length; i++) {
    if (isTaken) addRowsOf(world, knot[i], band, heaviest);
    else world.joints[knot[i]].mark(JointFlag.Knotted, false);
  }
}

/** Comes after the groups have been formed, and before chains are planned, which leave knots alone. */
export function planKnots(world: World): void {
  const strained = world.solver.joints.strained;
  for (let i = 0; i < strained.length; i++) {
    const account = accountOf(world, world.joints[strained[i]]);
    if (account.isExamined || account.bodyCount > MOST_BODIES) continue;
    account.isExamined = 1;
    gatherKnot(world, strained[i]);
    planKnot(world);
  }
}
