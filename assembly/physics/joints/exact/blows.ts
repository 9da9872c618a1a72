// A knot bounces as a whole. Its joints are rigid for that instant, so all of it is turned back, and not just the body
// that hit. It takes the same speed to bounce as in `solver/bounces.ts`.

import { xOf } from "../../../math/pose";
import { greaterOf } from "../../../math/scalar";
import { addProduct, mul, splat, sumOfThree } from "../../../math/wide";
import { NONE } from "../../../memory/pool";
import { MIDWAY } from "../../solver/rebounds";
import { Solver } from "../../solver/solver";
import { noteJolt } from "../breaking";
import { endOfBand, factor, refactor, substitute } from "./band";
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
    factor(solver.joints, i, !row.isBraced, FIRMNESS * row.give);
    row.change = row.isFooting ? row.rebound : -gain * speedOf(solver, row);
  }
  substitute(solver.joints, begin, end);
}

/** A share of the changes, as impulses that are over at once, and so stay out of the next warm start. */
function applyBlow(solver: Solver, begin: i32, end: i32, share: f32): void {
  for (let i = begin; i < end; i++) {
    const row = solver.joints.exactRows[i];
    const impulse = share * row.change;
    const a = solver.drives[row.moverA];
    const b = solver.drives[row.moverB];
    row.apply(solver.velocities.items, impulse);
    a.unconstrained = addProduct(a.unconstrained, row.responseA, splat(impulse));
    b.unconstrained = addProduct(b.unconstrained, row.responseB, splat(impulse));
    noteJolt(solver, row, impulse);
  }
}

function strike(solver: Solver, begin: i32, end: i32): void {
  const rows = solver.joints.exactRows.items;
  let gain: f32 = 1;
  for (let i = begin; i < end; i++) {
    const row = rows[i];
    const isLoadedLimit = (row.law == Law.AtMost || row.law == Law.AtLeast) && row.impulse != 0;
    row.isBraced = i32(row.isFooting ? row.rebound > 0 : row.law == Law.Locked || isLoadedLimit);
    if (row.rebound > 0) gain = greaterOf(gain, 1 + row.contact.restitution);
  }
  for (let isPulling = true; isPulling;) {
    solveBlow(solver, begin, end, gain);
    isPulling = false;
    for (let i = begin; i < end; i++) {
      if (!rows[i].isBraced || !rows[i].forbids(rows[i].change)) continue;
      rows[i].isBraced = 0;
      isPulling = true;
    }
  }
  applyBlow(solver, begin, end, 1);
}

/** Follows `strike`: lets the surfaces rub as far as its impulses allow. */
function scrape(solver: Solver, begin: i32, end: i32): void {
  const rows = solver.joints.exactRows.items;
  let grip: f32 = 0;
  let pressure: f32 = 0;
  let rubbing = NONE;
  for (let i = begin; i < end; i++) {
    const row = rows[i];
    row.isBraced = i32(row.law == Law.Locked);
    if (!row.isFooting) continue;
    if (row.pointIndex == 0) pressure = 0;
    row.impact.noteImpulse(row.change);
    pressure += row.change;
    if (row.law != Law.Grip || pressure == 0) continue;
    grip += row.contact.friction * pressure;
    rubbing = i;
  }
  if (rubbing == NONE) return;
  // One grip stands for all, since several would only fight.
  const row = rows[rubbing];
  row.isBraced = 1;
  row.rebound = row.target - speedOf(solver, row);
  solveBlow(solver, begin, end, 1);
  applyBlow(solver, begin, end, abs(row.change) > grip ? grip / abs(row.change) : 1);
}

/** Comes before each substep. */
export function bounceKnots(solver: Solver): void {
  const rows = solver.joints.exactRows.items;
  for (let begin = 0; begin < solver.joints.exactRows.length;) {
    const end = endOfBand(solver.joints, begin);
    let isChanged = false;
    let isStruck = false;
    for (let i = begin; i < end; i++) {
      const row = rows[i];
      row.rebound = 0;
      if (row.isFooting && row.law == Law.AtLeast && judge(solver, row)) isChanged = true;
      if (row.rebound > 0) isStruck = true;
    }
    if (isStruck) {
      strike(solver, begin, end);
      scrape(solver, begin, end);
      solver.ledger.suspect(max(rows[begin].moverA, rows[begin].moverB));
    }
    for (let i = begin; isChanged && i < end; i++) refactor(solver.joints, i);
    begin = end;
  }
}
