import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { declareState } from "../../common/state.js";
import type { Arena } from "../../core/arena.js";
import type { Core } from "../../core/core.js";
import { NONE } from "../../core/generated/memory.js";
import spritesModule from "../../core/generated/sprites.binary.js";
import { BLOCK_BITS, type Exports, SpriteField, SpritesField } from "../../core/generated/sprites.js";
import { HandleTable } from "../../core/handles.js";
import type { Shape } from "../physics/shapes.js";
import { destroyed, type Simulation } from "../physics/simulation.js";
import { Animator, type AnimationListeners } from "./animator.js";
import type { QuadBatch } from "./batch.js";
import { Frames } from "./frames.js";
import type { Mask } from "./mask.js";
import type { ImageFill } from "./paint-image.js";
import type { Shader } from "./shader.js";
import type { Sprite } from "./sprite.js";

/** Something that draws itself where a sprite stands in the order, with the pen set to that sprite. */
export interface Drawable {
  draw(batch: QuadBatch): void;
  /** Called in each of the world's steps. */
  step?(dt: number): void;
  /** Called when its sprite is destroyed. */
  destroyed?(): void;
}

/** What few sprites have, and wasm does not need. It is replaced, never changed, so that snapshots can share it. */
export interface Extras extends ImageFill {
  shape?: Shape;
  stroke?: number;
  shader?: Shader;
  mask?: Mask;
  drawable?: Drawable;
  listeners?: AnimationListeners;
}

const NO_EXTRAS: Readonly<Extras> = {};

/** What a world's sprites share: their place in wasm memory, and the objects for their slots. */
export class SpriteStore {
  readonly core: Core;
  readonly arena: Arena;
  readonly address: number;
  readonly handles: HandleTable<Sprite>;
  readonly frames: Frames;
  readonly animator: Animator;
  /** The memory, and the word indices of the records and of the columns that are written most. */
  f32!: Float32Array;
  records = 0;
  xs = 0;
  ys = 0;
  angles = 0;
  flashes = 0;
  /** Rises whenever a sprite may have lost its slot. */
  removals = 0;
  /** While a frame that shows this world is being drawn, how far it is through the last tick. */
  drawnAlpha: number | undefined;

  private exports: Exports | undefined;
  private readonly extras = new Map<Sprite, Extras>();
  /** Those whose drawables step. */
  private readonly steppers = new Set<Sprite>();
  private changes = 0;
  /** For each block of slots, the `clock` when a pose in it last changed. */
  private touches = 0;
  /** Wasm's count of ticks, read as a float: a setter that goes through one typed array checks it only once. */
  private clock = 0;
  private readonly sceneries: number[] = [];

  constructor(
    readonly simulation: Simulation,
    bodyList: number,
  ) {
    const { core } = simulation;
    const arena = (this.arena = simulation.arena.branch());
    this.core = core;
    this.exports = core.exportsOf<Exports>(spritesModule);
    this.address = this.wasm.createSprites(arena.address, bodyList);
    this.handles = new HandleTable<Sprite>();
    this.frames = new Frames(this);
    this.animator = new Animator(this);
    arena.onDestroy(() => this.destroy());
    arena.watch(() => {
      this.f32 = core.f32;
      this.touches = this.itemsOf(SpritesField.touchedAt);
      this.records = this.itemsOf(SpritesField.records);
      this.xs = this.itemsOf(SpritesField.x);
      this.ys = this.itemsOf(SpritesField.y);
      this.angles = this.itemsOf(SpritesField.angle);
      this.flashes = this.itemsOf(SpritesField.flash);
      this.changes = 4 * this.itemsOf(SpritesField.changed);
    });
    this.readClock();
  }

  get wasm(): Exports {
    if (!this.exports) throw new SprocketError("DESTROYED", "This world has been destroyed.");
    return this.exports;
  }

  /** The address of one of the store's lists. */
  private list(field: SpritesField): number {
    return this.core.i32[(this.address >> 2) + field];
  }

  itemsOf(field: SpritesField): number {
    return this.core.itemsOf(this.list(field));
  }

