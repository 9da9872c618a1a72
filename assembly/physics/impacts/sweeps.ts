// Solves a party's rows. A batch's one pass cannot get a heavy body's momentum through a light one, so these sweeps of
// projected Gauss-Seidel go on until they have. They are hastened as by Silcowitz-Hansen, Niebe and Erleben (2010), who
// take each for a step of conjugate gradients.

import { clampTo, greaterOf } from "../../math/scalar";
import { Span } from "../../memory/span";
import { DISTINCT } from "../solver/contact-batch";
import { Law } from "../solver/row";
import { Solver } from "../solver/solver";
import { sweepLocks } from "./locks";
import { ImpactRow, Party } from "./party";

/** For a party that is thorough, and for one that is not. */
const MOST_SWEEPS = 400;
const FEW_SWEEPS = 4;
/** In rows swept: about a millisecond, and less where the answer cannot be exact anyway. */
const MOST_WORK = 100000;
const MOST_WORK_IF_CUT = 20000;
/** Friction can keep sweeps from ever settling. So the tolerance grows, by this share for the square of their number. */
const LENIENCE: f32 = 1e-3;

/** The change of impulse that a row would want if it were alone. @inline */
function wishOf(row: ImpactRow, velocities: Span<v128>): f32 {
  return -row.mass * (row.excessIn(velocities) + row.room);
}

/** Sets the changes of two points that are solved together, unless they are too alike or either would have to pull. */
function solvePair(first: ImpactRow, last: ImpactRow, velocities: Span<v128>): bool {
  const ofFirst = wishOf(first, velocities);
  const ofLast = wishOf(last, velocities);
  const onFirst = first.coupling * first.mass;
  const onLast = first.coupling * last.mass;
  const difference: f32 = 1 - onFirst * onLast;
  first.change = (ofFirst - onFirst * ofLast) / difference;
  last.change = (ofLast - onLast * ofFirst) / difference;
  return difference > DISTINCT && first.impulse + first.change >= first.base && last.impulse + last.change >= last.base;
}

/** Sets a row's change, as far as its law allows. `pressure` is that of the points just before it. @inline */
function solveAlone(solver: Solver, row: ImpactRow, pressure: f32): void {
  const wanted = row.impulse + wishOf(row, solver.velocities.items);
  if (row.law == Law.Grip) {
    const grip = row.strength * (row.isContact ? pressure : solver.substep);
    row.change = clampTo(wanted, -grip, grip) - row.impulse;
  } else {
    row.change = greaterOf(wanted, row.base) - row.impulse;
  }
}

/** @inline */
function sweep(solver: Solver, party: Party): void {
  const rows = party.rows.items;
  const velocities = solver.velocities.items;
  let pressure: f32 = 0;
  for (let i = 0, solved = 0; i < party.firstLock; i++) {
    const row = rows[i];
    if (row.coupling != 0 && solvePair(row, rows[i + 1], velocities)) solved = i + 2;
    if (i >= solved) solveAlone(solver, row, pressure);
    row.push(velocities, row.change);
    row.correction = row.change / row.mass;
    pressure = row.isFirstPoint ? row.impulse : pressure + row.impulse;
  }
  if (party.firstLock < party.rows.length) sweepLocks(solver, party);
  party.sweeps++;
}

function mostSweepsOf(party: Party): i32 {
  if (!party.isThorough) return FEW_SWEEPS;
  return min((party.isCut ? MOST_WORK_IF_CUT : MOST_WORK) / party.workOfSweep, MOST_SWEEPS);
}

/** Goes on until no row's speed is wrong by more than `tolerance`, and returns whether it got there. */
export function sweepRows(solver: Solver, party: Party, tolerance: f32): bool {
  const rows = party.rows.items;
  const count = party.rows.length;
  let lastProgress: f32 = 0;
  const most = count > 1 ? mostSweepsOf(party) : 1;
  for (let sweeps = 1; sweeps <= most; sweeps++) {
    sweep(solver, party);
    if (count <= 1) return true;
    let progress: f32 = 0;
    let worst: f32 = 0;
    for (let i = 0; i < count; i++) {
      progress += rows[i].correction * rows[i].change;
      worst = greaterOf(worst, abs(rows[i].correction));
    }
    if (worst <= tolerance * (1 + f32(sweeps * sweeps) * LENIENCE)) return true;

    // A sweep that did more than the last shows that the trend has overshot.
    const carry: f32 = progress < lastProgress && sweeps < most ? progress / lastProgress : 0;
    lastProgress = progress;
    for (let i = 0; i < count; i++) {
      const extra = carry * rows[i].trend;
      if (carry > 0) rows[i].push(solver.velocities.items, extra);
      rows[i].trend = extra + rows[i].change;
    }
  }
  return false;
}
