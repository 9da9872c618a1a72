// Things outside the simulation that a game makes as it runs, so that they have no name. A save holds a copy.

import type { Audio } from "../../audio/audio.js";
import { describeVoice, reviveVoice } from "../../audio/loops.js";
import { Voice } from "../../audio/voice.js";
import { bloom, blur } from "../../render/effects/blur.js";
import { colorGrade, vignette } from "../../render/effects/color.js";
import { outline } from "../../render/effects/outline.js";
import { RenderTarget, renderTarget, type RenderTargetOptions } from "../../render/render-target.js";
import { FragmentShader } from "../../render/shader.js";
import { AnimationClip } from "../../resources/images/animation-clip.js";
import { Image } from "../../resources/images/image.js";
import type { Shader } from "../../world/sprites/shader.js";
import type { Names } from "./names.js";

interface Copier {
  /** The fields that a save is to hold, if the object is of this sort. */
  describe(object: object): object | undefined;
  /** From those of the fields that are numbers, text or names. */
  make(ingredients: Record<string, unknown>, names: Names): object;
  /** Whether a field is then set on what was made. */
  takes?(field: string): boolean;
}

/** For a class whose fields are all data. They lead to textures, which do have names. */
const fieldByField = ({ prototype }: { prototype: object }): Copier => ({
  describe: (object) => (Object.getPrototypeOf(object) === prototype ? object : undefined),
  make: () => Object.create(prototype) as object,
  takes: () => true,
});

/** A shader's source is code, so it comes from the engine and never from the file. */
function effect(create: (options: { table?: Image }) => Shader): Copier {
  const make = ({ table }: Record<string, unknown>): Shader => create(table ? { table: table as Image } : {});
  return {
    describe(object) {
      if (!(object instanceof FragmentShader)) return undefined;
      const { uniforms, name, fragment } = object as FragmentShader;
      if (name !== create({}).name || fragment !== (make(uniforms) as FragmentShader).fragment) return undefined;
      return { uniforms, table: uniforms.table };
    },
    make,
    takes: (field) => field === "uniforms",
  };
}

/** By the names that saves give them. */
export const COPIERS = new Map<string, Copier>(
  Object.entries<Copier>({
    Image: fieldByField(Image),
    AnimationClip: fieldByField(AnimationClip),
    Voice: {
      describe: (object) => (object instanceof Voice ? describeVoice(object) : undefined),
      make: (ingredients, names) => reviveVoice(names.valueOf("game.audio") as Audio, ingredients),
    },
    RenderTarget: {
      describe(object) {
        if (!(object instanceof RenderTarget)) return undefined;
        return { width: object.width, height: object.height, scale: object.scale, filter: object.texture.filter };
      },
      make: (options) => renderTarget(options as unknown as RenderTargetOptions),
    },
    blur: effect(() => blur()),
    bloom: effect(() => bloom()),
    colorGrade: effect(colorGrade),
    outline: effect(() => outline()),
    vignette: effect(() => vignette()),
  }),
);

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
