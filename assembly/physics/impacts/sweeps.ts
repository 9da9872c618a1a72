// Solves a party's rows: sweeps of projected Gauss-Seidel, hastened as by Silcowitz-Hansen, Niebe and Erleben (2010),
// who take each sweep for a step of conjugate gradients. A batch's one pass cannot get a heavy body's momentum through a
// light one. These go on until it has.

import { clampTo, greaterOf } from "../../math/scalar";
import { mul, splat } from "../../math/wide";
import { Span } from "../../memory/span";
import { DISTINCT } from "../solver/contact-batch";
import { Law, Row } from "../solver/row";
import { Solver } from "../solver/solver";

const MOST_SWEEPS = 400;
const FEW_SWEEPS = 4;

@unmanaged
export class ImpactRow extends Row {
  /** The impulse that changes its speed by 1. */
  mass!: f32;
  /** What is added to its speed, to give the speed that the impact is to stop. */
  offset!: f32;
  /** The speed at which it may still close, to use up a gap. */
  room!: f32;
  /** For a point that hits: how fast, and the share of that to be given back. */
  closing!: f32;

  restitution!: f32;
  /** Its impulse and speed as a stage of the impact began. A point keeps at least that impulse. */
  base!: f32;
  baseSpeed!: f32;
  /** The way in which sweeps have been taking its impulse. */
  trend!: f32;
  /** If it is solved together with the next row: the speed that a unit of that one's impulse gives it. */
  coupling!: f32;

  /** @inline */
  excessIn(velocities: Span<v128>): f32 {
    return this.speedIn(velocities) + this.offset;
  }

  /** @inline */
  surplusIn(velocities: Span<v128>): f32 {
    return this.excessIn(velocities) + this.room;
  }

  /** @inline */
  push(velocities: Span<v128>, impulse: f32): void {
    this.accelerate(velocities, mul(this.responseA, splat(impulse)), mul(this.responseB, splat(impulse)));
    this.impulse += impulse;
  }
}

/** The nearest impulse that a row's law allows. `pressure` is that of the points just before it. @inline */
function lawful(solver: Solver, row: ImpactRow, impulse: f32, pressure: f32): f32 {
  if (row.law == Law.Locked) return impulse;
  if (row.law != Law.Grip) return row.forbids(impulse - row.base) ? row.base : impulse;
  const grip = row.strength * (row.isContact ? pressure : solver.substep);
  return clampTo(impulse, -grip, grip);
}

/** Sets the changes of two rows that are solved together, unless they are too alike or either would have to pull. */
function solvePair(solver: Solver, first: ImpactRow, last: ImpactRow): bool {
  const aloneFirst = -first.mass * first.surplusIn(solver.velocities.items);
  const aloneLast = -last.mass * last.surplusIn(solver.velocities.items);
  const onFirst = first.coupling * first.mass;
  const onLast = first.coupling * last.mass;
  const difference: f32 = 1 - onFirst * onLast;
  first.change = (aloneFirst - onFirst * aloneLast) / difference;
  last.change = (aloneLast - onLast * aloneFirst) / difference;
  const isPulling =
    first.forbids(first.impulse + first.change - first.base) || last.forbids(last.impulse + last.change - last.base);
  return difference > DISTINCT && !isPulling;
}

/** Goes on until no row's speed is wrong by more than `tolerance`. */
export function sweepRows(solver: Solver, tolerance: f32): bool {
  const impacts = solver.impacts;
  const rows = impacts.rows.items;
  const count = impacts.rows.length;
  const velocities = solver.velocities.items;
  const most = impacts.isThorough ? MOST_SWEEPS : FEW_SWEEPS;
  let lastProgress: f32 = 0;
  for (let sweeps = 1; sweeps <= most; sweeps++) {
    let progress: f32 = 0;
    let worst: f32 = 0;
    let pressure: f32 = 0;
    let isPaired = 0;
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      if (row.coupling != 0 && solvePair(solver, row, rows[i + 1])) isPaired = 2;
      if (isPaired > 0) isPaired--;
      else row.change = lawful(solver, row, row.impulse - row.mass * row.surplusIn(velocities), pressure) - row.impulse;
      row.push(velocities, row.change);
      pressure = row.pointIndex == 0 ? row.impulse : pressure + row.impulse;
      const correction = row.change / row.mass;
      progress += correction * row.change;
      worst = greaterOf(worst, abs(correction));
    }
    impacts.sweeps++;
    if (worst <= tolerance || count == 1) return true;

    // A sweep that did more than the last shows that the trend has overshot.
    const carry: f32 = progress < lastProgress && sweeps < most ? progress / lastProgress : 0;
    lastProgress = progress;
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      const extra = carry * row.trend;
      if (carry > 0) row.push(velocities, extra);
      row.trend = extra + row.change;
    }
  }
  return false;
}
