// One way in which two bodies can move against each other, for four joints side by side. Its spring, motor and
// limits are solved together, in closed form, for a single impulse. So they cannot wind up against one another,
// and the limits always have the last word.

import { PI } from "../../math/angle";
import {
  add,
  addProduct,
  choose,
  clamp,
  div,
  dot,
  greater,
  lesser,
  mul,
  neg,
  splat,
  sub,
  subProduct,
} from "../../math/wide";
import { Lanes, massOf } from "../solver/batch";
import { limited } from "../solver/movers";
import { Pass } from "../solver/solver";
import { DRIVES, IDENTITY, JointFlag, LIMITS } from "./joint";
import { FASTEST_SPRING, Tuning } from "./tuning";

/** Stands for infinity, which would make a NaN of a mass of 0. */
export const UNBOUNDED: f32 = 1e30;

/** The lanes whose joints have any of the flags. */
export function lanesWith(joints: Lanes, flags: i32): v128 {
  return i32x4.ne(v128.and(joints.third(IDENTITY), i32x4.splat(flags)), i32x4.splat(0));
}

@unmanaged
export class Freedom {
  position!: v128;
  /** The impulse that changes its speed by 1. */
  mass!: v128;
  /** So far in this substep. */
  impulse!: v128;

  /** It is locked where they are equal. */
  min!: v128;
  max!: v128;
  motorSpeed!: v128;
  motorImpulse!: v128;

  rest!: v128;
  /** The speed that the spring asks for at each unit of stretch, and the mass with which it asks. */
  springRate!: v128;
  springMass!: v128;
  /** The spring's share of its mass and the bodies' together. */
  springShare!: v128;
  /** No less than the energy that its spring and motor have given in this step, once its `potential` is taken off. */
  work!: v128;

  /** Takes the joints' limits, locking those that are rigid and have no play. */
  takeLimits(joints: Lanes): void {
    const min = greater(joints.first(LIMITS), splat(-UNBOUNDED));
    const max = lesser(joints.second(LIMITS), splat(UNBOUNDED));
    const rest = joints.third(LIMITS);
    const isUnlimited = v128.and(f32x4.eq(min, splat(-UNBOUNDED)), f32x4.eq(max, splat(UNBOUNDED)));
    const isUndriven = f32x4.eq(add(joints.second(DRIVES), joints.third(DRIVES)), splat(0));
    this.min = min;
    this.max = max;
    this.rest = rest;
    this.lock(v128.and(lanesWith(joints, JointFlag.Rigid), v128.and(isUnlimited, isUndriven)), rest);
  }

  /** @inline */
  dropLimits(): void {
    this.min = splat(-UNBOUNDED);
    this.max = splat(UNBOUNDED);
    this.rest = splat(0);
  }

  /** @inline */
  lock(lanes: v128, position: v128): void {
    this.min = choose(lanes, position, this.min);
    this.max = choose(lanes, position, this.max);
  }

  setMotor(speed: v128, force: v128, substep: v128): void {
    this.motorSpeed = speed;
    this.motorImpulse = mul(lesser(force, splat(UNBOUNDED)), substep);
  }

  /**
   * A spring that swings `mass` at its frequency. That mass must not depend on the joint's position: a spring whose
   * stiffness changed as it moved would make energy.
   */
  setSpring(frequency: v128, dampingRatio: v128, mass: v128, substep: v128): void {
    const omega = lesser(mul(frequency, splat(2 * PI)), div(splat(FASTEST_SPRING), substep));
    const damping = addProduct(add(dampingRatio, dampingRatio), substep, omega);
    this.springRate = mul(omega, massOf(damping));
    this.springMass = lesser(mul(mul(mul(substep, omega), damping), mass), splat(UNBOUNDED));
  }

  /** @inline */
  place(position: v128, mass: v128): void {
    this.position = position;
    this.mass = mass;
    this.springShare = div(this.springMass, greater(add(this.springMass, mass), splat(1 / UNBOUNDED)));
  }

  /** The energy in its spring. */
  potential(tuning: Tuning): v128 {
    const stretch = sub(this.position, this.rest);
    return mul(
      mul(mul(this.springMass, this.springRate), tuning.inverseSubstep),
      mul(mul(stretch, stretch), splat(0.5)),
    );
  }

  /** The whole impulse that it wants at a speed. Errors past `reach` are pushed out no faster. @inline */
  wanted(speed: v128, reach: v128, tuning: Tuning, pass: Pass): v128 {
    const mass = this.mass;
    const stop = sub(this.impulse, mul(mass, speed));
    const stretch = sub(this.position, this.rest);
    const spring = mul(this.springShare, sub(stop, mul(mass, mul(this.springRate, stretch))));
    const motor = mul(sub(splat(1), this.springShare), this.motorImpulse);
    const driven = clamp(addProduct(stop, mass, this.motorSpeed), sub(spring, motor), add(spring, motor));

    const isUnlocked = f32x4.lt(this.min, this.max);
    const overMin = sub(this.position, this.min);
    const overMax = sub(this.position, this.max);
    const hasRoomBelow = v128.and(isUnlocked, f32x4.gt(overMin, splat(0)));
    const hasRoomAbove = v128.and(isUnlocked, f32x4.lt(overMax, splat(0)));
    // A limit gives only under what presses into it, and not under a load that the motor holds up against it.
    const onMin = v128.andnot(this.impulse, v128.and(isUnlocked, f32x4.lt(this.impulse, splat(0))));
    const onMax = v128.andnot(this.impulse, v128.and(isUnlocked, f32x4.gt(this.impulse, splat(0))));
    const least = this.held(speed, overMin, onMin, hasRoomBelow, reach, tuning, pass);
    const most = this.held(speed, overMax, onMax, hasRoomAbove, reach, tuning, pass);
    const impulse = limited(clamp(driven, least, most), mul(mass, tuning.maxKick));
    if (pass == Pass.Relax) {
      const effort = lesser(this.motorImpulse, add(f32x4.abs(impulse), f32x4.abs(spring)));
      this.work = addProduct(this.work, effort, f32x4.abs(this.motorSpeed));
    }
    return impulse;
  }

  /** Where room remains, the impulse that just uses it up. Elsewhere, one that pushes the error out softly. @inline */
  private held(speed: v128, error: v128, load: v128, hasRoom: v128, reach: v128, tuning: Tuning, pass: Pass): v128 {
    const excess = add(speed, v128.and(mul(error, tuning.inverseSubstep), hasRoom));
    const rigid = subProduct(this.impulse, this.mass, excess);
    if (pass != Pass.Push) return rigid;
    const push = addProduct(speed, clamp(error, neg(reach), reach), tuning.pushRate);
    return choose(hasRoom, rigid, sub(this.impulse, dot(load, this.mass, tuning.leak, push)));
  }
}
