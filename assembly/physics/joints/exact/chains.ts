// Finds the chains that are worth solving exactly. A link is a dynamic body with just two joints, and a chain is a run
// of joints through links. A batch sees only a joint's own two masses, so it lets light links under a heavy load stretch.

import { lengthOf } from "../../../math/scalar";
import { NONE } from "../../../memory/pool";
import { Body, BodyFlag } from "../../body";
import { accountOf } from "../../energy/accounts";
import { World } from "../../world";
import { addRowsOf } from "./row";
import { Joint, JointFlag } from "../joint";
import { STIFFNESS } from "../tuning";

/** In slops: how far batches would let a joint stretch, and a whole chain, before it is taken from them. */
const JOINT_STRETCH: f32 = 0.1;
const CHAIN_STRETCH: f32 = 3;
/** The share of that at which it is given back, so that it does not flicker between the two. */
export const RELEASE: f32 = 0.25;
export const LIKE_MASSES: f32 = 4;

/** The edge by which a chain leaves a body that it reached by `edge`, or NONE if the body is no link. */
function edgeBeyond(world: World, body: Body, edge: i32): i32 {
  const joint = world.joints[edge >> 1];
  if (!joint.has(JointFlag.LinkA << (edge & 1)) || !body.has(BodyFlag.Dynamic)) return NONE;
  const other = edge == body.firstJoint ? joint.nextEdge(edge) : body.firstJoint;
  const next = world.joints[other >> 1];
  return isChainable(next) && !world.bodies[next.otherBody(other)].has(BodyFlag.Disabled) ? other : NONE;
}

/** Whether it is a pin, a rod or a taut rope. */
function isChainable(joint: Joint): bool {
  if (joint.has(JointFlag.Pinned)) return true;
  if (!joint.has(JointFlag.Radial) || joint.frequency + joint.maxForce > 0) return false;
  return joint.isLocked ? joint.rest > 0 : joint.alongForce < 0 && joint.max > 0;
}

/** How far its load would stretch it in a batch, in slops. */
export function stretchOf(world: World, joint: Joint): f32 {
  const inverseMass = world.bodies[joint.bodyA].inverseMass + world.bodies[joint.bodyB].inverseMass;
  return (joint.load * inverseMass) / (STIFFNESS * world.settings.slop);
}

/** @inline */
function isStrained(world: World, joint: Joint): bool {
  return joint.has(JointFlag.Chained) || stretchOf(world, joint) > JOINT_STRETCH;
}

/** Lists a joint for `planChains` if a chain under strain starts there. @inline */
export function noteStrain(world: World, slot: i32, joint: Joint): void {
  if (!joint.has(JointFlag.LinkA | JointFlag.LinkB) || !isStrained(world, joint)) return;
  const leadsOnA = edgeBeyond(world, world.bodies[joint.bodyA], 2 * slot) != NONE;
  const leadsOnB = edgeBeyond(world, world.bodies[joint.bodyB], 2 * slot + 1) != NONE;
  if (leadsOnA != leadsOnB && isChainable(joint)) world.solver.joints.chainEnds.push(2 * slot + i32(leadsOnA));
  else joint.mark(JointFlag.Chained, false);
}

/** The edge after one, both on the side of their joints that faces the chain's start. */
function edgeAfter(world: World, edge: i32): i32 {
  return edgeBeyond(world, world.bodies[world.joints[edge >> 1].otherBody(edge)], edge ^ 1);
}

/** @inline */
export function massOfBody(world: World, slot: i32): f32 {
  const inverseMass = world.bodies[slot].inverseMass;
  return inverseMass > 0 ? 1 / inverseMass : 0;
}

/** Roughly the most inertia that either of a joint's bodies has about it. */
export function inertiaAt(world: World, joint: Joint): f32 {
  const armA = lengthOf(joint.anchorAX, joint.anchorAY) + world.bodies[joint.bodyA].outerRadius;
  const armB = lengthOf(joint.anchorBX, joint.anchorBY) + world.bodies[joint.bodyB].outerRadius;
  return 0.5 * max(massOfBody(world, joint.bodyA) * armA * armA, massOfBody(world, joint.bodyB) * armB * armB);
}

function planChain(world: World, start: i32): void {
  const first = world.joints[start >> 1];
  if (accountOf(world, first).isKnot) return;
  const firstMass = massOfBody(world, first.otherBody(start ^ 1));
  let mass = firstMass;
  let heaviest = firstMass;
  let lightest = f32.MAX_VALUE;
  let lastMass: f32 = 0;
  let inertia: f32 = 0;
  let stretch: f32 = 0;
  let last = start;
  for (let edge = start; edge != NONE; edge = edgeAfter(world, edge)) {
    lastMass = massOfBody(world, world.joints[edge >> 1].otherBody(edge));
    mass += lastMass;
    heaviest = max(heaviest, lastMass);
    if (lastMass > 0) lightest = min(lightest, lastMass);
    stretch += stretchOf(world, world.joints[edge >> 1]);
    inertia = max(inertia, inertiaAt(world, world.joints[edge >> 1]));
    last = edge;
  }
  // A bridge of like planks has no weight of its own to hold, and it is its give that brings what lies on it to rest.
  if (firstMass + lastMass == 0 && heaviest < LIKE_MASSES * lightest) stretch = 0;
  // A chain with both ends under strain is listed twice.
  if (last < start && isStrained(world, world.joints[last >> 1])) return;
  const isTaken = stretch > CHAIN_STRETCH * (first.has(JointFlag.Chained) ? RELEASE : 1);
  first.mark(JointFlag.Chained, isTaken);
  if (!isTaken) return;

  const rows = world.solver.joints.exactRows;
  for (let edge = start, band = rows.length; edge != NONE; edge = edgeAfter(world, edge)) {
    const own = rows.length;
    addRowsOf(world, edge >> 1, band, mass, inertia);
    band = own;
  }
}

export function planChains(world: World): void {
  const joints = world.solver.joints;
  // From the highest slot down, so that no chain's second listing sees what its first has changed.
  for (let i = joints.chainEnds.length - 1; i >= 0; i--) planChain(world, joints.chainEnds[i]);
}
