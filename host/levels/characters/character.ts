import { finite, positive, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { refuseAssignment } from "../../common/fixed-options.js";
import { checkOptionNames } from "../../common/option-names.js";
import { declareState } from "../../common/state.js";
import { CharacterField, CharacterFlag, TouchField } from "../../core/generated/character.js";
import { NONE } from "../../core/generated/memory.js";
import { cos, sin } from "../../math/index.js";
import type { BodyOptions } from "../../world/physics/body-builder.js";
import { Body, type BodyType } from "../../world/physics/body.js";
import { isActive, type Makeup, settingOf } from "../../world/physics/makeup.js";
import { box, capsule, type Shape } from "../../world/physics/shapes.js";
import { destroyed } from "../../world/physics/simulation.js";
import type { Crowd } from "./crowd.js";
import type { CharacterKind } from "./kind.js";
import { findRoom } from "./room.js";

const OPTIONS = "character x y vx vy gravityScale layer collidesWith group ignore enabled data sensors";

/** The options of `character()`. */
export const SETTINGS = "width height shape view maxSlope stepHeight snapDistance mass pushForce solid".split(" ");
const TOUCHES = [CharacterField.groundBody, CharacterField.wallBody, CharacterField.ceilingBody];

/** What `world.addCharacter` takes. */
export interface CharacterOptions extends Pick<
  BodyOptions,
  "x" | "y" | "vx" | "vy" | "gravityScale" | "layer" | "collidesWith" | "group" | "ignore" | "enabled" | "data"
> {
  /** A loaded `character()`. */
  character: CharacterKind;
  /** More shapes, each with `sensor: true`. Through them it meets other characters, and kinematic bodies. */
  sensors?: readonly Shape[];
}

/** Something that a character is against. */
export interface CharacterSurface {
  /** The body that the surface belongs to. */
  body: Body;
  /** The x of a unit vector from the surface towards the character. */
  normalX: number;
  /** The y of that vector. */
  normalY: number;
}

/** Meters a second squared: the default `pushForce` for each unit of mass. */
const PUSH = 40;
/** Lets a slope of exactly `maxSlope` count as ground. */
const SLOPE_SLACK = 1e-3;

/** A kinematic body that goes where its velocity takes it in each step, sliding along whatever is in the way. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export class Character<Data = any> extends Body<Data> {
  /** @internal */
  constructor(
    body: Body<Data>,
    /** @internal */
    readonly crowd: Crowd,
    /** @internal */
    readonly characterSlot: number,
  ) {
    super(body.simulation, body.slot, body.original, body.data);
  }

  /** Its own velocity, without that of a platform that carries it. A step takes away what runs into a surface. */
  override get vx(): number {
    return this.crowd.core.f32[this.fields + CharacterField.vx];
  }

  override set vx(vx: number) {
    this.crowd.core.f32[this.fields + CharacterField.vx] = finite(vx, "vx");
  }

  /** 0 on the ground. Make it negative to jump. */
  override get vy(): number {
    return this.crowd.core.f32[this.fields + CharacterField.vy];
  }

  override set vy(vy: number) {
    this.crowd.core.f32[this.fields + CharacterField.vy] = finite(vy, "vy");
  }

  /** At first that of its settings. It stays the same when the character is resized. */
  override get mass(): number {
    return this.crowd.core.f32[this.fields + CharacterField.mass];
  }

  override set mass(mass: number) {
    this.crowd.core.f32[this.fields + CharacterField.mass] = positive(mass, "A character's mass");
  }

  /** Its whole width. `resize` changes it. */
  get width(): number {
    return this.shapes[0].width;
  }

  /** Its whole height. `resize` changes it. */
  get height(): number {
    return this.shapes[0].height;
  }

  /** Its shapes besides its own outline. */
  get sensors(): readonly Shape[] {
    return Object.freeze(this.shapes.slice(1));
  }

  set sensors(sensors: readonly Shape[]) {
    this.shape = [this.shapes[0]].concat(sensors);
  }

  /** While false it stays where it is, and is against nothing. */
  override get enabled(): boolean {
    return super.enabled;
  }

  override set enabled(isEnabled: boolean) {
    super.enabled = isEnabled;
    if (!isEnabled) for (const touch of TOUCHES) this.crowd.core.i32[this.fields + touch] = NONE;
  }

  /** Always "kinematic". */
  override get type(): BodyType {
    return super.type;
  }

  override set type(type: BodyType) {
    if (type !== this.type) refuse("A character's type", '"kinematic"', type);
  }

  /** Always 0. */
  override get angularVelocity(): number {
    return super.angularVelocity;
  }

  override set angularVelocity(spin: number) {
    if (spin !== 0) refuseTurning();
  }

  /** Whether it stands on something no steeper than its `maxSlope`. */
  get isGrounded(): boolean {
    return this.crowd.core.i32[this.fields + CharacterField.groundBody] !== NONE;
  }

  /** Whether it is against a wall, pressing on it or not. */
  get isOnWall(): boolean {
    return this.crowd.core.i32[this.fields + CharacterField.wallBody] !== NONE;
  }

  /** Whether it is against a ceiling, pressing on it or not. */
  get isOnCeiling(): boolean {
    return this.crowd.core.i32[this.fields + CharacterField.ceilingBody] !== NONE;
  }

  /** Whether it is caught between shapes that leave it no room. */
  get isCrushed(): boolean {
    return this.is(CharacterFlag.Crushed);
  }

  /** What it stands on. */
  get ground(): CharacterSurface | null {
    return this.surface(CharacterField.groundBody);
  }

  /** Any surface beside it that is too steep to be ground or a ceiling. */
  get wall(): CharacterSurface | null {
    return this.surface(CharacterField.wallBody);
  }

  /** What its head is against. */
  get ceiling(): CharacterSurface | null {
    return this.surface(CharacterField.ceilingBody);
  }

  /**
   * Changes its size if there is room, as to crouch or stand up, and returns whether it did. From the side its feet stay
   * where they are. To grow beside a wall, it moves away from it. Setting `shape` works the same way.
   */
  resize(size: { width?: number; height?: number }): boolean {
    checkOptionNames(size, ["width", "height"], "A character's size");
    const { width = this.width, height = this.height } = size;
    if (width === this.width && height === this.height) return true;
    const [{ shape, settings }] = this.makeup.parts;
    const outline = (shape.kind === "box" ? box : capsule)({ ...settings, width, height });
    this.replaceShape(shape, outline);
    return this.shapes[0] === outline;
  }

  /** In the next step, falls through the one-way platform that it stands on. On other ground it does nothing. */
  dropThrough(): void {
    this.crowd.core.i32[this.fields + CharacterField.flags] |= CharacterFlag.Dropping;
  }

  /** Whether it is in a sensor of `body`, or against a dynamic `body`, as `world.contacts` would tell. */
  isTouching(body: Body): boolean {
    const { simulation } = this;
    const [own, other] = [simulation.slotOf(this, "This character"), simulation.slotOf(body, "The body")];
    return this.crowd.wasm.isTouching(simulation.address, own, other) !== 0;
  }

  /** It is in the air until the next step finds ground. */
  override teleport(x: number, y: number, angle = 0): void {
    if (angle !== 0) refuseTurning();
    super.teleport(x, y, 0);
    this.crowd.core.i32[this.fields + CharacterField.groundBody] = NONE;
    this.crowd.core.i32[this.fields + CharacterField.flags] &= ~CharacterFlag.Passing;
  }

  /** Refused: a character goes by its own velocity. */
  override moveTo(): never {
    throw new SprocketError(
      "INVALID_STATE",
      "A character goes by its own velocity. Set its vx and vy, or teleport it.",
    );
  }

  /** @internal */
  override tweenTo(key: string, value: number): void {
    super.tweenTo(key, value, true);
  }

  /** Adds `impulse`, divided by its `mass`, to its velocity. Where it is struck makes no difference. */
  override applyImpulse(impulse: Vec2): void {
    const [x, y] = [finite(impulse.x, "An impulse's x"), finite(impulse.y, "An impulse's y")];
    this.vx += x / this.mass;
    this.vy += y / this.mass;
  }

  /** @internal Tells wasm the size of its outline. */
  measure(): void {
    const { width, height, radius } = this.shapes[0];
    const { f32 } = this.crowd.core;
    f32[this.fields + CharacterField.halfX] = width / 2 - radius;
    f32[this.fields + CharacterField.halfY] = height / 2 - radius;
    f32[this.fields + CharacterField.radius] = radius;
  }

  /** @internal */
  protected override revise(makeup: Makeup): void {
    const [outline] = makeup.shapes;
    const solids = makeup.parts.filter((part) => isActive(part) && !settingOf(makeup, part, "sensor"));
    if (solids.length !== 1 || solids[0].shape !== outline || !isUpright(outline)) {
      const message =
        "A character's first shape must be a solid box, capsule or circle with no offset, and the rest sensors.";
      throw new SprocketError("INVALID_STATE", message);
    }
    if (outline === this.shapes[0]) return super.revise(makeup);

    const { ground, crowd } = this;
    const growth = {
      body: this,
      outline,
      isSideView: !this.is(CharacterFlag.TopDown),
      slope: ground ? Math.abs(ground.normalX / ground.normalY) : 0,
      passesThrough: (other: Body) => other instanceof Character && !other.is(CharacterFlag.Solid),
    };
    const place = findRoom(growth, crowd.world.unitsPerMeter);
    if (!place) return;
    super.revise(makeup);
    super.teleport(place.x, place.y, 0);
    this.measure();
    if (!ground) return;
    const anchor = ground.body.toLocal(place);
    crowd.core.f32.set([anchor.x, anchor.y], this.fields + CharacterField.anchorX);
  }

  private is(flag: CharacterFlag): boolean {
    return (this.crowd.core.i32[this.fields + CharacterField.flags] & flag) !== 0;
  }

  /** The word index of its record. */
  private get fields(): number {
    if (this.slot < 0) destroyed("This character");
    return this.crowd.records + this.characterSlot * CharacterField.STRIDE;
  }

  private surface(field: CharacterField): CharacterSurface | null {
    const touch = this.fields + field;
    const { i32, f32 } = this.crowd.core;
    const body = this.simulation.bodies.get(i32[touch + TouchField.body]);
    return body ? { body, normalX: f32[touch + TouchField.normalX], normalY: f32[touch + TouchField.normalY] } : null;
  }
}

