// A footing is a contact at which a knot's body stands on something immovable, or bounces. A batch stops only that body,
// so heavier ones would drive it into the ground and spring back, or skate on it. As rows of the knot, its points and
// its friction act on them all. The rows keep their impulses in the contact's batch, for its events and its next step.

import { xOf } from "../../../math/pose";
import { greaterOf } from "../../../math/scalar";
import { addProduct, lanesOf, mul, neg, sumOfThree } from "../../../math/wide";
import { RawList } from "../../../memory/list";
import { NONE } from "../../../memory/pool";
import { Body, BodyFlag } from "../../body";
import { Contact, ContactFlag } from "../../contacts/contact";
import { Account, accountOf } from "../../energy/accounts";
import { contactBucketOf } from "../../solver/colors";
import { ContactBatch, ContactRow } from "../../solver/contact-batch";
import { Impact, mobilityOf } from "../../solver/impact";
import { Solver } from "../../solver/solver";
import { World } from "../../world";
import { batchAt } from "../joint-batch";
import { LIKE_MASSES } from "./chains";
import { addRow, Coordinate, ExactRow, giveOf, Law } from "./row";

/** A gap at which a batch neither pushes nor bounces, and a friction that it never finds too little. */
const FAR: f32 = 1e9;

/** Whether a bounce off `other` calls for a joined body's whole group. A light ball hardly moves it, and needs no help. */
export function movesWhole(body: Body, other: Body): bool {
  return (
    body.firstJoint != NONE &&
    body.inverseMass > 0 &&
    (other.firstJoint != NONE || other.inverseMass < LIKE_MASSES * body.inverseMass)
  );
}

/** Whether a contact of two dynamic bodies is about to bounce, and belongs to the knot that is being planned. */
function isCollision(world: World, contact: Contact, edge: i32, body: Body, other: Body, own: Account): bool {
  if (contact.restitution == 0 || contact.has(ContactFlag.Touching) || !movesWhole(body, other)) return false;
  if (other.firstJoint == NONE) return true;
  // Between two of the knot's groups it is met twice. Within one, the joints may leave it no way to bounce.
  const knot = world.solver.joints.knot;
  for (let i = 0; edge & 1 && i < knot.length; i++) {
    if (knot[i] == other.firstJoint >> 1) return accountOf(world, world.joints[knot[i]]) != own;
  }
  return false;
}

/**
 * Adds rows for a body's footings while there are fewer than `end` rows. `mass` is that of what stands on them. A body
 * that is not light has only those that may bounce. Dynamic bodies bounce off a knot here only if nothing holds it up:
 * a blow knows nothing of supports, which `solver/rebounds.ts` allows for.
 */
export function addFootingsOf(world: World, body: Body, band: i32, end: i32, mass: f32, isFree: bool): void {
  if (!body.isAwake || !body.has(BodyFlag.Dynamic)) return;
  const own = accountOf(world, world.joints[body.firstJoint >> 1]);
  const isLight = mass * body.inverseMass >= LIKE_MASSES;
  for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const contact = world.contacts[edge >> 1];
    if (contact.color == NONE) continue;
    const other = world.bodies[contact.otherBody(edge)];
    const isWanted = other.has(BodyFlag.Dynamic)
      ? isFree && isCollision(world, contact, edge, body, other, own)
      : isLight || contact.restitution > 0;
    if (!isWanted) continue;
    const count = contact.pointCount + i32(contact.friction > 0);
    if (world.solver.joints.exactRows.length + count > end) return;
    for (let index = 0; index < count; index++) {
      const row = addRow(world, contact.bodyA, contact.bodyB, band, giveOf(world, body.inverseMass, mass));
      row.coordinate = Coordinate.Footing;
      row.law = index < contact.pointCount ? Law.AtLeast : Law.Grip;
      row.contact = contact;
      row.pointIndex = index;
    }
  }
}

