// One contact of a batch, for the rare work that is done a contact at a time.

import { xOf } from "../../math/pose";
import { RawList } from "../../memory/list";
import { Contact } from "../contacts/contact";
import { Verdict } from "../contacts/narrowphase";
import { World } from "../world";
import { batchAt } from "./batch";
import { BatchKind, KIND_COUNT } from "./colors";
import { ContactBatch, ContactRow } from "./contact-batch";
import { Solver } from "./solver";

/** A batch seen from one of its lanes: only the first lane of each field is its own. */
@unmanaged
export class ContactLane extends ContactBatch {
  /** @inline */
  static at(batch: usize, lane: i32): ContactLane {
    return changetype<ContactLane>(batch + usize(lane) * sizeof<f32>());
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

  /** One past the last point stands for the friction. @inline */
  row(index: i32): ContactRow {
    return index < this.contact.pointCount ? this.point(index) : this.tangent;
  }

  /** How fast a row grows for each of the vx, vy and spin of the body that has that arm, as B. @inline */
  gradient(row: ContactRow, arm: v128): v128 {
    const x = xOf(this.normalX);
    const y = xOf(this.normalY);
    return row == this.tangent ? f32x4(-y, x, xOf(arm), 0) : f32x4(x, y, xOf(arm), 0);
  }
}

/** A field of a lane with a new value. @inline */
export function withOwn(field: v128, value: f32): v128 {
  return f32x4.replace_lane(field, 0, value);
}

/** For a contact that has a bucket, once the step's batches have been planned. */
export function laneAt(solver: Solver, verdict: Verdict): ContactLane {
  const isOnePoint = verdict.bucket % KIND_COUNT == BatchKind.OnePoint;
  const batches = isOnePoint ? changetype<RawList>(solver.onePoints) : solver.twoPoints;
  const index = solver.buckets[verdict.bucket].firstBatch + (verdict.seat >> 2);
  return ContactLane.at(batchAt<usize>(batches, index), verdict.seat & 3);
}

/** The same, for an awake contact that has a color. @inline */
export function laneOf(world: World, contact: Contact): ContactLane {
  return laneAt(world.solver, world.verdicts[contact.awakeIndex]);
}
