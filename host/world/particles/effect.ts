import { finite, nonNegative, oneOf, positive, refuse } from "../../common/check.js";
import { type Color, parseColor } from "../../common/color.js";
import type { Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import { EffectField, MAX_STOPS } from "../../core/generated/particles.js";
import type { Asset } from "../../resources/asset.js";
import type { Atlas } from "../../resources/atlas/atlas.js";
import type { Image } from "../../resources/images/image.js";
import { BLEND_MODES, type BlendMode } from "../sprites/batch.js";

/** One value for every particle, or the least and the most that each picks its own between. */
export type ParticleRange = number | readonly [least: number, most: number];

/** What {@link particles} takes. */
export interface ParticleOptions {
  /** What each particle shows, such as `image("spark.png")`. By default, its `shape`. */
  image?: Asset<Image | Atlas>;
  /** Which frame, if `image` is an atlas or a sheet. The first by default. */
  frame?: string | number;
  /** `"glow"` by default. */
  shape?: "glow" | "circle" | "square";
  /** Particles a second; 0 by default. */
  rate?: number;
  /** How many come at once when an emitter is added. */
  burst?: number;
  /** In seconds; 1 by default. */
  lifetime?: ParticleRange;
  /** In pixels a second; 100 by default. */
  speed?: ParticleRange;
  /** In radians from the emitter's angle: 0 is right and -π/2 is up. */
  direction?: number;
  /** The whole angle of the fan around `direction`; a full turn by default. */
  spread?: number;
  /** Where they are born, around the emitter. A point by default. */
  area?: {
    /** The width of a rectangle around the emitter. */
    width?: number;
    /** The height of that rectangle. */
    height?: number;
    /** The radius of a disc around the emitter. */
    radius?: number;
  };
  /** In pixels a second squared. */
  gravity?: Vec2;
  /** Speed falls as e^(-drag × seconds). */
  drag?: number;
  /** The width in pixels, or up to 8 that it passes through evenly in its life. By default the image's, or 16. */
  size?: number | readonly number[];
  /** Multiplies one particle's size. */
  scale?: ParticleRange;
  /** A color, or up to 8 that it passes through evenly in its life. End with no alpha to fade out: "#f800". */
  color?: Color | readonly Color[];
  /** At birth, in radians. */
  angle?: ParticleRange;
  /** In radians a second. */
  spin?: ParticleRange;
  /** Turns each so that its right-hand side leads. */
  alignToMotion?: boolean;
  /** `"normal"` by default. `"additive"` suits fire and sparks. */
  blend?: BlendMode;
  /** Whether they move with the emitter after their birth. By default they stay in the world. */
  local?: boolean;
  /** The most that one emitter has alive: 10,000 by default. Past it, none is born. */
  maxCount?: number;
}

export const PARTICLE_OPTIONS =
  "image frame shape rate burst lifetime speed direction spread area gravity drag size scale color angle spin " +
  "alignToMotion blend local maxCount";
const DEFAULT_SIZE = 16;
const DEFAULT_MAX_COUNT = 10_000;
const LARGEST_MAX_COUNT = 1_000_000;

/** Checks the options, and gives them as the words of a wasm `Effect`. */
export function encodeEffect(options: ParticleOptions, image?: Image): Int32Array {
  checkHostOptions(options);
  const { direction = 0, spread = 2 * Math.PI, area = {}, gravity, maxCount = DEFAULT_MAX_COUNT } = options;
  const words = new Int32Array(EffectField.stops + 2 * MAX_STOPS);
  const floats = new Float32Array(words.buffer);
  const setRange = (field: EffectField, range: ParticleRange, name: string, check = finite): void => {
    const [least, most] = Array.isArray(range) ? range : [range, range];
    floats[field] = check(least, name);
    floats[field + 1] = check(most, name) - least;
  };
  setRange(EffectField.lifetime, options.lifetime ?? 1, "lifetime", positive);
  setRange(EffectField.speed, options.speed ?? 100, "speed");
  setRange(EffectField.angle, options.angle ?? 0, "angle");
  setRange(EffectField.spin, options.spin ?? 0, "spin");
  setRange(EffectField.scale, options.scale ?? 1, "scale", nonNegative);
  floats[EffectField.directionSpread] = nonNegative(spread, "spread");
  floats[EffectField.direction] = finite(direction, "direction") - spread / 2;
  floats[EffectField.width] = nonNegative(area.width ?? 0, "area.width");
  floats[EffectField.height] = nonNegative(area.height ?? 0, "area.height");
  floats[EffectField.radius] = nonNegative(area.radius ?? 0, "area.radius");
  floats[EffectField.gravityX] = finite(gravity?.x ?? 0, "gravity.x");
  floats[EffectField.gravityY] = finite(gravity?.y ?? 0, "gravity.y");
  if (positive(maxCount, "maxCount") > LARGEST_MAX_COUNT) refuse("maxCount", "at most 1,000,000", maxCount);
  words[EffectField.maxCount] = maxCount;
  words[EffectField.alignsToMotion] = options.alignToMotion ? 1 : 0;

  const { width = 1, height = 1, pivot = { x: 0.5, y: 0.5 }, trim = { x: 0, y: 0, width, height } } = image ?? {};
  floats[EffectField.left] = trim.x / width - pivot.x;
  floats[EffectField.top] = (trim.y - pivot.y * height) / width;
  floats[EffectField.pictureWidth] = trim.width / width;
  floats[EffectField.pictureHeight] = trim.height / width;

  const colors = stopsOf(options.color ?? 0xffffff, "color").map((color) => parseColor(color, "color"));
  const sizes = stopsOf(options.size ?? image?.width ?? DEFAULT_SIZE, "size").map((size) => nonNegative(size, "size"));
  words[EffectField.colorCount] = colors.length;
  words[EffectField.sizeCount] = sizes.length;
  words.set(colors, EffectField.stops);
  floats.set(sizes, EffectField.stops + MAX_STOPS);
  return words;
}

function checkHostOptions(options: ParticleOptions): void {
  checkOptionNames(options, PARTICLE_OPTIONS.split(" "), "particles()");
  if (options.image && !options.image.load) refuse("image", 'a description such as image("a.png")', options.image);
  oneOf({ glow: 0, circle: 0, square: 0 }, options.shape ?? "glow", "shape");
  oneOf(BLEND_MODES, options.blend ?? "normal", "blend");
  for (const name of ["rate", "burst", "drag"] as const) nonNegative(options[name] ?? 0, name);
}

function stopsOf<T>(given: T | readonly T[], name: string): readonly T[] {
  const stops: readonly T[] = Array.isArray(given) ? given : [given as T];
  const { length } = stops;
  return length > 0 && length <= MAX_STOPS ? stops : refuse(`The length of ${name}`, `from 1 to ${MAX_STOPS}`, length);
}
