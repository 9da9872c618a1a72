// What every batch of four joints has: two arms, which follow their bodies through the substeps.

import { wrapAngles } from "../../math/angle";
import { add, mul, rotatedX, rotatedY, sub } from "../../math/wide";
import { Batch, Lanes, MASS_DATA, MOTION, POSE } from "../solver/batch";
import { ANCHORS, FORCES, LINKS } from "./joint";

@unmanaged
export class JointBatch extends Batch {
  // As the step began: from each center of mass to its anchor, from center to center, and the angle turned.
  firstArmAX!: v128;
  firstArmAY!: v128;
  firstArmBX!: v128;
  firstArmBY!: v128;
  firstApartX!: v128;
  firstApartY!: v128;
  firstAngle!: v128;

  armAX!: v128;
  armAY!: v128;
  armBX!: v128;
  armBY!: v128;
  /** From A's anchor to B's. */
  gapX!: v128;
  gapY!: v128;

  /** A substep starts by repeating the last one's impulses. These make their turning fit the arms as they are now. */
  owedTurnA!: v128;
  owedTurnB!: v128;

  /** Must follow `findBodies`, and be followed by `takeMasses`. */
  takeArms(): void {
    const joints = this.sources;
    const a = this.bodiesA;
    const b = this.bodiesB;
    const cosA = a.third(POSE);
    const sinA = a.fourth(POSE);
    const cosB = b.third(POSE);
    const sinB = b.fourth(POSE);
    const centerAX = rotatedX(a.third(MASS_DATA), a.fourth(MASS_DATA), cosA, sinA);
    const centerAY = rotatedY(a.third(MASS_DATA), a.fourth(MASS_DATA), cosA, sinA);
    const centerBX = rotatedX(b.third(MASS_DATA), b.fourth(MASS_DATA), cosB, sinB);
    const centerBY = rotatedY(b.third(MASS_DATA), b.fourth(MASS_DATA), cosB, sinB);
    const apartX = add(sub(b.first(POSE), a.first(POSE)), sub(centerBX, centerAX));
    const apartY = add(sub(b.second(POSE), a.second(POSE)), sub(centerBY, centerAY));
    const ax = sub(rotatedX(joints.first(ANCHORS), joints.second(ANCHORS), cosA, sinA), centerAX);
    const ay = sub(rotatedY(joints.first(ANCHORS), joints.second(ANCHORS), cosA, sinA), centerAY);
    const bx = sub(rotatedX(joints.third(ANCHORS), joints.fourth(ANCHORS), cosB, sinB), centerBX);
    const by = sub(rotatedY(joints.third(ANCHORS), joints.fourth(ANCHORS), cosB, sinB), centerBY);
    const turned = joints.fourth(FORCES);
    const angle = sub(sub(b.fourth(MOTION), a.fourth(MOTION)), joints.third(LINKS));

    this.firstArmAX = ax;
    this.firstArmAY = ay;
    this.firstArmBX = bx;
    this.firstArmBY = by;
    this.firstApartX = apartX;
    this.firstApartY = apartY;
    this.firstAngle = add(turned, wrapAngles(sub(angle, turned)));
    this.setArms(ax, ay, bx, by, apartX, apartY);
  }

  /** The masses that springs are tuned to, or those that it is solved with. Out of line, as few batches need both. */
  takeMassesOf(a: Lanes, b: Lanes, offset: usize): void {
    this.takeMasses(a, b, offset);
  }

  /** Follows the bodies through the substeps that they have taken. @inline */
  followArms(travels: usize): void {
    const a = this.moversA;
    const b = this.moversB;
    this.setArms(
      rotatedX(this.firstArmAX, this.firstArmAY, a.third(travels), a.fourth(travels)),
      rotatedY(this.firstArmAX, this.firstArmAY, a.third(travels), a.fourth(travels)),
      rotatedX(this.firstArmBX, this.firstArmBY, b.third(travels), b.fourth(travels)),
      rotatedY(this.firstArmBX, this.firstArmBY, b.third(travels), b.fourth(travels)),
      add(this.firstApartX, sub(b.first(travels), a.first(travels))),
      add(this.firstApartY, sub(b.second(travels), a.second(travels))),
    );
  }

  /** @inline */
  angleAfter(shifts: usize): v128 {
    return add(this.firstAngle, sub(this.moversB.third(shifts), this.moversA.third(shifts)));
  }

  /** Gives B an impulse and A its opposite, each with its own turning effect. @inline */
  push(velocities: usize, x: v128, y: v128, turnA: v128, turnB: v128): void {
    const massA = this.inverseMassA;
    this.moversA.accumulate(velocities, false, mul(massA, x), mul(massA, y), mul(this.inverseInertiaA, turnA));
    const massB = this.inverseMassB;
    this.moversB.accumulate(velocities, true, mul(massB, x), mul(massB, y), mul(this.inverseInertiaB, turnB));
  }

  /** The same, out of line. */
  shove(velocities: usize, x: v128, y: v128, turnA: v128, turnB: v128): void {
    this.push(velocities, x, y, turnA, turnB);
  }

  /** Keeps forces, not impulses, so that the next step starts well whatever its length. */
  storeForces(x: v128, y: v128, turn: v128, angle: v128, inverseSubstep: v128): void {
    this.sources.scatter(FORCES, mul(x, inverseSubstep), mul(y, inverseSubstep), mul(turn, inverseSubstep), angle);
  }

  /** @inline */
  private setArms(ax: v128, ay: v128, bx: v128, by: v128, apartX: v128, apartY: v128): void {
    this.armAX = ax;
    this.armAY = ay;
    this.armBX = bx;
    this.armBY = by;
    this.gapX = add(apartX, sub(bx, ax));
    this.gapY = add(apartY, sub(by, ay));
  }
}
