// A knot is a small group of joined bodies, of any form, that is solved exactly for a step. Batches would let a light
// body that bears the load of heavy ones be pulled out of place and past its limits.

import { NONE } from "../../../memory/pool";
import { Body, BodyFlag } from "../../body";
import { accountOf } from "../../energy/accounts";
import { World } from "../../world";
import { JointFlag } from "../joint";
import { inertiaAt, LIKE_MASSES, massOfBody } from "./chains";
import { addFootingsOf } from "./footings";
import { addRowsOf, isTurnedFreely } from "./row";

/** A knot's cost grows as the cube of its size. */
export const MOST_BODIES = 12;
const MOST_JOINTS = 24;
const MOST_FOOTING_ROWS = 12;

function markJointsOf(world: World, body: Body): void {
  if (!body.has(BodyFlag.Dynamic)) return;
  for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    if (joint.has(JointFlag.Knotted) || world.bodies[joint.otherBody(edge)].has(BodyFlag.Disabled)) continue;
    joint.mark(JointFlag.Knotted, true);
    world.solver.joints.knot.push(edge >> 1);
  }
}

/** Marks all the joints that one leads to, and fills `knot` with them. */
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

/** The mass of the heaviest thing that presses on a dynamic body. */
function loadOn(world: World, body: Body): f32 {
  let load: f32 = 0;
  if (!body.has(BodyFlag.Dynamic)) return load;
  for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const contact = world.contacts[edge >> 1];
    if (contact.color != NONE && contact.force > 0) load = max(load, massOfBody(world, contact.otherBody(edge)));
  }
  return load;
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

/** Takes a joint's knot from the batches, if that is worth it. A bridge needs its give to come to rest. */
export function planKnot(world: World, start: i32): void {
  gatherKnot(world, start);
  const joints = world.solver.joints;
  const knot = joints.knot;
  let heaviest: f32 = 0;
  let load: f32 = 0;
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
    load = max(load, max(loadOn(world, world.bodies[joint.bodyA]), loadOn(world, world.bodies[joint.bodyB])));
    inertia = max(inertia, inertiaAt(world, joint));
    moorings += i32(min(massOfBody(world, joint.bodyA), massOfBody(world, joint.bodyB)) == 0);
  }
  const first = world.joints[knot[0]];
  // A batch solves a lone hinge's pin, motor and limits as one, which rows beside it would spoil.
  const isLone = knot.length == 1 && first.has(JointFlag.Pinned) && first.maxForce > 0;
  const isLoneMotor = isLone && (moorings > 0 || !isTurnedFreely(first));
  const isBridge = moorings >= 2 && heaviest * mostInverseMass < LIKE_MASSES;
  if (knot.length > MOST_JOINTS || isLoneMotor || isBridge) {
    for (let i = 0; i < knot.length; i++) world.joints[knot[i]].mark(JointFlag.Knotted, false);
    return;
  }

  const band = joints.exactRows.length;
  const bulk = max(heaviest, load);
  for (let i = 0; i < knot.length; i++) {
    accountOf(world, world.joints[knot[i]]).isKnot = 1;
    addRowsOf(world, knot[i], band, bulk, (inertia * bulk) / heaviest);
  }
  addFootings(world, band, bulk);
}
