import { nonNegative, refuse } from "../common/check.js";
import { declareOutside } from "../common/state.js";
import { Fill } from "../core/generated/sprites.js";
import type { Shader, UniformValue } from "../world/sprites/shader.js";
import { applyEffects, type Chain } from "./effects/chain.js";
import type { Device } from "./gl/device.js";
import { type Glsl, Variant } from "./gl/glsl.js";
import type { Program, ProgramPart } from "./gl/program.js";
import { setUniforms } from "./gl/uniforms.js";
import type { Stage } from "./stage.js";

/** What `shader` takes. */
export interface ShaderOptions<Uniforms> {
  /**
   * GLSL ES 3.00 that defines `vec4 shade(vec2 uv)`. `uv` runs from 0 to 1 over the image or picture, `source(uv)`
   * reads it, and `sourceSize()` gives its size in pixels. Colors are premultiplied. `spriteParams()` is a `vec4` of
   * the sprite's own `params`.
   */
  fragment: string;
  /** A value for each uniform that it declares. */
  uniforms?: Uniforms;
  /** How many of an image's pixels it draws beyond the image's edges, for an outline or a glow. `source` is clear there. */
  padding?: number;
  /** For error messages. */
  name?: string;
}

// `sp_span` is how `sp_point` changes along uv's two axes, so that `source` can read anywhere on the quad.
const SHARED = `uniform float sp_padding;
VARYING vec2 sp_uv;
flat VARYING vec4 sp_span, sp_params;
flat VARYING vec2 sp_size;`;

const VERTEX = `{
  if (fill == ${Fill.Image} && sp_padding > 0.) {
    vec2 growth = (corner * 2. - 1.) * sp_padding / size;
    corner += growth;
    position += axes.xy * growth.x + axes.zw * growth.y;
  }
  vec2 span = (rect.zw - rect.xy) * sp_sheet.xy;
  sp_span = isTurned ? vec4(0, span.y, span.x, 0) : vec4(span.x, 0, 0, span.y);
  if (fill > ${Fill.DistanceField}) sp_span = vec4(1, 0, 0, 1) * (fill == ${Fill.RoundedBox} ? 2. * rect.zwzw : vec4(1));
  sp_uv = corner;
  sp_size = size;
  sp_params = uintBitsToFloat(sp_fetch(sp_regions, region + 2));
}`;

const LIBRARY = `vec4 source(vec2 uv) {
  if (sp_padding > 0. && uv != clamp(uv, 0., 1.)) return vec4(0);
  return sp_fill(sp_point + mat2(sp_span) * (uv - sp_uv));
}
vec2 sourceSize() { return sp_size; }
vec4 spriteParams() { return sp_params; }
vec4 shade(vec2 uv);
vec4 sp_shade() { return shade(sp_uv); }
#undef VARYING
#undef LOOKS
#undef MIPMAPS
#line 1
`;

/** The renderer reaches the code for shaders and effects through this, so that a game with none does not download it. */
export class FragmentShader<Uniforms extends Shader["uniforms"] = Shader["uniforms"]>
  implements Shader<Uniforms>, ProgramPart
{
  readonly fragment: string;
  readonly uniforms: Uniforms;
  readonly name: string;
  private readonly margin: number;

  constructor({ fragment, uniforms, padding = 0, name = "shader" }: ShaderOptions<Uniforms>) {
    this.fragment =
      typeof fragment === "string" && fragment ? fragment : refuse("A shader's fragment", "GLSL source", fragment);
    this.uniforms = { ...uniforms } as Uniforms;
    this.margin = nonNegative(padding, "A shader's padding");
    this.name = name;
  }

  get variant(): number {
    return Variant.Fills;
  }

  get padding(): number {
    return this.margin;
  }

  glsl(): Glsl {
    return { shared: SHARED, vertex: VERTEX, library: LIBRARY + this.fragment };
  }

  prepare(device: Device, program: Program): void {
    device.gl.uniform1f(program.locate("sp_padding"), this.padding);
    setUniforms(device, program, this);
  }

  /** Puts each of the compiler's complaints beside the game's own line. */
  explain(log: string): string {
    const { name, fragment } = this;
    const lines = fragment.split(/\r?\n/);
    if (!/\bshade\s*\(/.test(fragment)) return `${name} must define vec4 shade(vec2 uv).`;
    return log
      .replace(/\0/g, "")
      .trim()
      .replace(
        /^(?:ERROR|WARNING): \d+:(\d+): (.*)/gm,
        (_, line: string, complaint: string) =>
          `${name}:${line}: ${complaint}\n    ${lines[Number(line) - 1]?.trim() ?? ""}`,
      );
  }

  applyChain(stage: Stage, effects: readonly Shader[]): void {
    applyEffects(stage, effects as readonly FragmentShader[]);
  }

  /** Takes its turn in a chain of effects. One that needs several passes overrides this. */
  applyTo(chain: Chain): void {
    chain.advance();
    chain.draw(chain.source, this);
  }
}

declareOutside(FragmentShader);

/** A fragment shader. It is compiled when it is first drawn with, and shaders of equal source share the program. */
export function shader<Uniforms extends Record<string, UniformValue>>(
  options: ShaderOptions<Uniforms>,
): Shader<Uniforms> {
  return new FragmentShader(options);
}
