// Four joints side by side whose anchors may part. Each has three rows: across its axis, turning, and along its axis.
// A row is made to leave the locked ones before it undisturbed, so one pass solves a joint exactly.

import { add, addProduct, choose, cross, div, dot, greater, lesser, mul, neg } from "../../math/wide";
import { rotatedX, rotatedY, splat, sub, subProduct } from "../../math/wide";
import { Span } from "../../memory/span";
import { MASS_DATA, massOf, POSE } from "../solver/batch";
import { Pass, Solver } from "../solver/solver";
import { Freedom, lanesWith, UNBOUNDED } from "./freedom";
import { DRIVES, FORCES, HEADINGS, JointFlag, LIMITS, SLIDE_FORCES } from "./joint";
import { JointBatch } from "./joint-batch";
import { STEADY_SWAY, Tuning } from "./tuning";

const ROW_COUNT = 3;

@unmanaged
class Row extends Freedom {
  /** What a unit of its impulse is to the bodies: a push, and a turning effect on each. */
  x!: v128;
  y!: v128;
  armA!: v128;
  armB!: v128;

  /** Points it along a direction, acting at B's anchor. The axis turns with A, so A's arm reaches there too. @inline */
  aim(batch: SlideBatch, x: v128, y: v128): void {
    this.x = x;
    this.y = y;
    this.armA = cross(add(batch.armAX, batch.gapX), add(batch.armAY, batch.gapY), x, y);
    this.armB = cross(batch.armBX, batch.armBY, x, y);
    this.position = dot(x, y, batch.gapX, batch.gapY);
  }

  /** The speed that a unit of another row's impulse gives it. @inline */
  response(batch: SlideBatch, other: Row): v128 {
    const turnA = mul(batch.inverseInertiaA, other.armA);
    const turnB = mul(batch.inverseInertiaB, other.armB);
    const linear = dot(this.x, this.y, other.x, other.y);
    return addProduct(dot(this.armA, this.armB, turnA, turnB), add(batch.inverseMassA, batch.inverseMassB), linear);
  }

  /** Where `held` is locked, takes out the part of this row that would disturb it. */
  spare(batch: SlideBatch, held: Row): void {
    const isLocked = f32x4.eq(held.min, held.max);
    const part = v128.and(mul(this.response(batch, held), held.mass), isLocked);
    this.x = subProduct(this.x, part, held.x);
    this.y = subProduct(this.y, part, held.y);
    this.armA = subProduct(this.armA, part, held.armA);
    this.armB = subProduct(this.armB, part, held.armB);
    this.position = subProduct(this.position, part, sub(held.position, held.min));
  }

  weigh(batch: SlideBatch): void {
    this.place(this.position, massOf(this.response(batch, this)));
  }

  speedIn(batch: SlideBatch, velocities: usize): v128 {
    const a = batch.moversA;
    const b = batch.moversB;
    const vx = sub(b.first(velocities), a.first(velocities));
    const vy = sub(b.second(velocities), a.second(velocities));
    const turning = cross(this.armB, this.armA, a.third(velocities), b.third(velocities));
    return add(dot(this.x, this.y, vx, vy), turning);
  }

  /** The whole impulse that it wants, at the bodies' present velocities. */
  wantedNow(batch: SlideBatch, velocities: usize, reach: v128, tuning: Tuning, pass: Pass): v128 {
    return this.wanted(this.speedIn(batch, velocities), reach, tuning, pass);
  }

  apply(batch: SlideBatch, velocities: usize, change: v128): void {
    batch.shove(velocities, mul(this.x, change), mul(this.y, change), mul(this.armA, change), mul(this.armB, change));
  }

  /** @inline */
  become(batch: SlideBatch, velocities: usize, impulse: v128): void {
    this.apply(batch, velocities, sub(impulse, this.impulse));
    this.impulse = impulse;
  }
}

/** Its rows follow it in place. */
@unmanaged
export class SlideBatch extends JointBatch {
  firstAxisX!: v128;
  firstAxisY!: v128;
  /** The lanes whose axis runs from anchor to anchor. */
  isRadial!: v128;
  /** The most impulse that it may push with, and turn with. */
  strength!: v128;
  turnStrength!: v128;
  owedX!: v128;
  owedY!: v128;

  /** @inline */
  row(index: i32): Row {
    return changetype<Row>(changetype<usize>(this) + offsetof<SlideBatch>() + usize(index) * offsetof<Row>());
  }

  /** @inline */
  get across(): Row {
    return this.row(0);
  }

  /** @inline */
  get turn(): Row {
    return this.row(1);
  }

  /** @inline */
  get along(): Row {
    return this.row(2);
  }

