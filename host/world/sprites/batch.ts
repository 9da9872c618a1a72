import { Arena } from "../../core/arena.js";
import type { Core } from "../../core/core.js";
import spritesModule from "../../core/generated/sprites.binary.js";
import {
  BatchField,
  Blend,
  BLEND_BITS,
  type Exports,
  Fill,
  PenField,
  ViewField,
  WHITE_FLASH,
} from "../../core/generated/sprites.js";
import type { Image } from "../../resources/images/image.js";
import type { Texture } from "../../resources/images/texture.js";
import { FrameTable } from "./frame-table.js";
import type { Shader } from "./shader.js";

/** How a color meets what is under it. */
export type BlendMode =
  "normal" | "additive" | "multiply" | "screen" | "lighten" | "darken" | "exclusion" | "subtract" | "erase";

export const BLEND_MODES: Record<BlendMode, Blend> = {
  normal: Blend.Normal,
  additive: Blend.Additive,
  multiply: Blend.Multiply,
  screen: Blend.Screen,
  lighten: Blend.Lighten,
  darken: Blend.Darken,
  exclusion: Blend.Exclusion,
  subtract: Blend.Subtract,
  erase: Blend.Erase,
};

/** One frame's quads in drawing order. Everything is added through the pen: a transform, a color and a look. */
export class QuadBatch {
  readonly arena: Arena;
  wasm: Exports;
  /** Of the wasm `Batch`. */
  readonly address: number;
  /** Word indices of its records. */
  readonly pen: number;
  readonly view: number;
  readonly textures = new FrameTable<Texture>();
  /** The shaders and the sets of masks. The pen and the regions number them from 1. */
  readonly parts = new FrameTable<object>();
  /** What draws the quads of meshes, once there are any. */
  meshes: object | undefined;
  /** Counts frames. */
  frame = 0;

  constructor(readonly core: Core) {
    this.arena = new Arena(core);
    this.wasm = core.exportsOf(spritesModule);
    this.address = this.wasm.createBatch(this.arena.address);
    this.pen = this.field(BatchField.pen) >> 2;
    this.view = this.field(BatchField.view) >> 2;
  }

  /** Device pixels to one of the pen's units. */
  get pixelScale(): number {
    const { f32 } = this.core;
    const { pen } = this;
    const a = f32[pen + PenField.ax] ** 2 + f32[pen + PenField.ay] ** 2;
    const b = f32[pen + PenField.bx] ** 2 + f32[pen + PenField.by] ** 2;
    // Rounded, so that turning does not change it.
    return Math.round(Math.sqrt(Math.max(a, b)) * f32[this.view + ViewField.pixelScale] * 2 ** 16) / 2 ** 16;
  }

  /** Whether the pen's axes are the world's, however scaled. */
  get isUpright(): boolean {
    return this.core.f32[this.pen + PenField.ay] === 0 && this.core.f32[this.pen + PenField.bx] === 0;
  }

  /** Whether this is pixel art, which stands on whole device pixels. */
  get snaps(): boolean {
    return this.core.i32[this.view + ViewField.snaps] !== 0;
  }

  /** The address that a field of the wasm `Batch` holds. */
  field(field: BatchField): number {
    return this.core.i32[(this.address >> 2) + field];
  }

  /** The length of one of its lists. */
  count(list: BatchField): number {
    return this.core.lengthOf(this.field(list));
  }

  clear(): void {
    for (let list = BatchField.quads; list <= BatchField.draws; list++) {
      this.core.resize(this.field(list), 0);
    }
    this.textures.clear();
    this.parts.clear();
    this.frame++;
  }

  /** A texture's number in this frame. */
  textureId(texture: Texture): number {
    return this.textures.numberOf(texture);
  }

