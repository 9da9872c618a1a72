// A crate on the ground, or a plank on a hinge, gives way less than its own mass would. So the substep that follows a
// bounce off one takes back part of that bounce, and the part tells how much more the bounce needs.

import { xOf } from "../../math/pose";
import { add, mul, sub, sumOfThree } from "../../math/wide";
import { massOf } from "./batch";
import { Impact, mobilityOf } from "./impact";
import { Landing } from "./landings";
import { Solver } from "./solver";

/** Turning back the velocity that is midway through a kick retraces the substeps, so a bounce regains all its height. */
export const MIDWAY: f32 = 0.5;
/** In multiples of a bounce: the least that is worth making it, and the most that it may become. */
const LEAST_GROWTH: f32 = 1.02;
const MOST_GROWTH: f32 = 8;
/** Roughly, a share of the hit's energy. Where more is added, the ledger checks that none was made. */
const TRUSTED: f32 = 0.1;
/** How many times over the work of a support that moved is counted. One pass shows only roughly what it will do. */
const WARINESS: f32 = 4;

/** A bounce of this substep. */
@unmanaged
export class Rebound extends Landing {
  /** The velocities of the first contact's bodies without it. */
  velocityA!: v128;
  velocityB!: v128;
  firstImpulse!: f32;
  lastImpulse!: f32;
  /** How fast the bodies closed before it, and parted after it. */
  closing!: f32;
  parting!: f32;

  /** At the two points, weighed by their impulses. */
  partingSpeed(solver: Solver, kicks: f32): f32 {
    const first = this.speedAt(solver, false, kicks);
    if (this.lastImpulse == 0) return first;
    const share = this.lastImpulse / (this.firstImpulse + this.lastImpulse);
    return first + share * (this.speedAt(solver, true, kicks) - first);
  }

  /** Whether no other bounce of this substep has moved its bodies. @inline */
  isAlone(solver: Solver): bool {
    return max(solver.hitCounts[this.firstImpact.moverA], solver.hitCounts[this.firstImpact.moverB]) <= 1;
  }
}

/** Counts a bounce against its bodies, and says whether it is the first of both in this substep. */
export function countBounce(solver: Solver, impact: Impact): bool {
  const counts = solver.hitCounts;
  const isFirst = (counts[impact.moverA] | counts[impact.moverB]) == 0;
  if (xOf(impact.inverseMassA) > 0) counts[impact.moverA] = counts[impact.moverA] ? 2 : 1;
  if (xOf(impact.inverseMassB) > 0) counts[impact.moverB] = counts[impact.moverB] ? 2 : 1;
  return isFirst;
}

/** Twice the energy of the change in a mover's velocity, its kick aside. @inline */
function jarOf(solver: Solver, mover: i32, before: v128): f32 {
  const change = sub(solver.velocities[mover], add(before, solver.drives[mover].kick));
  return sumOfThree(mul(mul(change, change), massOf(mobilityOf(solver, mover))));
}

/** Follows the substep's push. */
export function topUpRebounds(solver: Solver): void {
  for (let i = 0; i < solver.rebounds.length; i++) {
    const rebound = solver.rebounds[i];
    if (!rebound.isAlone(solver)) continue;
    const impact = rebound.firstImpact;
    const intended = (impact.contact.restitution + 1) * rebound.closing;
    const achieved = intended + rebound.partingSpeed(solver, MIDWAY - 1) - rebound.parting;
    if (!(achieved > 0 && intended > LEAST_GROWTH * achieved)) continue;

    // Supports that stood firm did no work. Whatever others did may have been a gift, so it counts against the bounce.
    const impulse = rebound.firstImpulse + rebound.lastImpulse;
    const jar = jarOf(solver, impact.moverA, rebound.velocityA) + jarOf(solver, impact.moverB, rebound.velocityB);
    const affordable = max<f32>(2 * rebound.closing, intended) / (achieved + WARINESS * abs(jar / impulse - achieved));
    const extra = min(min(intended / achieved, affordable), MOST_GROWTH) - 1;
    impact.strike(solver, rebound.first, 0, extra * rebound.firstImpulse);
    rebound.lastImpact.strike(solver, rebound.last, 0, extra * rebound.lastImpulse);
    const lent = extra * impact.contact.restitution * impact.contact.restitution;
    if (lent > TRUSTED) solver.ledger.suspect(max(impact.moverA, impact.moverB));
  }
}
