// A footing is a contact at which a knot's light body stands on something immovable. A batch stops only that body, so
// heavier ones would drive it into the ground, or skate on it. As rows of the knot, its points and its friction act on
// them all. The rows keep their impulses in the contact's batch, for its events and its next step.

import { xOf } from "../../../math/pose";
import { greaterOf } from "../../../math/scalar";
import { NONE } from "../../../memory/pool";
import { Body, BodyFlag } from "../../body";
import { laneOf, withOwn } from "../../solver/contact-lane";
import { measure } from "../../solver/measure";
import { Coordinate, Law } from "../../solver/row";
import { Solver } from "../../solver/solver";
import { World } from "../../world";
import { LIKE_MASSES } from "./chains";
import { addRow, ExactRow, giveOf } from "./row";

/** A gap at which a batch does not push, and a friction that it never finds too little. */
const FAR: f32 = 1e9;

/** Adds rows for a body's footings while there are fewer than `end` rows. `mass` is that of what stands on them. */
export function addFootingsOf(world: World, body: Body, band: i32, end: i32, mass: f32): void {
  if (!body.isAwake || mass * body.inverseMass < LIKE_MASSES) return;
  for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const contact = world.contacts[edge >> 1];
    if (contact.color == NONE || world.bodies[contact.otherBody(edge)].has(BodyFlag.Dynamic)) continue;
    const count = contact.pointCount + i32(contact.friction > 0);
    if (world.solver.joints.exactRows.length + count > end) return;
    for (let index = 0; index < count; index++) {
      const row = addRow(world, contact.bodyA, contact.bodyB, band, giveOf(world, body.inverseMass, mass));
      row.coordinate = Coordinate.Contact;
      row.law = index < contact.pointCount ? Law.AtLeast : Law.Grip;
      row.contact = contact;
      row.pointIndex = index;
    }
  }
}

/** Sets a point's gap as its batch knows it, and what that was as the step began. */
function setGap(row: ExactRow, gap: f32, firstGap: f32): void {
  const point = row.lane.point(row.pointIndex);
  point.separation = withOwn(point.separation, gap);
  point.firstSeparation = withOwn(point.firstSeparation, firstGap);
}

/** Takes a row over from its batch, once that has been prepared. */
export function takeFooting(world: World, row: ExactRow): void {
  const lane = laneOf(world, row.contact);
  row.takeLane(world.solver, lane);
  row.impulse = xOf(lane.row(row.pointIndex).impulse);
  row.error = -row.target;
  if (row.law == Law.Grip) lane.friction = withOwn(lane.friction, FAR);
  else setGap(row, FAR, FAR);
}

/** Tells the batches the footings' true gaps, for hits to be judged by, and for the sweep. */
export function showFootings(solver: Solver): void {
  const rows = solver.joints.exactRows;
  for (let i = 0; i < rows.length; i++) {
    if (rows[i].isContact && rows[i].law != Law.Grip) setGap(rows[i], rows[i].error, -rows[i].target);
  }
}

/** Undoes `showFootings` after the impacts, and leaves out the points that those have left with no mass. */
export function hideFootings(world: World): void {
  const solver = world.solver;
  const rows = solver.joints.exactRows;
  for (let i = 0, isChanged = false; i < rows.length; i++) {
    const row = rows[i];
    if (row.band == i) isChanged = false;
    if (row.isContact && row.law != Law.Grip) {
      const isWaiting = xOf(row.lane.slowestHit) > 0 && xOf(row.lane.row(row.pointIndex).mass) == 0;
      if (isWaiting != row.isWaiting) isChanged = true;
      row.isWaiting = isWaiting;
      measure(world, row, solver.shifts[row.moverA], solver.shifts[row.moverB]);
      setGap(row, FAR, FAR);
    }
    if (isChanged) solver.joints.bands.factor(i);
  }
}

/** The most impulse that a grip may have. A footing's points are the rows before it, and count a `share` of their changes. */
export function gripOf(solver: Solver, index: i32, share: f32): f32 {
  const rows = solver.joints.exactRows.items;
  const grip = rows[index];
  if (!grip.isContact) return grip.strength * solver.substep;
  let pressure: f32 = 0;
  for (let i = index - grip.pointIndex; i < index; i++) {
    pressure += greaterOf(rows[i].impulse + share * rows[i].change, 0);
  }
  return grip.lane.contact.friction * pressure;
}

/** A batch takes off friction that its points no longer allow. */
export function readFooting(row: ExactRow): void {
  row.impulse = xOf(row.lane.row(row.pointIndex).impulse);
}

/** Tells the batch the row's impulse, and leaves it no mass with which to change that. */
export function reportFooting(row: ExactRow): void {
  const twin = row.lane.row(row.pointIndex);
  twin.impulse = withOwn(twin.impulse, row.impulse);
  twin.mass = withOwn(twin.mass, 0);
}
