import { finite, refuse } from "../../common/check.js";
import { refuseAssignment } from "../../common/fixed-options.js";
import { declareState } from "../../common/state.js";
import { SpritesField } from "../../core/generated/sprites.js";
import type { Sprite } from "./sprite.js";
import { createSprite, OPTIONS, type SpriteOptions } from "./sprite-options.js";
import type { SpriteStore } from "./store.js";

/** One number for each sprite of a group. `Float32Array`s of `x`, `y` and `angle` are the fastest. */
export type SpriteColumns = {
  [
    Key in "x" | "y" | "angle" | "scale" | "scaleX" | "scaleY" | "tint" | "alpha" | "flash" | "layer" | "depth"
  ]?: ArrayLike<number>;
};

/** Options for `count` sprites: each is one value for all, or an array with a value for each. */
export type SpriteGroupOptions = {
  /** How many sprites to make. */
  count: number;
} & {
  [Key in keyof SpriteOptions]?: SpriteOptions[Key] | ArrayLike<SpriteOptions[Key]>;
};

const MAX_COUNT = 2 ** 21;
/** As `finite` allows. */
const LARGEST = 1e15;
const POSE = ["x", "y", "angle"] as const;

/** One sprite's `params` are an array already. */
const isList = ([name, value]: [string, unknown]): boolean =>
  (Array.isArray(value) || ArrayBuffer.isView(value)) &&
  (name !== "params" || typeof (value as unknown[])[0] === "object");

/** Sprites that were made together, and can be updated together from arrays. */
export class SpriteGroup {
  /** Each is an ordinary sprite. A destroyed one keeps its place here, and `set` passes over it. */
  readonly sprites: readonly Sprite[];

  /** Whether the sprites fill consecutive slots, as of `removals`. */
  private isConsecutive = false;
  private removals = -1;

  /** @internal */
  constructor(
    private readonly store: SpriteStore,
    { count, ...options }: SpriteGroupOptions,
  ) {
    if (!Number.isInteger(count) || count < 0 || count > MAX_COUNT) refuse("count", `from 0 to ${MAX_COUNT}`, count);
    const lists = Object.entries(options).filter(isList) as [string, ArrayLike<unknown>][];
    for (const [name, values] of lists) checkLength(name, values, count);
    store.wasm.reserveSprites(store.address, count);
    const sprites: Sprite[] = (this.sprites = []);
    try {
      for (let index = 0; index < count; index++) {
        for (const [name, values] of lists) Reflect.set(options, name, values[index]);
        sprites.push(createSprite(store, options as SpriteOptions));
      }
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** Gives each sprite its value from each array. */
  set(columns: SpriteColumns): void {
    const { sprites } = this;
    const isConsecutive = this.checkConsecutive();
    if (isConsecutive) this.copyPoses(columns);
    for (const key in columns) {
      const name = key as keyof SpriteColumns;
      const values = columns[name];
      if (!values || (isConsecutive && POSE.includes(name as "x"))) continue;
      const setter = SETTERS[name] ?? refuse("A column's name", `one of ${Object.keys(SETTERS).join(", ")}`, name);
      checkLength(name, values, sprites.length);
      for (let index = 0; index < sprites.length; index++)
        if (sprites[index].slot >= 0) setter(sprites[index], values, index);
    }
  }

  /** Destroys every sprite of the group. */
  destroy(): void {
    // Backwards, so that the next group gets these slots in rising order.
    for (let index = this.sprites.length - 1; index >= 0; index--) this.sprites[index].destroy();
  }

  private checkConsecutive(): boolean {
    if (this.removals === this.store.removals) return this.isConsecutive;
    this.removals = this.store.removals;
    return (this.isConsecutive = areConsecutive(this.sprites));
  }

  /** Copies whole columns, by way of a list where wasm checks them first. */
  private copyPoses(columns: SpriteColumns): void {
    const { store, sprites } = this;
    const count = sprites.length;
    store.wasm.touchSprites(store.address, sprites[0].slot, count);
    const incoming = store.resize(SpritesField.incoming, count);
    for (let index = 0; index < POSE.length; index++) {
      const name = POSE[index];
      const values = columns[name];
      if (!values) continue;
      checkLength(name, values, count);
      store.f32.set(values, incoming);
      if (!store.wasm.areWithin(4 * incoming, count, LARGEST)) {
        for (let at = 0; at < count; at++) finite(values[at], `${name}[${at}]`);
      }
      store.wasm.copyFloats(4 * (store.itemsOf(SpritesField.x + index) + sprites[0].slot), 4 * incoming, count);
    }
  }
}

declareState(SpriteGroup, {
  name: "SpriteGroup",
  fixed: ["store", "sprites"],
  scratch: ["isConsecutive", "removals"],
  hash: ({ sprites }) => sprites.length,
});

/** One function for each property, so that each is compiled for just that one. */
const SETTERS: Record<keyof SpriteColumns, (sprite: Sprite, values: ArrayLike<number>, index: number) => void> = {
  x: (sprite, values, index) => void (sprite.x = values[index]),
  y: (sprite, values, index) => void (sprite.y = values[index]),
  angle: (sprite, values, index) => void (sprite.angle = values[index]),
  scale: (sprite, values, index) => void (sprite.scale = values[index]),
  scaleX: (sprite, values, index) => void (sprite.scaleX = values[index]),
  scaleY: (sprite, values, index) => void (sprite.scaleY = values[index]),
  tint: (sprite, values, index) => void (sprite.tint = values[index]),
  alpha: (sprite, values, index) => void (sprite.alpha = values[index]),
  flash: (sprite, values, index) => void (sprite.flash = values[index]),
  layer: (sprite, values, index) => void (sprite.layer = values[index]),
  depth: (sprite, values, index) => void (sprite.depth = values[index]),
};

/** Apart from its caller, which would otherwise allocate the closure's scope in every call. */
refuseAssignment(SpriteGroup, "A sprite group", ["count", ...OPTIONS]);

function areConsecutive(sprites: readonly Sprite[]): boolean {
  const first = sprites[0]?.slot;
  return first >= 0 && sprites.every(({ slot }, index) => slot === first + index);
}

function checkLength(name: string, values: ArrayLike<unknown>, count: number): void {
  if (values.length !== count) refuse(`The length of ${name}`, `${count}, one for each sprite`, values.length);
}
