// The solver's innermost loop. The compiler unrolls nothing, so the two points of a contact are spelled out.

import {
  add,
  addProduct,
  choose,
  clamp,
  column0,
  column1,
  column2,
  column3,
  cross,
  dot,
  greater,
  mul,
  splat,
  sub,
  subProduct,
} from "../../math/wide";
import { massOf } from "./batch";
import { ContactBatch, NormalRow, OnePointBatch, TwoPointBatch } from "./contact-batch";
import { Softness } from "./softness";
import { Pass, Solver } from "./solver";

/** How contacts give, in every lane, so that the loop need not spread the numbers out again and again. */
@unmanaged
export class Give {
  inverseSubstep!: v128;
  massScale!: v128;
  /** The speed with which each unit of overlap is pushed out, and the most that this may be, as a negative. */
  pushRate!: v128;
  fastestPush!: v128;
  leak!: v128;

  set(softness: Softness, substep: f32, maxPushSpeed: f32): void {
    this.inverseSubstep = splat(1 / substep);
    this.massScale = splat(softness.massScale);
    this.pushRate = splat(softness.massScale * softness.biasRate);
    this.fastestPush = splat(-maxPushSpeed);
    this.leak = splat(softness.leak);
  }
}

/** For a lane, from a list of (x, y, angular, 0): B's x and y less A's, B's angular part, and the negative of A's. @inline */
export function differenceAt(batch: ContactBatch, lane: i32, list: usize): v128 {
  const a = batch.moversA.row(lane, list);
  return sub(batch.moversB.row(lane, list), v128.shuffle<f32>(a, a, 0, 1, 3, 2));
}

/** How fast, or how far, the bodies part at a point, given their linear part and their angular ones, A's negated. @inline */
export function partingAt(point: NormalRow, linear: v128, againstA: v128, angularB: v128): v128 {
  return add(linear, dot(point.armA, point.armB, againstA, angularB));
}

/** Follows the bodies through the substep that they have just taken. @inline */
function measureGaps(batch: ContactBatch, pointCount: i32, shifts: usize): void {
  const row0 = differenceAt(batch, 0, shifts);
  const row1 = differenceAt(batch, 1, shifts);
  const row2 = differenceAt(batch, 2, shifts);
  const row3 = differenceAt(batch, 3, shifts);
  const lifted = dot(batch.normalX, batch.normalY, column0(row0, row1, row2, row3), column1(row0, row1, row2, row3));
  const turnB = column2(row0, row1, row2, row3);
  const againstA = column3(row0, row1, row2, row3);
  const first = batch.point(0);
  first.separation = partingAt(first, add(first.firstSeparation, lifted), againstA, turnB);
  if (pointCount == 1) return;
  const last = batch.point(1);
  last.separation = partingAt(last, add(last.firstSeparation, lifted), againstA, turnB);
}

/**
 * How much less impulse a point would want if it were alone. It may close fast enough to use up a gap, and while
 * pushing, an overlap is pushed out softly.
 * @inline
 */
function surplusAt(point: NormalRow, speed: v128, pass: Pass, give: Give): v128 {
  const separation = point.separation;
  if (pass == Pass.Relax) return mul(point.mass, addProduct(speed, greater(separation, splat(0)), give.inverseSubstep));
  const push = addProduct(greater(mul(separation, give.pushRate), give.fastestPush), speed, give.massScale);
  return mul(
    point.mass,
    choose(f32x4.le(separation, splat(0)), push, addProduct(speed, separation, give.inverseSubstep)),
  );
}

/** What is left of a point's impulse once its spring has given way. @inline */
function keptAt(point: NormalRow, pass: Pass, give: Give): v128 {
  if (pass == Pass.Relax) return point.impulse;
  return subProduct(point.impulse, point.impulse, v128.and(give.leak, f32x4.le(point.separation, splat(0))));
}

/** Returns the angular impulse to give B. */
function resistRolling(batch: OnePointBatch, spin: v128, pressure: v128): v128 {
  const before = batch.rollingImpulse;
  const most = mul(batch.rollingGrip, pressure);
  const mass = massOf(add(batch.inverseInertiaA, batch.inverseInertiaB));
  batch.rollingImpulse = clamp(subProduct(before, mass, spin), sub(splat(0), most), most);
  return sub(batch.rollingImpulse, before);
}

/** Gives B impulses along the normal and the tangent, and A the opposite. Each gets a twist of its own. @inline */
function apply(batch: ContactBatch, velocities: usize, push: v128, rub: v128, twistA: v128, twistB: v128): void {
  const x = cross(batch.normalX, batch.normalY, rub, push);
  const y = dot(batch.normalY, batch.normalX, push, rub);
  const massA = batch.inverseMassA;
  batch.moversA.accumulate(velocities, false, mul(massA, x), mul(massA, y), mul(batch.inverseInertiaA, twistA));
  const massB = batch.inverseMassB;
  batch.moversB.accumulate(velocities, true, mul(massB, x), mul(massB, y), mul(batch.inverseInertiaB, twistB));
}

