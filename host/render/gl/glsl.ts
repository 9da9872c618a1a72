// The shaders. Each vertex fetches its quad by its own number, which keeps the upload at one record a quad without
// instancing, which software renderers run many times slower. Optional features add their own GLSL at fixed places.

import { Fill, FILL_BITS, FLASH_SHIFT, MAX_REGIONS, MAX_UNITS, UNIT_BITS } from "../../core/generated/sprites.js";

/** Records lie in textures this many texels wide. WebGL2 guarantees the size. */
export const RECORD_ROW_BITS = 11;

/** What a program can do, above its number of textures. A software renderer pays for every branch, so each draw gets the leanest. */
export const enum Variant {
  Units = (1 << 5) - 1,
  /** More than plain images. */
  Fills = 1 << 5,
  /** Flashes, and the blend mode that needs the shader's help. */
  Looks = 1 << 6,
  Mipmaps = 1 << 7,
  // The optional parts.
  Meshes = 1 << 8,
  Lit = 1 << 9,
  Normals = 1 << 10,
  /** Their number is from here up. */
  Masks = 1 << 11,
}

/** What an optional feature adds to the shaders. */
export interface Glsl {
  /** Declarations for both stages, in which `VARYING` is `out` or `in`. */
  shared?: string;
  /** Runs once the vertex has its `position`, from the pass's origin, and its `corner` of the image. It may change both. */
  vertex?: string;
  /** Declarations for the fragment stage. */
  functions?: string;
  /** Runs once the fragment has `sp_result`, and `sp_cover`, the alpha that a flash fills. It may change both. */
  fragment?: string;
  /** A game's source, which defines `shade`, and what that may call. */
  library?: string;
}

/**
 * Texels. It moves samples off the lines between texels, where rounding would pick either side at random. It is under
 * half of the 1/256 that linear filters work in, so it blurs nothing.
 */
const NUDGE = "0.001";
/** A glyph that is drawn smaller than this many texels to a pixel is past reading anyway. */
const MAX_GLYPH_TAPS = "7.";

export const GLSL_HEAD = `#version 300 es
precision highp float;
precision highp int;
precision highp usampler2D;
uvec4 sp_fetch(usampler2D records, int index) {
  return texelFetch(records, ivec2(index & ${(1 << RECORD_ROW_BITS) - 1}, index >> ${RECORD_ROW_BITS}), 0);
}
vec4 sp_unpack(uint argb) { return vec4(uvec4(argb) >> uvec4(16, 8, 0, 24) & 255u) / 255.; }
`;

const joined = (parts: Glsl[], key: keyof Glsl): string => parts.map((part) => part[key] ?? "").join("\n");

/** `sp_sheet` is the size of a texel, and the texture's `Sampling`. */
function prelude(variant: number, parts: Glsl[], varying: string): string {
  return `${GLSL_HEAD}#define VARYING ${varying}
#define UNITS ${variant & Variant.Units}
#define FILLS ${variant & Variant.Fills}
#define LOOKS ${variant & Variant.Looks}
#define MIPMAPS ${variant & Variant.Mipmaps}
VARYING vec2 sp_point;
flat VARYING vec4 sp_color, sp_limits, sp_flash;
flat VARYING vec3 sp_sheet;
flat VARYING vec2 sp_shape;
flat VARYING int sp_unit, sp_kind;
${joined(parts, "shared")}`;
}

