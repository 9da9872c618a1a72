import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import { BodyField, BodyFlag, SettingsField, WorldField } from "../../core/generated/physics.js";
import { fit, prepareFitting } from "./fitting.js";
import {
  checkCenter,
  checkMass,
  densityOf,
  hasSolids,
  isActive,
  isOverruled,
  isPresent,
  listShapes,
  type Makeup,
  type Part,
  Revision,
  settingOf,
  withMaterial,
  withShapes,
} from "./makeup.js";
import {
  type FullMaterial,
  MATERIAL_OPTIONS,
  pickSettings,
  SHAPE_SETTINGS,
  type ShapeMaterial,
  type ShapeSettings,
} from "./material.js";
import type { Shape } from "./shapes.js";
import { destroyed, type Simulation } from "./simulation.js";

/**
 * The half of a {@link Body} that says what it is made of: its shapes, their material and its mass. All of it can be
 * changed at any time. The body keeps its sprites, its joints and the contacts that still touch.
 */
export abstract class BodyForm {
  /** @internal */
  constructor(
    /** @internal */
    readonly simulation: Simulation,
    /** @internal */
    public slot: number,
    /** @internal What it was made of at first. The simulation holds the makeup of the few bodies that have changed. */
    readonly original: Makeup,
  ) {}

  /** Its one shape, an array if it has several, or undefined if it has none. Setting it replaces them all. */
  get shape(): Shape | readonly Shape[] | undefined {
    const { shapes } = this;
    return shapes.length > 1 ? shapes : shapes[0];
  }

  set shape(shape: Shape | readonly Shape[] | undefined) {
    void this.liveSlot;
    const [shapes, before] = [listShapes(shape), this.shapes];
    if (shapes.length === before.length && shapes.every((each, at) => each === before[at])) return;
    const { simulation } = this;
    const step = simulation.core.u32[simulation.recordOf(WorldField.settings) + SettingsField.stepCount];
    this.revise(withShapes(this.makeup, shapes, step));
  }

  /** Its shapes, always as an array. */
  get shapes(): readonly Shape[] {
    return this.makeup.shapes;
  }

  /** Mass for each square unit. Setting it undoes a `mass` that was set. */
  get density(): number {
    return this.setting("density");
  }

  set density(density: number) {
    this.revise({ ...withMaterial(this.makeup, "density", checked("density", density)), mass: undefined });
  }

  /** Like the rest of its material, it holds for each shape that has none of its own, or for all if they all have. */
  get friction(): number {
    return this.setting("friction");
  }

  set friction(friction: number) {
    this.change("friction", friction);
  }

  /** Bounciness, from 0 to 1. */
  get restitution(): number {
    return this.setting("restitution");
  }

  set restitution(restitution: number) {
    this.change("restitution", restitution);
  }

  /** How fast its surface runs clockwise, as a conveyor's belt does. */
  get surfaceSpeed(): number {
    return this.setting("surfaceSpeed");
  }

  set surfaceSpeed(speed: number) {
    this.change("surfaceSpeed", speed);
  }

  /** How much it brakes rolling: its own, or that of what rolls on it. */
  get rollingResistance(): number {
    return this.setting("rollingResistance");
  }

  set rollingResistance(resistance: number) {
    this.change("rollingResistance", resistance);
  }

  /** Whether it reports what it overlaps instead of pushing it. */
  get sensor(): boolean {
    return this.setting("sensor");
  }

  set sensor(isSensor: boolean) {
    this.change("sensor", isSensor);
  }

  /** Whether it holds only what lands on its top. */
  get oneWay(): boolean {
    return this.setting("oneWay");
  }

  set oneWay(isOneWay: boolean) {
    this.change("oneWay", isOneWay);
  }

  /** One of the world's `layers`. */
  get layer(): string {
    return this.setting("layer");
  }

  set layer(layer: string) {
    this.change("layer", layer);
  }

  /** The layers that it meets. Assign a new array to change them, or undefined for all. */
  get collidesWith(): readonly string[] {
    return this.setting("collidesWith") ?? this.simulation.layers.names;
  }

  set collidesWith(layers: readonly string[] | undefined) {
    this.change("collidesWith", layers);
  }

  /** Bodies with the same whole number here never meet. 0 is no group. */
  get group(): number {
    return this.setting("group");
  }

  set group(group: number) {
    this.change("group", group);
  }

  /** 0 unless the body is dynamic. Once set, it stays through changes of shape, until it is set to undefined. */
  get mass(): number {
    return this.has(BodyFlag.Dynamic) ? (this.makeup.mass ?? 1 / this.read(BodyField.inverseMass)) : 0;
  }

  set mass(mass: number | undefined) {
    this.revise({ ...this.makeup, mass: checkMass(mass) });
  }

  /** About the center of mass; 0 if the body cannot be turned. It grows with the mass. */
  get inertia(): number {
    const inverse = this.read(BodyField.inverseInertia);
    return inverse === 0 ? 0 : 1 / inverse;
  }

