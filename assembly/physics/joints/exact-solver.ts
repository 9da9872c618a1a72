// Solves the rows of chains and knots exactly. A row shares a body only with those near it in the list, so the
// equations form a band, which factors as L D Lᵀ in linear time. The joints stay in their batches too, for their springs
// and motors and for limits that they reach in mid-step, but the rows are the stiffer and take the load.

import { xOf, yOf } from "../../math/pose";
import { clampTo, greaterOf } from "../../math/scalar";
import { add, addProduct, mul, splat, sub, sumOfThree } from "../../math/wide";
import { Span } from "../../memory/span";
import { limited } from "../solver/movers";
import { Pass } from "../solver/solver";
import { World } from "../world";
import { Coordinate, ExactRow, Law, measure } from "./exact-row";
import { JointSolver } from "./joint-solver";

/** The least share of a row's own response that rounding can be trusted to leave in its pivot. */
const LEAST_PIVOT: f32 = 1e-5;

/** The change of a mover's velocity for a unit of a row's impulse. @inline */
function responseOf(row: ExactRow, mover: i32): v128 {
  return mover == row.moverA ? row.responseA : mover == row.moverB ? row.responseB : splat(0);
}

/** The speed that a unit impulse of `other` gives a row. @inline */
function coupling(row: ExactRow, other: ExactRow): f32 {
  const ofA = mul(row.gradientA, responseOf(other, row.moverA));
  return sumOfThree(addProduct(ofA, row.gradientB, responseOf(other, row.moverB)));
}

/** A row of L, by the index of the other row. @inline */
function factorsOf(joints: JointSolver, row: ExactRow): Span<f32> {
  return changetype<Span<f32>>(joints.factors.items.address(row.firstFactor));
}

/** Factors the row at `index`, once those before it have been. */
function factor(joints: JointSolver, index: i32): void {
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
  // A row that can move nothing has no coupling either, and any pivot will do.
  row.pivot = own > 0 ? greaterOf(pivot, greaterOf(row.give, LEAST_PIVOT * own)) : f32.MAX_VALUE;
}

/** Takes the rows' forces over from their joints, before the batches read those. */
export function prepareExactRows(world: World): void {
  const joints = world.solver.joints;
  for (let i = 0; i < joints.exactRows.length; i++) {
    const row = joints.exactRows[i];
    if (!row.forbids(load<f32>(row.force))) {
      row.impulse = load<f32>(row.force) * world.solver.substep;
      store<f32>(row.force, 0);
    }
    // So that its batch does not damp the sway too.
    if (row.law == Law.Sway) row.joint.forceX = row.joint.forceY = 0;
    measure(world, row, splat(0), splat(0));
    factor(joints, i);
  }
}

/** @inline */
function addVelocities(velocities: Span<v128>, row: ExactRow, toA: v128, toB: v128): void {
  velocities[row.moverA] = add(velocities[row.moverA], toA);
  velocities[row.moverB] = add(velocities[row.moverB], toB);
}

/** @inline */
function apply(velocities: Span<v128>, row: ExactRow, impulse: f32): void {
  addVelocities(velocities, row, mul(row.responseA, splat(impulse)), mul(row.responseB, splat(impulse)));
}

function follow(world: World, index: i32): void {
  const solver = world.solver;
  const row = solver.joints.exactRows[index];
  const oldA = row.responseA;
  const oldB = row.responseB;
  measure(world, row, solver.shifts[row.moverA], solver.shifts[row.moverB]);
  factor(solver.joints, index);
  row.owedA = mul(sub(row.responseA, oldA), splat(row.impulse));
  row.owedB = mul(sub(row.responseB, oldB), splat(row.impulse));
}

/** By how much a row's speed is above what it should be. */
function excessOf(world: World, row: ExactRow, pass: Pass): f32 {
  const solver = world.solver;
  const tuning = solver.joints.tuning;
  const ofA = mul(row.gradientA, solver.velocities[row.moverA]);
  const speed = sumOfThree(addProduct(ofA, row.gradientB, solver.velocities[row.moverB]));
  if (row.law == Law.Slack) return 0;
  if (row.law == Law.Sway) return speed + row.give * row.impulse;
  // A limit with room left lets the joint just use that up.
  if (row.forbids(-row.error)) return speed + row.error / solver.substep;
  if (pass == Pass.Relax) return speed;
  const reach = xOf(row.coordinate == Coordinate.Turn ? tuning.turnReach : tuning.reach);
  return speed + tuning.softness.biasRate * clampTo(row.error, -reach, reach) + row.give * row.impulse;
}

/** Finds each row's `change`. */
function substitute(world: World, pass: Pass): void {
  const joints = world.solver.joints;
  const rows = joints.exactRows.items;
  const count = joints.exactRows.length;
  for (let i = 0; i < count; i++) {
    const row = rows[i];
    const factors = factorsOf(joints, row);
    let lack = -excessOf(world, row, pass);
    for (let j = row.band; j < i; j++) lack -= factors[j] * rows[j].change;
    row.change = lack;
  }
  for (let i = 0; i < count; i++) rows[i].change /= rows[i].pivot;
  for (let i = count - 1; i >= 0; i--) {
    const row = rows[i];
    const factors = factorsOf(joints, row);
    row.change = xOf(limited(splat(row.change), splat(xOf(joints.tuning.maxKick) / row.pivot)));
    for (let j = row.band; j < i; j++) rows[j].change -= factors[j] * row.change;
  }
}

/** Lets go of the limits that would pull. Returns whether there were any, in which case the changes are void. */
function slacken(world: World): bool {
  const joints = world.solver.joints;
  let lastChanged = -1;
  for (let i = 0; i < joints.exactRows.length; i++) {
    const row = joints.exactRows[i];
    const isPulling = row.forbids(row.impulse + row.change);
    if (isPulling) {
      apply(world.solver.velocities.items, row, -row.impulse);
      row.law = Law.Slack;
      row.impulse = 0;
      measure(world, row, splat(0), splat(0));
    }
    if (!isPulling && lastChanged < row.band) continue;
    factor(joints, i);
    lastChanged = i;
  }
  return lastChanged >= 0;
}

export function solveExactRows(world: World, pass: Pass): void {
  const rows = world.solver.joints.exactRows.items;
  const count = world.solver.joints.exactRows.length;
  const velocities = world.solver.velocities.items;
  for (let i = 0; i < count; i++) {
    if (pass == Pass.WarmStart) apply(velocities, rows[i], rows[i].impulse);
    else if (pass == Pass.Push) addVelocities(velocities, rows[i], rows[i].owedA, rows[i].owedB);
    else follow(world, i);
  }
  if (count == 0 || pass == Pass.WarmStart) return;

  do substitute(world, pass);
  while (slacken(world));
  for (let i = 0; i < count; i++) {
    apply(velocities, rows[i], rows[i].change);
    rows[i].impulse += rows[i].change;
  }
}

/** Adds the rows' forces to those that the batches have stored. */
export function storeExactRows(world: World): void {
  const rows = world.solver.joints.exactRows;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const force = row.impulse / world.solver.substep;
    store<f32>(row.force, load<f32>(row.force) + force);
    if (row.coordinate < Coordinate.Along) continue;
    row.joint.forceX += force * xOf(row.gradientB);
    row.joint.forceY += force * yOf(row.gradientB);
  }
}
