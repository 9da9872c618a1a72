// Things outside the simulation that a game makes as it runs, so that they have no name. A save holds a copy.

import { Bloom, Blur } from "../../render/effects/blur.js";
import { Outline } from "../../render/effects/outline.js";
import { FragmentShader } from "../../render/shader.js";
import { AnimationClip } from "../../resources/images/animation-clip.js";
import { Image } from "../../resources/images/image.js";

/** Their fields are all data, and lead to textures, which do have names. */
export const COPIED: ReadonlyMap<string, object> = new Map<string, object>([
  ["Image", Image.prototype],
  ["AnimationClip", AnimationClip.prototype],
  ["Shader", FragmentShader.prototype],
  ["Blur", Blur.prototype],
  ["Bloom", Bloom.prototype],
  ["Outline", Outline.prototype],
]);

export const VIEWS = new Map(
  Object.entries({
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    Float32Array,
    Float64Array,
    BigInt64Array,
    BigUint64Array,
    DataView,
  }),
) as ReadonlyMap<string, new (buffer: ArrayBuffer, offset: number, length: number) => ArrayBufferView>;