/** `pass` and `pointCount` are constants where this is inlined, so their branches cost nothing. @inline */
function solveBatch(batch: ContactBatch, pass: Pass, pointCount: i32, give: Give, velocities: usize): void {
  const row0 = differenceAt(batch, 0, velocities);
  const row1 = differenceAt(batch, 1, velocities);
  const row2 = differenceAt(batch, 2, velocities);
  const row3 = differenceAt(batch, 3, velocities);
  const relativeX = column0(row0, row1, row2, row3);
  const relativeY = column1(row0, row1, row2, row3);
  let spinB = column2(row0, row1, row2, row3);
  let againstA = column3(row0, row1, row2, row3);
  // The normal and the tangent are at right angles, so each has a linear speed of its own.
  const parting = dot(batch.normalX, batch.normalY, relativeX, relativeY);
  const sliding = sub(cross(batch.normalX, batch.normalY, relativeX, relativeY), batch.surfaceSpeed);

  const first = batch.point(0);
  const firstKept = keptAt(first, pass, give);
  const firstSurplus = surplusAt(first, partingAt(first, parting, againstA, spinB), pass, give);
  let firstImpulse = sub(firstKept, firstSurplus);
  let lastImpulse = splat(0);
  const last = batch.point(1);
  if (pointCount == 1) {
    firstImpulse = greater(firstImpulse, splat(0));
  } else {
    // The two are solved together: the last as if both pushed, then each in turn, which is exact even if one lets go.
    const pair = changetype<TwoPointBatch>(batch);
    const lastKept = keptAt(last, pass, give);
    const lastSurplus = surplusAt(last, partingAt(last, parting, againstA, spinB), pass, give);
    const onLast = mul(pair.coupling, last.mass);
    const guess = greater(mul(sub(mul(onLast, firstSurplus), lastSurplus), pair.gain), sub(splat(0), lastKept));
    firstImpulse = greater(subProduct(firstImpulse, mul(pair.coupling, first.mass), guess), splat(0));
    lastImpulse = greater(subProduct(sub(lastKept, lastSurplus), onLast, sub(firstImpulse, firstKept)), splat(0));
  }

  let pressure = firstImpulse;
  let push = sub(firstImpulse, first.impulse);
  first.impulse = firstImpulse;
  let twistA = mul(first.armA, push);
  let twistB = mul(first.armB, push);
  if (pointCount == 2) {
    const change = sub(lastImpulse, last.impulse);
    last.impulse = lastImpulse;
    pressure = add(pressure, lastImpulse);
    push = add(push, change);
    twistA = addProduct(twistA, last.armA, change);
    twistB = addProduct(twistB, last.armB, change);
  } else if (v128.any_true(changetype<OnePointBatch>(batch).rollingGrip)) {
    const spin = add(add(spinB, againstA), dot(batch.inverseInertiaA, batch.inverseInertiaB, twistA, twistB));
    const twist = resistRolling(changetype<OnePointBatch>(batch), spin, pressure);
    twistA = add(twistA, twist);
    twistB = add(twistB, twist);
  }
  if (pass == Pass.Relax) batch.impulse = add(batch.impulse, pressure);

  const tangent = batch.tangent;
  againstA = addProduct(againstA, batch.inverseInertiaA, twistA);
  spinB = addProduct(spinB, batch.inverseInertiaB, twistB);
  const slip = add(sliding, dot(tangent.armA, tangent.armB, againstA, spinB));
  const grip = mul(batch.friction, pressure);
  const impulse = clamp(subProduct(tangent.impulse, tangent.mass, slip), sub(splat(0), grip), grip);
  const rub = sub(impulse, tangent.impulse);
  tangent.impulse = impulse;
  apply(batch, velocities, push, rub, addProduct(twistA, tangent.armA, rub), addProduct(twistB, tangent.armB, rub));
}

function warmStart(velocities: usize, from: usize, to: usize, stride: usize, pointCount: i32): void {
  for (let address = from; address < to; address += stride) {
    const batch = changetype<ContactBatch>(address);
    const tangent = batch.tangent;
    const first = batch.point(0);
    let push = first.impulse;
    let twistA = dot(first.armA, tangent.armA, push, tangent.impulse);
    let twistB = dot(first.armB, tangent.armB, push, tangent.impulse);
    if (pointCount == 2) {
      const last = batch.point(1);
      push = add(push, last.impulse);
      twistA = addProduct(twistA, last.armA, last.impulse);
      twistB = addProduct(twistB, last.armB, last.impulse);
    } else {
      twistA = add(twistA, changetype<OnePointBatch>(batch).rollingImpulse);
      twistB = add(twistB, changetype<OnePointBatch>(batch).rollingImpulse);
    }
    apply(batch, velocities, push, tangent.impulse, twistA, twistB);
  }
}

/** Runs the solver's pass over batches of `pointCount` points, which lie `stride` apart. @inline */
function solveRun(solver: Solver, from: usize, to: usize, stride: usize, pointCount: i32, give: Give): void {
  const velocities = solver.velocities.data;
  const shifts = solver.shifts.data;
  if (solver.pass == Pass.WarmStart) {
    warmStart(velocities, from, to, stride, pointCount);
  } else if (solver.pass == Pass.Push) {
    for (let at = from; at < to; at += stride)
      solveBatch(changetype<ContactBatch>(at), Pass.Push, pointCount, give, velocities);
  } else {
    for (let at = from; at < to; at += stride) {
      measureGaps(changetype<ContactBatch>(at), pointCount, shifts);
      solveBatch(changetype<ContactBatch>(at), Pass.Relax, pointCount, give, velocities);
    }
  }
}

export function solveOnePoints(solver: Solver, begin: i32, end: i32, give: Give): void {
  const batches = solver.onePoints.items;
  solveRun(solver, batches.address(begin), batches.address(end), offsetof<OnePointBatch>(), 1, give);
}

export function solveTwoPoints(solver: Solver, begin: i32, end: i32, give: Give): void {
  const batches = solver.twoPoints.items;
  solveRun(solver, batches.address(begin), batches.address(end), offsetof<TwoPointBatch>(), 2, give);
}
