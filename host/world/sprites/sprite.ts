import { finite, fraction, nonNegative, oneOf, refuse } from "../../common/check.js";
import { type Color, parseColor } from "../../common/color.js";
import { refuseAssignment } from "../../common/fixed-options.js";
import type { Vec2 } from "../../common/geometry.js";
import { declareState } from "../../common/state.js";
import { NONE } from "../../core/generated/memory.js";
import { SpriteField, SpriteFlag } from "../../core/generated/sprites.js";
import type { AnimationClip } from "../../resources/images/animation-clip.js";
import type { Image } from "../../resources/images/image.js";
import type { Shape } from "../physics/shapes.js";
import type { PlayAnimationOptions } from "./animator.js";
import { BLEND_MODES, type BlendMode } from "./batch.js";
import { checkMask, type Mask } from "./mask.js";
import { checkFill, type ImageFill } from "./paint-image.js";
import { reachOf } from "./paint-shape.js";
import { checkShader, type Shader } from "./shader.js";
import { SpritePlacement } from "./sprite-placement.js";
import type { Extras } from "./store.js";

const CENTER: Readonly<Vec2> = { x: 0.5, y: 0.5 };
const BLEND_NAMES = /* @__PURE__ */ Object.keys(BLEND_MODES) as BlendMode[];
const PARAMS = 4;