  /** Returns the word index of the list's items. */
  resize(field: SpritesField, length: number): number {
    return this.core.resize(this.list(field), length);
  }

  /** How many slots there are, taken or free. */
  get slotCount(): number {
    return this.core.lengthOf(this.list(SpritesField.x));
  }

  /** The slot of a sprite that a game passed in, once it is known to be alive and of this world. */
  slotOf(sprite: Sprite, name: string): number {
    if (!sprite?.store) refuse(name, "a sprite", sprite);
    if (sprite.store !== this) throw new SprocketError("FOREIGN_HANDLE", `${name} belongs to another world.`);
    return sprite.slot < 0 ? destroyed(name) : sprite.slot;
  }

  markChanged(slot: number): void {
    this.core.u8[this.changes + slot] = 1;
  }

  markStale(): void {
    this.core.i32[(this.address >> 2) + SpritesField.isStale] = 1;
  }

  /** The sprite will not be drawn on its way from where it was. */
  forgetPose(slot: number): void {
    this.writePose(this.itemsOf(SpritesField.previousX), slot, NaN);
  }

  /** `column` is a word index. */
  writePose(column: number, slot: number, value: number): void {
    const { f32 } = this;
    f32[column + slot] = value;
    f32[this.touches + (slot >> BLOCK_BITS)] = this.clock;
  }

  beginDrawing(alpha: number): void {
    this.drawnAlpha = alpha;
  }

  endDrawing(): void {
    this.drawnAlpha = undefined;
  }

  beginTick(): void {
    // A frame that threw never ended.
    this.endDrawing();
    this.wasm.keepPoses(this.address);
    this.readClock();
  }

  /** The address of what the camera at `index` remembers of the still sprites around it. */
  sceneryOf(index: number): number {
    return (this.sceneries[index] ??= this.wasm.createScenery(this.arena.address));
  }

  extrasOf(sprite: Sprite): Readonly<Extras> {
    return this.extras.get(sprite) ?? NO_EXTRAS;
  }

  setExtras(sprite: Sprite, changes: Extras): void {
    this.extras.set(sprite, { ...this.extrasOf(sprite), ...changes });
    if (changes.drawable?.step) this.steppers.add(sprite);
  }

  step(dt: number): void {
    this.animator.step(dt);
    if (this.steppers.size > 0) for (const sprite of this.steppers) this.extrasOf(sprite).drawable!.step!(dt);
  }

  /** With its descendants. */
  remove(sprite: Sprite): void {
    const firstChild = sprite.slot * SpriteField.STRIDE + SpriteField.firstChild;
    for (let child; (child = this.core.i32[this.records + firstChild]) !== NONE;) this.remove(this.handles.get(child)!);
    const { drawable } = this.extrasOf(sprite);
    this.wasm.removeSprite(this.address, sprite.slot);
    this.handles.remove(sprite);
    this.extras.delete(sprite);
    this.removals++;
    this.steppers.delete(sprite);
    drawable?.destroyed?.();
  }

  /** A sprite that shows a body's shapes must know how far they reach. */
  classifyOnBody(body: number): void {
    for (let slot = this.wasm.firstSpriteOf(this.address, body); slot !== NONE;) {
      this.handles.get(slot)!.classify();
      slot = this.core.i32[this.records + slot * SpriteField.STRIDE + SpriteField.next];
    }
  }

  removeFromBody(body: number): void {
    for (let slot; (slot = this.wasm.firstSpriteOf(this.address, body)) !== NONE;) this.remove(this.handles.get(slot)!);
  }

  private destroy(): void {
    this.handles.destroy();
    this.frames.destroy();
    this.extras.clear();
    this.steppers.clear();
    this.removals++;
    this.exports = this.f32 = undefined as never;
  }

  private readClock(): void {
    this.clock = this.f32[(this.address >> 2) + SpritesField.clock];
  }
}

declareState(SpriteStore, {
  name: "SpriteStore",
  state: ["arena", "handles", "frames", "animator"],
  cosmetic: ["extras", "steppers"],
  restore: (store) => void store.removals++,
});
