import { finite, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import { declareState } from "../../common/state.js";
import { CharacterField, CharacterFlag, TouchField } from "../../core/generated/character.js";
import { NONE } from "../../core/generated/memory.js";
import { cos, sin } from "../../math/index.js";
import type { BodyOptions } from "../../world/physics/body-builder.js";
import { Body, type BodyType } from "../../world/physics/body.js";
import type { Shape } from "../../world/physics/shapes.js";
import { destroyed } from "../../world/physics/simulation.js";
import type { Crowd } from "./crowd.js";
import type { CharacterKind } from "./kind.js";

const OPTIONS = "character x y vx vy gravityScale layer collidesWith data sensors";

/** What `world.addCharacter` takes. */
export interface CharacterOptions extends Pick<
  BodyOptions,
  "x" | "y" | "vx" | "vy" | "gravityScale" | "layer" | "collidesWith" | "data"
> {
  /** A loaded `character()`. */
  character: CharacterKind;
  /** More shapes, each with `sensor: true`. Through them it meets other characters, and kinematic bodies. */
  sensors?: readonly Shape[];
}

/** Something that a character is against. */
export interface CharacterSurface {
  body: Body;
  /** A unit vector from the surface towards the character. */
  normalX: number;
  normalY: number;
}

/** Metres a second squared: the default `pushForce` for each unit of mass. */
const PUSH = 40;
/** Lets a slope of exactly `maxSlope` count as ground. */
const SLOPE_SLACK = 1e-3;

/** A kinematic body that goes where its velocity takes it in each step, sliding along whatever is in the way. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export class Character<Data = any> extends Body<Data> {
  /** @internal */
  constructor(
    body: Body<Data>,
    private readonly crowd: Crowd,
    private readonly characterSlot: number,
  ) {
    super(body.simulation, body.slot, body.shapes, body.data);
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

  /** That of its settings. */
  override get mass(): number {
    return this.crowd.core.f32[this.fields + CharacterField.mass];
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

  get isOnCeiling(): boolean {
    return this.crowd.core.i32[this.fields + CharacterField.ceilingBody] !== NONE;
  }

  /** Whether it is caught between shapes that leave it no room. */
  get isCrushed(): boolean {
    return (this.crowd.core.i32[this.fields + CharacterField.flags] & CharacterFlag.Crushed) !== 0;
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

function refuseTurning(): never {
  throw new SprocketError("INVALID_STATE", "A character stays upright. Turn its sprite instead.");
}

export function createCharacter(crowd: Crowd, options: CharacterOptions): Character {
  checkOptionNames(options, OPTIONS.split(" "), "addCharacter()");
  const { vx = 0, vy = 0, sensors = [], character: kind, ...common } = options;
  finite(vx, "vx");
  finite(vy, "vy");
  if (!sensors.every((shape) => shape?.material?.sensor)) refuse("Each of sensors", "a shape with sensor: true", "not");
  const { world } = crowd;
  const shape = [kind.shape, ...sensors];
  // With friction, the solver would have it hold back the bodies that it stands on or pushes.
  const body = world.addBody({ ...common, type: "kinematic", shape, friction: 0, fixedRotation: true, sleep: false });
  const slot = crowd.wasm.addCharacter(crowd.address, body.slot);

  const { settings } = kind;
  const { layers, bodies } = world.simulation;
  const { f32, i32 } = crowd.core;
  const { radius } = kind.shape.pieces[0];
  const at = crowd.records + slot * CharacterField.STRIDE;
  i32[at + CharacterField.flags] =
    (settings.view === "top" ? CharacterFlag.TopDown : 0) | (settings.solid ? CharacterFlag.Solid : 0);
  f32[at + CharacterField.vx] = vx;
  f32[at + CharacterField.vy] = vy;
  f32[at + CharacterField.halfX] = settings.width / 2 - radius;
  f32[at + CharacterField.halfY] = settings.height / 2 - radius;
  f32[at + CharacterField.radius] = radius;
  f32[at + CharacterField.mass] = settings.mass;
  f32[at + CharacterField.slopeCos] = cos(settings.maxSlope + SLOPE_SLACK);
  f32[at + CharacterField.slopeSin] = sin(settings.maxSlope + SLOPE_SLACK);
  f32[at + CharacterField.stepHeight] = settings.stepHeight;
  f32[at + CharacterField.snapDistance] = settings.snapDistance;
  f32[at + CharacterField.pushForce] = settings.pushForce ?? settings.mass * PUSH * world.unitsPerMeter;
  i32[at + CharacterField.layer] = layers.indexOf(options.layer);
  i32[at + CharacterField.mask] = layers.maskOf(options.collidesWith);
  return bodies.add(new Character(body, crowd, slot)) as Character;
}
