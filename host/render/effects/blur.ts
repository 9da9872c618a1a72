import { nonNegative } from "../../common/check.js";
import { checkOptionNames } from "../../common/option-names.js";
import { Blend } from "../../core/generated/sprites.js";
import type { Texture } from "../../resources/images/texture.js";
import type { Shader } from "../../world/sprites/shader.js";
import { FragmentShader } from "../shader.js";
import type { Chain } from "./chain.js";

/** What `blur` takes. It stays open to change, in the shader's `uniforms`. */
export type BlurOptions = {
  /** As in CSS, the standard deviation: in logical pixels or, on a sprite, in its image's. 4 by default. */
  radius?: number;
};

/** What `bloom` takes. They stay open to change, in the shader's `uniforms`. */
export type BloomOptions = {
  /** The brightness, from 0 to 1, above which things glow; 0.7 by default. */
  threshold?: number;
  /** Multiplies the glow; 1 by default. */
  strength?: number;
  /** How far the glow spreads, as for `blur`; 8 by default. */
  radius?: number;
};

/** A picture is halved until the blur is no wider than this many of its pixels. */
const WIDEST = 3;
/** A bell curve ends this many standard deviations out. */
const REACH = 3;

/** What of a color is brighter than the threshold, stretched so that white stays white. */
const BRIGHT = `vec4 bright(vec4 color, float threshold) {
  float brightness = max(max(color.r, color.g), color.b);
  return threshold > 0. ? color * max(brightness - threshold, 0.) / max(brightness * (1. - threshold), 1e-4) : color;
}`;

/** A sprite gets one pass only, so this takes a coarse square of samples. */
const SPREAD = `uniform float radius;
${BRIGHT}
vec4 spread(vec2 uv, float threshold) {
  float pace = max(radius * ${REACH}. / 6., 1.), total = 0.;
  vec4 sum = vec4(0);
  for (float y = -6.; y <= 6.; y++) for (float x = -6.; x <= 6.; x++) {
    vec2 offset = vec2(x, y) * pace;
    float weight = exp(-dot(offset, offset) / max(2. * radius * radius, 1e-4));
    sum += bright(source(uv + offset / sourceSize()), threshold) * weight;
    total += weight;
  }
  return sum / total;
}`;

// The passes over a picture take their numbers as params, since one frame may hold several blurs.

/** Four samples and not one, because the picture may be pixel art, which is not smoothed. */
const HALVE = new FragmentShader({
  fragment: `${BRIGHT}
vec4 shade(vec2 uv) {
  vec2 d = .5 / sourceSize();
  float threshold = spriteParams().y;
  return .25 * (bright(source(uv - d), threshold) + bright(source(uv + d), threshold)
    + bright(source(uv + vec2(d.x, -d.y)), threshold) + bright(source(uv - vec2(d.x, -d.y)), threshold));
}`,
});

const SMEAR = new FragmentShader({
  fragment: `vec4 shade(vec2 uv) {
  vec2 way = spriteParams().yz;
  float deviation = max(way.x + way.y, .01), last = ceil(${REACH}. * deviation), total = 0.;
  vec4 sum = vec4(0);
  for (float at = -last; at <= last; at++) {
    float weight = exp(-at * at / (2. * deviation * deviation));
    sum += source(uv + sign(way) * at / sourceSize()) * weight;
    total += weight;
  }
  return sum / total;
}`,
});

const AMPLIFY = new FragmentShader({ fragment: "vec4 shade(vec2 uv) { return source(uv) * spriteParams().y; }" });

/** A blurred copy of the chain's picture, perhaps smaller. With a `threshold`, of its bright parts only. */
function blurred(chain: Chain, radius: number, threshold: number): Texture {
  const { left, top, right, bottom, targetScale } = chain.first;
  let width = Math.max(right - left, 1);
  let height = Math.max(bottom - top, 1);
  let deviation = nonNegative(radius, "A blur's radius") * targetScale;
  let texture = chain.source;
  let hasHalved = false;
  for (; (deviation > WIDEST && width * height > 1) || (threshold > 0 && !hasHalved); hasHalved = true) {
    deviation /= 2;
    const half = chain.spare((width = Math.ceil(width / 2)), (height = Math.ceil(height / 2)), "bilinear");
    chain.enter(half);
    chain.draw(texture, HALVE, hasHalved ? 0 : threshold);
    texture = half;
  }
  // Shrinking and stretching back blur by half a pixel themselves.
  deviation = Math.min(hasHalved ? Math.sqrt(Math.max(deviation * deviation - 0.25, 0)) : deviation, WIDEST);
  for (let axis = 0; axis < 2; axis++) {
    const smeared = chain.spare(width, height, "bilinear");
    chain.enter(smeared);
    chain.draw(texture, SMEAR, axis ? 0 : deviation, axis ? deviation : 0);
    texture = smeared;
  }
  return texture;
}

export class Blur<Uniforms extends Required<BlurOptions>> extends FragmentShader<Uniforms> {
  override get padding(): number {
    return REACH * this.uniforms.radius;
  }

  override applyTo(chain: Chain): void {
    const texture = blurred(chain, this.uniforms.radius, 0);
    chain.advance();
    chain.draw(texture);
  }
}

export class Bloom extends Blur<Required<BloomOptions>> {
  override applyTo(chain: Chain): void {
    const { radius, threshold, strength } = this.uniforms;
    const glow = blurred(chain, radius, threshold);
    chain.advance();
    chain.draw(chain.source);
    chain.draw(glow, AMPLIFY, strength, 0, Blend.Additive);
  }
}

/** A Gaussian blur, for a camera's `effects`, `screen.applyEffects` or a sprite's `shader`. */
export function blur(options: BlurOptions = {}): Shader<Required<BlurOptions>> {
  checkOptionNames(options, ["radius"], "blur()");
  const uniforms = { radius: nonNegative(options.radius ?? 4, "radius") };
  return new Blur({ name: "blur", uniforms, fragment: `${SPREAD}\nvec4 shade(vec2 uv) { return spread(uv, 0.); }` });
}

/** Makes bright things glow, for a camera's `effects`, `screen.applyEffects` or a sprite's `shader`. */
export function bloom(options: BloomOptions = {}): Shader<Required<BloomOptions>> {
  checkOptionNames(options, ["threshold", "strength", "radius"], "bloom()");
  return new Bloom({
    name: "bloom",
    uniforms: {
      threshold: nonNegative(options.threshold ?? 0.7, "threshold"),
      strength: nonNegative(options.strength ?? 1, "strength"),
      radius: nonNegative(options.radius ?? 8, "radius"),
    },
    fragment: `${SPREAD}
uniform float threshold, strength;
vec4 shade(vec2 uv) { return source(uv) + vec4(spread(uv, threshold).rgb * strength, 0); }`,
  });
}
