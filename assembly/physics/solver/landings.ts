// A box that lands flat across a join, or a table on its legs, hits one surface at several points of several contacts.
// Bounced one after another they would throw it sideways, so they are gathered, and the outermost two bounce together.

import { ALIGNED } from "../../collision/gap";
import { xOf } from "../../math/pose";
import { ContactRow } from "./contact-batch";
import { Impact } from "./impact";
import { Solver } from "./solver";

/** The outermost two points, which may be one, at which a body hits a surface. */
@unmanaged
export class Landing {
  firstImpact!: Impact;
  first!: ContactRow;
  lastImpact!: Impact;
  last!: ContactRow;

  /** How fast the bodies would part at either point, after a share of the substep's kick. */
  speedAt(solver: Solver, isLast: bool, kicks: f32): f32 {
    return (isLast ? this.lastImpact : this.firstImpact).speedAlong(solver, isLast ? this.last : this.first, kicks);
  }

  /** How much faster one point parts for a unit impulse at the other. Their contacts may face opposite ways. */
  get coupling(): f32 {
    const impact = this.firstImpact;
    const alignment =
      xOf(impact.normalX) * xOf(this.lastImpact.normalX) + xOf(impact.normalY) * xOf(this.lastImpact.normalY);
    const armA = alignment > 0 ? xOf(this.last.armA) : -xOf(this.last.armB);
    const armB = alignment > 0 ? xOf(this.last.armB) : -xOf(this.last.armA);
    const turning =
      xOf(impact.inverseInertiaA) * xOf(this.first.armA) * armA +
      xOf(impact.inverseInertiaB) * xOf(this.first.armB) * armB;
    return xOf(impact.inverseMassA) + xOf(impact.inverseMassB) + turning;
  }
}

/** A landing of this round, filed under one of its movers. */
@unmanaged
export class FiledLanding extends Landing {
  mover!: i32;
  /** The other mover, or 0 for any that cannot be moved. */
  partner!: i32;
  /** Into the mover, and the turning effects on that at the two points. */
  normalX!: f32;
  normalY!: f32;
  firstArm!: f32;
  lastArm!: f32;
  /** One more than the index of the mover's next, or 0. */
  next!: i32;
}

/** Adds a point that is about to hit to `solver.landings`. */
export function notePoint(solver: Solver, impact: Impact, point: ContactRow): void {
  const a = xOf(impact.inverseMassA) > 0 ? impact.moverA : 0;
  const b = xOf(impact.inverseMassB) > 0 ? impact.moverB : 0;
  const mover = max(a, b);
  const sign: f32 = b > a ? 1 : -1;
  const normalX = sign * xOf(impact.normalX);
  const normalY = sign * xOf(impact.normalY);
  const arm = sign * xOf(b > a ? point.armB : point.armA);

  let index = solver.firstLandings[mover];
  for (; index > 0; index = solver.landings[index - 1].next) {
    const known = solver.landings[index - 1];
    if (known.partner == min(a, b) && known.normalX * normalX + known.normalY * normalY > ALIGNED) break;
  }
  const isNew = index == 0;
  const landing = isNew ? solver.landings.add() : solver.landings[index - 1];
  if (isNew) {
    landing.mover = mover;
    landing.partner = min(a, b);
    landing.normalX = normalX;
    landing.normalY = normalY;
    landing.next = solver.firstLandings[mover];
    solver.firstLandings[mover] = solver.landings.length;
  }
  if (isNew || arm < landing.firstArm) {
    landing.firstImpact = impact;
    landing.first = point;
    landing.firstArm = arm;
  }
  if (isNew || arm > landing.lastArm) {
    landing.lastImpact = impact;
    landing.last = point;
    landing.lastArm = arm;
  }
}
