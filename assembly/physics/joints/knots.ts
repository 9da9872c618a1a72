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

@unmanaged
export class Strained {
  slot!: i32;
  strain!: f32;
}

/** Lists a joint for `planKnots` if it is under strain. @inline */
export function noteKnot(world: World, slot: i32, joint: Joint, a: Body, b: Body): void {
  const twist = abs(joint.torque) * (a.inverseInertia + b.inverseInertia) * (1 / (STIFFNESS * KNOT_TWIST));
  let strain = greaterOf(twist, stretchOf(world, joint) * (1 / KNOT_STRETCH));
  if (joint.has(JointFlag.Knotted)) {
    joint.mark(JointFlag.Knotted, false);
    strain /= RELEASE;
  }
  if (!(strain > 1)) return;
  const strained = world.solver.joints.strained.add();
  strained.slot = slot;
  strained.strain = strain;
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

/** Takes the gathered knot from the batches, unless it has too many joints, or is a bridge of like planks. */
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
  const isTaken = knot.length <= MOST_JOINTS && (moorings < 2 || heaviest * mostInverseMass >= LIKE_MASSES);
  const band = joints.exactRows.length;
  for (let i = 0; i < knot.length; i++) {
    if (isTaken) addRowsOf(world, knot[i], band, heaviest);
    else world.joints[knot[i]].mark(JointFlag.Knotted, false);
  }
}

/** Leaves in `strained` one joint of each group that is small enough, with the strain of that group's worst. */
function keepSmallGroups(world: World): void {
  const strained = world.solver.joints.strained;
  let kept = 0;
  for (let i = 0; i < strained.length; i++) {
    const account = accountOf(world, world.joints[strained[i].slot]);
    if (account.bodyCount > MOST_BODIES) continue;
    if (account.place == 0) {
      strained[kept].slot = strained[i].slot;
      strained[kept].strain = strained[i].strain;
      account.place = ++kept;
    }
    const first = strained[account.place - 1];
    first.strain = greaterOf(first.strain, strained[i].strain);
  }
  strained.length = kept;
}

/** Comes after the groups have been formed, and before chains are planned, which leave knots alone. */
export function planKnots(world: World): void {
  const strained = world.solver.joints.strained;
  keepSmallGroups(world);
  for (let count = min(strained.length, MOST_KNOTS); count > 0; count--) {
    let worst = strained[0];
    for (let i = 1; i < strained.length; i++) if (strained[i].strain > worst.strain) worst = strained[i];
    worst.strain = 0;
    gatherKnot(world, worst.slot);
    planKnot(world);
  }
}
