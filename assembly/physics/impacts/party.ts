// The party to an impact: the two bodies that hit, and what backs them through joints and contacts.

import { xOf } from "../../math/pose";
import { clampTo, greaterOf } from "../../math/scalar";
import { add, splat, sub } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { Joint, JointFlag } from "../joints/joint";
import { slackOf } from "../joints/position";
import { ContactLane, laneOf } from "../solver/contact-lane";
import { measure } from "../solver/measure";
import { Coordinate, Law } from "../solver/row";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { Impacts } from "./impacts";
import { slowestBounceOf } from "./speeds";
import { ImpactRow } from "./sweeps";

export const MOST_MEMBERS = 128;
export const MOST_ROWS = 640;
const FEW_ROWS = 16;
const ROWS_AT_ONCE = 4;
/** Turning back the velocity that is midway through a kick retraces the substeps, so a bounce regains all its height. */
const MIDWAY: f32 = 0.5;

@unmanaged
export class Member {
  /** Its velocity before the impact, and that which takes it just to where the impact happens. */
  before!: v128;
  arriving!: v128;
  mover!: i32;
}

/** Makes a mover a member, if it is dynamic. */
function enroll(solver: Solver, mover: i32): void {
  const impacts = solver.impacts;
  if (impacts.places[mover] != 0 || xOf(solver.masses[mover]) == 0) return;
  const member = impacts.members.add();
  member.mover = mover;
  member.before = solver.velocities[mover];
  impacts.places[mover] = u8(impacts.members.length);
}

export function addRow(impacts: Impacts, moverA: i32, moverB: i32, coordinate: Coordinate, law: Law): ImpactRow {
  const row = impacts.rows.add();
  row.moverA = moverA;
  row.moverB = moverB;
  row.coordinate = coordinate;
  row.law = law;
  return row;
}

/** Ends the making of the last row, and drops it if it can move nothing. */
export function weigh(impacts: Impacts, row: ImpactRow): void {
  row.mass = 1 / row.along(row.responseA, row.responseB);
  if (!isFinite(row.mass)) impacts.rows.length--;
}

/** Has the rows from `first` on solved together, if they are two. */
function pairFrom(impacts: Impacts, first: i32): void {
  if (impacts.rows.length != first + 2) return;
  const last = impacts.rows[first + 1];
  impacts.rows[first].coupling = impacts.rows[first].along(last.responseA, last.responseB);
}

/** How a row's speed changes in a substep, if the constraints hold as in the last one. Only gravity and forces count. */
function kickAlong(solver: Solver, row: ImpactRow): f32 {
  const a = solver.drives[row.moverA];
  const b = solver.drives[row.moverB];
  const ofA = add(a.kick, sub(solver.velocities[row.moverA], a.unconstrained));
  const ofB = add(b.kick, sub(solver.velocities[row.moverB], b.unconstrained));
  const most = abs(row.along(a.kick, splat(0))) + abs(row.along(splat(0), b.kick));
  return clampTo(row.along(ofA, ofB), -most, most);
}

/** Adds a point's row if it hits, or is near enough to be pushed at up to `reach` and would not bounce by itself. */
function addPoint(world: World, lane: ContactLane, index: i32, reach: f32): void {
  const solver = world.solver;
  const speeds = solver.impacts.speeds;
  const row = addRow(solver.impacts, lane.moverA, lane.moverB, Coordinate.Contact, Law.AtLeast);
  row.pointIndex = index;
  row.takeLane(solver, lane);
  measure(world, row, solver.shifts[row.moverA], solver.shifts[row.moverB]);
  const closing = -row.speedIn(solver.velocities.items);
  const isLoaded = xOf(lane.point(index).impulse) > 0;
  const restitution = lane.contact.restitution;
  row.room = greaterOf(row.error, 0) / solver.substep;
  row.offset = MIDWAY * kickAlong(solver, row);
  if (closing > xOf(lane.slowestHit) && closing >= row.room && (!isLoaded || closing > speeds.slowestLoaded)) {
    row.closing = closing;
    if (closing > xOf(slowestBounceOf(speeds, splat(restitution)))) row.restitution = restitution;
  } else if (xOf(lane.point(index).impulse) * row.along(row.responseA, row.responseB) > speeds.slightestLoad) {
    row.room = 0;
  } else if (row.room > reach || restitution > 0) {
    solver.impacts.rows.length--;
    return;
  }
  weigh(solver.impacts, row);
}

function addContact(world: World, lane: ContactLane, reach: f32): void {
  const impacts = world.solver.impacts;
  const contact = lane.contact;
  const first = impacts.rows.length;
  for (let index = 0; index < contact.pointCount; index++) addPoint(world, lane, index, reach);
  if (impacts.rows.length == first) return;
  impacts.rows[first].pointIndex = 0;
  pairFrom(impacts, first);
  if (contact.friction == 0) return;
  const grip = addRow(impacts, lane.moverA, lane.moverB, Coordinate.Contact, Law.Grip);
  grip.pointIndex = contact.pointCount;
  grip.takeLane(world.solver, lane);
  grip.offset = -grip.target;
  grip.strength = contact.friction;
  weigh(impacts, grip);
}

function addJointRow(world: World, joint: Joint, coordinate: Coordinate, law: Law): ImpactRow {
  const solver = world.solver;
  const row = addRow(solver.impacts, solver.moverOf[joint.bodyA], solver.moverOf[joint.bodyB], coordinate, law);
  row.joint = joint;
  measure(world, row, solver.shifts[row.moverA], solver.shifts[row.moverB]);
  weigh(solver.impacts, row);
  return row;
}

