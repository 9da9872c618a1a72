import { refuse } from "../../common/check.js";
import type { Image } from "../../resources/images/image.js";

/** A number or a boolean; numbers for a vector, a matrix or an array; or an image for a `sampler2D`. */
export type UniformValue = number | boolean | readonly number[] | Float32Array | Image;

/** A fragment shader made by `shader()`: for a sprite, for anything drawn on the screen, or as an effect on a whole picture. */
export interface Shader<Uniforms extends Record<string, UniformValue> = Record<string, UniformValue>> {
  /** Its GLSL source. */
  readonly fragment: string;
  /** Read at the end of each frame, so all that one shader draws in a frame gets the same values. */
  readonly uniforms: Uniforms;
  /** What error messages call it. */
  readonly name: string;
  /** @internal The renderer knows its type. */
  readonly applyChain: unknown;
}

export function checkShader(shader: Shader): Shader {
  return shader?.applyChain ? shader : refuse("A shader", "made by shader()", shader);
}