  /** In the body's own frame. Assign a point to move it, or undefined to have the shapes decide again. */
  get centerOfMass(): Readonly<Vec2> {
    return Object.freeze({ x: this.read(BodyField.centerX), y: this.read(BodyField.centerY) });
  }

  set centerOfMass(center: Readonly<Vec2> | undefined) {
    this.revise({ ...this.makeup, centerOfMass: checkCenter(center) });
  }

  /** Adds a shape to those that it has. */
  addShape(shape: Shape): void {
    this.shape = [...this.shapes, shape];
  }

  /** Takes off one of its shapes. What only that touched ends in the next step. */
  removeShape(shape: Shape): void {
    this.partFor(shape);
    const at = this.shapes.indexOf(shape);
    this.shape = this.shapes.toSpliced(at, 1);
  }

  /** Puts another shape in the place of one of its own. What both touch makes no event. */
  replaceShape(shape: Shape, replacement: Shape): void {
    this.partFor(shape);
    const at = this.shapes.indexOf(shape);
    this.shape = this.shapes.with(at, replacement);
  }

  /** Changes the material of one of its shapes, or turns it off or on. Other bodies with that shape stay as they are. */
  changeShape(shape: Shape, changes: ShapeSettings): void {
    checkOptionNames(changes, SHAPE_SETTINGS, "A change of shape");
    const { makeup } = this;
    const part = this.partFor(shape);
    const settings = pickSettings({ ...part.settings, ...changes }, SHAPE_SETTINGS);
    this.revise({ ...makeup, parts: makeup.parts.map((each) => (each === part ? { shape, settings } : each)) });
  }

  /** What holds for one of its shapes now. */
  settingsOf(shape: Shape): Readonly<Required<ShapeSettings>> {
    const { makeup } = this;
    const part = this.partFor(shape);
    const material = Object.fromEntries(MATERIAL_OPTIONS.map((name) => [name, settingOf(makeup, part, name)]));
    return Object.freeze({
      ...(material as FullMaterial),
      density: densityOf(makeup, part, hasSolids(makeup)),
      collidesWith: settingOf(makeup, part, "collidesWith") ?? this.simulation.layers.names,
      enabled: isActive(part),
    });
  }

  /** @internal */
  get makeup(): Makeup {
    return this.simulation.revisions.get(this)?.makeup ?? this.original;
  }

  /** @internal The shape that wasm knows by a number. It may have just been taken off. */
  shapeAt(part: number): Shape {
    return this.makeup.parts[part].shape;
  }

  /** @internal */
  protected revise(makeup: Makeup): void {
    const { simulation, liveSlot, makeup: before } = this;
    for (const { shape } of before.parts) {
      if (!shape.isLevel || makeup.parts.some((part) => part.shape === shape && isActive(part))) continue;
      throw new SprocketError("INVALID_STATE", "A level's collider keeps its shape. Change the tiles, or set enabled.");
    }
    prepareFitting(simulation, makeup, 1, before);
    fit(simulation, liveSlot, makeup, before);
    simulation.revisions.set(this, new Revision(makeup));
    simulation.onBodyRevised(this);
  }

  /** @internal */
  protected get liveSlot(): number {
    return this.slot < 0 ? destroyed("This body") : this.slot;
  }

  /** @internal */
  protected get record(): number {
    return this.simulation.bodyRecords + this.liveSlot * BodyField.STRIDE;
  }

  /** @internal */
  protected read(field: BodyField): number {
    return this.simulation.core.f32[this.record + field];
  }

  /** @internal */
  protected has(flag: number): boolean {
    return (this.simulation.core.i32[this.record + BodyField.flags] & flag) !== 0;
  }

  private partFor(shape: Shape): Part {
    const part = this.makeup.parts.find((each) => each.shape === shape && isPresent(each));
    return part ?? refuse("The shape", "one of the body's own", shape?.kind && `another ${shape.kind}`);
  }

  private setting<Name extends keyof ShapeMaterial>(name: Name): FullMaterial[Name] {
    const { makeup } = this;
    return settingOf(makeup, isOverruled(makeup, name) ? this.partFor(makeup.shapes[0]) : undefined, name);
  }

  /** A game may set the same value in every tick, which must wake nothing. */
  private change(name: keyof ShapeMaterial, given: unknown): void {
    void this.liveSlot;
    const { makeup } = this;
    const value = checked(name, given);
    const before = settingOf(makeup, undefined, name);
    const isSame = Array.isArray(value) ? JSON.stringify(value) === JSON.stringify(before) : value === before;
    if (!isSame || isOverruled(makeup, name)) this.revise(withMaterial(makeup, name, value));
  }
}

/** Undefined is mostly a slip, but for `collidesWith` it is the only way to say "all". */
function checked(name: keyof ShapeMaterial, value: unknown): unknown {
  const setting = pickSettings({ [name]: value }, [name])[name];
  return setting === undefined && name !== "collidesWith" ? refuse(name, "given a value", value) : setting;
}