/** Something drawn in a world, made by `world.addSprite`. One sprite has one object, so `===` compares them. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export class Sprite<Data = any> extends SpritePlacement {
  private ownData = undefined as Data;

  /** The game's own data, which is part of its state. */
  get data(): Data {
    return this.ownData;
  }

  set data(data: Data) {
    this.ownData = data;
    if (this.slot >= 0) this.store.handles.noteData(this.slot);
  }

  /** What it shows. Setting it stops any animation. With none, it shows its `shape` or its body's shapes. */
  get image(): Image | undefined {
    return this.store.frames.images[this.readWord(SpriteField.frame)];
  }

  set image(image: Image | undefined) {
    const frame = image === undefined ? NONE : this.store.frames.indexOf(image);
    this.stop();
    this.writeWord(SpriteField.frame, frame);
    this.writeWord(SpriteField.frameIndex, 0);
    this.classify();
  }

  /** Any shape of the physics, drawn in its tint when it has no image. */
  get shape(): Shape | undefined {
    return this.extras.shape;
  }

  set shape(shape: Shape | undefined) {
    if (shape && !shape.pieces) refuse("A sprite's shape", "made by box(), circle() or the like", shape);
    this.setExtras({ shape });
  }

  /** The width of its shape's outline. With 0, the default, the shape is filled. */
  get stroke(): number {
    return this.extras.stroke ?? 0;
  }

  set stroke(stroke: number) {
    this.setExtras({ stroke: nonNegative(stroke, "A sprite's stroke") });
  }

  /** The part of the image to show. For many sprites, `image.crop` is faster. */
  get source(): ImageFill["source"] {
    return this.extras.source;
  }

  set source(source: ImageFill["source"]) {
    this.setExtras({ source: copy(source) });
  }

  /** Edges that keep their size while the rest stretches to `width` and `height`. */
  get slice(): ImageFill["slice"] {
    return this.extras.slice;
  }

  set slice(slice: ImageFill["slice"]) {
    this.setExtras({ slice: copy(slice) });
  }

  /** Repeats the image over `width` and `height`. */
  get tile(): ImageFill["tile"] {
    return this.extras.tile;
  }

  set tile(tile: ImageFill["tile"]) {
    this.setExtras({ tile: copy(tile) });
  }

  /** Its size before scaling; the image's by default. With no image, a size makes it a plain rectangle. */
  get width(): number {
    return this.has(SpriteFlag.OwnWidth) ? this.read(SpriteField.width) : ((this.source ?? this.image)?.width ?? 0);
  }

  set width(width: number) {
    this.write(SpriteField.width, nonNegative(width, "A sprite's width"));
    this.setFlag(SpriteFlag.OwnWidth, true);
    this.classify();
  }

  /** Its height before scaling; the image's by default. */
  get height(): number {
    return this.has(SpriteFlag.OwnHeight) ? this.read(SpriteField.height) : ((this.source ?? this.image)?.height ?? 0);
  }

  set height(height: number) {
    this.write(SpriteField.height, nonNegative(height, "A sprite's height"));
    this.setFlag(SpriteFlag.OwnHeight, true);
    this.classify();
  }

  /** The point that sits at `x, y`, from (0, 0) at the top left to (1, 1). The image's by default: usually its center. */
  get pivot(): Readonly<Vec2> {
    return Object.freeze({ ...this.readPivot({ x: 0, y: 0 }) });
  }

  set pivot(pivot: Readonly<Vec2>) {
    const y = finite(pivot?.y, "A sprite's pivot.y");
    this.write(SpriteField.pivotX, finite(pivot.x, "A sprite's pivot.x"));
    this.write(SpriteField.pivotY, y);
    this.setFlag(SpriteFlag.OwnPivot, true);
  }

  /** Multiplies its colors. It reads as 0xRRGGBB. */
  get tint(): number {
    return this.readWord(SpriteField.tint) & 0xffffff;
  }

  set tint(tint: Color) {
    this.writeWord(SpriteField.tint, parseColor(tint, "A sprite's tint"));
  }

  /** From 0, invisible, to 1. Other values are clamped, since some easings overshoot. */
  get alpha(): number {
    return this.read(SpriteField.alpha);
  }

  set alpha(alpha: number) {
    this.write(SpriteField.alpha, fraction(alpha, "A sprite's alpha"));
  }

  /** Whether it and its children are drawn. */
  get visible(): boolean {
    return !this.has(SpriteFlag.Hidden);
  }

  set visible(visible: boolean) {
    // A sprite that is hidden, moved and shown again appears where it is.
    if (visible && !this.visible) this.store.forgetPose(this.slot);
    this.setFlag(SpriteFlag.Hidden, !visible);
  }

  /** How far its colors, and its children's, have turned to `flashColor`: from 0, the default, to 1. Other values are clamped. */
  get flash(): number {
    return this.store.f32[this.liveSlot + this.store.flashes];
  }

  set flash(flash: number) {
    this.store.writePose(this.store.flashes, this.liveSlot, fraction(flash, "A sprite's flash"));
  }

  /** White by default. It reads as 0xRRGGBB. */
  get flashColor(): number {
    return this.readWord(SpriteField.flashColor);
  }

  set flashColor(color: Color) {
    this.writeWord(SpriteField.flashColor, parseColor(color, "A sprite's flashColor") & 0xffffff);
  }

  /** In a lit world, how much it and its children shine by themselves: 0 by default, 1 to be unlit, and more to be brighter. */
  get glow(): number {
    return this.read(SpriteField.glow);
  }

  set glow(glow: number) {
    this.write(SpriteField.glow, Math.max(finite(glow, "A sprite's glow"), 0));
  }

  /** How it meets what is under it. Children do not inherit this. */
  get blend(): BlendMode {
    return BLEND_NAMES[this.readWord(SpriteField.blend)];
  }

  set blend(blend: BlendMode) {
    this.writeWord(SpriteField.blend, oneOf(BLEND_MODES, blend, "A sprite's blend"));
  }

  /** Up to four numbers of its own, which its shader reads with `spriteParams()`. Assign a whole array to change them. */
  get params(): readonly number[] {
    return Object.freeze(Array.from({ length: PARAMS }, (_, index) => this.read(SpriteField.params + index)));
  }

  set params(params: readonly number[]) {
    if (!(params?.length <= PARAMS)) refuse("A sprite's params", `an array of up to ${PARAMS} numbers`, params);
    for (let index = 0; index < params.length; index++) finite(params[index], "Each of a sprite's params");
    for (let index = 0; index < PARAMS; index++) this.write(SpriteField.params + index, params[index] ?? 0);
  }

  /** A `mask()` in its own coordinates, outside of which it and its children do not show. */
  get mask(): Mask | undefined {
    return this.extras.mask;
  }

  set mask(mask: Mask | undefined) {
    this.setExtras({ mask: checkMask(mask, "A sprite's mask") });
    this.setFlag(SpriteFlag.Masked, mask);
  }

  /** In a layer that is sorted by y, whether each of its tiles or particles takes its own place among the sprites. */
  get interleaved(): boolean {
    return this.has(SpriteFlag.Interleaved);
  }

  set interleaved(interleaved: boolean) {
    this.setFlag(SpriteFlag.Interleaved, interleaved);
  }

  /** A fragment shader that colors it. */
  get shader(): Shader | undefined {
    return this.extras.shader;
  }

  set shader(shader: Shader | undefined) {
    this.setExtras({ shader: shader === undefined ? shader : checkShader(shader) });
  }

  /** Whether an animation is running. */
  get isPlaying(): boolean {
    return this.readWord(SpriteField.playback) !== NONE;
  }

  /** The clip that is playing. */
  get animation(): AnimationClip | undefined {
    return this.store.animator.trackOf(this.liveSlot)?.clip;
  }

  /** Which of its clip's `frames` it shows, or showed when the animation stopped. Setting `image` makes it 0. */
  get frameIndex(): number {
    return this.readWord(SpriteField.frameIndex);
  }

  /** Plays a clip in game time. If it is already playing, only its speed changes, so this may be called in every tick. */
  play(clip: AnimationClip, options: PlayAnimationOptions = {}): void {
    this.store.animator.play(this, clip, options);
    this.classify();
  }

  /** Holds the present frame. */
  stop(): void {
    this.store.animator.stop(this);
  }

  /** Takes its children along. Destroying it again does nothing. */
  destroy(): void {
    if (!this.isDestroyed) this.store.remove(this);
  }

  /** @internal Whether, with no image or shape, it is a plain rectangle. */
  get isRectangle(): boolean {
    return this.has(SpriteFlag.OwnWidth);
  }

  /** @internal The pivot, in `out` if it is the sprite's own. */
  readPivot(out: Vec2): Readonly<Vec2> {
    if (!this.has(SpriteFlag.OwnPivot)) return this.image?.pivot ?? CENTER;
    out.x = this.read(SpriteField.pivotX);
    out.y = this.read(SpriteField.pivotY);
    return out;
  }

  /** @internal */
  setExtras(changes: Extras): void {
    void this.liveSlot;
    checkFill(changes);
    this.store.setExtras(this, changes);
    this.classify();
  }

  /** @internal */
  classify(): void {
    const { drawable, source, slice, tile, shader, shape } = this.extras;
    const isPainted = this.image ? source || slice || tile || shader : shape || this.body || this.isRectangle;
    this.setFlag(SpriteFlag.Painted, drawable || isPainted);
    this.setFlag(SpriteFlag.Unbounded, drawable || source);
    const shapes =
      drawable || this.image ? undefined : shape ? [shape] : this.isRectangle ? undefined : this.body?.shapes;
    this.write(SpriteField.shapeReach, shapes ? reachOf(shapes, this.stroke) : 0);
  }

  private get extras(): Readonly<Extras> {
    void this.liveSlot;
    return this.store.extrasOf(this);
  }
}

declareState(Sprite, {
  name: "Sprite",
  attached: ["data"],
  fixed: ["store"],
  scratch: ["slot", "ownData"],
  isQuiet: true,
  hash: ({ slot }) => slot,
});

refuseAssignment(Sprite, "A sprite", ["animation"], { animation: "Call play()." });

/** Frozen, so that changing a part of it fails instead of slipping past snapshots. */
function copy<T>(value: T): T {
  return value && typeof value === "object" ? Object.freeze({ ...value }) : value;
}
