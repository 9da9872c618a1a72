// Four contacts side by side. Their directions and lever arms are fixed for the step, so
// everything that a pass needs is a product or two away.

import { add, choose, clamp, div, dot, greater, lesser, mul, neg, splat, sub } from "../../math/wide";
import { Span } from "../../memory/span";
import { Brief } from "../contacts/brief";
import { Contact, ContactFlag } from "../contacts/contact";
import { ManifoldPoint } from "../../collision/manifold";
import { slowestBounceOf } from "../impacts/speeds";
import { Surface } from "../material";
import { Batch, massOf, Seating } from "./batch";
import { Solver } from "./solver";

/** One direction in which four contacts push: along the normal at a point, or along the surface. */
@unmanaged
export class ContactRow {
  /** The turning effect on each body of a unit impulse. */
  armA!: v128;
  armB!: v128;
  mass!: v128;
  /** So far in this substep. */
  impulse!: v128;

  /** @inline */
  setArms(batch: Batch, armA: v128, armB: v128): void {
    this.armA = armA;
    this.armB = armB;
    this.mass = massOf(this.responseTo(batch, this));
  }

  /** How much faster the bodies part along this row for a unit impulse along a parallel one. @inline */
  responseTo(batch: Batch, row: ContactRow): v128 {
    const turnA = mul(batch.inverseInertiaA, row.armA);
    const turnB = mul(batch.inverseInertiaB, row.armB);
    return add(add(batch.inverseMassA, batch.inverseMassB), dot(turnA, turnB, this.armA, this.armB));
  }
}

@unmanaged
export class NormalRow extends ContactRow {
  separation!: v128;
  firstSeparation!: v128;
}

@unmanaged
export class ContactBatch extends Batch {
  normalX!: v128;
  normalY!: v128;
  friction!: v128;
  /** The closing speed above which it makes an impact, or all bits set, which is no number, if it never does. */
  slowestHit!: v128;
  /** Along the normal, over all the substeps and impacts so far. */
  impulse!: v128;
  /** The speed along the tangent that friction aims at. */
  surfaceSpeed!: v128;

  /** Both points lie on one line along the surface, so one row of friction serves them exactly. @inline */
  get tangent(): ContactRow {
    return changetype<ContactRow>(changetype<usize>(this) + offsetof<ContactBatch>());
  }

  /** @inline */
  point(index: i32): NormalRow {
    const first = changetype<usize>(this) + offsetof<ContactBatch>() + offsetof<ContactRow>();
    return changetype<NormalRow>(first + usize(index) * offsetof<NormalRow>());
  }
}

// Room for the rows, which follow the batch in place.
// prettier-ignore
@unmanaged
class BatchWithRows extends ContactBatch {
  private t0!: v128; private t1!: v128; private t2!: v128; private t3!: v128;
  private a0!: v128; private a1!: v128; private a2!: v128; private a3!: v128;
  private a4!: v128; private a5!: v128;
}

/** Only what touches at one point can roll. */
@unmanaged
export class OnePointBatch extends BatchWithRows {
  /** The most angular impulse that resists rolling, for each unit along the normal. */
  rollingGrip!: v128;
  rollingImpulse!: v128;
}

// prettier-ignore
@unmanaged
export class TwoPointBatch extends BatchWithRows {
  private b0!: v128; private b1!: v128; private b2!: v128; private b3!: v128;
  private b4!: v128; private b5!: v128;
  /** How much faster one point parts for a unit impulse at the other. */
  coupling!: v128;
  /** How much more the two must push together than each would alone. */
  gain!: v128;
}

const SURFACE = offsetof<Brief>("surface");
const ARMS = offsetof<Brief>("arms");
const POINTS = offsetof<Brief>("points");
const GRIP = offsetof<Brief>("grip");

/** @inline */
function pointOffset(index: i32): usize {
  return offsetof<Contact>("points0") + usize(index) * offsetof<ManifoldPoint>();
}

/** Two points that respond more alike than this are not told apart any further. */
export const DISTINCT: f32 = 1e-3;

/** @inline */
function couplePoints(batch: TwoPointBatch): void {
  const coupling = batch.point(0).responseTo(batch, batch.point(1));
  const likeness = mul(mul(coupling, batch.point(0).mass), mul(coupling, batch.point(1).mass));
  batch.coupling = coupling;
  batch.gain = div(splat(1), greater(sub(splat(1), likeness), splat(DISTINCT)));
}

/** @inline */
function preparePoint(batch: Batch, point: NormalRow, armA: v128, armB: v128, separation: v128, impulse: v128): void {
  point.setArms(batch, armA, armB);
  point.impulse = impulse;
  point.separation = point.firstSeparation = separation;
}

