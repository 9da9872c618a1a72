// Finds a party, breadth first, through joints and contacts.

import { xOf } from "../../math/pose";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { Joint, JointFlag } from "../joints/joint";
import { laneOf } from "../solver/contact-lane";
import { World } from "../world";
import { addContactRows } from "./contact-rows";
import { isUpTo } from "./fatigue";
import { addLocks, addPlay, hasLocks } from "./joint-rows";
import { factorLocks } from "./locks";
import { fuseLumps } from "./lumps";
import { Party } from "./party";

/** @inline */
function bodyAt(world: World, party: Party, index: i32): Body {
  return world.bodyOfMover(party.members[index].mover);
}

/** Whether a constraint with a mover lies within the lump of the member at `index`, or has been met. @inline */
function isDone(party: Party, mover: i32, index: i32): bool {
  return party.has(mover) && party.memberOf(mover).lump <= party.members[index].lump;
}

/** @inline */
function isIdle(world: World, joint: Joint, edge: i32): bool {
  return joint.has(JointFlag.Dragged | JointFlag.Snapped) || world.bodies[joint.otherBody(edge)].has(BodyFlag.Disabled);
}

/** Adds the bodies that are welded to a member to its lump. One that cannot turn is held by rows instead. */
function followWelds(world: World, party: Party, index: i32): void {
  const body = bodyAt(world, party, index);
  for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    const isWeld = joint.has(JointFlag.Pinned) && joint.isLocked && !isIdle(world, joint, edge);
    if (!isWeld || min(body.inverseInertia, world.bodies[joint.otherBody(edge)].inverseInertia) == 0) continue;
    if (isFinite(joint.breakForce) && !party.trustsWelds) continue;
    party.weakestWeld = min(party.weakestWeld, joint.breakForce);
    const other = world.solver.moverOf[joint.otherBody(edge)];
    if (!party.has(other)) party.addMember(world.solver, other, party.members[index].lump);
  }
}

/** Makes a mover a member, if it is dynamic, along with the rest of its lump. */
function enroll(world: World, party: Party, mover: i32): void {
  if (party.has(mover) || xOf(world.solver.masses[mover]) == 0) return;
  const lump = party.members.length;
  party.lumpCount++;
  party.addMember(world.solver, mover, lump);
  if (mover >= world.solver.joints.moverCount) return;
  for (let index = lump; index < party.members.length; index++) followWelds(world, party, index);
}

/** Enrolls the mover that the rows from `first` on lead to, if there is room for all. Otherwise it drops them. */
function admit(world: World, party: Party, mover: i32, first: i32): bool {
  const mayTire = party.isThorough && !party.isMove && !party.has(mover);
  if (party.hasRoomFor(mover) && (!mayTire || isUpTo(world, world.solver.moverBodies[mover], party.hit.closing))) {
    enroll(world, party, mover);
    return true;
  }
  party.rows.length = first;
  party.isCut = true;
  return false;
}

function followJoints(world: World, party: Party, index: i32): void {
  const solver = world.solver;
  for (let edge = bodyAt(world, party, index).firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    const other = solver.moverOf[joint.otherBody(edge)];
    if (isIdle(world, joint, edge) || isDone(party, other, index)) continue;
    const first = party.rows.length;
    if (party.isMove || joint != party.hit.joint) addPlay(world, party, joint);
    if (!hasLocks(world, joint)) {
      if (party.rows.length > first) admit(world, party, other, first);
    } else if (admit(world, party, other, first)) {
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
    if (party.rows.length > first) admit(world, party, other, first);
  }
}

/** Adds to a party that has a hit's own rows the two bodies, and what backs them. */
export function gatherBacking(world: World, party: Party): void {
  enroll(world, party, party.hit.moverA);
  enroll(world, party, party.hit.moverB);
  // A body that lands on several contacts at once would be thrown aside by one of them alone.
  const needsContacts = party.isThorough || party.lumpCount == 1;
  for (let index = 0; index < party.members.length; index++) {
    if (party.members[index].mover < world.solver.joints.moverCount) followJoints(world, party, index);
    if (needsContacts) followContacts(world, party, index);
  }
}

/** Starts a party with the bodies that joints connect with a mover. */
export function gatherMechanism(world: World, party: Party, mover: i32): void {
  party.start();
  party.isThorough = party.isMove = true;
  enroll(world, party, mover);
  for (let index = 0; index < party.members.length; index++) followJoints(world, party, index);
}

/** Adds the last rows of a party, which can then be swept. `splitLumps` must follow that. */
export function lockJoints(world: World, party: Party): void {
  party.firstLock = party.rows.length;
  if (party.joints.length == 0 && !party.needsFusing) return;
  for (let i = 0; i < party.joints.length; i++) addLocks(world, party, world.joints[party.joints[i]]);
  fuseLumps(world, party);
  factorLocks(party);
}
