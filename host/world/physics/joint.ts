import { finite, nonNegative, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { declareState } from "../../common/state.js";
import { JointField, WorldField } from "../../core/generated/physics.js";
import type { Body } from "./body.js";
import { destroyed, type Simulation } from "./simulation.js";

/** The kinds of joint. docs/physics.md says what each holds and leaves free. */
export type JointType = "revolute" | "prismatic" | "distance" | "weld" | "wheel" | "mouse" | "motor";

/** A constraint between two bodies, made by `world.addJoint`. Changing a setting wakes them. */
export class Joint {
  /** @internal */
  constructor(
    /** @internal */
    readonly simulation: Simulation,
    /** @internal */
    public slot: number,
    private readonly kind: JointType,
    private readonly first: Body | undefined,
    private readonly second: Body,
  ) {}

  /** What it holds and what it leaves free. */
  get type(): JointType {
    return this.kind;
  }

  /** Undefined when the joint holds `bodyB` to the world. */
  get bodyA(): Body | undefined {
    return this.first;
  }

  /** The body that it holds to `bodyA`, or to the world. */
  get bodyB(): Body {
    return this.second;
  }

  /** What the joint leaves free: the angle turned, with whole turns, the distance along the axis, or the length. */
  get position(): number {
    return this.simulation.wasm.jointPosition(this.simulation.address, this.liveSlot);
  }

  /** The size of the force that it carried in the last step. */
  get force(): number {
    const [x, y] = [this.read(JointField.forceX), this.read(JointField.forceY)];
    return Math.sqrt(x * x + y * y);
  }

  /** The lowest `position` allowed; -Infinity for no limit. */
  get min(): number {
    return this.read(JointField.min);
  }

  set min(min: number) {
    checkLimits(min, this.max);
    this.write(JointField.min, min);
  }

  /** The highest `position` allowed; Infinity for no limit. */
  get max(): number {
    return this.read(JointField.max);
  }

  set max(max: number) {
    checkLimits(this.min, max);
    this.write(JointField.max, max);
  }

  /** The `position` that a spring pulls towards, or the length of a rigid distance joint. */
  get rest(): number {
    return this.read(JointField.rest);
  }

  set rest(position: number) {
    this.write(JointField.rest, finite(position, "rest"));
  }

  /** The spring's oscillations a second; 0 for no spring. */
  get frequency(): number {
    return this.read(JointField.frequency);
  }

  set frequency(hertz: number) {
    this.write(JointField.frequency, nonNegative(hertz, "frequency"));
  }

  /** The spring's damping ratio: 0 swings for long, 1 comes to rest without overshooting. */
  get damping(): number {
    return this.read(JointField.damping);
  }

  set damping(ratio: number) {
    this.write(JointField.damping, nonNegative(ratio, "damping"));
  }

  /** The speed that the motor aims for, in radians or units a second. It does nothing while `maxForce` is 0. */
  get motorSpeed(): number {
    return this.read(JointField.motorSpeed);
  }

  set motorSpeed(speed: number) {
    this.write(JointField.motorSpeed, finite(speed, "motorSpeed"));
  }

  /** The most force, or torque, that its motor uses; 0 for no motor. It also bounds a mouse or motor joint's pull. */
  get maxForce(): number {
    return this.read(JointField.maxForce);
  }

  set maxForce(force: number) {
    this.write(JointField.maxForce, forceLimit(force, "maxForce"));
  }

  /** The most torque that a motor joint uses. */
  get maxTorque(): number {
    return this.read(JointField.maxTorque);
  }

  set maxTorque(torque: number) {
    this.expectType("maxTorque", "motor");
    this.write(JointField.maxTorque, forceLimit(torque, "maxTorque"));
  }

  /** What a motor joint with no `frequency` drives `bodyB` at, in `bodyA`'s frame. Assign to it as a whole. */
  get velocity(): Vec2 {
    return { x: this.read(JointField.velocityX), y: this.read(JointField.velocityY) };
  }

  set velocity(velocity: Vec2) {
    this.expectType("velocity", "motor");
    this.writePoint(JointField.velocityX, point(velocity, "velocity"));
  }

  /** The `force` above which it is destroyed, and listed in `world.jointsBroken()`. */
  get breakForce(): number {
    return this.read(JointField.breakForce);
  }

  set breakForce(force: number) {
    this.write(JointField.breakForce, forceLimit(force, "breakForce"));
  }

  /**
   * The point that a mouse or motor joint pulls towards: in `bodyA`'s frame, or the world's without one. Assign to it;
   * changing its `x` or `y` does nothing.
   */
  get target(): Vec2 {
    return { x: this.read(JointField.anchorAX), y: this.read(JointField.anchorAY) };
  }

  set target(target: Vec2) {
    this.expectType("target", "mouse", "motor");
    this.writePoint(JointField.anchorAX, point(target, "target"));
  }

  /** Where its two ends are in the world. */
  get anchors(): [Vec2, Vec2] {
    const a = this.target;
    const b = { x: this.read(JointField.anchorBX), y: this.read(JointField.anchorBY) };
    return [this.bodyA?.toWorld(a) ?? a, this.bodyB.toWorld(b)];
  }

  /** Whether it has broken or been destroyed, by itself or with a body. */
  get isDestroyed(): boolean {
    return this.slot < 0;
  }

  /** Destroying it again does nothing. */
  destroy(): void {
    if (this.isDestroyed) return;
    const { wasm, address, joints } = this.simulation;
    wasm.destroyJoint(address, this.slot);
    joints.remove(this);
  }

  /** @internal */
  write(field: JointField, value: number): void {
    this.simulation.core.f32[this.record + field] = value;
    this.bodyA?.wake();
    this.bodyB.wake();
  }

  private writePoint(field: JointField, { x, y }: Vec2): void {
    this.write(field, x);
    this.write(field + 1, y);
  }

  private expectType(setting: string, ...types: JointType[]): void {
    if (types.includes(this.type)) return;
    throw new SprocketError("INVALID_STATE", `Only a ${types.join(" or ")} joint has a ${setting} to set.`);
  }

  private read(field: JointField): number {
    return this.simulation.core.f32[this.record + field];
  }

  private get liveSlot(): number {
    return this.slot < 0 ? destroyed("This joint") : this.slot;
  }

  private get record(): number {
    return this.liveSlot * JointField.STRIDE + this.simulation.itemsOf(WorldField.joints);
  }
}

declareState(Joint, { name: "Joint", fixed: ["simulation"], scratch: ["slot"], hash: ({ slot }) => slot });

export function point(value: Vec2, name: string): Vec2 {
  return { x: finite(value?.x, `${name}.x`), y: finite(value.y, `${name}.y`) };
}

export const forceLimit = (force: number, name: string): number =>
  force === Infinity ? force : nonNegative(force, name);

export function checkLimits(min: number, max: number): void {
  if (min !== -Infinity) finite(min, "A joint's min");
  if (max !== Infinity) finite(max, "A joint's max");
  if (Math.fround(min) > Math.fround(max)) refuse("A joint's min", `no more than its max, ${max}`, min);
}
