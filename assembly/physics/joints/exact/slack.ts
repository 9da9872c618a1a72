// Limits only push, and grips only hold so much. Each is first solved as if it were locked, and one that would break
// its law is left slack, until it is needed again.

import { Solver } from "../../solver/solver";
import { refactor } from "./band";
import { gripOf } from "./footings";
import { ExactRow, Law } from "./row";

/** The share by which friction may miss what the pressure calls for. */
const CLOSE_ENOUGH: f32 = 0.01;

/** Takes a row's impulse to a value at once. */
function impose(solver: Solver, row: ExactRow, impulse: f32): void {
  row.apply(solver.velocities.items, impulse - row.impulse);
  row.impulse = impulse;
}

/** Whether a row's change is more than its law allows. If so, it is slack from now on. */
function givesWay(solver: Solver, index: i32): bool {
  const row = solver.joints.exactRows[index];
  const wanted = row.impulse + row.change;
  const isGrip = row.law == Law.Grip;
  if (row.isSlack || (isGrip ? abs(wanted) <= gripOf(solver, index, 1) : !row.forbids(wanted))) return false;
  // The pressure that has just been found came of holding fast, so the one before it is the better guess.
  impose(solver, row, isGrip ? copysign(min(abs(wanted), gripOf(solver, index, 0)), wanted) : 0);
  row.isSlack = 1;
  row.needed = abs(wanted);
  return true;
}

/** Lets go of the grips that slip, or else of the limits that would pull. If there were any, the changes are void. */
export function slacken(solver: Solver, ofGrips: bool): bool {
  const rows = solver.joints.exactRows;
  let lastChanged = -1;
  for (let i = 0; i < rows.length; i++) {
    const isChanged = (rows[i].law == Law.Grip) == ofGrips && givesWay(solver, i);
    if (!isChanged && lastChanged < rows[i].band) continue;
    refactor(solver.joints, i);
    lastChanged = i;
  }
  return lastChanged >= 0;
}

/** Fits the friction of grips that slip to the pressure that has been found. If that matters, the changes are void. */
export function rub(solver: Solver): bool {
  const rows = solver.joints.exactRows;
  let isChanged = false;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (row.law != Law.Grip || !row.isSlack) continue;
    // In a wedge, friction makes pressure and pressure makes friction. Only sticking ends that.
    const grip = min(gripOf(solver, i, 1), row.needed);
    if (abs(grip - abs(row.impulse)) <= CLOSE_ENOUGH * grip) continue;
    impose(
      solver,
      row,
      copysign(grip, row.impulse != 0 ? row.impulse : row.target - row.speedIn(solver.velocities.items)),
    );
    isChanged = true;
  }
  return isChanged;
}

/** Brings back a slack limit if it may answer an `excess` of speed. A grip tries again in every substep. */
export function reviewSlack(row: ExactRow, excess: f32): void {
  row.isSlack = i32(row.law != Law.Grip && !row.forbids(excess));
}
