// The rows of joints that are to be solved exactly: see `solver.ts`.

import { clampTo } from "../../../math/scalar";
import { Contact } from "../../contacts/contact";
import { Coordinate, Law, Row } from "../../solver/row";
import { World } from "../../world";
import { FORCES, Joint, JointFlag, SLIDE_FORCES } from "../joint";
import { jointPosition, slackOf } from "../position";
import { STEADY_SWAY } from "../tuning";

/** Joints give as if each had the mass of all that is solved with it, but no more than this many times its own. */
const MOST_STIFFENING: f32 = 2000;

@unmanaged
export class ExactRow extends Row {
  /** What makes the next substep's repeat of the impulse fit the responses as they are now. */
  owedA!: v128;
  owedB!: v128;

  /** For a grip that slips: the impulse that would have held it. */
  needed!: f32;
  /** What the last substep added to its error by moving the bodies in straight lines. The next will add about as much. */
  drift!: f32;
  /** No less than the energy that a motor has given. */
  work!: f32;

  /** For a footing, until it has its lane. */
  contact!: Contact;

  /** The address of the joint's field that keeps its force between steps. */
  get force(): usize {
    const first = this.coordinate < Coordinate.Along ? FORCES : SLIDE_FORCES - 4 * Coordinate.Along;
    return changetype<usize>(this.joint) + first + 4 * this.coordinate;
  }
}

export function addRow(world: World, bodyA: i32, bodyB: i32, band: i32, give: f32): ExactRow {
  const solver = world.solver;
  const row = solver.joints.exactRows.add();
  row.moverA = solver.moverOf[bodyA];
  row.moverB = solver.moverOf[bodyB];
  row.give = give;
  solver.joints.bands.place(solver.joints.exactRows.length - 1, band);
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
  if (joint.has(JointFlag.OnAxis)) addJointRow(world, joint, band, Coordinate.Across, give);
  if (joint.has(JointFlag.Parallel)) addJointRow(world, joint, band, Coordinate.Turn, turnGive);
  if (!addPositionRow(world, slot, band, Coordinate.Along, give) || !joint.has(JointFlag.Radial)) return;
  const substep = world.solver.substep;
  const sway = (-joint.alongForce * substep * substep) / (joint.isLocked ? joint.rest : joint.max);
  const excess = sway - STEADY_SWAY / inverseMass;
  if (excess > 0) addJointRow(world, joint, band, Coordinate.Across, 1 / excess).law = Law.Sway;
}
