import { finite, nonNegative, oneOf, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { declareState } from "../../common/state.js";
import { Axis, BodyField, BodyFlag } from "../../core/generated/physics.js";
import { noteWrite } from "../../core/paged-list.js";
import { BodyForm } from "./body-form.js";
import { weigh } from "./fitting.js";
import { ignoredBy, prepareIgnoring } from "./ignoring.js";
import type { Makeup } from "./makeup.js";
import type { Simulation } from "./simulation.js";

/** A dynamic body is moved by forces and contacts, a kinematic one only by its velocity, a static one not at all. */
export type BodyType = "dynamic" | "kinematic" | "static";

/** The type of `data` where the game has not said, so that `other.data.kind` needs no cast. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type AnyData = any;

export const TYPE_FLAGS: Record<BodyType, number> = {
  dynamic: BodyFlag.Dynamic,
  kinematic: BodyFlag.Kinematic,
  static: 0,
};

export function refuseStaticMotion(): never {
  throw new SprocketError("INVALID_STATE", 'A static body cannot have a velocity. Make its type "kinematic".');
}

const POSE_AXES: Partial<Record<string, Axis>> = { x: Axis.X, y: Axis.Y, angle: Axis.Angle };

/** A rigid body, made by `world.addBody`. One body has one object, so `===` compares them. */
export class Body<Data = AnyData> extends BodyForm {
  /** @internal */
  constructor(
    simulation: Simulation,
    slot: number,
    original: Makeup,
    private ownData: Data,
  ) {
    super(simulation, slot, original);
  }

  /** The game's own data, which is part of its state. */
  get data(): Data {
    return this.ownData;
  }

  set data(data: Data) {
    this.ownData = data;
    if (this.slot >= 0) this.simulation.bodies.noteData(this.slot);
  }

  /** Where its origin is. Setting `x`, `y` or `angle` teleports the body and wakes it. */
  get x(): number {
    return this.read(BodyField.x);
  }

  set x(x: number) {
    this.teleport(x, this.y);
  }

  /** Where its origin is, downwards. Setting it teleports the body and wakes it. */
  get y(): number {
    return this.read(BodyField.y);
  }

  set y(y: number) {
    this.teleport(this.x, y);
  }

  /** In radians. Turning in a step brings it back between -π and π. */
  get angle(): number {
    return this.read(BodyField.angle);
  }

  set angle(angle: number) {
    this.teleport(this.x, this.y, angle);
  }

  /** The velocity of the center of mass. Setting it wakes the body. */
  get vx(): number {
    return this.read(BodyField.vx);
  }

  set vx(vx: number) {
    this.setSpeed(BodyField.vx, finite(vx, "vx"));
  }

  /** The downward velocity of the center of mass. Setting it wakes the body. */
  get vy(): number {
    return this.read(BodyField.vy);
  }

  set vy(vy: number) {
    this.setSpeed(BodyField.vy, finite(vy, "vy"));
  }

  /** Radians a second. A body with `fixedRotation` keeps it at 0. */
  get angularVelocity(): number {
    return this.read(BodyField.spin);
  }

  set angularVelocity(spin: number) {
    finite(spin, "angularVelocity");
    this.setSpeed(BodyField.spin, this.fixedRotation ? 0 : spin);
  }

  /** What moves it: forces and contacts, only its own velocity, or nothing. */
  get type(): BodyType {
    if (this.has(BodyFlag.Dynamic)) return "dynamic";
    return this.has(BodyFlag.Kinematic) ? "kinematic" : "static";
  }

  set type(type: BodyType) {
    const { wasm, address } = this.simulation;
    wasm.setBodyType(address, this.liveSlot, oneOf(TYPE_FLAGS, type, "A body's type"));
    weigh(this.simulation, this.slot, this.makeup);
  }

  /** False takes it out of the simulation: it stays where it is, nothing meets or finds it, and its joints hold nothing. */
  get enabled(): boolean {
    return !this.has(BodyFlag.Disabled);
  }

  set enabled(isEnabled: boolean) {
    this.simulation.wasm.setEnabled(this.simulation.address, this.liveSlot, Number(Boolean(isEnabled)));
  }

  /** The bodies that it passes through, as a shot does its shooter. Each of them ignores it too. */
  get ignore(): readonly Body[] {
    return ignoredBy(this.simulation, this.liveSlot);
  }

  set ignore(bodies: Body | readonly Body[] | undefined) {
    const { simulation, liveSlot } = this;
    const others = prepareIgnoring(simulation, bodies, 1);
    if (others.includes(liveSlot)) refuse("A body to ignore", "another body", "the same");
    simulation.wasm.ignoreNothing(simulation.address, liveSlot);
    for (const other of others) simulation.wasm.ignore(simulation.address, liveSlot, other);
  }

  /** Whether it may fall asleep. False keeps all that it touches awake too. */
  get sleep(): boolean {
    return !this.has(BodyFlag.Sleepless);
  }

  set sleep(maySleep: boolean) {
    this.setFlag(BodyFlag.Sleepless, !maySleep);
  }

  /** Whether nothing can turn it. */
  get fixedRotation(): boolean {
    return this.has(BodyFlag.FixedRotation);
  }

  set fixedRotation(isFixed: boolean) {
    this.setFlag(BodyFlag.FixedRotation, isFixed);
    weigh(this.simulation, this.slot, this.makeup);
  }

  /** A bullet cannot pass through dynamic bodies either, however fast it goes. */
  get bullet(): boolean {
    return this.has(BodyFlag.Bullet);
  }

  set bullet(isBullet: boolean) {
    this.setFlag(BodyFlag.Bullet, isBullet);
  }

  /** The multiple of the world's gravity that it feels. */
  get gravityScale(): number {
    return this.read(BodyField.gravityScale);
  }

  set gravityScale(scale: number) {
    this.write(BodyField.gravityScale, finite(scale, "gravityScale"));
  }

  /** The rate at which speed decays, for each second. */
  get linearDamping(): number {
    return this.read(BodyField.linearDamping);
  }

  set linearDamping(rate: number) {
    this.write(BodyField.linearDamping, nonNegative(rate, "linearDamping"));
  }

  /** The rate at which spin decays, for each second. */
  get angularDamping(): number {
    return this.read(BodyField.angularDamping);
  }

  set angularDamping(rate: number) {
    this.write(BodyField.angularDamping, nonNegative(rate, "angularDamping"));
  }

  /** False while it sleeps, and for a static or disabled body. */
  get isAwake(): boolean {
    return this.simulation.core.i32[this.record + BodyField.awakeIndex] >= 0 && !this.isDozing;
  }

  /** @internal It was made asleep, and no step has come since. */
  get isDozing(): boolean {
    return this.read(BodyField.restTime) === Infinity;
  }

  /** Whether it has been destroyed. If so, any other use throws. */
  get isDestroyed(): boolean {
    return this.slot < 0;
  }

  /** Moves the body without passing through the space between. */
  teleport(x: number, y: number, angle: number = this.angle): void {
    const { wasm, address } = this.simulation;
    wasm.teleport(address, this.liveSlot, finite(x, "x"), finite(y, "y"), finite(angle, "angle"));
  }

  /**
   * Takes the body to a pose in the next step, by velocity, so that it pushes and carries what it meets. It turns the
   * shorter way, and stops when it is there. A dynamic body may be held back.
   */
  moveTo(pose: Vec2 & { angle?: number }): void {
    // A body, a pointer or a sprite makes a good pose, so other names are not refused.
    const { x, y, angle } = pose ?? {};
    const axes = Axis.X | Axis.Y | (angle === undefined ? 0 : Axis.Angle);
    this.aim(axes, finite(x, "x"), finite(y, "y"), finite(angle ?? 0, "angle"));
  }

  /** @internal Sets a property for a tween. A kinematic body's pose goes by velocity, except at a jump. */
  tweenTo(key: string, value: number, isJump: boolean): void {
    const axis = POSE_AXES[key];
    if (axis && !isJump && this.has(BodyFlag.Kinematic)) this.aim(axis, finite(value, key), value, value);
    else (this as unknown as Record<string, number>)[key] = value;
  }

  /** Pushes for the whole of the next step, at a world point or else at the center of mass. */
  applyForce(force: Vec2, point?: Vec2): void {
    this.push(false, finite(force.x, "A force's x"), finite(force.y, "A force's y"), 0, point);
  }

  /** Turns it for the whole of the next step. Positive is clockwise. */
  applyTorque(torque: number): void {
    this.push(false, 0, 0, finite(torque, "A torque"));
  }

  /** Changes the velocity at once, by a blow at a world point or else at the center of mass. */
  applyImpulse(impulse: Vec2, point?: Vec2): void {
    this.push(true, finite(impulse.x, "An impulse's x"), finite(impulse.y, "An impulse's y"), 0, point);
  }

  /** Changes the spin at once. Positive is clockwise. */
  applyAngularImpulse(impulse: number): void {
    this.push(true, 0, 0, finite(impulse, "An angular impulse"));
  }

  /** How fast the point of the body that is at a world point is moving. */
  velocityAt(point: Vec2): Vec2 {
    const center = this.toWorld(this.centerOfMass);
    const [x, y] = [finite(point?.x, "A point's x") - center.x, finite(point.y, "A point's y") - center.y];
    return { x: this.vx - this.angularVelocity * y, y: this.vy + this.angularVelocity * x };
  }

  /** A point of the body's own frame, in the world's. */
  toWorld({ x, y }: Vec2): Vec2 {
    const [cos, sin] = [this.read(BodyField.cos), this.read(BodyField.sin)];
    return { x: this.x + cos * x - sin * y, y: this.y + sin * x + cos * y };
  }

  /** A point of the world, in the body's own frame. */
  toLocal(point: Vec2): Vec2 {
    const [cos, sin] = [this.read(BodyField.cos), this.read(BodyField.sin)];
    const [x, y] = [point.x - this.x, point.y - this.y];
    return { x: cos * x + sin * y, y: cos * y - sin * x };
  }

  /** Wakes it, and all that fell asleep with it. */
  wake(): void {
    const { simulation, record } = this;
    if (simulation.core.i32[record + BodyField.awakeIndex] < 0) simulation.wasm.wake(simulation.address, this.slot);
    simulation.core.f32[record + BodyField.restTime] = 0;
    noteWrite(simulation.core, record);
  }

  /** Removes it, with its sprites and joints. Destroying it again does nothing. */
  destroy(): void {
    if (this.isDestroyed) return;
    const { simulation } = this;
    const { wasm, address, joints } = simulation;
    for (let edge; (edge = simulation.core.i32[this.record + BodyField.firstJoint]) >= 0;)
      joints.get(edge >> 1)!.destroy();
    simulation.onBodyDestroyed(this);
    wasm.destroyBody(address, this.slot);
    simulation.bodies.remove(this);
  }

  private write(field: BodyField, value: number): void {
    this.wake();
    this.simulation.core.f32[this.record + field] = value;
  }

  private setFlag(flag: BodyFlag, isSet: boolean): void {
    this.wake();
    const { i32 } = this.simulation.core;
    const at = this.record + BodyField.flags;
    i32[at] = isSet ? i32[at] | flag : i32[at] & ~flag;
  }

  private setSpeed(field: BodyField, speed: number): void {
    if (speed !== 0 && !this.has(BodyFlag.Dynamic | BodyFlag.Kinematic)) refuseStaticMotion();
    this.write(field, speed);
    if (!this.has(BodyFlag.Steered)) return;
    this.simulation.wasm.setOnwardSpeed(this.simulation.address, this.slot, 1 << (field - BodyField.vx), speed);
  }

  private aim(axes: number, x: number, y: number, angle: number): void {
    if (!this.has(BodyFlag.Dynamic | BodyFlag.Kinematic)) refuseStaticMotion();
    this.simulation.wasm.aimBody(this.simulation.address, this.slot, axes, x, y, angle);
  }

  private push(isImpulse: boolean, x: number, y: number, turn: number, point?: Vec2): void {
    const { wasm, address } = this.simulation;
    const slot = this.liveSlot;
    if (point)
      turn = wasm.momentOf(address, slot, x, y, finite(point.x, "A point's x"), finite(point.y, "A point's y"));
    if (isImpulse) wasm.applyImpulse(address, slot, x, y, turn);
    else wasm.applyForce(address, slot, x, y, turn);
  }
}

declareState(Body, {
  name: "Body",
  attached: ["data"],
  fixed: ["simulation", "original"],
  scratch: ["slot", "ownData"],
  isQuiet: true,
  hash: ({ slot }) => slot,
});
