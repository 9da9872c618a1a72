// One coordinate of one joint or contact, for the solvers that take them singly and not in batches.

import { xOf } from "../../math/pose";
import { add, addProduct, mul, neg, splat, sumOfThree } from "../../math/wide";
import { Span } from "../../memory/span";
import { Joint } from "../joints/joint";
import { ContactLane } from "./contact-lane";
import { mobilityOf } from "./movers";
import { Solver } from "./solver";

export const enum Coordinate {
  X,
  Y,
  Turn,
  /** The joint's axis, or the line between its anchors, and at right angles to that. */
  Along,
  Across,
  /** The gap at a point of a contact, or its slip. */
  Contact,
}

export const enum Law {
  Locked,
  AtMost,
  AtLeast,
  /** It keeps to the speed `target`, as far as friction or a motor's strength allows. */
  Grip,
  /** It only damps. */
  Sway,
}

@unmanaged
export class Row {
  /** How fast the coordinate grows for each of a body's vx, vy and spin. */
  gradientA!: v128;
  gradientB!: v128;
  /** The change of each body's velocity for a unit impulse. */
  responseA!: v128;
  responseB!: v128;

  moverA!: i32;
  moverB!: i32;
  coordinate!: Coordinate;
  law!: Law;

  /** The value that the coordinate is kept at or short of. For a grip, its speed. */
  target!: f32;
  error!: f32;
  impulse!: f32;
  change!: f32;

  /** It has a joint, or else a lane and an index among that one's rows. */
  joint!: Joint;
  lane!: ContactLane;
  pointIndex!: i32;
  /** A motor's `maxForce`. */
  strength!: f32;

  // For a row in a band: see `band.ts`.
  /** The speed that it gives up for each unit of impulse. */
  give!: f32;
  /** No earlier row shares a body with it, or with any later row. */
  band!: i32;
  /** Its row of L starts at this index of `factors`, plus `band`. */
  firstFactor!: i32;
  pivot!: f32;
  /** It is left out for now, as a limit that would pull or a grip that slips. */
  isSlack!: bool;
  /** Likewise, as a point that will hit later or a joint that has snapped. */
  isWaiting!: bool;
  private padding!: u16;

  /** @inline */
  get isContact(): bool {
    return this.coordinate == Coordinate.Contact;
  }

  /** Sets the gradients, and the responses from the movers' masses. @inline */
  aim(solver: Solver, gradientA: v128, gradientB: v128): void {
    this.gradientA = gradientA;
    this.gradientB = gradientB;
    this.responseA = mul(gradientA, mobilityOf(solver, this.moverA));
    this.responseB = mul(gradientB, mobilityOf(solver, this.moverB));
  }

  /** Fills in all but the movers and the law from a contact's prepared lane. */
  takeLane(solver: Solver, lane: ContactLane): void {
    const twin = lane.row(this.pointIndex);
    this.lane = lane;
    this.aim(solver, neg(lane.gradient(twin, twin.armA)), lane.gradient(twin, twin.armB));
    this.target = this.law == Law.Grip ? xOf(lane.surfaceSpeed) : -xOf(lane.point(this.pointIndex).firstSeparation);
  }

  /** By how much the coordinate grows with a change of each body. @inline */
  along(ofA: v128, ofB: v128): f32 {
    return sumOfThree(addProduct(mul(this.gradientA, ofA), this.gradientB, ofB));
  }

  /** @inline */
  speedIn(velocities: Span<v128>): f32 {
    return this.along(velocities[this.moverA], velocities[this.moverB]);
  }

  /** @inline */
  accelerate(velocities: Span<v128>, toA: v128, toB: v128): void {
    velocities[this.moverA] = add(velocities[this.moverA], toA);
    velocities[this.moverB] = add(velocities[this.moverB], toB);
  }

  apply(velocities: Span<v128>, impulse: f32): void {
    this.accelerate(velocities, mul(this.responseA, splat(impulse)), mul(this.responseB, splat(impulse)));
  }

  /** Whether it is a limit, and that impulse would pull the joint towards it. @inline */
  forbids(impulse: f32): bool {
    return this.law == Law.AtMost ? impulse > 0 : this.law == Law.AtLeast && impulse < 0;
  }
}
