// Four joints side by side, each keeping a point of one body on a point of another. A hinge is a pin whose turning
// has a spring, a motor, limits or a lock. It turns with the pin held, so the two are solved exactly, as one.

import { cosines, PI, sines, wrapAngles } from "../../math/angle";
import { add, addProduct, choose, clamp, cross, dot, mul, neg, rotatedX, rotatedY } from "../../math/wide";
import { splat, sub, subProduct } from "../../math/wide";
import { Span } from "../../memory/span";
import { MASS_DATA, massOf } from "../solver/batch";
import { limited } from "../solver/movers";
import { Pass, Solver } from "../solver/solver";
import { Freedom } from "./freedom";
import { DRIVES, FORCES } from "./joint";
import { JointBatch } from "./joint-batch";
import { Tuning } from "./tuning";

@unmanaged
export class PinBatch extends JointBatch {
  /** The bodies' masses in series. */
  mass!: v128;
  /** A symmetric matrix, from a change of speed at the anchors to the impulse that makes it. */
  massXX!: v128;
  massXY!: v128;
  massYY!: v128;
  impulseX!: v128;
  impulseY!: v128;
}

/**
 * The determinant of a pin's matrix, for unit mass, with `turnA` and `turnB` the inverse inertias in that unit. Its terms
 * are all positive, where the usual formula would lose every digit to a far anchor.
 * @inline
 */
function sluggishness(turnA: v128, turnB: v128, ax: v128, ay: v128, bx: v128, by: v128): v128 {
  const skew = cross(ax, ay, bx, by);
  const singly = dot(turnA, turnB, dot(ax, ay, ax, ay), dot(bx, by, bx, by));
  return addProduct(add(splat(1), singly), mul(turnA, skew), mul(turnB, skew));
}

/** What resists turning about a pin, in the same unit. @inline */
function inertiaAbout(turnA: v128, turnB: v128, ax: v128, ay: v128, bx: v128, by: v128): v128 {
  const apart = dot(sub(ax, bx), sub(ay, by), sub(ax, bx), sub(ay, by));
  return mul(
    sluggishness(turnA, turnB, ax, ay, bx, by),
    massOf(addProduct(add(turnA, turnB), mul(turnA, turnB), apart)),
  );
}

/** Its `turn` follows it in place. */
@unmanaged
export class HingeBatch extends PinBatch {
  /** What the pin gives up for each unit of turning impulse, to stay closed. */
  leverX!: v128;
  leverY!: v128;
  /** What the pin's impulse lacks because the lever has moved since the last push. */
  lagX!: v128;
  lagY!: v128;

  /** @inline */
  get turn(): Freedom {
    return changetype<Freedom>(changetype<usize>(this) + offsetof<HingeBatch>());
  }

  /** @inline */
  get work(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this.turn) + offsetof<Freedom>("work"));
  }

  /** Along one axis, the part of the pin's impulse that opens it. The rest only answers the turning. @inline */
  strain(impulse: v128, lag: v128, lever: v128): v128 {
    return addProduct(add(impulse, lag), lever, this.turn.impulse);
  }
}

export const HINGE_STRIDE = offsetof<HingeBatch>() + offsetof<Freedom>();

/** Takes A's arm on to B's anchor. Pulls at two points are a couple, which would brake a welded body's spin. @inline */
function spanGap(batch: PinBatch, span: v128): void {
  batch.armAX = add(batch.armAX, clamp(batch.gapX, neg(span), span));
  batch.armAY = add(batch.armAY, clamp(batch.gapY, neg(span), span));
}

/** Finds the masses for the arms as they are. @inline */
function weigh(batch: PinBatch, isHinge: bool, angle: v128): void {
  const ax = batch.armAX;
  const ay = batch.armAY;
  const bx = batch.armBX;
  const by = batch.armBY;
  const turnA = mul(batch.inverseInertiaA, batch.mass);
  const turnB = mul(batch.inverseInertiaB, batch.mass);
  const share = f32x4.div(splat(1), sluggishness(turnA, turnB, ax, ay, bx, by));
  const scale = mul(batch.mass, share);
  const xx = mul(scale, add(splat(1), dot(mul(turnA, ax), mul(turnB, bx), ax, bx)));
  const xy = mul(scale, dot(mul(turnA, ax), mul(turnB, bx), ay, by));
  const yy = mul(scale, add(splat(1), dot(mul(turnA, ay), mul(turnB, by), ay, by)));
  const inertia = isHinge ? mul(batch.mass, inertiaAbout(turnA, turnB, ax, ay, bx, by)) : splat(0);
  batch.massXX = xx;
  batch.massXY = xy;
  batch.massYY = yy;
  if (!isHinge) return;
  const hinge = changetype<HingeBatch>(batch);
  // Multiplied out, for the same reason as the determinant.
  const jointly = mul(mul(turnA, turnB), cross(ax, ay, bx, by));
  const leverX = mul(share, sub(mul(jointly, sub(bx, ax)), dot(turnA, turnB, ay, by)));
  const leverY = mul(share, add(mul(jointly, sub(by, ay)), dot(turnA, turnB, ax, bx)));
  hinge.leverX = leverX;
  hinge.leverY = leverY;
  hinge.turn.place(sub(angle, dot(leverX, leverY, batch.gapX, batch.gapY)), inertia);
}