  /** That of all its rows, once it has been stored. @inline */
  get work(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this.along) + offsetof<Freedom>("work"));
  }

  /** Adds the rows' impulses to what is owed, `sign` times. */
  owe(sign: f32): void {
    for (let index = 0; index < ROW_COUNT; index++) {
      const row = this.row(index);
      const impulse = mul(row.impulse, splat(sign));
      this.owedX = addProduct(this.owedX, row.x, impulse);
      this.owedY = addProduct(this.owedY, row.y, impulse);
      this.owedTurnA = addProduct(this.owedTurnA, row.armA, impulse);
      this.owedTurnB = addProduct(this.owedTurnB, row.armB, impulse);
    }
  }

  /** @inline */
  clearDebt(): void {
    this.owedX = this.owedY = this.owedTurnA = this.owedTurnB = splat(0);
  }

  pay(velocities: usize): void {
    this.shove(velocities, this.owedX, this.owedY, this.owedTurnA, this.owedTurnB);
    this.clearDebt();
  }
}

export const SLIDE_STRIDE = offsetof<SlideBatch>() + ROW_COUNT * offsetof<Row>();

/** Aims and weighs the rows, for the arms as they are. */
function aimRows(batch: SlideBatch, axisX: v128, axisY: v128, angle: v128): void {
  const length = f32x4.sqrt(dot(batch.gapX, batch.gapY, batch.gapX, batch.gapY));
  const hasLine = v128.and(batch.isRadial, f32x4.gt(length, splat(1e-12)));
  const x = choose(hasLine, div(batch.gapX, length), axisX);
  const y = choose(hasLine, div(batch.gapY, length), axisY);
  const across = batch.across;
  across.aim(batch, neg(y), x);
  across.weigh(batch);

  const turn = batch.turn;
  turn.x = turn.y = splat(0);
  turn.armA = turn.armB = splat(1);
  turn.position = angle;
  turn.spare(batch, across);
  turn.weigh(batch);

  const along = batch.along;
  along.aim(batch, x, y);
  along.spare(batch, across);
  along.spare(batch, turn);
  along.weigh(batch);
}

/** Gives each row its limits, motor and spring. */
function setLaws(batch: SlideBatch, tuning: Tuning): void {
  const joints = batch.sources;
  const across = batch.across;
  const turn = batch.turn;
  const along = batch.along;
  const substep = tuning.substep;
  const isDragged = lanesWith(joints, JointFlag.Dragged);
  const isWheeled = lanesWith(joints, JointFlag.Wheeled);

  along.takeLimits(joints);
  turn.dropLimits();
  across.dropLimits();
  turn.rest = along.rest;
  along.rest = v128.andnot(along.rest, isDragged);
  // A line of no length has no direction, and is a pin.
  const isPin = v128.and(lanesWith(joints, JointFlag.Radial), f32x4.le(along.max, tuning.slop));
  batch.isRadial = v128.andnot(lanesWith(joints, JointFlag.Radial), isPin);
  // Nor may a winch draw one in to nothing.
  const isWinch = v128.and(batch.isRadial, f32x4.lt(joints.first(DRIVES), splat(0)));
  along.min = choose(isWinch, greater(along.min, tuning.slop), along.min);
  along.lock(isPin, splat(0));
  across.lock(v128.or(isPin, lanesWith(joints, JointFlag.OnAxis)), splat(0));
  turn.lock(lanesWith(joints, JointFlag.Parallel), splat(0));

  const frequency = joints.third(DRIVES);
  const damping = joints.fourth(DRIVES);
  const mass = massOf(add(batch.inverseMassA, batch.inverseMassB));
  const inertia = massOf(add(batch.inverseInertiaA, batch.inverseInertiaB));
  along.setSpring(frequency, damping, mass, substep);
  across.setSpring(v128.and(frequency, isDragged), damping, mass, substep);
  turn.setSpring(v128.and(frequency, isDragged), damping, inertia, substep);

  // With no spring, a dragging joint drives all three speeds, as hard as its strength allows.
  const speed = joints.first(DRIVES);
  const force = joints.second(DRIVES);
  const drive = v128.and(splat(UNBOUNDED), v128.and(isDragged, f32x4.eq(frequency, splat(0))));
  along.setMotor(
    choose(isDragged, joints.third(HEADINGS), speed),
    choose(isDragged, drive, v128.andnot(force, isWheeled)),
    substep,
  );
  across.setMotor(joints.fourth(HEADINGS), drive, substep);
  turn.setMotor(speed, choose(isWheeled, force, drive), substep);
  batch.strength = choose(isDragged, mul(force, substep), splat(f32.POSITIVE_INFINITY));
  batch.turnStrength = choose(isDragged, mul(joints.fourth(LIMITS), substep), splat(f32.POSITIVE_INFINITY));
}

/** Damps the sway of a line that is too short, or too taut, for a substep to follow. */
function steadyLines(batch: SlideBatch, tuning: Tuning): void {
  const along = batch.along;
  const across = batch.across;
  const tension = neg(dot(along.x, along.y, batch.sources.first(FORCES), batch.sources.second(FORCES)));
  const stiffness = div(mul(mul(tuning.substep, tuning.substep), tension), greater(along.position, tuning.slop));
  const excess = greater(splat(0), subProduct(stiffness, across.mass, splat(STEADY_SWAY)));
  across.springMass = choose(batch.isRadial, excess, across.springMass);
  across.weigh(batch);
}

