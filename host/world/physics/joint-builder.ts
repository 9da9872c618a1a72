import { finite, nonNegative, oneOf, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { refuseAssignment } from "../../common/fixed-options.js";
import { checkOptionNames } from "../../common/option-names.js";
import { GROUND, JointField, JointFlag } from "../../core/generated/physics.js";
import type { Body } from "./body.js";
import { checkLimits, forceLimit, Joint, type JointType, point } from "./joint.js";
import type { Simulation } from "./simulation.js";

/** What `addJoint` takes. The settings are those of {@link Joint}. */
export interface JointOptions extends Partial<
  Pick<Joint, "min" | "max" | "rest" | "frequency" | "damping" | "motorSpeed" | "maxForce" | "maxTorque" | "velocity">
> {
  /** What it holds and what it leaves free. */
  type: JointType;
  /** Leave it out to hold `bodyB` to the world. */
  bodyA?: Body;
  /** The body that it holds to `bodyA`, or to the world. */
  bodyB: Body;
  /** In `bodyA`'s frame, or the world's without one. */
  anchorA?: Vec2;
  /** In `bodyB`'s frame. */
  anchorB?: Vec2;
  /**
   * One world point for both anchors. With no anchor at all, a distance joint links the bodies' origins
   * and the others hold at `bodyB`'s.
   */
  anchor?: Vec2;
  /** The direction of sliding, in `bodyA`'s frame: x by default for a prismatic joint, y for a wheel. */
  axis?: Vec2;
  /** Whether the two bodies still collide; false by default. */
  collide?: boolean;
  /** The force past which it breaks. By default it never does. */
  breakForce?: number;
}

interface Kind {
  flags: number;
  axis?: Vec2;
  frequency?: number;
}

const KINDS: Record<JointType, Kind> = {
  revolute: { flags: JointFlag.Pinned },
  weld: { flags: JointFlag.Pinned | JointFlag.Rigid },
  distance: { flags: JointFlag.Radial | JointFlag.Rigid },
  prismatic: { flags: JointFlag.OnAxis | JointFlag.Parallel },
  wheel: { flags: JointFlag.OnAxis | JointFlag.Wheeled, axis: { x: 0, y: 1 }, frequency: 4 },
  mouse: { flags: JointFlag.Dragged, frequency: 5 },
  motor: { flags: JointFlag.Dragged, frequency: 10 },
};

const OPTIONS = /* @__PURE__ */ (
  "type bodyA bodyB anchorA anchorB anchor axis collide min max rest frequency damping motorSpeed maxForce " +
  "maxTorque velocity breakForce"
).split(" ");

refuseAssignment(Joint, "A joint", OPTIONS);

const ORIGIN: Vec2 = { x: 0, y: 0 };
/** Meters a second squared: strong enough to lift a pile, too weak to force a body through a wall. */
const DRAG_ACCELERATION = 1000;

function anchorsOf({ type, bodyA, bodyB, anchorA, anchorB, anchor }: JointOptions): [Vec2, Vec2] {
  const inA = (world: Vec2): Vec2 => bodyA?.toLocal(world) ?? world;
  if (anchor) return [inA(point(anchor, "anchor")), bodyB.toLocal(anchor)];
  const a = anchorA && point(anchorA, "anchorA");
  const b = anchorB && point(anchorB, "anchorB");
  if (type === "distance") return [a ?? ORIGIN, b ?? ORIGIN];
  // A missing anchor goes where the other is now, so that the joint starts at rest.
  if (a) return [a, b ?? bodyB.toLocal(bodyA?.toWorld(a) ?? a)];
  return [inA(bodyB.toWorld(b ?? ORIGIN)), b ?? ORIGIN];
}

function directionOf(axis: Vec2): Vec2 {
  const { x, y } = point(axis, "axis");
  const length = Math.sqrt(x * x + y * y);
  return length > 0 ? { x: x / length, y: y / length } : refuse("The length of a joint's axis", "greater than 0", 0);
}

function defaultMaxForce({ type, bodyB, motorSpeed }: JointOptions, meter: number): number {
  if (type === "mouse") return DRAG_ACCELERATION * meter * bodyB.mass;
  return motorSpeed === undefined && type !== "motor" ? 0 : Infinity;
}

/** A motor joint that is given a speed drives it, and otherwise holds a pose. */
function defaultFrequency({ type, motorSpeed, velocity }: JointOptions): number {
  return type === "motor" && (motorSpeed !== undefined || velocity) ? 0 : (KINDS[type].frequency ?? 0);
}

function checkSettings(options: JointOptions): void {
  const { type } = options;
  if (options.bodyA && type === "mouse") invalid("A mouse joint takes only a bodyB.");
  if (options.bodyA === options.bodyB) invalid("A joint cannot join a body to itself.");
  for (const name of type === "motor" ? (["min", "max"] as const) : (["maxTorque", "velocity"] as const)) {
    if (options[name] !== undefined) invalid(`A ${type} joint has no ${name}.`);
  }
}

function invalid(message: string): never {
  throw new SprocketError("INVALID_ARGUMENT", message);
}

export function addJoint(simulation: Simulation, options: JointOptions, meter: number): Joint {
  checkOptionNames(options, OPTIONS, "A joint");
  const { type, bodyA, bodyB, min = -Infinity, max = Infinity, rest } = options;
  const kind = oneOf(KINDS, type, "A joint's type");
  const slotA = bodyA ? simulation.slotOf(bodyA, "bodyA") : GROUND;
  const slotB = simulation.slotOf(bodyB, "bodyB");
  checkSettings(options);
  checkLimits(min, max);
  const [anchorA, anchorB] = anchorsOf(options);
  const axis = directionOf(options.axis ?? kind.axis ?? { x: 1, y: 0 });
  const velocity = point(options.velocity ?? ORIGIN, "velocity");
  const fields: [JointField, number][] = [
    [JointField.anchorAX, anchorA.x],
    [JointField.anchorAY, anchorA.y],
    [JointField.anchorBX, anchorB.x],
    [JointField.anchorBY, anchorB.y],
    [JointField.axisX, axis.x],
    [JointField.axisY, axis.y],
    [JointField.referenceAngle, bodyB.angle - (bodyA?.angle ?? 0)],
    [JointField.min, min],
    [JointField.max, max],
    [JointField.rest, finite(rest ?? 0, "rest")],
    [JointField.frequency, nonNegative(options.frequency ?? defaultFrequency(options), "frequency")],
    [JointField.damping, nonNegative(options.damping ?? 0.7, "damping")],
    [JointField.motorSpeed, finite(options.motorSpeed ?? 0, "motorSpeed")],
    [JointField.maxForce, forceLimit(options.maxForce ?? defaultMaxForce(options, meter), "maxForce")],
    [JointField.maxTorque, forceLimit(options.maxTorque ?? (type === "motor" ? Infinity : 0), "maxTorque")],
    [JointField.velocityX, velocity.x],
    [JointField.velocityY, velocity.y],
    [JointField.breakForce, forceLimit(options.breakForce ?? Infinity, "breakForce")],
  ];

  const flags = kind.flags | (options.collide ? JointFlag.Collides : 0);
  const { wasm, address } = simulation;
  // A bridge or a ragdoll that is made asleep stays so.
  const dozers = [bodyA, bodyB].filter((body) => body?.isDozing);
  const slot = wasm.createJoint(address, slotA, slotB, flags);
  const joint = simulation.joints.add(new Joint(simulation, slot, type, bodyA, bodyB));
  for (const [field, value] of fields) joint.write(field, value);
  if (type === "distance" && rest === undefined) joint.rest = joint.position;
  for (const body of dozers) wasm.doze(address, body!.slot);
  return joint;
}
