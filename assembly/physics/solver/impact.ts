// One contact of a batch, for the rare work that is done a contact at a time.

import { xOf } from "../../math/pose";
import { greaterOf } from "../../math/scalar";
import { add, addProduct, mul, splat, sub, sumOfThree } from "../../math/wide";
import { Contact } from "../contacts/contact";
import { ContactBatch, ContactRow } from "./contact-batch";
import { limited } from "./movers";
import { Solver } from "./solver";

/** A batch seen from one of its lanes: only the first lane of each field is its own. */
@unmanaged
export class Impact extends ContactBatch {
  /** @inline */
  static at(batch: ContactBatch, lane: i32): Impact {
    return changetype<Impact>(changetype<usize>(batch) + usize(lane) * sizeof<f32>());
  }

  /** @inline */
  get moverA(): i32 {
    return i32(this.moversA.at(0) / sizeof<v128>());
  }

  /** @inline */
  get moverB(): i32 {
    return i32(this.moversB.at(0) / sizeof<v128>());
  }

  /** @inline */
  get contact(): Contact {
    return changetype<Contact>(this.sources.at(0));
  }

  /** How fast the bodies would part along a row, after a share of the substep's kick. */
  speedAlong(solver: Solver, row: ContactRow, kicks: f32): f32 {
    const a = addProduct(solver.velocities[this.moverA], solver.drives[this.moverA].kick, splat(kicks));
    const b = addProduct(solver.velocities[this.moverB], solver.drives[this.moverB].kick, splat(kicks));
    return sumOfThree(sub(mul(b, this.gradient(row, row.armB)), mul(a, this.gradient(row, row.armA))));
  }

  /** An impulse that is over at once, and so stays out of the next warm start. */
  pushAlong(solver: Solver, row: ContactRow, impulse: f32): void {
    jolt(solver, this.moverA, mul(this.gradient(row, row.armA), splat(-impulse)));
    jolt(solver, this.moverB, mul(this.gradient(row, row.armB), splat(impulse)));
  }

  /** A push along the normal, which the contact's events are to know of. */
  strike(solver: Solver, point: ContactRow, closing: f32, impulse: f32): void {
    if (!(impulse > 0)) return;
    this.pushAlong(solver, point, impulse);
    this.contact.closingSpeed = greaterOf(this.contact.closingSpeed, closing);
    this.noteImpulse(impulse);
  }

  /** @inline */
  noteImpulse(impulse: f32): void {
    this.impulse = f32x4.replace_lane(this.impulse, 0, xOf(this.impulse) + impulse);
  }

  /** How fast a row grows for each of the vx, vy and spin of the body that has that arm, as B. @inline */
  gradient(row: ContactRow, arm: v128): v128 {
    const x = xOf(this.normalX);
    const y = xOf(this.normalY);
    return row == this.tangent ? f32x4(-y, x, xOf(arm), 0) : f32x4(x, y, xOf(arm), 0);
  }
}

/** A mover's inverse mass twice, and its inverse inertia. @inline */
export function mobilityOf(solver: Solver, mover: i32): v128 {
  return v128.shuffle<f32>(solver.masses[mover], solver.masses[mover], 0, 0, 1, 1);
}

/** @inline */
function jolt(solver: Solver, mover: i32, impulse: v128): void {
  const change = mul(impulse, mobilityOf(solver, mover));
  solver.velocities[mover] = limited(add(solver.velocities[mover], change), solver.maxVelocity);
  solver.drives[mover].unconstrained = limited(add(solver.drives[mover].unconstrained, change), solver.maxVelocity);
}
