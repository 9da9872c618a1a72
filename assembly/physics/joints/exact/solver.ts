// Solves the rows of chains and knots exactly. The joints stay in their batches too, for their springs, for motors
// with limits and for limits that they reach in mid-step, but the rows are the stiffer and take the load.

import { xOf, yOf } from "../../../math/pose";
import { clampTo } from "../../../math/scalar";
import { mul, splat, sub } from "../../../math/wide";
import { accountOf } from "../../energy/accounts";
import { measure } from "../../solver/measure";
import { Coordinate, Law } from "../../solver/row";
import { Pass, Solver } from "../../solver/solver";
import { World } from "../../world";
import { readFooting, reportFooting, showFootings, takeFooting } from "./footings";
import { ExactRow } from "./row";
import { fitFriction, regrip, reviewSlack, slacken } from "./slack";

/** Friction changes the pressure that decides it. This many rounds bring the two close. */
const MOST_FITS = 3;

/** Takes the rows' forces and motors over from their joints, before the batches read those. */
export function prepareExactRows(world: World): void {
  const rows = world.solver.joints.exactRows;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (row.isContact) continue;
    if (!row.forbids(load<f32>(row.force))) {
      row.impulse = load<f32>(row.force) * world.solver.substep;
      store<f32>(row.force, 0);
    }
    if (row.law == Law.Grip) row.joint.maxForce = 0;
    // So that its batch does not damp the sway too.
    if (row.law == Law.Sway) row.joint.forceX = row.joint.forceY = 0;
    measure(world, row, splat(0), splat(0));
  }
}

/** Follows the preparing of the batches: takes the footings from them, and gives the joints their motors back. */
export function startExactRows(world: World): void {
  const rows = world.solver.joints.exactRows;
  for (let i = 0; i < rows.length; i++) {
    if (rows[i].isContact) takeFooting(world, rows[i]);
    else if (rows[i].law == Law.Grip) rows[i].joint.maxForce = rows[i].strength;
  }
}

function follow(world: World, row: ExactRow): void {
  const solver = world.solver;
  const oldA = row.responseA;
  const oldB = row.responseB;
  const foretold = row.error + solver.substep * row.speedIn(solver.velocities.items);
  measure(world, row, solver.shifts[row.moverA], solver.shifts[row.moverB]);
  row.drift = row.error - foretold;
  row.owedA = mul(sub(row.responseA, oldA), splat(row.impulse));
  row.owedB = mul(sub(row.responseB, oldB), splat(row.impulse));
}

/** Larger errors are pushed out no faster. @inline */
function reachOf(solver: Solver, row: ExactRow): f32 {
  const tuning = solver.joints.tuning;
  if (row.isContact) return -xOf(solver.anchoredGive.fastestPush) / tuning.softness.biasRate;
  return xOf(row.coordinate == Coordinate.Turn ? tuning.turnReach : tuning.reach);
}

/** By how much a row's speed is above what it should be. */
function excessOf(solver: Solver, row: ExactRow, pass: Pass): f32 {
  const speed = row.speedIn(solver.velocities.items);
  if (row.law == Law.Grip) return speed - row.target;
  if (row.law == Law.Sway) return speed + row.give * row.impulse;
  // A limit with room left lets the joint just use that up.
  if (row.forbids(-row.error)) return speed + row.error / solver.substep;
  if (pass == Pass.Relax) return speed;
  const reach = reachOf(solver, row);
  const closing = solver.joints.tuning.softness.biasRate * clampTo(row.error, -reach, reach);
  return speed + closing + clampTo(row.drift, -reach, reach) / solver.substep + row.give * row.impulse;
}

/** Brings the row at `index` up to date for a pass, once those before it have been. */
function ready(world: World, index: i32, pass: Pass): void {
  const solver = world.solver;
  const row = solver.joints.exactRows[index];
  if (pass == Pass.WarmStart) {
    // A footing's batch repeats its impulse for it.
    if (!row.isContact) row.apply(solver.velocities.items, row.impulse);
    return solver.joints.bands.factor(index);
  }
  if (row.isContact) readFooting(row);
  if (pass == Pass.Push) return row.accelerate(solver.velocities.items, row.owedA, row.owedB);
  follow(world, row);
  if (row.isSlack) reviewSlack(row, excessOf(solver, row, pass));
  solver.joints.bands.factor(index);
}

/** Finds and applies the impulses of one knot or chain. */
function solveBand(solver: Solver, begin: i32, end: i32, pass: Pass): void {
  const rows = solver.joints.exactRows.items;
  let fits = 0;
  do {
    for (let i = begin; i < end; i++) rows[i].change = -excessOf(solver, rows[i], pass);
    solver.joints.bands.substitute(begin, end);
  } while (slacken(solver, begin, end) || (fits++ < MOST_FITS && fitFriction(solver, begin, end)));
  for (let i = begin; i < end; i++) {
    rows[i].apply(solver.velocities.items, rows[i].change);
    rows[i].impulse += rows[i].change;
  }
}

export function solveExactRows(world: World, pass: Pass): void {
  const solver = world.solver;
  const rows = solver.joints.exactRows.items;
  const count = solver.joints.exactRows.length;
  for (let i = 0; i < count; i++) ready(world, i, pass);
  if (pass == Pass.WarmStart) return;

  for (let begin = 0; begin < count;) {
    const end = solver.joints.bands.endOf(begin);
    solveBand(solver, begin, end, pass);
    if (regrip(solver, begin, end)) solveBand(solver, begin, end, pass);
    begin = end;
  }
  for (let i = 0; i < count; i++) {
    const row = rows[i];
    if (row.isContact) reportFooting(row);
    else if (pass == Pass.Relax && row.law == Law.Grip) row.work += abs(row.impulse * row.target);
  }
}

/** @inline */
function storeForce(world: World, row: ExactRow): void {
  const force = row.impulse / world.solver.substep;
  accountOf(world, row.joint).balance += row.work;
  store<f32>(row.force, load<f32>(row.force) + force);
  if (row.coordinate < Coordinate.Along) return;
  row.joint.forceX += force * xOf(row.gradientB);
  row.joint.forceY += force * yOf(row.gradientB);
}

/** Adds the rows' forces to those that the batches have stored. */
export function storeExactRows(world: World): void {
  const rows = world.solver.joints.exactRows;
  for (let i = 0; i < rows.length; i++) if (!rows[i].isContact) storeForce(world, rows[i]);
  showFootings(world.solver);
}
