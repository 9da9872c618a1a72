// Limits only push, and grips only hold so much. Each is first solved as if it were locked, and one that would break
// its law is left slack, until it is needed again.

import { NONE } from "../../../memory/pool";
import { Law } from "../../solver/row";
import { Solver } from "../../solver/solver";
import { gripOf } from "./footings";
import { ExactRow } from "./row";

/** The share by which friction may miss what the pressure calls for. */
const CLOSE_ENOUGH: f32 = 0.01;

/** Takes a row's impulse to a value at once. */
function impose(solver: Solver, row: ExactRow, impulse: f32): void {
  row.apply(solver.velocities.items, impulse - row.impulse);
  row.impulse = impulse;
}

/** By how many times a row's change would break its law. */
function overloadOf(solver: Solver, index: i32): f32 {
  const row = solver.joints.exactRows[index];
  const wanted = row.impulse + row.change;
  if (row.isSlack) return 0;
  if (row.law != Law.Grip) return row.forbids(wanted) ? f32.POSITIVE_INFINITY : 0;
  return abs(wanted) / (gripOf(solver, index, 1) + f32.MIN_NORMAL_VALUE);
}

function letGo(solver: Solver, index: i32): void {
  const row = solver.joints.exactRows[index];
  const wanted = row.impulse + row.change;
  // The pressure that has just been found came of holding fast, so the one before it is the better guess.
  impose(solver, row, row.law == Law.Grip ? copysign(min(abs(wanted), gripOf(solver, index, 0)), wanted) : 0);
  row.isSlack = true;
  row.needed = abs(wanted);
}

/** The most overloaded grip among some rows, or NONE. Once that slips, the others may hold, as a tire does a weak motor. */
function weakestGrip(solver: Solver, begin: i32, end: i32): i32 {
  let weakest = NONE;
  let most: f32 = 1;
  for (let i = begin; i < end; i++) {
    const overload: f32 = solver.joints.exactRows[i].law == Law.Grip ? overloadOf(solver, i) : 0;
    if (!(overload > most)) continue;
    weakest = i;
    most = overload;
  }
  return weakest;
}

/** Lets go of a grip that slips, or else of the limits that would pull. If there were any, the changes are void. */
export function slacken(solver: Solver, begin: i32, end: i32): bool {
  const weakest = weakestGrip(solver, begin, end);
  let isChanged = false;
  for (let i = max(begin, weakest); i < end; i++) {
    if (weakest == NONE ? overloadOf(solver, i) > 1 : i == weakest) {
      letGo(solver, i);
      isChanged = true;
    }
    if (isChanged) solver.joints.bands.factor(i);
  }
  return isChanged;
}

/** Follows the applying of the changes: makes grips hold again that have stopped their slip and now drive it. */
export function regrip(solver: Solver, begin: i32, end: i32): bool {
  let isChanged = false;
  for (let i = begin; i < end; i++) {
    const row = solver.joints.exactRows[i];
    if (row.law == Law.Grip && row.isSlack && row.impulse * (row.speedIn(solver.velocities.items) - row.target) > 0) {
      row.isSlack = false;
      isChanged = true;
    }
    if (isChanged) solver.joints.bands.factor(i);
  }
  return isChanged;
}

/** Fits the friction of grips that slip to the pressure that has been found. If that matters, the changes are void. */
export function fitFriction(solver: Solver, begin: i32, end: i32): bool {
  const rows = solver.joints.exactRows;
  let isChanged = false;
  for (let i = begin; i < end; i++) {
    const row = rows[i];
    if (row.law != Law.Grip || !row.isSlack) continue;
    // In a wedge, friction makes pressure and pressure makes friction. Only sticking ends that.
    const grip = min(gripOf(solver, i, 1), row.needed);
    if (abs(grip - abs(row.impulse)) <= CLOSE_ENOUGH * grip) continue;
    const way = row.impulse != 0 ? row.impulse : row.target - row.speedIn(solver.velocities.items);
    impose(solver, row, copysign(grip, way));
    isChanged = true;
  }
  return isChanged;
}

/** Brings back a slack limit if it may answer an `excess` of speed. A grip tries again in every substep. */
export function reviewSlack(row: ExactRow, excess: f32): void {
  row.isSlack = row.law != Law.Grip && !row.forbids(excess);
}