/** Springs have no time to act in an impact. A motor holds its present speed. */
function addJoint(world: World, joint: Joint): void {
  const solver = world.solver;
  const isPinned = joint.has(JointFlag.Pinned);
  const free = isPinned ? Coordinate.Turn : Coordinate.Along;
  if (isPinned || (joint.has(JointFlag.Radial) && (joint.isLocked ? joint.rest : joint.max) <= world.settings.slop)) {
    const first = solver.impacts.rows.length;
    addJointRow(world, joint, Coordinate.X, Law.Locked);
    addJointRow(world, joint, Coordinate.Y, Law.Locked);
    pairFrom(solver.impacts, first);
    if (!isPinned) return;
  }
  if (joint.has(JointFlag.OnAxis)) addJointRow(world, joint, Coordinate.Across, Law.Locked);
  if (joint.has(JointFlag.Parallel)) addJointRow(world, joint, Coordinate.Turn, Law.Locked);
  if (joint.maxForce > 0) {
    const motor = addJointRow(world, joint, joint.has(JointFlag.Wheeled) ? Coordinate.Turn : free, Law.Grip);
    motor.strength = joint.maxForce;
    motor.offset = -motor.speedIn(solver.velocities.items);
  }
  if (!joint.has(JointFlag.Rigid) && !joint.hasPlay) return;
  const count = solver.impacts.rows.length;
  const stop = addJointRow(world, joint, free, Law.Locked);
  if (joint.isLocked || joint.min == joint.max) return;
  const slack = slackOf(world, joint);
  if (stop.error > joint.max - slack) stop.law = Law.AtMost;
  else if (stop.error < joint.min + slack) stop.law = Law.AtLeast;
  else solver.impacts.rows.length = count;
}

/** Whether a constraint with this mover has been met already, from that one's side. @inline */
function isDone(impacts: Impacts, mover: i32, place: i32): bool {
  return impacts.places[mover] != 0 && i32(impacts.places[mover]) < place;
}

/** Keeps the rows from `first` on, which lead to a mover, if there is room for more and for that. */
function admit(solver: Solver, first: i32, mover: i32): void {
  const impacts = solver.impacts;
  if (impacts.rows.length == first) return;
  const isFull = impacts.rows.length + ROWS_AT_ONCE > (impacts.isThorough ? MOST_ROWS : FEW_ROWS);
  const isBarred = impacts.places[mover] == 0 && (impacts.members.length == MOST_MEMBERS || impacts.crowded[mover] != 0);
  if (!isFull && !isBarred) return enroll(solver, mover);
  impacts.rows.length = first;
  impacts.isCut = true;
}

function addJointsOf(world: World, body: Body, place: i32): void {
  const solver = world.solver;
  for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    const other = solver.moverOf[joint.otherBody(edge)];
    const isIdle = joint.has(JointFlag.Dragged) || world.bodies[joint.otherBody(edge)].has(BodyFlag.Disabled);
    if (isIdle || isDone(solver.impacts, other, place)) continue;
    const first = solver.impacts.rows.length;
    addJoint(world, joint);
    admit(solver, first, other);
  }
}

function addContactsOf(world: World, body: Body, place: i32, hit: ContactLane, reach: f32): void {
  const solver = world.solver;
  for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const contact = world.contacts[edge >> 1];
    if (contact.color == NONE || contact == hit.contact) continue;
    const other = solver.moverOf[contact.otherBody(edge)];
    if (isDone(solver.impacts, other, place) || (!solver.impacts.isThorough && xOf(solver.masses[other]) > 0)) continue;
    const first = solver.impacts.rows.length;
    addContact(world, laneOf(world, contact), reach);
    admit(solver, first, other);
  }
}

function clearParty(impacts: Impacts): void {
  impacts.rows.clear();
  impacts.members.clear();
  impacts.isCut = false;
  impacts.sweeps = 0;
}

/** Makes the rows of a hit's own contact, and returns the fastest, or null if an earlier impact has dealt with it. */
export function startParty(world: World, hit: ContactLane): ImpactRow | null {
  const impacts = world.solver.impacts;
  clearParty(impacts);
  addContact(world, hit, f32.POSITIVE_INFINITY);
  let fastest: ImpactRow | null = null;
  for (let i = 0; i < impacts.rows.length; i++) {
    if (impacts.rows[i].closing > (fastest ? fastest.closing : 0)) fastest = impacts.rows[i];
  }
  return fastest;
}

/** Fills `members`, and adds the rest of the rows. */
export function gatherBacking(world: World, hit: ContactLane, reach: f32): void {
  const solver = world.solver;
  enroll(solver, hit.moverA);
  enroll(solver, hit.moverB);
  // A body that lands on several contacts at once would be thrown aside by one of them alone.
  const needsContacts = solver.impacts.isThorough || solver.impacts.members.length == 1;
  for (let place = 1; place <= solver.impacts.members.length; place++) {
    const body = world.bodies[solver.moverBodies[solver.impacts.members[place - 1].mover]];
    addJointsOf(world, body, place);
    if (needsContacts && (body.contactCount > 1 || place > 2)) addContactsOf(world, body, place, hit, reach);
  }
}

/** Makes a party of the bodies that joints connect with a mover. */
export function gatherMechanism(world: World, mover: i32): void {
  const solver = world.solver;
  clearParty(solver.impacts);
  solver.impacts.isThorough = true;
  enroll(solver, mover);
  for (let place = 1; place <= solver.impacts.members.length; place++) {
    addJointsOf(world, world.bodies[solver.moverBodies[solver.impacts.members[place - 1].mover]], place);
  }
}

export function markCrowded(impacts: Impacts): void {
  for (let i = 0; i < impacts.members.length; i++) impacts.crowded[impacts.members[i].mover] = 1;
}

export function disband(impacts: Impacts): void {
  for (let i = 0; i < impacts.members.length; i++) impacts.places[impacts.members[i].mover] = 0;
}