  resetPen(): void {
    const { f32, i32 } = this.core;
    this.resetTransform();
    for (let at = this.pen + PenField.blue; at <= this.pen + PenField.alpha; at++) f32[at] = 1;
    for (let at = this.pen + PenField.params; at <= this.pen + PenField.mask; at++) i32[at] = 0;
    i32[this.pen + PenField.flash] = WHITE_FLASH;
  }

  resetTransform(): void {
    const { f32 } = this.core;
    const { pen } = this;
    f32[pen + PenField.ax] = f32[pen + PenField.by] = 1;
    f32[pen + PenField.ay] = f32[pen + PenField.bx] = f32[pen + PenField.x] = f32[pen + PenField.y] = 0;
  }

  /** Moves the pen, then turns it, then scales it. */
  move(x: number, y: number, angle: number, scaleX: number, scaleY: number): void {
    this.wasm.movePen(this.pen << 2, x, y, angle, scaleX, scaleY);
  }

  fade(alpha: number): void {
    const { f32 } = this.core;
    for (let at = this.pen + PenField.blue; at <= this.pen + PenField.alpha; at++) f32[at] *= alpha;
  }

  setBlend(blend: Blend): void {
    if (blend === Blend.Additive) this.core.f32[this.pen + PenField.alpha] = 0;
    else this.core.i32[this.pen + PenField.material] |= blend;
  }

  setShader(shader: Shader): void {
    this.core.i32[this.pen + PenField.material] |= (this.parts.numberOf(shader) + 1) << BLEND_BITS;
  }

  useMeshes<Part extends object>(part: Part): Part {
    return (this.meshes = part);
  }

  setMasks(masks: object): void {
    this.core.i32[this.pen + PenField.mask] = this.parts.numberOf(masks) + 1;
  }

  /** The nearest local x that lies on a device pixel, if the pen is upright. */
  snapX(x: number): number {
    return this.snap(x, PenField.x, PenField.ax);
  }

  snapY(y: number): number {
    return this.snap(y, PenField.y, PenField.by);
  }

  /** The word index of a `Box` around the view, in the pen's coordinates. */
  viewInPen(): number {
    return this.wasm.viewInPen(this.address) >> 2;
  }

  /** Adds a region that shows all of an image, and returns its index. `radius` is the wasm `Region`'s. */
  region(fill: Fill, { texture, region, rotated }: Image, radius = 0): number {
    const { x, y, width, height } = region;
    // A region whose u runs backwards lies on its side.
    const u0 = rotated ? x + width : x;
    const u1 = rotated ? x : x + width;
    return this.wasm.addRegion(this.address, fill, this.textureId(texture), u0, y, u1, y + height, radius, 0);
  }

  /**
   * Draws texels `u, v, uWidth, vHeight` at `x, y, width, height`. `color` is 0xAARRGGBB.
   * With a `range`, they are a distance field whose values span that many texels, with its edge moved out by `grow`.
   * With only `grow`, they are a glyph that must lose no stroke, and may spread by that many texels.
   */
  // prettier-ignore
  image(
    texture: Texture, u: number, v: number, uWidth: number, vHeight: number,
    x: number, y: number, width: number, height: number, color: number, range = 0, grow = 0,
  ): void {
    const { wasm, address } = this;
    const fill = range ? Fill.DistanceField : grow ? Fill.Glyph : Fill.Image;
    const region = wasm.addRegion(address, fill, this.textureId(texture), u, v, u + uWidth, v + vHeight, range, grow);
    wasm.addQuad(address, region, x, y, width, 0, 0, height, color);
  }

  destroy(): void {
    this.textures.clear();
    this.arena.destroy();
    this.wasm = undefined as never;
  }

  private snap(value: number, origin: PenField, axis: PenField): number {
    const { f32 } = this.core;
    const { pen } = this;
    const pixelScale = f32[this.view + ViewField.pixelScale];
    const step = f32[pen + axis] * pixelScale;
    if (!this.isUpright || step === 0) return value;
    const start = f32[pen + origin] * pixelScale;
    return (Math.round(start + value * step) - start) / step;
  }
}
