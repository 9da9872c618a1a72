// Solves chains exactly. A row is one coordinate of one joint, and shares a body only with the few rows beside it, so
// the equations form a band, which factors as L D Lᵀ in linear time. The joints stay in their batches too, for their
// springs, motors and limits, but the chain is the stiffer and takes the load.

import { cosAndSin, wrapAngle } from "../../math/angle";
import { turnX, turnY, xOf, yOf } from "../../math/pose";
import { clampTo, greaterOf, lengthOf } from "../../math/scalar";
import { add, mul, splat, sub, sumOfThree } from "../../math/wide";
import { Span } from "../../memory/span";
import { Body } from "../body";
import { limited } from "../solver/movers";
import { Pass } from "../solver/solver";
import { World } from "../world";
import { FORCES, Joint, SLIDE_FORCES } from "./joint";

/** The least share of a row's own response that rounding can be trusted to leave in its pivot. */
const LEAST_PIVOT: f32 = 1e-5;

export const enum Coordinate {
  X,
  Y,
  Turn,
  Rod,
  /** A rod that only pulls. */
  Rope,
  /** At right angles to a rod or rope. It only damps. */
  Sway,
  /** A rope that would have had to push, and is left to its batch for the rest of the step. */
  Slack,
}

/** "Near" is the body towards the chain's start. */
@unmanaged
export class ChainRow {
  /** How fast the coordinate grows for each of a body's vx, vy and spin. */
  nearGradient!: v128;
  farGradient!: v128;
  /** The change of each body's velocity for a unit impulse. */
  nearResponse!: v128;
  farResponse!: v128;
  /** What makes the next substep's repeat of the impulse fit the responses as they are now. */
  nearOwed!: v128;
  farOwed!: v128;

  /** Room for `factors`: a joint has three rows at most, so five can come before one in its band. */
  private factorData!: v128;
  private lastFactor!: f32;
  pivot!: f32;
  /** The first row that it shares a body with. */
  band!: i32;
  coordinate!: Coordinate;

  joint!: Joint;
  isReversed!: bool;
  nearMover!: i32;
  farMover!: i32;

  /** The speed that it gives up for each unit of impulse. */
  give!: f32;
  error!: f32;
  impulse!: f32;
  change!: f32;

  /** Its row of L, from `band` on. @inline */
  get factors(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this) + offsetof<ChainRow>("factorData"));
  }

  /** The address of the joint's field that keeps its force between steps. */
  get force(): usize {
    const isLine = this.coordinate > Coordinate.Turn;
    const field = isLine ? SLIDE_FORCES + 4 * i32(this.coordinate == Coordinate.Sway) : FORCES + 4 * this.coordinate;
    return changetype<usize>(this.joint) + field;
  }
}

/** `edge` is on the joint's near side. */
export function addChainRow(world: World, edge: i32, coordinate: Coordinate, band: i32, give: f32): void {
  const solver = world.solver;
  const row = solver.joints.chainRows.add();
  const joint = world.joints[edge >> 1];
  row.joint = joint;
  row.isReversed = (edge & 1) != 0;
  row.nearMover = solver.moverOf[joint.otherBody(edge ^ 1)];
  row.farMover = solver.moverOf[joint.otherBody(edge)];
  row.coordinate = coordinate;
  row.band = band;
  row.give = give;
}

/** @inline */
function dotOf(a: v128, b: v128): f32 {
  return sumOfThree(mul(a, b));
}

/** From the center of mass to an anchor, and from the origin as the step began to that anchor, after a shift. */
function anchorOf(body: Body, anchorX: f32, anchorY: f32, shift: v128): v128 {
  const rotation = v128.shuffle<f32>(splat(0), cosAndSin(body.angle + f32x4.extract_lane(shift, 2)), 0, 1, 4, 5);
  const x = turnX(rotation, anchorX - body.centerX, anchorY - body.centerY);
  const y = turnY(rotation, anchorX - body.centerX, anchorY - body.centerY);
  const centerX = turnX(body.pose, body.centerX, body.centerY) + xOf(shift);
  const centerY = turnY(body.pose, body.centerX, body.centerY) + yOf(shift);
  return f32x4(x, y, centerX + x, centerY + y);
}

