// The solver's innermost loop.

import { add, addProduct, choose, clamp, cross, dot, greater, mul, neg, splat, sub, subProduct } from "../../math/wide";
import { ContactBatch, NormalRow } from "./contact-batch";
import { Softness } from "./softness";
import { Pass, Solver } from "./solver";

/**
 * How softly a two-point contact rocks, compared with how it compresses: each point gives way mostly to the
 * mean of the two loads. With equal softness a tower of fifteen boxes buckles under its own weight.
 */
const ROCKING_GIVE: f32 = 0.25;

/** Where a gap remains, the bodies may close just fast enough to use it up. Overlaps are pushed out softly. @inline */
function pushImpulse(
  point: NormalRow,
  speed: v128,
  load: v128,
  solver: Solver,
  softness: Softness,
  inverseSubstep: v128,
): v128 {
  const separation = point.separation;
  const isApart = f32x4.gt(separation, splat(0));
  const push = greater(mul(separation, splat(softness.massScale * softness.biasRate)), splat(-solver.maxPushSpeed));
  const excess = choose(
    isApart,
    addProduct(speed, separation, inverseSubstep),
    addProduct(push, speed, splat(softness.massScale)),
  );
  const kept = subProduct(point.impulse, load, v128.andnot(splat(softness.leak), isApart));
  return greater(subProduct(kept, point.mass, excess), splat(0));
}

/** @inline */
function relaxImpulse(point: NormalRow, speed: v128, separation: v128, inverseSubstep: v128): v128 {
  const excess = addProduct(speed, greater(separation, splat(0)), inverseSubstep);
  return greater(subProduct(point.impulse, point.mass, excess), splat(0));
}

/** `pass` and `pointCount` are constants where this is inlined, so their branches cost nothing. @inline */
function solveBatch(
  solver: Solver,
  batch: ContactBatch,
  pass: Pass,
  pointCount: i32,
  softness: Softness,
  inverseSubstep: v128,
): void {
  const velocities = solver.velocities.data;
  const a = batch.moversA;
  const b = batch.moversB;
  const normalX = batch.normalX;
  const normalY = batch.normalY;
  const startAX = a.first(velocities);
  const startAY = a.second(velocities);
  let spinA = a.third(velocities);
  const extraA = a.fourth(velocities);
  const startBX = b.first(velocities);
  const startBY = b.second(velocities);
  let spinB = b.third(velocities);
  const extraB = b.fourth(velocities);
  const relativeX = sub(startBX, startAX);
  const relativeY = sub(startBY, startAY);

  let lifted = splat(0);
  let turnA = splat(0);
  let turnB = splat(0);
  if (pass == Pass.Relax) {
    const shifts = solver.shifts.data;
    lifted = dot(normalX, normalY, sub(b.first(shifts), a.first(shifts)), sub(b.second(shifts), a.second(shifts)));
    turnA = a.third(shifts);
    turnB = b.third(shifts);
  }

  // The normal and the tangent are at right angles, so each has a linear speed of its own.
  let partingSpeed = dot(normalX, normalY, relativeX, relativeY);
  let normalChange = splat(0);
  let pressure = splat(0);
  const sharedLoad = mul(
    add(batch.point(0).impulse, batch.point(pointCount - 1).impulse),
    splat(0.5 * (1 - ROCKING_GIVE)),
  );
  for (let index = 0; index < pointCount; index++) {
    const point = batch.point(index);
    const speed = point.parting(partingSpeed, spinA, spinB);
    let impulse = point.impulse;
    if (pass == Pass.Push)
      impulse = pushImpulse(
        point,
        speed,
        pointCount == 1 ? impulse : addProduct(sharedLoad, impulse, splat(ROCKING_GIVE)),
        solver,
        softness,
        inverseSubstep,
      );
    if (pass == Pass.Relax) {
      const separation = point.parting(add(point.firstSeparation, lifted), turnA, turnB);
      point.separation = separation;
      impulse = relaxImpulse(point, speed, separation, inverseSubstep);
    }
    const change = pass == Pass.WarmStart ? impulse : sub(impulse, point.impulse);
    if (pass != Pass.WarmStart) point.impulse = impulse;
    if (pass == Pass.Push || pass == Pass.Relax) point.peakImpulse = greater(point.peakImpulse, impulse);
    partingSpeed = addProduct(partingSpeed, add(batch.inverseMassA, batch.inverseMassB), change);
    spinA = subProduct(spinA, mul(batch.inverseInertiaA, point.armA), change);
    spinB = addProduct(spinB, mul(batch.inverseInertiaB, point.armB), change);
    normalChange = add(normalChange, change);
    pressure = add(pressure, impulse);
  }

  let impulseX = mul(normalX, normalChange);
  let impulseY = mul(normalY, normalChange);
  const tangent = batch.tangent;
  let change = tangent.impulse;
  if (pass != Pass.WarmStart) {
    const slip = tangent.parting(cross(normalX, normalY, relativeX, relativeY), spinA, spinB);
    const grip = mul(batch.friction, pressure);
    const impulse = clamp(subProduct(tangent.impulse, tangent.mass, slip), neg(grip), grip);
    change = sub(impulse, tangent.impulse);
    tangent.impulse = impulse;
  }
  spinA = subProduct(spinA, mul(batch.inverseInertiaA, tangent.armA), change);
  spinB = addProduct(spinB, mul(batch.inverseInertiaB, tangent.armB), change);
  impulseX = subProduct(impulseX, normalY, change);
  impulseY = addProduct(impulseY, normalX, change);

  const massA = batch.inverseMassA;
  const massB = batch.inverseMassB;
  a.scatter(velocities, subProduct(startAX, massA, impulseX), subProduct(startAY, massA, impulseY), spinA, extraA);
  b.scatter(velocities, addProduct(startBX, massB, impulseX), addProduct(startBY, massB, impulseY), spinB, extraB);
}

/** Runs the solver's pass over batches of `pointCount` points, which lie `stride` apart. @inline */
function solveRun(solver: Solver, from: usize, to: usize, stride: usize, pointCount: i32, softness: Softness): void {
  const inverseSubstep = splat(1 / solver.substep);
  const pass = solver.pass;
  for (let address = from; address < to; address += stride) {
    const batch = changetype<ContactBatch>(address);
    if (pass == Pass.Push) solveBatch(solver, batch, Pass.Push, pointCount, softness, inverseSubstep);
    else if (pass == Pass.Relax) solveBatch(solver, batch, Pass.Relax, pointCount, softness, inverseSubstep);
    else solveBatch(solver, batch, Pass.WarmStart, pointCount, softness, inverseSubstep);
  }
}

export function solveOnePoints(solver: Solver, begin: i32, end: i32, softness: Softness): void {
  const batches = solver.onePoints;
  solveRun(solver, batches.items.address(begin), batches.items.address(end), batches.stride, 1, softness);
}

export function solveTwoPoints(solver: Solver, begin: i32, end: i32, softness: Softness): void {
  const batches = solver.twoPoints;
  solveRun(solver, batches.items.address(begin), batches.items.address(end), batches.stride, 2, softness);
}