/** An awake contact that has a color is in one of that color's batches. */
function findImpact(solver: Solver, contact: Contact): Impact {
  const bucket = solver.buckets[contactBucketOf(contact.color, contact.pointCount)];
  const batches = contact.pointCount == 1 ? changetype<RawList>(solver.onePoints) : solver.twoPoints;
  const wanted = i32x4.splat(i32(changetype<usize>(contact)));
  for (let i = 0; i < bucket.batchCount; i++) {
    const batch = batchAt<ContactBatch>(batches, bucket.firstBatch + i);
    const lanes = lanesOf(i32x4.eq(batch.sourceAddresses, wanted));
    if (lanes) return Impact.at(batch, ctz(lanes));
  }
  return unreachable();
}

/** The batch's own row for a footing's. @inline */
function twinOf(row: ExactRow): ContactRow {
  return row.pointIndex < row.contact.pointCount ? row.impact.point(row.pointIndex) : row.impact.tangent;
}

/** Sets a point's gap as its batch knows it. */
function setGap(row: ExactRow, gap: f32): void {
  const point = row.impact.point(row.pointIndex);
  point.separation = f32x4.replace_lane(point.separation, 0, gap);
  point.firstSeparation = f32x4.replace_lane(point.firstSeparation, 0, gap);
}

/** Takes a row over from its batch, once that has been prepared. */
function takeFooting(solver: Solver, row: ExactRow): void {
  const impact = findImpact(solver, row.contact);
  row.impact = impact;
  const twin = twinOf(row);
  row.gradientA = neg(impact.gradient(twin, twin.armA));
  row.gradientB = impact.gradient(twin, twin.armB);
  row.responseA = mul(row.gradientA, mobilityOf(solver, row.moverA));
  row.responseB = mul(row.gradientB, mobilityOf(solver, row.moverB));
  row.impulse = xOf(twin.impulse);
  if (row.law == Law.Grip) {
    row.target = xOf(impact.surfaceSpeed);
    impact.friction = f32x4.replace_lane(impact.friction, 0, FAR);
    return;
  }
  row.error = xOf(impact.point(row.pointIndex).firstSeparation);
  row.target = -row.error;
  setGap(row, FAR);
}

/** Comes after the batches have been prepared, and before their first bounces. */
export function takeFootings(solver: Solver): void {
  const rows = solver.joints.exactRows;
  for (let i = 0; i < rows.length; i++) if (rows[i].isFooting) takeFooting(solver, rows[i]);
}

export function measureFooting(row: ExactRow, shiftA: v128, shiftB: v128): void {
  row.error = sumOfThree(addProduct(mul(row.gradientA, shiftA), row.gradientB, shiftB)) - row.target;
}

/** The most impulse that a grip may have. A footing's points are the rows before it, and count a `share` of their changes. */
export function gripOf(solver: Solver, index: i32, share: f32): f32 {
  const rows = solver.joints.exactRows.items;
  const grip = rows[index];
  if (!grip.isFooting) return grip.strength * solver.substep;
  let pressure: f32 = 0;
  for (let i = index - grip.pointIndex; i < index; i++) {
    pressure += greaterOf(rows[i].impulse + share * rows[i].change, 0);
  }
  return grip.contact.friction * pressure;
}

/** A batch takes off friction that its points no longer allow. */
export function readFooting(row: ExactRow): void {
  row.impulse = xOf(twinOf(row).impulse);
}

/** Tells the batch the row's impulse, and leaves it no mass with which to change that. */
export function reportFooting(row: ExactRow): void {
  const twin = twinOf(row);
  twin.impulse = f32x4.replace_lane(twin.impulse, 0, row.impulse);
  twin.mass = f32x4.replace_lane(twin.mass, 0, 0);
}

/** Tells the batch how deep a point has ended, for the sweep to see. */
export function releaseFooting(row: ExactRow): void {
  if (row.law != Law.Grip) setGap(row, row.error);
}
