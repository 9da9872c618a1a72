import { nonNegative } from "../../common/check.js";
import { channelsOf, type Color } from "../../common/color.js";
import { checkOptionNames } from "../../common/option-names.js";
import type { Shader } from "../../world/sprites/shader.js";
import { FragmentShader } from "../shader.js";
import type { Chain } from "./chain.js";

/** What `outline` takes. */
export interface OutlineEffectOptions {
  /** In the pixels of a sprite's image or, on a picture, in logical pixels; 1 by default. */
  width?: number;
  /** White by default. */
  color?: Color;
}

type Uniforms = { width: number; color: number[] };

/** The greatest alpha within a disc, sampled a whole pixel apart while that is affordable, so that pixel art stays crisp. */
const fragmentOf = (scale: string): string => `uniform float width;
uniform vec4 color;
vec4 shade(vec2 uv) {
  float steps = min(ceil(width), 5.), cover = 0.;
  vec2 pace = ${scale} * width / max(steps, 1.) / sourceSize();
  for (float y = -steps; y <= steps; y++) for (float x = -steps; x <= steps; x++) {
    if (length(vec2(x, y)) < steps + .25) cover = max(cover, source(uv + vec2(x, y) * pace).a);
  }
  vec4 own = source(uv);
  return own + vec4(color.rgb, 1) * color.a * (cover - own.a);
}`;

export class Outline extends FragmentShader<Uniforms> {
  /** The same, in logical pixels. */
  private readonly onPicture = Object.assign(
    new FragmentShader({ name: this.name, fragment: fragmentOf("spriteParams().x") }),
    {
      uniforms: this.uniforms,
    },
  );

  override get padding(): number {
    return Math.ceil(this.uniforms.width);
  }

  override applyTo(chain: Chain): void {
    this.onPicture.applyTo(chain);
  }
}

/**
 * Draws a line around what is opaque: as a sprite's `shader`, or among the `effects` of a camera with no background.
 * Its numbers stay open to change in its `uniforms`, where a color is four of them.
 */
export function outline(options: OutlineEffectOptions = {}): Shader<{ width: number; color: number[] }> {
  checkOptionNames(options, ["width", "color"], "outline()");
  const { width = 1, color = 0xffffff } = options;
  const uniforms = { width: nonNegative(width, "width"), color: channelsOf(color, "color") };
  return new Outline({ name: "outline", fragment: fragmentOf("1."), uniforms });
}