/** Fills a batch from the briefs that are seated in it. Each group is read before any of it is written. */
export function prepareContacts(solver: Solver, batch: ContactBatch, seating: Seating, pointCount: i32): void {
  const substep = splat(solver.substep);
  const briefs = seating.sources;
  batch.takeMasses(seating.moversA, seating.moversB, solver.masses.data);
  batch.moverOffsetsA = seating.moverOffsetsA;
  batch.moverOffsetsB = seating.moverOffsetsB;

  const normalX = briefs.first(SURFACE);
  const normalY = briefs.second(SURFACE);
  const friction = briefs.third(SURFACE);
  const restitution = briefs.fourth(SURFACE);
  batch.normalX = normalX;
  batch.normalY = normalY;
  batch.friction = friction;
  batch.slowestHit = i32x4.splat(-1);
  if (v128.any_true(restitution)) {
    batch.slowestHit = slowestBounceOf(solver.impacts.speeds, restitution);
    if (!solver.impacts.isWatching) solver.impacts.isWatching = 1;
  }
  batch.impulse = batch.surfaceSpeed = splat(0);

  const gripA = briefs.first(GRIP);
  const gripB = briefs.second(GRIP);
  const frictionForce = briefs.third(GRIP);
  batch.sourceAddresses = briefs.fourth(GRIP);
  batch.tangent.setArms(batch, gripA, gripB);
  batch.tangent.impulse = mul(frictionForce, substep);

  const lastArmA = briefs.third(ARMS);
  const lastArmB = briefs.fourth(ARMS);
  const lastSeparation = briefs.third(POINTS);
  const lastImpulse = mul(briefs.fourth(POINTS), substep);
  const impulse = mul(briefs.second(POINTS), substep);
  preparePoint(batch, batch.point(0), briefs.first(ARMS), briefs.second(ARMS), briefs.first(POINTS), impulse);
  if (pointCount == 1) {
    changetype<OnePointBatch>(batch).rollingGrip = changetype<OnePointBatch>(batch).rollingImpulse = splat(0);
  } else {
    preparePoint(batch, batch.point(1), lastArmA, lastArmB, lastSeparation, lastImpulse);
    couplePoints(changetype<TwoPointBatch>(batch));
  }
}

/** A contact of one point keeps the torque that resists rolling where a second point's force would be. */
const ROLLING_TORQUE = offsetof<Contact>("points1") + offsetof<ManifoldPoint>("force");

/** From a body's center to its surface, if it can roll. @inline */
function rollingRadius(arm: v128, inverseInertia: v128): v128 {
  return choose(f32x4.gt(inverseInertia, splat(0)), f32x4.abs(arm), splat(1e9));
}

/** Follows `prepareContacts`, in a world that has conveyors or rolling resistance. */
export function prepareTextures(batch: ContactBatch, pointCount: i32, surfaces: Span<Surface>, substep: v128): void {
  let resistance = splat(0);
  for (let lane = 0; lane < 4; lane++) {
    const contact = changetype<Contact>(batch.sources.at(lane));
    if (!contact.has(ContactFlag.Textured)) continue;
    const a = surfaces[contact.shapeA];
    const b = surfaces[contact.shapeB];
    const isLane = i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(lane));
    batch.surfaceSpeed = choose(isLane, splat(a.speed + b.speed), batch.surfaceSpeed);
    resistance = choose(isLane, splat(max(a.rollingResistance, b.rollingResistance)), resistance);
  }
  if (pointCount == 2) return;
  const rolling = changetype<OnePointBatch>(batch);
  const tangent = batch.tangent;
  const radius = lesser(
    rollingRadius(tangent.armA, batch.inverseInertiaA),
    rollingRadius(tangent.armB, batch.inverseInertiaB),
  );
  rolling.rollingGrip = mul(resistance, radius);
  const most = mul(rolling.rollingGrip, batch.point(0).impulse);
  rolling.rollingImpulse = clamp(mul(batch.sources.fourth(pointOffset(1)), substep), neg(most), most);
}

/** Keeps forces, not impulses, so that the next step starts well whatever its length. */
export function storeContacts(batch: ContactBatch, pointCount: i32, inverseSubstep: v128): void {
  const contacts = batch.sources;
  for (let index = 0; index < pointCount; index++) {
    const point = batch.point(index);
    contacts.scatterField(pointOffset(index) + offsetof<ManifoldPoint>("force"), mul(point.impulse, inverseSubstep));
  }
  const rolling = changetype<OnePointBatch>(batch);
  if (pointCount == 1 && v128.any_true(rolling.rollingGrip)) {
    contacts.scatterField(ROLLING_TORQUE, mul(rolling.rollingImpulse, inverseSubstep));
  }
  contacts.scatterField(offsetof<Contact>("frictionForce"), mul(batch.tangent.impulse, inverseSubstep));
  contacts.scatterField(offsetof<Contact>("impulse"), batch.impulse);
}