function prepareTurn(batch: HingeBatch, substep: v128): void {
  const joints = batch.sources;
  const turn = batch.turn;
  turn.takeLimits(joints);
  turn.setMotor(joints.first(DRIVES), joints.second(DRIVES), substep);
  turn.impulse = mul(joints.third(FORCES), substep);
  batch.lagX = batch.lagY = splat(0);

  // The spring is tuned to the bodies as they lie at its rest, with their own inertia.
  batch.takeMassesOf(batch.bodiesA, batch.bodiesB, MASS_DATA);
  const mass = massOf(add(batch.inverseMassA, batch.inverseMassB));
  const turnA = mul(batch.inverseInertiaA, mass);
  const turnB = mul(batch.inverseInertiaB, mass);
  const toRest = wrapAngles(sub(turn.rest, batch.firstAngle));
  const bx = rotatedX(batch.armBX, batch.armBY, cosines(toRest), sines(toRest));
  const by = rotatedY(batch.armBX, batch.armBY, cosines(toRest), sines(toRest));
  turn.setSpring(
    joints.third(DRIVES),
    joints.fourth(DRIVES),
    mul(mass, inertiaAbout(turnA, turnB, batch.armAX, batch.armAY, bx, by)),
    substep,
  );
}

export function preparePins(batch: PinBatch, isHinge: bool, masses: usize, tuning: Tuning): void {
  if (isHinge) prepareTurn(changetype<HingeBatch>(batch), tuning.substep);
  batch.takeMasses(batch.moversA, batch.moversB, masses);
  batch.mass = massOf(add(batch.inverseMassA, batch.inverseMassB));
  batch.impulseX = mul(batch.sources.first(FORCES), tuning.substep);
  batch.impulseY = mul(batch.sources.second(FORCES), tuning.substep);
  if (isHinge) spanGap(batch, tuning.pinSpan);
  weigh(batch, isHinge, batch.firstAngle);
  const turn = changetype<HingeBatch>(batch).turn;
  if (isHinge) turn.work = turn.potential(tuning);
}

/** @inline */
function follow(batch: PinBatch, isHinge: bool, solver: Solver): void {
  const angle = isHinge ? batch.angleAfter(solver.shifts.data) : splat(0);
  const ax = batch.armAX;
  const ay = batch.armAY;
  const bx = batch.armBX;
  const by = batch.armBY;
  const hinge = changetype<HingeBatch>(batch);
  const oldLeverX = isHinge ? hinge.leverX : splat(0);
  const oldLeverY = isHinge ? hinge.leverY : splat(0);
  batch.followArms(solver.joints.travels.data);
  if (isHinge) spanGap(batch, solver.joints.tuning.pinSpan);
  batch.owedTurnA = cross(sub(batch.armAX, ax), sub(batch.armAY, ay), batch.impulseX, batch.impulseY);
  batch.owedTurnB = cross(sub(batch.armBX, bx), sub(batch.armBY, by), batch.impulseX, batch.impulseY);
  weigh(batch, isHinge, angle);
  if (!isHinge) return;
  hinge.lagX = mul(sub(oldLeverX, hinge.leverX), hinge.turn.impulse);
  hinge.lagY = mul(sub(oldLeverY, hinge.leverY), hinge.turn.impulse);
}

/** Applies the impulses that it has, times `share`. */
function repeat(batch: PinBatch, isHinge: bool, velocities: usize, share: v128): void {
  const x = mul(batch.impulseX, share);
  const y = mul(batch.impulseY, share);
  const turning = isHinge ? mul(changetype<HingeBatch>(batch).turn.impulse, share) : splat(0);
  const turnA = add(turning, cross(batch.armAX, batch.armAY, x, y));
  const turnB = add(turning, cross(batch.armBX, batch.armBY, x, y));
  batch.shove(velocities, x, y, turnA, turnB);
}

/** @inline */
function warmStart(batch: PinBatch, isHinge: bool, velocities: usize): void {
  batch.owedTurnA = batch.owedTurnB = splat(0);
  repeat(batch, isHinge, velocities, splat(1));
}

/** Undoes the last substep's impulses in some lanes. */
export function takeBackPins(batch: PinBatch, isHinge: bool, velocities: usize, lanes: v128): void {
  repeat(batch, isHinge, velocities, v128.and(splat(-1), lanes));
}

