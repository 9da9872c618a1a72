import { finite, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { NONE } from "../../core/generated/memory.js";
import { MAX_GENERATIONS, PenField, SpriteField, SpriteFlag } from "../../core/generated/sprites.js";
import { noteWrite } from "../../core/paged-list.js";
import { atan2 } from "../../math/trigonometry.js";
import type { Body } from "../physics/body.js";
import { destroyed } from "../physics/simulation.js";
import type { Sprite } from "./sprite.js";
import type { SpriteStore } from "./store.js";

/** The half of a {@link Sprite} that says where it is: its pose, what it hangs from, and its place in the order. */
export abstract class SpritePlacement {
  /** @internal */
  declare readonly store: SpriteStore;
  /** @internal */
  declare slot: number;

  /** @internal */
  constructor(store: SpriteStore, slot: number) {
    this.store = store;
    this.slot = slot;
  }

  /** Where its pivot is. With a body or a parent, `x`, `y` and `angle` are offsets from it. */
  get x(): number {
    return this.store.f32[this.liveSlot + this.store.xs];
  }

  set x(x: number) {
    this.store.writePose(this.store.xs, this.liveSlot, finite(x, "A sprite's x"));
  }

  /** Where its pivot is, downwards. See `x`. */
  get y(): number {
    return this.store.f32[this.liveSlot + this.store.ys];
  }

  set y(y: number) {
    this.store.writePose(this.store.ys, this.liveSlot, finite(y, "A sprite's y"));
  }

  /** In radians, clockwise. */
  get angle(): number {
    return this.store.f32[this.liveSlot + this.store.angles];
  }

  set angle(angle: number) {
    this.store.writePose(this.store.angles, this.liveSlot, finite(angle, "A sprite's angle"));
  }

  /** Sets both scales, and reads `scaleX`. */
  get scale(): number {
    return this.scaleX;
  }

  set scale(scale: number) {
    this.scaleX = this.scaleY = scale;
  }

  /** Stretches it and its children across, about its pivot. */
  get scaleX(): number {
    return this.read(SpriteField.scaleX);
  }

  set scaleX(scaleX: number) {
    this.write(SpriteField.scaleX, finite(scaleX, "A sprite's scaleX"));
  }

  /** Stretches it and its children up and down, about its pivot. */
  get scaleY(): number {
    return this.read(SpriteField.scaleY);
  }

  set scaleY(scaleY: number) {
    this.write(SpriteField.scaleY, finite(scaleY, "A sprite's scaleY"));
  }

  /** Mirrors it and its children from left to right, about its pivot. */
  get flipX(): boolean {
    return this.has(SpriteFlag.FlipX);
  }

  set flipX(flipX: boolean) {
    this.setFlag(SpriteFlag.FlipX, flipX);
  }

  /** Mirrors it and its children from top to bottom, about its pivot. */
  get flipY(): boolean {
    return this.has(SpriteFlag.FlipY);
  }

  set flipY(flipY: boolean) {
    this.setFlag(SpriteFlag.FlipY, flipY);
  }

  /** A higher layer draws in front. A child's counts from its parent's. */
  get layer(): number {
    return this.read(SpriteField.layer);
  }

  set layer(layer: number) {
    this.write(SpriteField.layer, finite(layer, "A sprite's layer"));
  }

  /** Within a layer, a higher depth draws in front. A child's counts from its parent's. */
  get depth(): number {
    return this.read(SpriteField.depth);
  }

  set depth(depth: number) {
    this.write(SpriteField.depth, finite(depth, "A sprite's depth"));
  }

  /** How fast it scrolls with the camera: 1 by default, and 0 to stay put on the screen. */
  get parallax(): Readonly<Vec2> {
    return Object.freeze({ x: this.read(SpriteField.parallaxX), y: this.read(SpriteField.parallaxY) });
  }

  set parallax(parallax: Readonly<Vec2>) {
    const y = finite(parallax?.y, "A sprite's parallax.y");
    this.write(SpriteField.parallaxX, finite(parallax.x, "A sprite's parallax.x"));
    this.write(SpriteField.parallaxY, y);
  }

  /** The body that it follows, and is destroyed with. Setting one leaves any parent. */
  get body(): Body | undefined {
    return this.store.simulation.bodies.get(this.readWord(SpriteField.body));
  }

  set body(body: Body | undefined) {
    if (body !== this.body) this.attach(body ? this.store.simulation.slotOf(body, "A sprite's body") : NONE, NONE);
  }

  /** The sprite that it moves, scales, tints, fades, hides and is destroyed with. Setting one leaves any body. */
  get parent(): Sprite | undefined {
    return this.store.handles.get(this.readWord(SpriteField.parent));
  }

  set parent(parent: Sprite | undefined) {
    const { store } = this;
    const slot = parent ? store.slotOf(parent, "A sprite's parent") : NONE;
    const generations = store.wasm.generationsUnder(store.address, this.liveSlot, slot);
    if (generations === NONE) refuse("A sprite's parent", "outside its own family", "itself or a descendant");
    if (generations > MAX_GENERATIONS) {
      throw new SprocketError("LIMIT_EXCEEDED", `Sprites may be nested ${MAX_GENERATIONS} deep, not ${generations}.`);
    }
    if (parent !== this.parent) this.attach(NONE, slot);
  }

  /** Once it is, using it throws `DESTROYED`. */
  get isDestroyed(): boolean {
    return this.slot < 0;
  }

  /** Moves it without drawing the way there, as setting `x` and `y` in a tick would. */
  teleport(x: number, y: number): void {
    finite(y, "A sprite's y");
    this.x = x;
    this.y = y;
    this.store.forgetPose(this.slot);
  }

  /** Where its pivot is in the world, through its parents and body. In `draw`, that is where it is drawn, between ticks. */
  worldPosition(out: Vec2 = { x: 0, y: 0 }): Vec2 {
    const pen = this.locateShown();
    out.x = this.store.f32[pen + PenField.x];
    out.y = this.store.f32[pen + PenField.y];
    return out;
  }

  /** How it is turned in the world, from -π to π. In `draw`, that is how it is drawn, between ticks. */
  worldAngle(): number {
    const pen = this.locateShown();
    return atan2(this.store.f32[pen + PenField.ay], this.store.f32[pen + PenField.ax]);
  }

  /** @internal */
  protected get liveSlot(): number {
    return this.slot < 0 ? destroyed("This sprite") : this.slot;
  }

  /** @internal Tells wasm whether the host must paint it. */
  abstract classify(): void;

  /** @internal */
  protected read(field: SpriteField): number {
    return this.store.f32[this.indexOf(field)];
  }

  /** @internal */
  protected readWord(field: SpriteField): number {
    return this.store.core.i32[this.indexOf(field)];
  }

  /** @internal */
  protected write(field: SpriteField, value: number): void {
    this.store.f32[this.indexToWrite(field)] = value;
    this.store.markChanged(this.slot);
  }

  /** @internal */
  protected writeWord(field: SpriteField, value: number): void {
    this.store.core.i32[this.indexToWrite(field)] = value;
    this.store.markChanged(this.slot);
  }

  /** @internal */
  protected has(flags: SpriteFlag): boolean {
    return (this.readWord(SpriteField.flags) & flags) !== 0;
  }

  /** @internal */
  protected setFlag(flag: SpriteFlag, isSet: unknown): void {
    const flags = this.readWord(SpriteField.flags);
    this.writeWord(SpriteField.flags, isSet ? flags | flag : flags & ~flag);
  }

  /** The word index of a pen at its pose. */
  private locateShown(): number {
    const { store } = this;
    return store.wasm.locate(store.address, NONE, this.liveSlot, store.drawnAlpha ?? 1) >> 2;
  }

  private indexOf(field: SpriteField): number {
    return this.store.records + this.liveSlot * SpriteField.STRIDE + field;
  }

  private indexToWrite(field: SpriteField): number {
    const index = this.indexOf(field);
    noteWrite(this.store.core, index);
    return index;
  }

  private attach(body: number, parent: number): void {
    this.store.wasm.attach(this.store.address, this.liveSlot, body, parent);
    this.classify();
  }
}
