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
  image?: Image;
  /** Starts playing at once. */
  animation?: AnimationClip;
  shape?: Shape;
  stroke?: number;
  body?: Body;
  parent?: Sprite;
  x?: number;
  y?: number;
  angle?: number;
  scale?: number;
  scaleX?: number;
  scaleY?: number;
  width?: number;
  height?: number;
  pivot?: Vec2;
  flipX?: boolean;
  flipY?: boolean;
  tint?: Color;
  alpha?: number;
  flash?: number;
  flashColor?: Color;
  glow?: number;
  blend?: BlendMode;
  shader?: Shader;
  params?: readonly number[];
  mask?: Mask;
  interleaved?: boolean;
  visible?: boolean;
  layer?: number;
  depth?: number;
  parallax?: Vec2;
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