/** Finds a row's error, gradients and responses once its bodies have shifted. */
function measure(world: World, row: ChainRow, nearShift: v128, farShift: v128): void {
  const joint = row.joint;
  const a = world.bodies[joint.bodyA];
  const b = world.bodies[joint.bodyB];
  const shiftA = row.isReversed ? farShift : nearShift;
  const shiftB = row.isReversed ? nearShift : farShift;
  let gradientA = f32x4(0, 0, -1, 0);
  let gradientB = f32x4(0, 0, 1, 0);
  if (row.coordinate == Coordinate.Slack) {
    gradientA = gradientB = splat(0);
  } else if (row.coordinate == Coordinate.Turn) {
    const angle = joint.turned + wrapAngle(b.angle - a.angle - joint.referenceAngle - joint.turned);
    row.error = angle + f32x4.extract_lane(sub(shiftB, shiftA), 2) - joint.rest;
  } else {
    const onA = anchorOf(a, joint.anchorAX, joint.anchorAY, shiftA);
    const onB = anchorOf(b, joint.anchorBX, joint.anchorBY, shiftB);
    const gapX = b.x - a.x + f32x4.extract_lane(sub(onB, onA), 2);
    const gapY = b.y - a.y + f32x4.extract_lane(sub(onB, onA), 3);
    let x = f32(row.coordinate == Coordinate.X);
    let y = f32(row.coordinate == Coordinate.Y);
    row.error = x * gapX + y * gapY;
    if (row.coordinate > Coordinate.Turn) {
      const length = greaterOf(lengthOf(gapX, gapY), 1e-12);
      x = (row.coordinate == Coordinate.Sway ? -gapY : gapX) / length;
      y = (row.coordinate == Coordinate.Sway ? gapX : gapY) / length;
      row.error = length - (row.coordinate == Coordinate.Rod ? joint.rest : joint.max);
    }
    gradientA = f32x4(-x, -y, yOf(onA) * x - xOf(onA) * y, 0);
    gradientB = f32x4(x, y, xOf(onB) * y - yOf(onB) * x, 0);
  }
  const responseA = mul(gradientA, v128.shuffle<f32>(a.massData, a.massData, 0, 0, 1, 1));
  const responseB = mul(gradientB, v128.shuffle<f32>(b.massData, b.massData, 0, 0, 1, 1));
  row.nearGradient = row.isReversed ? gradientB : gradientA;
  row.farGradient = row.isReversed ? gradientA : gradientB;
  row.nearResponse = row.isReversed ? responseB : responseA;
  row.farResponse = row.isReversed ? responseA : responseB;
}

/** The speed that a unit impulse of `other`, which is the row itself or before it in its band, gives a row. @inline */
function coupling(row: ChainRow, other: ChainRow): f32 {
  if (other.joint != row.joint) return dotOf(row.nearGradient, other.farResponse);
  return dotOf(row.nearGradient, other.nearResponse) + dotOf(row.farGradient, other.farResponse);
}

/** Factors the row at `index`, once those before it have been. */
function factor(rows: Span<ChainRow>, index: i32): void {
  const row = rows[index];
  const band = row.band;
  const own = coupling(row, row);
  let pivot = own + row.give;
  for (let j = band; j < index; j++) {
    const other = rows[j];
    let sum = coupling(row, other);
    for (let k = band; k < j; k++) sum -= row.factors[k - band] * other.factors[k - other.band] * rows[k].pivot;
    row.factors[j - band] = sum / other.pivot;
    pivot -= sum * row.factors[j - band];
  }
  // A row that can move nothing has no coupling either, and any pivot will do.
  row.pivot = own > 0 ? greaterOf(pivot, greaterOf(row.give, LEAST_PIVOT * own)) : f32.MAX_VALUE;
}

/** Takes the rows' forces over from their joints, before the batches read those. */
export function prepareChains(world: World): void {
  const rows = world.solver.joints.chainRows;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    row.impulse = load<f32>(row.force) * world.solver.substep;
    store<f32>(row.force, 0);
    // So that its batch does not damp the sway too.
    if (row.coordinate == Coordinate.Sway) row.joint.forceX = row.joint.forceY = 0;
    measure(world, row, splat(0), splat(0));
    factor(rows.items, i);
  }
}

/** @inline */
function addVelocities(velocities: Span<v128>, row: ChainRow, near: v128, far: v128): void {
  velocities[row.nearMover] = add(velocities[row.nearMover], near);
  velocities[row.farMover] = add(velocities[row.farMover], far);
}

