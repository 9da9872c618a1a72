// The shaders that draw lights into a light map, and the part by which quads read it.

import { LightField } from "../../core/generated/lighting.js";
import { Fill } from "../../core/generated/sprites.js";
import { type Glsl, GLSL_HEAD, pick, Variant } from "../gl/glsl.js";

const LIGHT_TEXELS = LightField.STRIDE / 4;

/** A light's record, a texel each. `away` is the pixel's place, from the light. */
const varyings = (way: string): string => `${GLSL_HEAD}
${way} vec2 away;
flat ${way} vec4 place, color, cone;
flat ${way} float softness;
flat ${way} ivec3 map;
#define RADIUS place.z
#define IS_DIRECTIONAL (map.x != 0)
#define FIRST_RAY map.y
#define RAY_COUNT map.z`;

/** One quad for each light, cut to the map so that a huge one keeps its precision. */
export function lightVertexSource(): string {
  return `${varyings("out")}
layout(location = 0) in int vertex;
uniform usampler2D sp_lights;
uniform vec4 sp_area;
void main() {
  int light = (vertex >> 2) * ${LIGHT_TEXELS};
  place = uintBitsToFloat(sp_fetch(sp_lights, light));
  color = uintBitsToFloat(sp_fetch(sp_lights, light + 1));
  cone = uintBitsToFloat(sp_fetch(sp_lights, light + 2));
  uvec4 last = sp_fetch(sp_lights, light + 3);
  softness = uintBitsToFloat(last.x);
  map = ivec3(last.yzw);
  vec2 center = place.xy - sp_area.xy, corner = vec2(vertex & 1, vertex >> 1 & 1) * 2. - 1.;
  vec2 position = clamp(center + corner * RADIUS, vec2(0), sp_area.zw);
  away = position - center;
  gl_Position = vec4(position / sp_area.zw * 2. - 1., 0, 1);
}`;
}

/**
 * Shadows are softened after Fernando's percentage-closer soft shadows: a search finds how near the blockers are, which
 * gives the penumbra's width. The filter then runs over cells that are fixed among the rays, and integrates its kernel
 * over each exactly, so that a dozen taps leave neither bands nor noise.
 */
const SHADOW = `
float nearnessOf(float ray) {
  int index = int(floor(ray));
  index = FIRST_RAY + (IS_DIRECTIONAL ? clamp(index, 0, RAY_COUNT - 1) : index & RAY_COUNT - 1);
  return uintBitsToFloat(sp_fetch(sp_rays, index >> 2)[index & 3]);
}
float visibility(float distance) {
  float count = float(RAY_COUNT), ray, own, blur, widest;
  if (IS_DIRECTIONAL) {
    ray = ((cone.x * away.y - cone.y * away.x) / RADIUS + 1.) * .5 * count;
    own = -dot(cone.xy, away);
    blur = softness * .01 * count / (2. * RADIUS);
    widest = 300. * blur;
  } else {
    ray = (atan(away.y, away.x) / 6.2831853 + .5) * count;
    own = 1. / distance;
    blur = softness * count / 6.2831853;
    widest = min(3. * own * blur, count / 16.);
  }
  widest = max(widest, .5);
  float blockers = 0., gap = 0.;
  for (float tap = -4.; tap <= 4.; tap++) {
    float nearer = nearnessOf(ray + tap * widest * .25) - own;
    blockers += float(nearer > 0.);
    gap += max(nearer, 0.);
  }
  if (blockers == 0. || blockers == 9.) return float(blockers == 0.);
  float width = clamp(blur * gap / blockers, .5, widest), cell = exp2(max(ceil(log2(width / 6.)), 0.)), seen = 0.;
  for (float from = floor((ray - width) / cell) * cell; from < ray + width; from += cell) {
    vec2 shares = smoothstep(-width, width, vec2(from, from + cell) - ray);
    if (nearnessOf(from + cell * .5) <= own) seen += shares.y - shares.x;
  }
  return seen;
}`;

/** The other two layers are weighted from 0 to 1, so that a map with no floats can hold them. */
export function lightFragmentSource(layers: number): string {
  return `${varyings("in")}
uniform usampler2D sp_rays;
layout(location = 0) out vec4 result[${layers}];
${SHADOW}
void main() {
  float distance = max(length(away), 1e-6), strength = 1.;
  vec3 toward = vec3(-cone.xy * 100., color.w);
  if (!IS_DIRECTIONAL) {
    float share = distance / RADIUS;
    if (share >= 1.) discard;
    strength = pow(1. - share * share, place.w) * smoothstep(cone.z, cone.w + 1e-5, dot(away, cone.xy) / distance);
    toward.xy = -away;
  }
  if (RAY_COUNT > 0 && strength > 0.) strength *= visibility(distance);
  result[0] = vec4(color.rgb * strength, 0);
#if ${layers} > 1
  vec2 weights = toward.xy / max(length(toward), 1e-6) * .5 + .5;
  result[1] = result[0] * weights.x;
  result[2] = result[0] * weights.y;
#endif
}`;
}

/** The image's axes in the world come from derivatives, so they hold for flipped and turned quads and for meshes alike. */
const NORMALS = `
  mat2 sp_image = mat2(dFdx(sp_point), dFdy(sp_point)), sp_world = mat2(dFdx(sp_place), dFdy(sp_place));
  vec4 sp_bump = sp_sampleNormal();
  if (sp_bump.a > 0. && sp_mapping != 0.) {
    mat2 axes = sp_world * inverse(sp_image);
    if (sp_mapping < 0.) axes = mat2(axes[1], -axes[0]);
    vec3 normal = normalize(sp_bump.rgb / sp_bump.a * 255. - vec3(128, 128, 127.99));
    vec2 lean = normalize(axes[0]) * normal.x - normalize(axes[1]) * normal.y;
    vec3 alongX = 2. * sp_lightAt(1.) - sp_light, alongY = 2. * sp_lightAt(2.) - sp_light;
    sp_light = max(sp_light * normal.z + alongX * lean.x + alongY * lean.y, 0.);
  }`;

/** An additive quad, which has no alpha, is light itself. `sp_mapping` is 1 for an image, -1 for one on its side, or 0. */
export function litGlsl(variant: number): Glsl {
  const hasNormals = variant & Variant.Normals;
  const units = variant & Variant.Units;
  const normalSampler = `uniform sampler2D sp_normals[${units}];
vec4 sp_readNormal(vec2 uv, float level) { ${pick("sp_normals", units)} }
vec4 sp_sampleNormal() { return SP_SAMPLE(sp_readNormal, sp_point); }`;
  return {
    shared: `uniform vec4 sp_lightArea;
VARYING vec2 sp_place;
flat VARYING float sp_glow, sp_mapping;`,
    vertex: `sp_place = position + (sp_origin.xy - sp_lightArea.xy);
  sp_glow = max(uintBitsToFloat(sp_fetch(sp_regions, region + 3).y), float(sp_color.a == 0.));
  sp_mapping = fill > ${Fill.Glyph} ? 0. : isTurned ? -1. : 1.;`,
    functions: `uniform highp sampler2DArray sp_lightMap;
uniform vec3 sp_ambient;
vec3 sp_lightAt(float layer) { return textureLod(sp_lightMap, vec3(sp_place * sp_lightArea.zw, layer), 0.).rgb; }
${hasNormals ? normalSampler : ""}`,
    fragment: `vec3 sp_light = sp_lightAt(0.);${hasNormals ? NORMALS : ""}
  sp_result.rgb *= mix(sp_ambient + sp_light, vec3(max(sp_glow, 1.)), min(sp_glow, 1.));`,
  };
}
