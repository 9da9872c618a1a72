// The solver's innermost loop.

import { add, addProduct, choose, clamp, cross, dot, greater, mul, neg, splat, sub, subProduct } from "../../math/wide";
import { massOf } from "./batch";
import { ContactBatch, NormalRow, OnePointBatch, TwoPointBatch } from "./contact-batch";
import { Softness } from "./softness";
import { Pass, Solver } from "./solver";

/** How much too fast a point parts. It may close fast enough to use up a gap, and an overlap is pushed out softly. @inline */
function pushExcess(point: NormalRow, speed: v128, solver: Solver, softness: Softness, inverseSubstep: v128): v128 {
  const separation = point.separation;
  const push = greater(mul(separation, splat(softness.massScale * softness.biasRate)), splat(-solver.maxPushSpeed));
  return choose(
    f32x4.gt(separation, splat(0)),
    addProduct(speed, separation, inverseSubstep),
    addProduct(push, speed, splat(softness.massScale)),
  );
}

/** What is left of a point's impulse once its spring has given way. @inline */
function keptImpulse(point: NormalRow, softness: Softness): v128 {
  const leak = v128.and(splat(softness.leak), f32x4.le(point.separation, splat(0)));
  return subProduct(point.impulse, point.impulse, leak);
}

/** Returns the angular impulse to give B. @inline */
function resistRolling(batch: OnePointBatch, pass: Pass, spin: v128, pressure: v128): v128 {
  const before = batch.rollingImpulse;
  if (pass == Pass.WarmStart) return before;
  const most = mul(batch.rollingGrip, pressure);
  const mass = massOf(add(batch.inverseInertiaA, batch.inverseInertiaB));
  batch.rollingImpulse = clamp(subProduct(before, mass, spin), neg(most), most);
  return sub(batch.rollingImpulse, before);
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
  const partingSpeed = dot(normalX, normalY, relativeX, relativeY);
  const first = batch.point(0);
  const last = batch.point(pointCount - 1);
  let firstChange = first.impulse;
  let lastChange = last.impulse;
  let pressure = splat(0);
  if (pass != Pass.WarmStart) {
    // Each point's impulse before this pass changes it, and how much less it would want if it were alone.
    let firstKept = first.impulse;
    let lastKept = last.impulse;
    let firstSurplus = splat(0);
    let lastSurplus = splat(0);
    for (let index = 0; index < pointCount; index++) {
      const point = batch.point(index);
      const speed = point.parting(partingSpeed, spinA, spinB);
      let excess = speed;
      if (pass == Pass.Push) {
        excess = pushExcess(point, speed, solver, softness, inverseSubstep);
        lastKept = keptImpulse(point, softness);
        if (index == 0) firstKept = lastKept;
      } else {
        point.separation = point.parting(add(point.firstSeparation, lifted), turnA, turnB);
        excess = addProduct(speed, greater(point.separation, splat(0)), inverseSubstep);
      }
      lastSurplus = mul(point.mass, excess);
      if (index == 0) firstSurplus = lastSurplus;
    }

    let firstImpulse = greater(sub(firstKept, firstSurplus), splat(0));
    pressure = firstImpulse;
    if (pointCount == 2) {
      // The two are solved together: the last as if both pushed, then each in turn, which is exact even if one lets go.
      const pair = changetype<TwoPointBatch>(batch);
      const onFirst = mul(pair.coupling, first.mass);
      const onLast = mul(pair.coupling, last.mass);
      const guess = greater(mul(sub(mul(onLast, firstSurplus), lastSurplus), pair.gain), neg(lastKept));
      firstImpulse = greater(subProduct(sub(firstKept, firstSurplus), onFirst, guess), splat(0));
      const lastImpulse = greater(
        subProduct(sub(lastKept, lastSurplus), onLast, sub(firstImpulse, firstKept)),
        splat(0),
      );
      lastChange = sub(lastImpulse, last.impulse);
      last.impulse = lastImpulse;
      pressure = add(firstImpulse, lastImpulse);
    }
    firstChange = sub(firstImpulse, first.impulse);
    first.impulse = firstImpulse;
    if (pass == Pass.Relax) batch.impulse = add(batch.impulse, pressure);
  }

  const normalChange = pointCount == 1 ? firstChange : add(firstChange, lastChange);
  const twistA = pointCount == 1 ? mul(first.armA, firstChange) : dot(first.armA, last.armA, firstChange, lastChange);
  const twistB = pointCount == 1 ? mul(first.armB, firstChange) : dot(first.armB, last.armB, firstChange, lastChange);
  spinA = subProduct(spinA, batch.inverseInertiaA, twistA);
  spinB = addProduct(spinB, batch.inverseInertiaB, twistB);

  if (pointCount == 1 && v128.any_true(changetype<OnePointBatch>(batch).rollingGrip)) {
    const twist = resistRolling(changetype<OnePointBatch>(batch), pass, sub(spinB, spinA), pressure);
    spinA = subProduct(spinA, batch.inverseInertiaA, twist);
    spinB = addProduct(spinB, batch.inverseInertiaB, twist);
  }

  let impulseX = mul(normalX, normalChange);
  let impulseY = mul(normalY, normalChange);
  const tangent = batch.tangent;
  let change = tangent.impulse;
  if (pass != Pass.WarmStart) {
    const slip = tangent.parting(sub(cross(normalX, normalY, relativeX, relativeY), batch.surfaceSpeed), spinA, spinB);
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
