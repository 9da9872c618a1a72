// One coordinate of one joint or contact, to be solved exactly along with others: see `solver.ts`.

import { cosAndSin } from "../../../math/angle";
import { turnX, turnY, xOf, yOf } from "../../../math/pose";
import { clampTo, greaterOf, lengthOf } from "../../../math/scalar";
import { add, addProduct, mul, splat, sub, sumOfThree } from "../../../math/wide";
import { Span } from "../../../memory/span";
import { Body } from "../../body";
import { Contact } from "../../contacts/contact";
import { Impact } from "../../solver/impact";
import { World } from "../../world";
import { FORCES, Joint, JointFlag, SLIDE_FORCES } from "../joint";
import { angleOf, jointPosition, slackOf } from "../position";
import { STEADY_SWAY } from "../tuning";

/** Joints give as if each had the mass of all that is solved with it, but no more than this many times its own. */
const MOST_STIFFENING: f32 = 2000;

export const enum Coordinate {
  X,
  Y,
  Turn,
  /** The joint's axis, or the line between its anchors, and at right angles to that. */
  Along,
  Across,
  /** The gap at a point of a contact, or its slip: see `footings.ts`. */
  Footing,
}

export const enum Law {
  Locked,
  AtMost,
  AtLeast,
  /** It keeps to the speed `target`, as far as friction or a motor's strength allows. */
  Grip,
  /** It only damps. */
  Sway,
}

@unmanaged
export class ExactRow {
  /** How fast the coordinate grows for each of a body's vx, vy and spin. */
  gradientA!: v128;
  gradientB!: v128;
  /** The change of each body's velocity for a unit impulse. */
  responseA!: v128;
  responseB!: v128;
  /** What makes the next substep's repeat of the impulse fit the responses as they are now. */
  owedA!: v128;
  owedB!: v128;

  joint!: Joint;
  moverA!: i32;
  moverB!: i32;
  coordinate!: Coordinate;

  law!: Law;
  /** The value that the coordinate is kept at or short of. For a grip, its speed. */
  target!: f32;
  /** The speed that it gives up for each unit of impulse. */
  give!: f32;
  error!: f32;

  /** No earlier row shares a body with it, or with any later row. */
  band!: i32;
  /** Its row of L starts at this index of `factors`, plus `band`. */
  firstFactor!: i32;
  pivot!: f32;
  impulse!: f32;
  change!: f32;
  /** Whether it is left out of the equations for now: a limit that would pull, or a grip that slips. */
  isSlack!: i32;
  /** For a grip that slips: the impulse that would have held it. */
  needed!: f32;
  /** What the last substep added to its error by moving the bodies in straight lines. The next will add about as much. */
  drift!: f32;
  /** A motor's `maxForce`, borrowed from its joint so that the batch has none. */
  strength!: f32;
  /** No less than the energy that a motor has given. */
  work!: f32;

  /** For a footing, in place of the joint. */
  contact!: Contact;
  /** One past the last point stands for the friction. */
  pointIndex!: i32;
  impact!: Impact;
  /** The speed that a blow is to add: see `blows.ts`. */
  rebound!: f32;
  /** Whether it takes part in that blow. */
  isBraced!: i32;
  /** Whether it will bounce in a later substep, so that this one must not brake it. */
  isWaiting!: i32;

  /** The address of the joint's field that keeps its force between steps. */
  get force(): usize {
    const first = this.coordinate < Coordinate.Along ? FORCES : SLIDE_FORCES - 4 * Coordinate.Along;
    return changetype<usize>(this.joint) + first + 4 * this.coordinate;
  }

  /** @inline */
  get isFooting(): bool {
    return this.coordinate == Coordinate.Footing;
  }

  /** How fast its coordinate grows. @inline */
  speedIn(velocities: Span<v128>): f32 {
    return sumOfThree(
      addProduct(mul(this.gradientA, velocities[this.moverA]), this.gradientB, velocities[this.moverB]),
    );
  }

  /** @inline */
  accelerate(velocities: Span<v128>, toA: v128, toB: v128): void {
    velocities[this.moverA] = add(velocities[this.moverA], toA);
    velocities[this.moverB] = add(velocities[this.moverB], toB);
  }

  apply(velocities: Span<v128>, impulse: f32): void {
    this.accelerate(velocities, mul(this.responseA, splat(impulse)), mul(this.responseB, splat(impulse)));
  }

