// Finds a party, breadth first, through joints and contacts.

import { xOf } from "../../math/pose";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { JointFlag } from "../joints/joint";
import { laneOf } from "../solver/contact-lane";
import { World } from "../world";
import { addContactRows } from "./contact-rows";
import { addLocks, addPlay, hasLocks } from "./joint-rows";
import { factorLocks } from "./locks";
import { Party } from "./party";

/** Whether a constraint with a mover has been met from that one's side, before the member at `index`. @inline */
function isDone(party: Party, mover: i32, index: i32): bool {
  return party.has(mover) && i32(party.places[mover]) <= index;
}

/** @inline */
function bodyAt(world: World, party: Party, index: i32): Body {
  return world.bodyOfMover(party.members[index].mover);
}

function followJoints(world: World, party: Party, index: i32): void {
  const solver = world.solver;
  for (let edge = bodyAt(world, party, index).firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    const other = solver.moverOf[joint.otherBody(edge)];
    const isIdle =
      joint.has(JointFlag.Dragged | JointFlag.Snapped) || world.bodies[joint.otherBody(edge)].has(BodyFlag.Disabled);
    if (isIdle || isDone(party, other, index)) continue;
    const first = party.rows.length;
    if (party.isMove || joint != party.hit.joint) addPlay(world, party, joint);
    if (!hasLocks(world, joint)) {
      if (party.rows.length > first) party.admit(world, other, first);
    } else if (party.admit(world, other, first)) {
      party.joints.push(edge >> 1);
    }
  }
}

/** A party that is not thorough takes only those with what cannot be moved. */
function followContacts(world: World, party: Party, index: i32): void {
  const solver = world.solver;
  const hit = party.hit;
  const body = bodyAt(world, party, index);
  if (body.contactCount == 1 && body.firstJoint == NONE) return;
  for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const contact = world.contacts[edge >> 1];
    if (contact.color == NONE || (hit.isContact && contact == hit.lane.contact)) continue;
    const other = solver.moverOf[contact.otherBody(edge)];
    if (isDone(party, other, index) || (!party.isThorough && xOf(solver.masses[other]) > 0)) continue;
    const first = party.rows.length;
    addContactRows(world, party, laneOf(world, contact), hit);
    if (party.rows.length > first) party.admit(world, other, first);
  }
}

/** Adds to a party that has a hit's own rows the two bodies, and what backs them. */
export function gatherBacking(world: World, party: Party): void {
  party.enroll(world.solver, party.hit.moverA);
  party.enroll(world.solver, party.hit.moverB);
  // A body that lands on several contacts at once would be thrown aside by one of them alone.
  const needsContacts = party.isThorough || party.members.length == 1;
  for (let index = 0; index < party.members.length; index++) {
    followJoints(world, party, index);
    if (needsContacts) followContacts(world, party, index);
  }
}

/** Starts a party with the bodies that joints connect with a mover. */
export function gatherMechanism(world: World, party: Party, mover: i32): void {
  party.start();
  party.isThorough = party.isMove = true;
  party.enroll(world.solver, mover);
  for (let index = 0; index < party.members.length; index++) followJoints(world, party, index);
}

/** Adds the last rows of a party, which can then be swept. */
export function lockJoints(world: World, party: Party): void {
  party.firstLock = party.rows.length;
  if (party.joints.length == 0) return;
  for (let i = 0; i < party.joints.length; i++) addLocks(world, party, world.joints[party.joints[i]]);
  factorLocks(party);
}
