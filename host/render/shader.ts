import { refuse } from "../common/check.js";
import { declareOutside } from "../common/state.js";
import type { Shader, UniformValue } from "../world/sprites/shader.js";
import { applyEffects } from "./effects.js";
import { CustomProgram } from "./gl/custom-program.js";
import type { Textures } from "./gl/textures.js";
import type { Stage } from "./stage.js";

/** What `shader` takes. */
export interface ShaderOptions<Uniforms> {
  /**
   * GLSL ES 3.00 that defines `vec4 shade(vec2 uv)`. `uv` runs from 0 to 1 over the image or picture, `source(uv)`
   * reads it, and `sourceSize()` gives its size in pixels. Colors are premultiplied.
   */
  fragment: string;
  /** A value for each uniform that it declares. */
  uniforms?: Uniforms;
  /** For error messages. */
  name?: string;
}

/** The renderer reaches the code for shaders and effects through this, so that a game with none does not download it. */
export class FragmentShader<Uniforms extends Shader["uniforms"] = Shader["uniforms"]> implements Shader<Uniforms> {
  readonly fragment: string;
  readonly uniforms: Uniforms;
  readonly name: string;

  constructor({ fragment, uniforms, name = "shader" }: ShaderOptions<Uniforms>) {
    this.fragment = typeof fragment === "string" ? fragment : refuse("A shader's fragment", "GLSL source", fragment);
    this.uniforms = { ...uniforms } as Uniforms;
    this.name = name;
  }

  compile(gl: WebGL2RenderingContext, textures: Textures): CustomProgram {
    return new CustomProgram(gl, textures, this);
  }

  applyChain(stage: Stage, effects: readonly Shader[]): void {
    applyEffects(stage, effects);
  }
}

/** A fragment shader. It is compiled when it is first drawn with. */
export function shader<Uniforms extends Record<string, UniformValue>>(
  options: ShaderOptions<Uniforms>,
): Shader<Uniforms> {
  return new FragmentShader(options);
}

declareOutside(FragmentShader);
