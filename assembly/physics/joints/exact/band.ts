// A row shares a body only with those near it in the list, so the rows' equations form a band, which factors as L D Lᵀ
// in linear time.

import { xOf } from "../../../math/pose";
import { greaterOf } from "../../../math/scalar";
import { splat } from "../../../math/wide";
import { Span } from "../../../memory/span";
import { limited } from "../../solver/movers";
import { JointSolver } from "../joint-solver";
import { ExactRow } from "./row";

/** The least share of a row's own response that rounding can be trusted to leave in its pivot. */
const LEAST_PIVOT: f32 = 1e-5;

/** The change of a mover's velocity for a unit of a row's impulse. @inline */
function responseOf(row: ExactRow, mover: i32): v128 {
  return mover == row.moverA ? row.responseA : mover == row.moverB ? row.responseB : splat(0);
}

/** The speed that a unit impulse of `other` gives a row. @inline */
function coupling(row: ExactRow, other: ExactRow): f32 {
  return row.along(responseOf(other, row.moverA), responseOf(other, row.moverB));
}

/** A row of L, by the index of the other row. @inline */
function factorsOf(joints: JointSolver, row: ExactRow): Span<f32> {
  return changetype<Span<f32>>(joints.factors.items.address(row.firstFactor));
}

/** Factors the row at `index`, once those before it have been. */
export function refactor(joints: JointSolver, index: i32): void {
  const rows = joints.exactRows.items;
  const row = rows[index];
  const factors = factorsOf(joints, row);
  const own = coupling(row, row);
  let pivot = own + row.give;
  // Until the second loop, each factor is still multiplied by its pivot.
  for (let j = row.band; j < index; j++) {
    const others = factorsOf(joints, rows[j]);
    let sum = coupling(row, rows[j]);
    for (let k = row.band; k < j; k++) sum -= factors[k] * others[k];
    factors[j] = sum;
  }
  for (let j = row.band; j < index; j++) {
    const sum = factors[j];
    factors[j] = sum / rows[j].pivot;
    pivot -= sum * factors[j];
  }
  // An infinite pivot leaves a row unchanged, and the others as if it were not there.
  const isLeftOut = (row.isSlack | row.isWaiting) != 0 || !(own > 0);
  row.pivot = isLeftOut ? f32.POSITIVE_INFINITY : greaterOf(pivot, greaterOf(row.give, LEAST_PIVOT * own));
}

/** Where the rows of the knot or chain that starts at `begin` end. */
export function endOfBand(joints: JointSolver, begin: i32): i32 {
  let end = begin + 1;
  while (end < joints.exactRows.length && joints.exactRows[end].band < end) end++;
  return end;
}

/** Turns each row's `change` from the speed that it lacks into the impulse that supplies it. */
export function substitute(joints: JointSolver, begin: i32, end: i32): void {
  const rows = joints.exactRows.items;
  for (let i = begin; i < end; i++) {
    const row = rows[i];
    const factors = factorsOf(joints, row);
    let lack = row.change;
    for (let j = row.band; j < i; j++) lack -= factors[j] * rows[j].change;
    row.change = lack;
  }
  for (let i = begin; i < end; i++) rows[i].change /= rows[i].pivot;
  for (let i = end - 1; i >= begin; i--) {
    const row = rows[i];
    const factors = factorsOf(joints, row);
    row.change = xOf(limited(splat(row.change), splat(xOf(joints.tuning.maxKick) / row.pivot)));
    for (let j = row.band; j < i; j++) rows[j].change -= factors[j] * row.change;
  }
}