declareState(Character, { name: "Character", fixed: ["crowd", "characterSlot"] });

refuseAssignment(Character, "A character", ["character", ...SETTINGS, "sleep", "centerOfMass"], {
  width: "Call resize().",
  height: "Call resize().",
  sleep: "It is always awake.",
  centerOfMass: "It is always in the middle.",
});

const isUpright = ({ kind, x, y, angle }: Shape): boolean =>
  (kind === "box" || kind === "capsule" || kind === "circle") && x === 0 && y === 0 && angle === 0;

function refuseTurning(): never {
  throw new SprocketError("INVALID_STATE", "A character stays upright. Turn its sprite instead.");
}

export function createCharacter(crowd: Crowd, options: CharacterOptions): Character {
  checkOptionNames(options, OPTIONS.split(" "), "addCharacter()");
  const { vx = 0, vy = 0, sensors = [], character: kind, ...common } = options;
  finite(vx, "vx");
  finite(vy, "vy");
  if (!sensors.every((shape) => shape?.sensor)) refuse("Each of sensors", "a shape with sensor: true", "not");
  const { world } = crowd;
  const shape = [kind.shape, ...sensors];
  // With friction, the solver would have it hold back the bodies that it stands on or pushes.
  const body = world.makeBody({ ...common, type: "kinematic", shape, friction: 0, fixedRotation: true, sleep: false });
  const slot = crowd.wasm.addCharacter(crowd.address, body.slot);

  const { settings } = kind;
  const { bodies } = world.simulation;
  const { f32, i32 } = crowd.core;
  const at = crowd.records + slot * CharacterField.STRIDE;
  i32[at + CharacterField.flags] =
    (settings.view === "top" ? CharacterFlag.TopDown : 0) | (settings.solid ? CharacterFlag.Solid : 0);
  f32[at + CharacterField.vx] = vx;
  f32[at + CharacterField.vy] = vy;
  f32[at + CharacterField.mass] = settings.mass;
  f32[at + CharacterField.slopeCos] = cos(settings.maxSlope + SLOPE_SLACK);
  f32[at + CharacterField.slopeSin] = sin(settings.maxSlope + SLOPE_SLACK);
  f32[at + CharacterField.stepHeight] = settings.stepHeight;
  f32[at + CharacterField.snapDistance] = settings.snapDistance;
  f32[at + CharacterField.pushForce] = settings.pushForce ?? settings.mass * PUSH * world.unitsPerMeter;
  const character = new Character(body, crowd, slot);
  character.measure();
  bodies.add(character);
  return character;
}