/** @inline */
function apply(velocities: Span<v128>, row: ChainRow, impulse: f32): void {
  addVelocities(velocities, row, mul(row.nearResponse, splat(impulse)), mul(row.farResponse, splat(impulse)));
}

function follow(world: World, index: i32): void {
  const solver = world.solver;
  const row = solver.joints.chainRows[index];
  const near = row.nearResponse;
  const far = row.farResponse;
  measure(world, row, solver.shifts[row.nearMover], solver.shifts[row.farMover]);
  factor(solver.joints.chainRows.items, index);
  row.nearOwed = mul(sub(row.nearResponse, near), splat(row.impulse));
  row.farOwed = mul(sub(row.farResponse, far), splat(row.impulse));
}

/** By how much a row's speed is above what it should be. */
function excessOf(world: World, row: ChainRow, pass: Pass): f32 {
  const solver = world.solver;
  const tuning = solver.joints.tuning;
  const speed =
    dotOf(row.nearGradient, solver.velocities[row.nearMover]) + dotOf(row.farGradient, solver.velocities[row.farMover]);
  if (row.coordinate == Coordinate.Rope && row.error < 0) return speed + row.error / solver.substep;
  if (row.coordinate == Coordinate.Slack) return 0;
  if (row.coordinate == Coordinate.Sway) return speed + row.give * row.impulse;
  if (pass == Pass.Relax) return speed;
  const reach = xOf(row.coordinate == Coordinate.Turn ? tuning.turnReach : tuning.reach);
  return speed + tuning.softness.biasRate * clampTo(row.error, -reach, reach) + row.give * row.impulse;
}

/** Finds each row's `change`. */
function substitute(world: World, pass: Pass): void {
  const joints = world.solver.joints;
  const rows = joints.chainRows.items;
  const count = joints.chainRows.length;
  for (let i = 0; i < count; i++) {
    const row = rows[i];
    let lack = -excessOf(world, row, pass);
    for (let j = row.band; j < i; j++) lack -= row.factors[j - row.band] * rows[j].change;
    row.change = lack;
  }
  for (let i = 0; i < count; i++) rows[i].change /= rows[i].pivot;
  for (let i = count - 1; i >= 0; i--) {
    const row = rows[i];
    row.change = xOf(limited(splat(row.change), splat(xOf(joints.tuning.maxKick) / row.pivot)));
    for (let j = row.band; j < i; j++) rows[j].change -= row.factors[j - row.band] * row.change;
  }
}

/** Lets go of the ropes that would push. Returns whether there were any, in which case the changes are void. */
function slacken(world: World): bool {
  const rows = world.solver.joints.chainRows;
  let isAnySlack = false;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (row.coordinate == Coordinate.Rope && row.impulse + row.change > 0) {
      apply(world.solver.velocities.items, row, -row.impulse);
      row.coordinate = Coordinate.Slack;
      row.impulse = 0;
      measure(world, row, splat(0), splat(0));
      isAnySlack = true;
    }
    if (isAnySlack) factor(rows.items, i);
  }
  return isAnySlack;
}

export function solveChains(world: World, pass: Pass): void {
  const rows = world.solver.joints.chainRows.items;
  const count = world.solver.joints.chainRows.length;
  const velocities = world.solver.velocities.items;
  for (let i = 0; i < count; i++) {
    if (pass == Pass.WarmStart) apply(velocities, rows[i], rows[i].impulse);
    else if (pass == Pass.Push) addVelocities(velocities, rows[i], rows[i].nearOwed, rows[i].farOwed);
    else if (pass == Pass.Relax) follow(world, i);
  }
  if (count == 0 || (pass != Pass.Push && pass != Pass.Relax)) return;

  do substitute(world, pass);
  while (slacken(world));
  for (let i = 0; i < count; i++) {
    apply(velocities, rows[i], rows[i].change);
    rows[i].impulse += rows[i].change;
  }
}

/** Adds the rows' forces to those that the batches have stored. */
export function storeChains(world: World): void {
  const rows = world.solver.joints.chainRows;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const force = row.impulse / world.solver.substep;
    store<f32>(row.force, load<f32>(row.force) + force);
    if (row.coordinate <= Coordinate.Turn) continue;
    const direction = row.isReversed ? row.nearGradient : row.farGradient;
    row.joint.forceX += force * xOf(direction);
    row.joint.forceY += force * yOf(direction);
  }
}