export function vertexSource(variant: number, parts: Glsl[]): string {
  return `${prelude(variant, parts, "out")}
layout(location = 0) in int sp_vertex;
uniform usampler2D sp_quads, sp_regions;
uniform vec4 sp_axes, sp_origin;
uniform vec3 sp_sheets[UNITS];
void main() {
  int quad = sp_vertex >> 2 << 1;
  vec2 corner = vec2(sp_vertex & 1, sp_vertex >> 1 & 1);
  uvec4 first = sp_fetch(sp_quads, quad), rest = sp_fetch(sp_quads, quad + 1);
  int region = (int(rest.w) >> ${UNIT_BITS} & ${MAX_REGIONS - 1}) << 2, fill = 0;
  vec4 axes = uintBitsToFloat(first), rect = uintBitsToFloat(sp_fetch(sp_regions, region));
  bool isTurned = rect.x > rect.z;
  vec2 size = abs(isTurned ? rect.wz - rect.yx : rect.zw - rect.xy);
#if FILLS || UNITS > 1
  uvec4 more = sp_fetch(sp_regions, region + 1);
  sp_unit = int(rest.w | more.w >> ${FILL_BITS}) & ${MAX_UNITS - 1};
#endif
  sp_sheet = sp_sheets[UNITS > 1 ? sp_unit : 0];
  sp_color = sp_unpack(rest.z);
#if LOOKS
  sp_flash = sp_unpack(sp_fetch(sp_regions, region + 3).x | rest.w >> ${FLASH_SHIFT} << ${FLASH_SHIFT});
#endif
#if FILLS
  sp_kind = fill = int(more.w) & ${(1 << FILL_BITS) - 1};
  sp_shape = uintBitsToFloat(more.xy);
  if (fill == ${Fill.Triangle} && corner == vec2(1)) corner.y = 0.;
  if (fill == ${Fill.Glyph} && sp_sheet.z < 0.) corner += (corner * 2. - 1.) * sp_shape.y / size;
#endif
  vec2 position = uintBitsToFloat(rest.xy) + (axes.xy * corner.x + axes.zw * corner.y) - sp_origin.xy;
  ${joined(parts, "vertex")}
  sp_point = (mix(rect.xy, rect.zw, isTurned ? corner.yx : corner) + ${NUDGE}) * sp_sheet.xy;
  sp_limits = vec4(floor(min(rect.xy, rect.zw)) + .5, ceil(max(rect.xy, rect.zw)) - .5) * sp_sheet.xyxy;
  if (fill > ${Fill.DistanceField}) sp_point = corner;
  if (fill == ${Fill.RoundedBox}) {
    sp_point = (corner * 2. - 1.) * rect.zw;
    sp_limits = rect;
  }
  gl_Position = vec4(sp_axes.xy * position.x + sp_axes.zw * position.y + sp_origin.zw, 0, 1);
}`;
}

/** A sampler cannot be indexed by a varying, so this finds the quad's by halving. */
export function pick(samplers: string, count: number, first = 0): string {
  if (count === 1) return `return textureLod(${samplers}[${first}], uv, level);`;
  const half = count >> 1;
  return `if (sp_unit < ${first + half}) { ${pick(samplers, half, first)} } else { ${pick(samplers, count - half, first + half)} }`;
}

/**
 * Sampling stays inside the region, so neighbors in an atlas never bleed. At a mipmap level that means the texels that lie
 * wholly inside, which `sp_window` finds, with half of one to spare where an odd size has made the level's grid drift.
 * A level with no such texel is not used, and the first comes in late, so that a slightly shrunk image stays sharp.
 * `sp_begin` takes the derivatives, which are undefined in a game's branches.
 */
const sampling = (units: number): string => `
uniform sampler2D sp_images[UNITS];
vec2 sp_pixel;
float sp_level;
vec4 sp_fine, sp_coarse;
vec4 sp_window(float level) {
  vec2 size = round(1. / sp_sheet.xy), cells = max(floor(size / exp2(level)), 1.);
  vec4 box = round(sp_limits * size.xyxy + vec4(-.5, -.5, .5, .5));
  vec4 spare = vec4(notEqual(cells * exp2(level), size).xyxy) * vec4(notEqual(box, vec4(0, 0, size))) * .5 - .001;
  box *= (cells / size).xyxy;
  return vec4(ceil(box.xy + spare.xy) + .5, floor(box.zw - spare.zw) - .5) / cells.xyxy;
}
void sp_begin() {
  vec2 dx = dFdx(sp_point), dy = dFdy(sp_point);
  sp_pixel = sqrt(dx * dx + dy * dy);
#if MIPMAPS
  float halvings = log2(max(length(dx / sp_sheet.xy), length(dy / sp_sheet.xy)));
  sp_level = sp_sheet.z > 0. ? clamp(min(halvings, 2. * halvings - 1.), 0., 14.) : 0.;
  for (; sp_level > 0.; sp_level = ceil(sp_level) - 1.) {
    sp_coarse = sp_window(ceil(sp_level));
    if (all(lessThanEqual(sp_coarse.xy, sp_coarse.zw))) break;
  }
  sp_fine = sp_window(floor(sp_level));
#endif
}
#define SP_PLAIN(read, point) read(clamp(point, sp_limits.xy, sp_limits.zw), 0.)
#if MIPMAPS
#define SP_SAMPLE(read, point) sp_level > 0. ? mix(read(clamp(point, sp_fine.xy, sp_fine.zw), floor(sp_level)), \\
  read(clamp(point, sp_coarse.xy, sp_coarse.zw), ceil(sp_level)), fract(sp_level)) : SP_PLAIN(read, point)
#else
#define SP_SAMPLE SP_PLAIN
#endif
vec4 sp_read(vec2 uv, float level) { ${pick("sp_images", units)} }
vec4 sp_sample(vec2 point) { return SP_SAMPLE(sp_read, point); }`;