  /** Whether it is a limit, and that impulse would pull the joint towards it. @inline */
  forbids(impulse: f32): bool {
    return this.law == Law.AtMost ? impulse > 0 : this.law == Law.AtLeast && impulse < 0;
  }
}

export function addRow(world: World, bodyA: i32, bodyB: i32, band: i32, give: f32): ExactRow {
  const solver = world.solver;
  const factors = solver.joints.factors;
  const row = solver.joints.exactRows.add();
  row.moverA = solver.moverOf[bodyA];
  row.moverB = solver.moverOf[bodyB];
  row.give = give;
  row.band = band;
  row.firstFactor = factors.length - band;
  factors.resize(row.firstFactor + solver.joints.exactRows.length - 1);
  return row;
}

function addJointRow(world: World, joint: Joint, band: i32, coordinate: Coordinate, give: f32): ExactRow {
  const row = addRow(world, joint.bodyA, joint.bodyB, band, give);
  row.joint = joint;
  row.coordinate = coordinate;
  return row;
}

/** Adds a row for the joint's own position, if that is locked or at a limit. Returns whether it did. */
function addPositionRow(world: World, slot: i32, band: i32, coordinate: Coordinate, give: f32): bool {
  const joint = world.joints[slot];
  const position = joint.isLocked ? joint.rest : jointPosition(world, slot);
  const isHigh = joint.max - position < position - joint.min;
  const target = joint.isLocked ? joint.rest : isHigh ? joint.max : joint.min;
  const room = isHigh ? target - position : position - target;
  // A line of no length has no direction.
  if (!(room < slackOf(world, joint)) || (joint.has(JointFlag.Radial) && target <= world.settings.slop)) return false;
  const row = addJointRow(world, joint, band, coordinate, give);
  row.target = target;
  row.law = joint.isLocked || joint.min == joint.max ? Law.Locked : isHigh ? Law.AtMost : Law.AtLeast;
  return true;
}

/** The give of a row whose bodies have that inverse mass or inertia, when it is solved along with a greater one. */
export function giveOf(world: World, inverse: f32, bulk: f32): f32 {
  const softness = world.solver.joints.tuning.softness;
  return (inverse * softness.leak) / (softness.massScale * clampTo(bulk * inverse, 1, MOST_STIFFENING));
}

/** Adds a slack row for a slider's limit, unless it is there already. A landing can take it there within the step. */
function addStopRow(world: World, joint: Joint, band: i32, law: Law, room: f32, give: f32): void {
  if (!isFinite(room) || room < world.settings.slop) return;
  const row = addJointRow(world, joint, band, Coordinate.Along, give);
  row.law = law;
  row.target = law == Law.AtMost ? joint.max : joint.min;
  row.isSlack = 1;
}

/** Whether a motor turns it, with no limit or spring to that turning. */
export function isTurnedFreely(joint: Joint): bool {
  if (joint.maxForce == 0) return false;
  const isUnlimited = joint.min == f32.NEGATIVE_INFINITY && joint.max == f32.POSITIVE_INFINITY;
  const isFreeHinge = joint.has(JointFlag.Pinned) && !joint.has(JointFlag.Rigid) && isUnlimited && joint.frequency == 0;
  return joint.has(JointFlag.Wheeled) || isFreeHinge;
}

/** `band` is the first row that may share a body with the joint. The mass and inertia are of what is solved with it. */
export function addRowsOf(world: World, slot: i32, band: i32, mass: f32, inertia: f32): void {
  const joint = world.joints[slot];
  if (joint.has(JointFlag.Dragged)) return;
  const a = world.bodies[joint.bodyA];
  const b = world.bodies[joint.bodyB];
  const inverseMass = a.inverseMass + b.inverseMass;
  const give = giveOf(world, inverseMass, mass);
  const turnGive = giveOf(world, a.inverseInertia + b.inverseInertia, inertia);
  if (isTurnedFreely(joint)) {
    const motor = addJointRow(world, joint, band, Coordinate.Turn, turnGive);
    motor.law = Law.Grip;
    motor.target = joint.motorSpeed;
    motor.strength = joint.maxForce;
  }
  if (joint.has(JointFlag.Pinned)) {
    addJointRow(world, joint, band, Coordinate.X, give);
    addJointRow(world, joint, band, Coordinate.Y, give);
    addPositionRow(world, slot, band, Coordinate.Turn, turnGive);
    return;
  }
  if (joint.has(JointFlag.OnAxis)) {
    const position = jointPosition(world, slot);
    addJointRow(world, joint, band, Coordinate.Across, give);
    addStopRow(world, joint, band, Law.AtMost, joint.max - position, give);
    addStopRow(world, joint, band, Law.AtLeast, position - joint.min, give);
  }
  if (joint.has(JointFlag.Parallel)) addJointRow(world, joint, band, Coordinate.Turn, turnGive);
  if (!addPositionRow(world, slot, band, Coordinate.Along, give) || !joint.has(JointFlag.Radial)) return;
  const substep = world.solver.substep;
  const sway = (-joint.alongForce * substep * substep) / (joint.isLocked ? joint.rest : joint.max);
  const excess = sway - STEADY_SWAY / inverseMass;
  if (excess > 0) addJointRow(world, joint, band, Coordinate.Across, 1 / excess).law = Law.Sway;
}

