import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { declareState } from "../../common/state.js";
import { FrameField, SpritesField } from "../../core/generated/sprites.js";
import type { Image } from "../../resources/images/image.js";
import type { Texture } from "../../resources/images/texture.js";
import type { QuadBatch } from "./batch.js";
import type { SpriteStore } from "./store.js";

export function checkImage(image: Image): Image {
  if (!image?.texture) refuse("image", "a loaded image, such as one of a scene's assets", image);
  if (image.texture.isDisposed) throw new SprocketError("DESTROYED", `The image "${image.name}" has been released.`);
  return image;
}

/** The images that a world's sprites have shown, numbered in order of first use since the last sweep. Wasm knows each as a `Frame`. */
export class Frames {
  images: Image[] = [];
  private indices = new Map<Image, number>();
  private textures: Texture[] = [];
  /** Each texture's version when its frames were written. */
  private versions: number[] = [];
  private written = 0;
  /** How many frames sprites may have been derived from. */
  private known = 0;

  constructor(private readonly store: SpriteStore) {}

  indexOf(image: Image): number {
    return this.numberOf(checkImage(image));
  }

  /** For an image that has been checked before, and may since have been released. */
  numberOf(image: Image): number {
    let index = this.indices.get(image);
    if (index === undefined) this.indices.set(image, (index = this.images.push(image) - 1));
    return index;
  }

  /** Brings wasm's frames up to date, and tells it the batch's numbers for their textures. */
  prepare(batch: QuadBatch): void {
    const { store, textures, versions } = this;
    for (let index = 0; index < textures.length; index++)
      if (textures[index].version !== versions[index]) this.forget();
    if (this.written < this.images.length) this.write();
    const ids = store.resize(SpritesField.textureIds, textures.length);
    for (let index = 0; index < textures.length; index++)
      store.core.i32[ids + index] = batch.textureId(textures[index]);
  }

  /** Follows a change of `images` by a restore. */
  reindex(): void {
    this.indices = new Map(this.images.map((image, index) => [image, index]));
    this.store.resize(SpritesField.frames, (this.known = 0));
    this.store.markStale();
    this.forget();
  }

  destroy(): void {
    this.images = this.textures = [];
    this.indices.clear();
  }

  private forget(): void {
    this.written = this.textures.length = this.versions.length = 0;
  }

  /** New pixels alone, as from a canvas that is redrawn in each frame, leave the sprites as they are. */
  private put(at: number, value: number): void {
    const { store } = this;
    if (this.written < this.known && store.f32[at] !== Math.fround(value)) store.markStale();
    store.f32[at] = value;
  }

  private write(): void {
    const { store, images, textures } = this;
    const frames = store.resize(SpritesField.frames, images.length);
    const { i32 } = store.core;
    for (; this.written < images.length; this.written++) {
      const { texture, region, rotated, width, height, pivot, trim } = images[this.written];
      const frame = frames + this.written * FrameField.STRIDE;
      if (!textures.includes(texture)) {
        textures.push(texture);
        this.versions.push(texture.version);
      }
      if (this.written >= this.known) i32[frame + FrameField.density] = 0;
      i32[frame + FrameField.texture] = textures.indexOf(texture);
      this.put(frame + FrameField.u0, region.x + (rotated ? region.width : 0));
      this.put(frame + FrameField.v0, region.y);
      this.put(frame + FrameField.u1, region.x + (rotated ? 0 : region.width));
      this.put(frame + FrameField.v1, region.y + region.height);
      this.put(frame + FrameField.width, width);
      this.put(frame + FrameField.height, height);
      this.put(frame + FrameField.pivotX, pivot.x);
      this.put(frame + FrameField.pivotY, pivot.y);
      this.put(frame + FrameField.trimLeft, trim.x / width);
      this.put(frame + FrameField.trimTop, trim.y / height);
      this.put(frame + FrameField.trimWidth, trim.width / width);
      this.put(frame + FrameField.trimHeight, trim.height / height);
    }
    this.known = images.length;
  }
}

declareState(Frames, { name: "Frames", state: [], cosmetic: ["images"], restore: (frames) => frames.reindex() });
