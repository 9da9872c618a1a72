import { finite, nonNegative, oneOf, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { refuseAssignment } from "../../common/fixed-options.js";
import { checkOptionNames } from "../../common/option-names.js";
import { BodyField, BodyFlag } from "../../core/generated/physics.js";
import { Body, type BodyType, refuseStaticMotion, TYPE_FLAGS } from "./body.js";
import { fit, prepareFitting } from "./fitting.js";
import { prepareIgnoring } from "./ignoring.js";
import { checkCenter, checkMass, listShapes, type Makeup, partOf } from "./makeup.js";
import { MATERIAL_OPTIONS, pickSettings, type ShapeMaterial } from "./material.js";
import type { Shape } from "./shapes.js";
import type { Simulation } from "./simulation.js";

const MAX_BODIES = 1_000_000;

/** What `addBody` takes. Everything is optional. */
export interface BodyOptions<Data = unknown> extends ShapeMaterial {
  /** "dynamic" by default. */
  type?: BodyType;
  /** Where its origin is; 0 by default. */
  x?: number;
  /** Where its origin is, downwards; 0 by default. */
  y?: number;
  /** In radians, clockwise; 0 by default. */
  angle?: number;
  /** Its velocity to the right, in units a second; 0 by default. */
  vx?: number;
  /** Its velocity downwards, in units a second; 0 by default. */
  vy?: number;
  /** In radians a second; 0 by default. */
  angularVelocity?: number;
  /** One shape, several, or none. A dynamic body whose shapes have no mass weighs 1 and does not turn. */
  shape?: Shape | readonly Shape[];
  /** In place of what its shapes weigh. */
  mass?: number;
  /** In the body's own frame, in place of where its shapes balance. */
  centerOfMass?: Vec2;
  /** False keeps it out of the simulation until it is enabled. */
  enabled?: boolean;
  /** Bodies that it passes through, as a shot does its shooter. */
  ignore?: Body | readonly Body[];
  /** Whether nothing can turn it; false by default. */
  fixedRotation?: boolean;
  /** Fast bodies never pass through static or kinematic ones. A bullet does not pass through dynamic ones either. */
  bullet?: boolean;
  /** False keeps the body, and all that it touches, awake. */
  sleep?: boolean;
  /** Starts it asleep: it stays exactly where it is put until something wakes it. */
  asleep?: boolean;
  /** The multiple of the world's gravity that it feels; 1 by default. */
  gravityScale?: number;
  /** Speed decays by e^(-damping × seconds); 0 by default. */
  linearDamping?: number;
  /** Spin decays by e^(-damping × seconds); 0 by default. */
  angularDamping?: number;
  /** The game's own plain data. */
  data?: Data;
}

/** All but `data`, which is a plain field. */
const OPTIONS = [
  ..."type x y angle vx vy angularVelocity shape mass centerOfMass enabled ignore fixedRotation bullet sleep".split(
    " ",
  ),
  ..."asleep gravityScale linearDamping angularDamping".split(" "),
  ...MATERIAL_OPTIONS,
];

refuseAssignment(Body, "A body", [...OPTIONS, "shapes", "inertia", "isAwake"], {
  asleep: "Call wake(), or read isAwake.",
  shapes: "Set shape.",
  inertia: "It follows from its shapes and its mass.",
  isAwake: "Call wake().",
});

/** By its one shape, the makeup that was last made. */
const recentMakeups = /* @__PURE__ */ new WeakMap<Shape, Makeup>();

/** Bodies that are made alike share one makeup, which keeps them, and saves of them, small. */
function shared(makeup: Makeup): Makeup {
  const { shapes, material, mass, centerOfMass } = makeup;
  if (shapes.length !== 1 || centerOfMass) return makeup;
  const recent = recentMakeups.get(shapes[0]);
  const isAlike =
    recent && recent.mass === mass && MATERIAL_OPTIONS.every((name) => recent.material[name] === material[name]);
  if (isAlike) return recent;
  recentMakeups.set(shapes[0], makeup);
  return makeup;
}

/** Checked options, from which any number of bodies can be made. Nothing changes until all has passed. */
export class BodyBuilder<Data> {
  private readonly makeup: Makeup;
  private ignored: readonly number[] = [];
  private readonly flags: number;

  constructor(
    private readonly simulation: Simulation,
    private readonly options: BodyOptions<Data>,
    otherOptions: readonly string[] = [],
  ) {
    checkOptionNames(options, [...OPTIONS, "data", ...otherOptions], "A body");
    const { type = "dynamic" } = options;
    const shapes = listShapes(options.shape);
    this.makeup = shared({
      shapes,
      parts: shapes.map(partOf),
      material: pickSettings(options, MATERIAL_OPTIONS),
      mass: checkMass(options.mass),
      centerOfMass: checkCenter(options.centerOfMass),
    });
    this.flags =
      oneOf(TYPE_FLAGS, type, "A body's type") |
      (options.fixedRotation ? BodyFlag.FixedRotation : 0) |
      ((options.enabled ?? true) ? 0 : BodyFlag.Disabled) |
      (options.bullet ? BodyFlag.Bullet : 0) |
      (options.sleep === false ? BodyFlag.Sleepless : 0);
    for (const name of ["x", "y", "angle", "gravityScale"] as const) finite(options[name] ?? 0, name);
    for (const name of ["linearDamping", "angularDamping"] as const) nonNegative(options[name] ?? 0, name);
    for (const name of ["vx", "vy", "angularVelocity"] as const) this.checkSpeed(options[name] ?? 0, name);
  }

  checkSpeed(speed: number, name: string): void {
    if (finite(speed, name) === 0) return;
    if (this.options.type === "static") refuseStaticMotion();
    if (this.options.asleep) refuse(name, "0 for a body that starts asleep", speed);
  }

  /** After this, making `count` bodies cannot fail. */
  reserve(count: number): void {
    const { wasm, address } = this.simulation;
    if (wasm.countBodies(address) + count > MAX_BODIES) {
      throw new SprocketError("LIMIT_EXCEEDED", `A world may have ${MAX_BODIES} bodies.`);
    }
    prepareFitting(this.simulation, this.makeup, count);
    this.ignored = prepareIgnoring(this.simulation, this.options.ignore, count);
  }

  make(x: number, y: number, angle: number, vx: number, vy: number): Body<Data> {
    const { simulation, options } = this;
    const { wasm, address } = simulation;
    const slot = wasm.createBody(address, this.flags, x, y, angle);
    const { f32 } = simulation.core;
    const record = simulation.bodyRecords + slot * BodyField.STRIDE;
    f32[record + BodyField.vx] = vx;
    f32[record + BodyField.vy] = vy;
    f32[record + BodyField.spin] = options.angularVelocity ?? 0;
    f32[record + BodyField.gravityScale] = options.gravityScale ?? 1;
    f32[record + BodyField.linearDamping] = options.linearDamping ?? 0;
    f32[record + BodyField.angularDamping] = options.angularDamping ?? 0;
    fit(simulation, slot, this.makeup);
    for (const other of this.ignored) wasm.ignore(address, slot, other);
    if (options.asleep && options.sleep !== false) wasm.doze(address, slot);
    return simulation.bodies.add(new Body(simulation, slot, this.makeup, options.data as Data));
  }
}