/** `sp_fill` is the color at a point of the quad. */
const FILLING = `
vec4 sp_fill(vec2 point) {
#if FILLS
  int fill = sp_kind;
  float radius = sp_shape.x, stroke = sp_shape.y;
  if (fill == ${Fill.RoundedBox}) {
    vec2 past = abs(point) - sp_limits.xy, corner = max(past + radius, 0.);
    bool isCurved = corner.x > 0. && corner.y > 0.;
    vec2 normal = isCurved ? normalize(corner) : past.x > past.y ? vec2(1, 0) : vec2(0, 1);
    float inside = isCurved ? radius - length(corner) : -max(past.x, past.y);
    float depth = stroke > 0. ? stroke : 2. * min(sp_limits.x, sp_limits.y);
    vec2 covered = clamp(vec2(inside, inside - depth) / length(normal * sp_pixel) + .5, 0., 1.);
    return vec4(covered.x - covered.y);
  }
  if (fill > ${Fill.DistanceField}) return vec4(fill == ${Fill.Feather} ? 1. - point.y : 1.);
  if (fill == ${Fill.DistanceField}) {
    vec3 field = sp_sample(point).rgb;
    float median = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
    return vec4(clamp(((median - .5) * radius + stroke) * sp_sheet.x / sp_pixel.x + .5, 0., 1.));
  }
  if (fill == ${Fill.Glyph} && sp_sheet.z < 0.) {
    vec2 span = min(sp_pixel / sp_sheet.xy, ${MAX_GLYPH_TAPS}), start = point / sp_sheet.xy - span * .5;
    vec2 low = max(start, round(sp_limits.xy / sp_sheet.xy - .5));
    vec2 high = min(start + span, round(sp_limits.zw / sp_sheet.xy + .5));
    vec4 sum = vec4(0);
    for (float y = floor(low.y); y < high.y; y++) for (float x = floor(low.x); x < high.x; x++) {
      vec2 texel = vec2(x, y), share = max(min(texel + 1., high) - max(texel, low), 0.) / span;
      sum += sp_read((texel + .5) * sp_sheet.xy, 0.) * share.x * share.y;
    }
    return sum;
  }
#endif
  return sp_sample(point);
}`;

/** An additive quad has no alpha, so its brightest channel stands in. `sp_paper` is what a see-through pixel counts as. */
export function fragmentSource(variant: number, parts: Glsl[]): string {
  const library = joined(parts, "library").trim();
  return `${prelude(variant, parts, "in")}
uniform float sp_paper;
out vec4 sp_result;
${sampling(variant & Variant.Units)}
${FILLING}
${joined(parts, "functions")}
vec4 sp_shade();
void main() {
  ${variant & ~(Variant.Units | Variant.Looks) ? "sp_begin();" : ""}
  vec4 sp_own = sp_shade();
  sp_result = sp_own * sp_color;
  float sp_cover = sp_own.a * max(max(sp_color.r, sp_color.g), max(sp_color.b, sp_color.a));
  ${joined(parts, "fragment")}
#if LOOKS
  sp_result.rgb = mix(sp_result.rgb, sp_flash.rgb * sp_cover, sp_flash.a) + sp_paper * (1. - sp_result.a);
#endif
}
${library || "vec4 sp_shade() { return sp_fill(sp_point); }"}`;
}
