// A knot bounces as a whole. Its joints are rigid for that instant, so all of it is turned back, and not just the body
// that hit. The rules for what bounces are those of `solver/bounces.ts`.

import { xOf } from "../../../math/pose";
import { greaterOf, lesserOf } from "../../../math/scalar";
import { addProduct, mul, splat, sumOfThree } from "../../../math/wide";
import { MIDWAY } from "../../solver/rebounds";
import { Solver } from "../../solver/solver";
import { factor, refactor, substitute } from "./band";
import { ExactRow, Law } from "./row";

/** The share of its give that a row keeps in a blow. It only shares out the load among rows that repeat each other. */
const FIRMNESS: f32 = 1e-3;

/** Midway through the substep's kick. */
function speedOf(solver: Solver, row: ExactRow): f32 {
  const kickA = mul(row.gradientA, solver.drives[row.moverA].kick);
  const kick = sumOfThree(addProduct(kickA, row.gradientB, solver.drives[row.moverB].kick));
  return row.speedIn(solver.velocities.items) + MIDWAY * kick;
}

/** Sets a footing's `rebound` and `isWaiting`. Returns whether the knot must be factored again. */
function judge(solver: Solver, row: ExactRow): bool {
  const closing = -speedOf(solver, row);
  const isLively =
    closing > xOf(row.impact.slowestBounce) && (row.impulse == 0 || closing > solver.slowestLoadedBounce);
  const isDue = isLively && row.error <= closing * solver.substep;
  const wasWaiting = row.isWaiting;
  row.isWaiting = i32(isLively && !isDue && row.impulse == 0);
  if (!isDue) return row.isWaiting != wasWaiting;
  row.rebound = (1 + row.contact.restitution) * closing;
  row.contact.closingSpeed = greaterOf(row.contact.closingSpeed, closing);
  return true;
}

/**
 * Finds the impulses that give the footings their `rebound`. What the joints have let slip is turned back too, or a footing
 * that they leave almost no way to move would be struck without bound.
 */
function solveBlow(solver: Solver, begin: i32, end: i32, gain: f32): void {
  for (let i = begin; i < end; i++) {
    const row = solver.joints.exactRows[i];
    const isHolding = row.law == Law.Locked || (row.law <= Law.AtLeast && row.impulse != 0);
    factor(solver.joints, i, row.isFooting ? row.rebound == 0 : !isHolding, FIRMNESS * row.give);
    row.change = row.isFooting ? row.rebound : -gain * speedOf(solver, row);
  }
  substitute(solver.joints, begin, end);
}

/** An impulse that is over at once, and so stays out of the next warm start. */
function jolt(solver: Solver, begin: i32, end: i32, share: f32): void {
  for (let i = begin; i < end; i++) {
    const row = solver.joints.exactRows[i];
    const impulse = splat(share * row.change);
    row.apply(solver.velocities.items, share * row.change);
    solver.drives[row.moverA].unconstrained = addProduct(
      solver.drives[row.moverA].unconstrained,
      row.responseA,
      impulse,
    );
    solver.drives[row.moverB].unconstrained = addProduct(
      solver.drives[row.moverB].unconstrained,
      row.responseB,
      impulse,
    );
  }
}

function strike(solver: Solver, begin: i32, end: i32): void {
  const rows = solver.joints.exactRows.items;
  let gain: f32 = 1;
  for (let i = begin; i < end; i++) if (rows[i].rebound > 0) gain = greaterOf(gain, 1 + rows[i].contact.restitution);
  for (let isPulling = true; isPulling;) {
    solveBlow(solver, begin, end, gain);
    isPulling = false;
    for (let i = begin; i < end; i++) {
      if (!(rows[i].rebound > 0 && rows[i].change < 0)) continue;
      rows[i].rebound = 0;
      isPulling = true;
    }
  }
  jolt(solver, begin, end, 1);
}

/** Follows `strike`: lets the surfaces rub as far as its impulses allow. */
function rub(solver: Solver, begin: i32, end: i32): void {
  const rows = solver.joints.exactRows.items;
  let grip: f32 = 0;
  let pressure: f32 = 0;
  for (let i = begin; i < end; i++) {
    const row = rows[i];
    if (!row.isFooting) continue;
    if (row.pointIndex == 0) pressure = 0;
    // One grip stands for all, since several would only fight.
    row.rebound = row.law == Law.Grip && pressure > 0 && grip == 0 ? row.target - speedOf(solver, row) : 0;
    if (row.law == Law.Grip) grip += row.contact.friction * pressure;
    else pressure += row.change;
    row.impact.noteImpulse(row.change);
  }
  solveBlow(solver, begin, end, 1);
  let share: f32 = 1;
  for (let i = begin; i < end; i++) if (rows[i].rebound != 0) share = lesserOf(share, grip / abs(rows[i].change));
  jolt(solver, begin, end, share);
}

/** Before a substep. The rows of a knot all have its first for their `band`. */
export function bounceKnots(solver: Solver): void {
  const rows = solver.joints.exactRows.items;
  for (let begin = 0, end = 0, count = solver.joints.exactRows.length; begin < count; begin = end) {
    let isChanged = false;
    let isStruck = false;
    do {
      const row = rows[end];
      row.rebound = 0;
      if (row.isFooting && row.law == Law.AtLeast && judge(solver, row)) isChanged = true;
      if (row.rebound > 0) isStruck = true;
    } while (++end < count && rows[end].band == begin);
    if (isStruck) {
      strike(solver, begin, end);
      rub(solver, begin, end);
      solver.ledger.suspect(max(rows[begin].moverA, rows[begin].moverB));
    }
    for (let i = begin; isChanged && i < end; i++) refactor(solver.joints, i);
  }
}
