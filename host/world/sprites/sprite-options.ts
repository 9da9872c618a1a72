import { refuse } from "../../common/check.js";
import type { Color } from "../../common/color.js";
import type { Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import type { AnimationClip } from "../../resources/images/animation-clip.js";
import type { Image } from "../../resources/images/image.js";
import type { Body } from "../physics/body.js";
import type { Shape } from "../physics/shapes.js";
import type { BlendMode } from "./batch.js";
import type { Mask } from "./mask.js";
import type { ImageFill } from "./paint-image.js";
import type { Shader } from "./shader.js";
import { Sprite } from "./sprite.js";
import type { SpriteStore } from "./store.js";

/** What `world.addSprite` takes. Each is described at the {@link Sprite} property of the same name. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export interface SpriteOptions<Data = any> extends ImageFill {
  /** What it shows. With none it draws its `shape`, a rectangle of its size, or its body's shapes. */
  image?: Image;
  /** Starts playing at once. */
  animation?: AnimationClip;
  /** A physics shape to draw. */
  shape?: Shape;
  /** The width of an outline, in place of a shape's fill. */
  stroke?: number;
  /** The body that it follows and is destroyed with. */
  body?: Body;
  /** The sprite that it hangs from and is destroyed with. Give this or `body`. */
  parent?: Sprite;
  /** Where its pivot is. With a body or a parent, `x`, `y` and `angle` are offsets from it. */
  x?: number;
  /** Where its pivot is, downwards. */
  y?: number;
  /** In radians, clockwise about the pivot. */
  angle?: number;
  /** Sets both `scaleX` and `scaleY`. */
  scale?: number;
  /** Stretches it across, about the pivot; 1 by default. */
  scaleX?: number;
  /** Stretches it up and down, about the pivot; 1 by default. */
  scaleY?: number;
  /** Its width before scaling; the image's by default. */
  width?: number;
  /** Its height before scaling; the image's by default. */
  height?: number;
  /** The point that is at `x, y`, from 0, 0 at the top left to 1, 1. The image's by default. */
  pivot?: Vec2;
  /** Mirrors it from left to right. */
  flipX?: boolean;
  /** Mirrors it from top to bottom. */
  flipY?: boolean;
  /** A color that it is multiplied by; white by default. */
  tint?: Color;
  /** Its opacity, from 0 to 1. */
  alpha?: number;
  /** How far its colors have turned to `flashColor`, from 0 to 1. */
  flash?: number;
  /** White by default. */
  flashColor?: Color;
  /** How much it shines by itself in a lit world. At 1 it shows its own colors. */
  glow?: number;
  /** How it is mixed with what is under it; "normal" by default. */
  blend?: BlendMode;
  /** A shader that colors it. */
  shader?: Shader;
  /** Up to four numbers for its shader, which reads them as `spriteParams()`. */
  params?: readonly number[];
  /** Hides what is outside the mask, of it and its children. */
  mask?: Mask;
  /** For a tile layer or an emitter in a layer sorted by y: each tile or particle takes its own place. */
  interleaved?: boolean;
  /** Whether it and its children are drawn; true by default. */
  visible?: boolean;
  /** Higher layers are in front; 0 by default. */
  layer?: number;
  /** Its order within its layer. Higher is in front. */
  depth?: number;
  /** How fast it scrolls with the camera on each axis; 1 by default. */
  parallax?: Vec2;
  /** The game's own data. */
  data?: Data;
}

/** In the order in which they are applied. */
export const OPTIONS = /* @__PURE__ */ (
  "image animation shape stroke source slice tile body parent x y angle scale scaleX scaleY width height pivot " +
  "flipX flipY tint alpha flash flashColor glow blend shader params mask interleaved visible layer depth parallax data"
).split(" ") as (keyof SpriteOptions)[];

/** `Sprite`, or a class of the engine's that extends it. */
export type SpriteType = new (store: SpriteStore, slot: number) => Sprite;

/** Makes a sprite. Unknown options are refused unless a `type` is given, which may have options of its own. */
export function createSprite(store: SpriteStore, options: SpriteOptions, type?: SpriteType): Sprite {
  if (!type) checkSpriteOptions(options);
  if (options.body && options.parent) refuse("The parent of a sprite that has a body", "left out", "given");

  const sprite = store.handles.add(new (type ?? Sprite)(store, store.wasm.addSprite(store.address)));
  try {
    for (const key of OPTIONS) {
      if (options[key] === undefined) continue;
      if (key === "animation") sprite.play(options.animation!);
      else Reflect.set(sprite, key, options[key]);
    }
  } catch (error) {
    store.remove(sprite);
    throw error;
  }
  return sprite;
}

export function checkSpriteOptions(options: SpriteOptions): SpriteOptions {
  checkOptionNames(options, OPTIONS, "A sprite");
  return options;
}