export function prepareSlides(batch: SlideBatch, masses: usize, tuning: Tuning): void {
  const joints = batch.sources;
  const cos = batch.bodiesA.third(POSE);
  const sin = batch.bodiesA.fourth(POSE);
  batch.takeMassesOf(batch.bodiesA, batch.bodiesB, MASS_DATA);
  batch.firstAxisX = rotatedX(joints.first(HEADINGS), joints.second(HEADINGS), cos, sin);
  batch.firstAxisY = rotatedY(joints.first(HEADINGS), joints.second(HEADINGS), cos, sin);
  batch.along.impulse = mul(joints.first(SLIDE_FORCES), tuning.substep);
  batch.across.impulse = mul(joints.second(SLIDE_FORCES), tuning.substep);
  batch.turn.impulse = mul(joints.third(FORCES), tuning.substep);
  setLaws(batch, tuning);
  batch.takeMassesOf(batch.moversA, batch.moversB, masses);
  aimRows(batch, batch.firstAxisX, batch.firstAxisY, batch.firstAngle);
  steadyLines(batch, tuning);
  batch.along.work = batch.along.potential(tuning);
  batch.across.work = batch.turn.work = splat(0);
}

function follow(batch: SlideBatch, solver: Solver): void {
  const travels = solver.joints.travels.data;
  const axisX = rotatedX(
    batch.firstAxisX,
    batch.firstAxisY,
    batch.moversA.third(travels),
    batch.moversA.fourth(travels),
  );
  const axisY = rotatedY(
    batch.firstAxisX,
    batch.firstAxisY,
    batch.moversA.third(travels),
    batch.moversA.fourth(travels),
  );
  const oldX = batch.across.x;
  const oldY = batch.across.y;
  batch.owe(-1);
  batch.followArms(travels);
  aimRows(batch, axisX, axisY, batch.angleAfter(solver.shifts.data));
  // A short line can swing right round in a substep, and its last pull then says nothing of the next.
  const kept = greater(splat(0), dot(oldX, oldY, batch.across.x, batch.across.y));
  batch.along.impulse = mul(batch.along.impulse, kept);
  batch.across.impulse = mul(batch.across.impulse, kept);
  batch.owe(1);
}

function solveBatch(batch: SlideBatch, velocities: usize, tuning: Tuning, pass: Pass): void {
  const turning = batch.turn.wantedNow(batch, velocities, tuning.turnReach, tuning, pass);
  batch.turn.become(batch, velocities, lesser(greater(turning, neg(batch.turnStrength)), batch.turnStrength));

  const across = batch.across.wantedNow(batch, velocities, tuning.reach, tuning, pass);
  const along = batch.along.wantedNow(batch, velocities, tuning.reach, tuning, pass);
  const share = lesser(splat(1), div(batch.strength, f32x4.sqrt(dot(across, along, across, along))));
  batch.across.become(batch, velocities, mul(across, share));
  batch.along.become(batch, velocities, mul(along, share));
}

/** Runs the solver's pass over the batches between two addresses. */
export function solveSlides(solver: Solver, from: usize, to: usize): void {
  const velocities = solver.velocities.data;
  const pass = solver.pass;
  for (let address = from; address < to; address += SLIDE_STRIDE) {
    const batch = changetype<SlideBatch>(address);
    if (pass == Pass.WarmStart) {
      batch.clearDebt();
      batch.owe(1);
      batch.pay(velocities);
    } else if (pass == Pass.Push || pass == Pass.Relax) {
      if (pass == Pass.Push) batch.pay(velocities);
      else follow(batch, solver);
      solveBatch(batch, velocities, solver.joints.tuning, pass);
    }
  }
}

/** Undoes the last substep's impulses in some lanes. */
export function takeBackSlides(batch: SlideBatch, velocities: usize, lanes: v128): void {
  for (let index = 0; index < ROW_COUNT; index++) {
    const row = batch.row(index);
    row.become(batch, velocities, v128.andnot(row.impulse, lanes));
  }
}

export function storeSlides(batch: SlideBatch, shifts: usize, tuning: Tuning): void {
  const rate = tuning.inverseSubstep;
  // A dragging joint's rows do not know how far its strength held them back.
  const isDragged = lanesWith(batch.sources, JointFlag.Dragged);
  const work = sub(add(batch.along.work, batch.turn.work), batch.along.potential(tuning));
  batch.along.work = choose(isDragged, splat(f32.POSITIVE_INFINITY), work);
  batch.clearDebt();
  batch.owe(1);
  batch.storeForces(batch.owedX, batch.owedY, batch.turn.impulse, batch.angleAfter(shifts), rate);
  batch.sources.scatterField(SLIDE_FORCES, mul(batch.along.impulse, rate));
  batch.sources.scatterField(SLIDE_FORCES + sizeof<f32>(), mul(batch.across.impulse, rate));
}