/** Where `isHinge` or `pass` is a constant, its branches cost nothing. @inline */
function solveBatch(batch: PinBatch, isHinge: bool, velocities: usize, tuning: Tuning, pass: Pass): void {
  const hinge = changetype<HingeBatch>(batch);
  const a = batch.moversA;
  const b = batch.moversB;
  let spinA = a.third(velocities);
  let spinB = b.third(velocities);
  if (pass == Pass.Push) {
    spinA = subProduct(spinA, batch.inverseInertiaA, batch.owedTurnA);
    spinB = addProduct(spinB, batch.inverseInertiaB, batch.owedTurnB);
  }
  let lackX = sub(sub(a.first(velocities), b.first(velocities)), cross(spinA, spinB, batch.armBY, batch.armAY));
  let lackY = add(sub(a.second(velocities), b.second(velocities)), cross(spinA, spinB, batch.armBX, batch.armAX));
  const turnSpeed = isHinge ? add(sub(spinB, spinA), dot(hinge.leverX, hinge.leverY, lackX, lackY)) : splat(0);
  if (pass == Pass.Push) {
    const reach = tuning.reach;
    lackX = subProduct(lackX, clamp(batch.gapX, neg(reach), reach), tuning.pushRate);
    lackY = subProduct(lackY, clamp(batch.gapY, neg(reach), reach), tuning.pushRate);
  }
  let x = dot(batch.massXX, batch.massXY, lackX, lackY);
  let y = dot(batch.massXY, batch.massYY, lackX, lackY);
  if (pass == Pass.Push) {
    x = subProduct(x, isHinge ? hinge.strain(hinge.impulseX, hinge.lagX, hinge.leverX) : batch.impulseX, tuning.leak);
    y = subProduct(y, isHinge ? hinge.strain(hinge.impulseY, hinge.lagY, hinge.leverY) : batch.impulseY, tuning.leak);
  }

  let turning = splat(0);
  if (isHinge) {
    const impulse = hinge.turn.wanted(turnSpeed, tuning.turnReach, tuning, pass);
    turning = sub(impulse, hinge.turn.impulse);
    hinge.turn.impulse = impulse;
    x = subProduct(x, hinge.leverX, turning);
    y = subProduct(y, hinge.leverY, turning);
  }
  const most = mul(batch.mass, tuning.maxKick);
  x = limited(x, most);
  y = limited(y, most);
  batch.impulseX = add(batch.impulseX, x);
  batch.impulseY = add(batch.impulseY, y);

  let turnA = cross(batch.armAX, batch.armAY, x, y);
  let turnB = cross(batch.armBX, batch.armBY, x, y);
  if (isHinge) {
    turnA = add(turnA, turning);
    turnB = add(turnB, turning);
  }
  if (pass == Pass.Push) {
    turnA = add(turnA, batch.owedTurnA);
    turnB = add(turnB, batch.owedTurnB);
  }
  batch.push(velocities, x, y, turnA, turnB);
}

/**
 * Batches that fit in the first-level cache together. Following one and then solving it is a long chain of steps that
 * each wait for the last. In loops of their own, the processor overlaps the work on several.
 */
const FOLLOWED_AT_ONCE: usize = 16;

/** Runs the solver's pass over the batches between two addresses. */
export function solvePins(solver: Solver, from: usize, to: usize, isHinge: bool): void {
  const velocities = solver.velocities.data;
  const tuning = solver.joints.tuning;
  const pass = solver.pass;
  const stride = isHinge ? HINGE_STRIDE : offsetof<PinBatch>();
  for (let first = from; first < to; first += FOLLOWED_AT_ONCE * stride) {
    const end = min(first + FOLLOWED_AT_ONCE * stride, to);
    for (let address = first; pass == Pass.Relax && address < end; address += stride) {
      if (isHinge) follow(changetype<PinBatch>(address), true, solver);
      else follow(changetype<PinBatch>(address), false, solver);
    }
    for (let address = first; address < end; address += stride) {
      const batch = changetype<PinBatch>(address);
      if (pass == Pass.WarmStart) warmStart(batch, isHinge, velocities);
      else if (isHinge) solveBatch(batch, true, velocities, tuning, pass);
      // A plain pin does so little that branches would show.
      else if (pass == Pass.Push) solveBatch(batch, false, velocities, tuning, Pass.Push);
      else solveBatch(batch, false, velocities, tuning, Pass.Relax);
    }
  }
}

export function storePins(batch: PinBatch, isHinge: bool, shifts: usize, tuning: Tuning): void {
  const hinge = changetype<HingeBatch>(batch);
  const rate = tuning.inverseSubstep;
  const angle = batch.angleAfter(shifts);
  if (!isHinge) return batch.storeForces(batch.impulseX, batch.impulseY, splat(0), angle, rate);
  const turn = hinge.turn;
  turn.work = sub(turn.work, turn.potential(tuning));
  // A blow that wrenches a hinge right round through its limits must not leave it to unwind.
  const middle = mul(add(turn.min, turn.max), splat(0.5));
  const isNarrow = f32x4.lt(sub(turn.max, turn.min), splat(2 * PI));
  const wasNear = v128.and(isNarrow, f32x4.le(f32x4.abs(sub(batch.firstAngle, middle)), splat(PI)));
  const turned = choose(wasNear, add(middle, wrapAngles(sub(angle, middle))), angle);
  batch.storeForces(add(batch.impulseX, hinge.lagX), add(batch.impulseY, hinge.lagY), turn.impulse, turned, rate);
}
