import { finite, refuse } from "../../common/check.js";
import { declareState } from "../../common/state.js";
import type { Arena } from "../../core/arena.js";
import meshesModule from "../../core/generated/meshes.binary.js";
import { Fill, ViewField } from "../../core/generated/sprites.js";
import { Image } from "../../resources/images/image.js";
import { Texture } from "../../resources/images/texture.js";
import type { QuadBatch } from "../../world/sprites/batch.js";
import { Sprite } from "../../world/sprites/sprite.js";
import {
  checkSpriteOptions,
  createSprite,
  type SpriteOptions,
  type SpriteType,
} from "../../world/sprites/sprite-options.js";
import type { PictureOption } from "../../world/sprites/text-sprite.js";
import { declareSystem, type WorldSystem } from "../../world/systems.js";
import type { World } from "../../world/world.js";
import { MeshPart } from "./mesh-part.js";

/** What meshes and ropes take of a sprite's options. With no `image` they are plain color. */
export interface ShapedSpriteOptions extends Omit<
  SpriteOptions,
  Exclude<PictureOption, "image" | "animation"> | "interleaved"
> {
  /** Whether it is drawn on its way from the last tick's points; true by default. Turn it off if you set them in `draw`. */
  interpolated?: boolean;
}

const MAX_POINTS = 1 << 20;

const WHITE_PIXEL = { width: 1, height: 1, data: new Uint8Array(4).fill(255) };
const PLAIN = new Image("plain", new Texture("plain", { ...WHITE_PIXEL, source: WHITE_PIXEL }, { filter: "bilinear" }));

/** A sprite whose image is stretched over points of its own: a {@link Mesh} or a {@link Rope}. */
export abstract class ShapedSprite extends Sprite {
  /** Whether it is drawn on its way from the last tick's points. */
  interpolated = true;
  /** @internal The x and y of each point, now and when the tick began. */
  latest: Float32Array = new Float32Array(0);
  /** @internal */
  previous: Float32Array = this.latest;

  /** Always false: it has one place in the order, as a whole. */
  override get interleaved(): boolean {
    return false;
  }

  override set interleaved(interleaved: boolean) {
    if (interleaved) refuse("A mesh's or a rope's interleaved", "false", interleaved);
  }

  /** Moves it, and draws its points where they are now, without the way there. */
  override teleport(x: number, y: number): void {
    super.teleport(x, y);
    this.previous.set(this.latest);
  }

  /** @internal */
  abstract draw(batch: QuadBatch): void;

  /** @internal Takes numbers that have been checked. Another count of them has no way there to draw. */
  protected takePoints(numbers: ArrayLike<number>): void {
    if (numbers.length === this.latest.length) return this.latest.set(numbers);
    this.latest = Float32Array.from(numbers);
    this.previous = this.latest.slice();
  }

  /** @internal Hands wasm the points, and returns the word index of room for `length` more numbers. */
  protected sendPoints(part: MeshPart, length: number): number {
    const { latest, previous, store } = this;
    const at = part.begin(2 * latest.length + length);
    store.f32.set(latest, at);
    store.f32.set(previous, at + latest.length);
    return at + 2 * latest.length;
  }

  /** @internal */
  protected addRegion(batch: QuadBatch, repeats: boolean): number {
    return batch.region(Fill.Mesh, this.image ?? PLAIN, +repeats);
  }

  /** @internal How far behind its latest points it is drawn. */
  protected lagIn(batch: QuadBatch): number {
    return this.interpolated ? 1 - batch.core.f32[batch.view + ViewField.alpha] : 0;
  }
}

declareState(ShapedSprite, { name: "ShapedSprite", cosmetic: ["interpolated", "latest", "previous"] });

/** Keeps the points that a world's meshes and ropes have when a tick begins. */
class MeshSystem implements WorldSystem {
  readonly isHashed = false;
  readonly sprites: ShapedSprite[] = [];

  constructor(
    readonly world: World,
    readonly arena: Arena,
  ) {}

  beginTick(): void {
    const { sprites } = this;
    let count = 0;
    for (let index = 0; index < sprites.length; index++) {
      const sprite = sprites[index];
      if (sprite.isDestroyed) continue;
      sprite.previous.set(sprite.latest);
      sprites[count++] = sprite;
    }
    if (count < sprites.length) sprites.length = count;
  }
}

declareSystem(MeshSystem, { name: "meshes", module: meshesModule, cosmetic: ["sprites"] });

/** Makes one, and lets `shape` give it its points. If that throws, nothing is left. */
export function addShapedSprite<Made extends ShapedSprite>(
  world: World,
  type: SpriteType,
  { interpolated = true, ...options }: ShapedSpriteOptions,
  shape: (sprite: Made) => void,
): Made {
  if (!world?.spriteStore) refuse("The first argument", "a world", world);
  const system = world.systems.use(MeshSystem);
  const sprite = createSprite(world.spriteStore, checkSpriteOptions(options), type) as Made;
  try {
    shape(sprite);
  } catch (error) {
    sprite.destroy();
    throw error;
  }
  sprite.interpolated = interpolated;
  sprite.setExtras({ drawable: sprite });
  system.sprites.push(sprite);
  return world.ownership.claim(sprite);
}

/** Checks that `numbers` are finite and come in groups of `size`, and returns how many groups they are. */
export function countGroups(numbers: ArrayLike<number>, size: number, name: string): number {
  const count = numbers?.length / size;
  if (!(Number.isInteger(count) && count <= MAX_POINTS)) {
    refuse(`The length of ${name}`, `a multiple of ${size}, up to ${size * MAX_POINTS}`, numbers?.length);
  }
  for (let at = 0; at < numbers.length; at++) if (!Number.isFinite(numbers[at])) finite(numbers[at], `${name}[${at}]`);
  return count;
}