/** @inline */
function rotationOf(body: Body, shift: v128): v128 {
  return v128.shuffle<f32>(splat(0), cosAndSin(body.angle + f32x4.extract_lane(shift, 2)), 0, 1, 4, 5);
}

/** From the center of mass to an anchor, and from the origin as the step began to that anchor, after a shift. */
function anchorOf(body: Body, anchorX: f32, anchorY: f32, shift: v128): v128 {
  const rotation = rotationOf(body, shift);
  const x = turnX(rotation, anchorX - body.centerX, anchorY - body.centerY);
  const y = turnY(rotation, anchorX - body.centerX, anchorY - body.centerY);
  const centerX = turnX(body.pose, body.centerX, body.centerY) + xOf(shift);
  const centerY = turnY(body.pose, body.centerX, body.centerY) + yOf(shift);
  return f32x4(x, y, centerX + x, centerY + y);
}

function measureGap(row: ExactRow, a: Body, b: Body, shiftA: v128, shiftB: v128): void {
  const joint = row.joint;
  const onA = anchorOf(a, joint.anchorAX, joint.anchorAY, shiftA);
  const onB = anchorOf(b, joint.anchorBX, joint.anchorBY, shiftB);
  const gapX = b.x - a.x + f32x4.extract_lane(sub(onB, onA), 2);
  const gapY = b.y - a.y + f32x4.extract_lane(sub(onB, onA), 3);
  let axisX: f32 = 1;
  let axisY: f32 = 0;
  if (joint.has(JointFlag.Radial)) {
    const length = greaterOf(lengthOf(gapX, gapY), 1e-12);
    axisX = gapX / length;
    axisY = gapY / length;
  } else if (joint.has(JointFlag.OnAxis)) {
    const rotation = rotationOf(a, shiftA);
    axisX = turnX(rotation, joint.axisX, joint.axisY);
    axisY = turnY(rotation, joint.axisX, joint.axisY);
  }
  const isAcross = row.coordinate == Coordinate.Y || row.coordinate == Coordinate.Across;
  const x = isAcross ? -axisY : axisX;
  const y = isAcross ? axisX : axisY;
  // An axis turns with A, so A's arm reaches to where B has slid.
  const slid = joint.has(JointFlag.OnAxis) ? gapY * x - gapX * y : 0;
  row.error = x * gapX + y * gapY - row.target;
  row.gradientA = f32x4(-x, -y, yOf(onA) * x - xOf(onA) * y + slid, 0);
  row.gradientB = f32x4(x, y, xOf(onB) * y - yOf(onB) * x, 0);
}

/** Finds a row's error, gradients and responses once its bodies have shifted. */
export function measure(world: World, row: ExactRow, shiftA: v128, shiftB: v128): void {
  const a = world.bodies[row.joint.bodyA];
  const b = world.bodies[row.joint.bodyB];
  if (row.coordinate == Coordinate.Turn) {
    row.error = angleOf(world, row.joint) + f32x4.extract_lane(sub(shiftB, shiftA), 2) - row.target;
    row.gradientA = f32x4(0, 0, -1, 0);
    row.gradientB = f32x4(0, 0, 1, 0);
  } else {
    measureGap(row, a, b, shiftA, shiftB);
  }
  row.responseA = mul(row.gradientA, v128.shuffle<f32>(a.massData, a.massData, 0, 0, 1, 1));
  row.responseB = mul(row.gradientB, v128.shuffle<f32>(b.massData, b.massData, 0, 0, 1, 1));
}
