import { finite, nonNegative, refuse } from "../../common/check.js";
import { channelsOf, type Color } from "../../common/color.js";
import { checkOptionNames } from "../../common/option-names.js";
import type { Image } from "../../resources/images/image.js";
import { checkImage } from "../../world/sprites/frames.js";
import type { Shader } from "../../world/sprites/shader.js";
import { shader } from "../shader.js";

/** What `colorGrade` takes, in the order in which they apply. The numbers mean what they do in a CSS filter. */
export interface ColorGradeOptions {
  /** As in CSS. The default, 1, changes nothing. */
  brightness?: number;
  /** As in CSS. The default, 1, changes nothing. */
  contrast?: number;
  /** 0 is gray. The default, 1, changes nothing. */
  saturation?: number;
  /** Turns the hues, in radians. */
  hue?: number;
  /** Multiplies the colors. */
  tint?: Color;
  /** A lookup table: a strip of squares, with red rising to the right in each, green downwards, and blue from square to square. */
  table?: Image;
  /** How much of all this shows, from 0 to 1, the default. */
  amount?: number;
}

/** What `vignette` takes. */
export interface VignetteOptions {
  /** How much of its color the corners take; 0.6 by default. */
  strength?: number;
  /** Where it starts, from 0 at the center to 1 at the corners; 0.4 by default. */
  radius?: number;
  /** Black by default. */
  color?: Color;
}

/** Reads by texels and blends them itself, so that the table's own filter does not matter. */
const LOOK_UP = `uniform sampler2D table;
vec3 lookUp(vec3 color) {
  int side = textureSize(table, 0).y;
  vec3 place = color * float(side - 1), sum = vec3(0);
  for (int corner = 0; corner < 8; corner++) {
    ivec3 cell = ivec3(place) + (ivec3(corner) >> ivec3(0, 1, 2) & 1);
    vec3 shares = 1. - abs(place - vec3(cell));
    cell = min(cell, side - 1);
    sum += texelFetch(table, ivec2(cell.b * side + cell.r, cell.g), 0).rgb * shares.r * shares.g * shares.b;
  }
  return sum;
}`;

/** The weights are those of the Filter Effects specification. */
const GRADE = `uniform float brightness, contrast, saturation, hue, amount;
uniform vec4 tint;
vec4 shade(vec2 uv) {
  vec4 given = source(uv);
  // Light that was added where nothing is solid has no alpha to divide by.
  float cover = max(max(max(given.r, given.g), max(given.b, given.a)), 1e-4);
  vec3 color = clamp((min(given.rgb / cover * brightness, 1.) - .5) * contrast + .5, 0., 1.);
  const vec3 WEIGHTS = vec3(.213, .715, .072);
  color = clamp(mix(vec3(dot(color, WEIGHTS)), color, saturation), 0., 1.);
  vec3 turned = color * mat3(-.213, -.715, .928, .143, .14, -.283, -.787, .715, .072);
  color = clamp(mix(vec3(dot(color, WEIGHTS)), color, cos(hue)) + turned * sin(hue), 0., 1.);
  return vec4(mix(given.rgb, lookUp(color * tint.rgb) * cover, amount), given.a);
}`;

/** Changes a picture's or a sprite's colors. Its numbers stay open to change in its `uniforms`, where a color is four of them. */
export function colorGrade(
  options: ColorGradeOptions = {},
): Shader<Record<"brightness" | "contrast" | "saturation" | "hue" | "amount", number> & { tint: number[] }> {
  checkOptionNames(options, ["brightness", "contrast", "saturation", "hue", "tint", "table", "amount"], "colorGrade()");
  const { brightness = 1, contrast = 1, saturation = 1, hue = 0, tint = 0xffffff, table, amount = 1 } = options;
  const { width = 1, height = 1 } = table ? checkImage(table).texture : {};
  if (width !== height * height)
    refuse("A table", "a whole image of a shape such as 256 by 16", `${width} by ${height}`);
  return shader({
    name: "colorGrade",
    fragment: `${table ? LOOK_UP : "#define lookUp"}\n${GRADE}`,
    uniforms: {
      brightness: nonNegative(brightness, "brightness"),
      contrast: nonNegative(contrast, "contrast"),
      saturation: nonNegative(saturation, "saturation"),
      hue: finite(hue, "hue"),
      tint: channelsOf(tint, "tint"),
      amount: finite(amount, "amount"),
      ...(table && { table }),
    },
  });
}

/** Darkens a picture towards its corners. Its numbers stay open to change in its `uniforms`, where a color is four of them. */
export function vignette(options: VignetteOptions = {}): Shader<{ strength: number; radius: number; color: number[] }> {
  checkOptionNames(options, ["strength", "radius", "color"], "vignette()");
  const { strength = 0.6, radius = 0.4, color = 0 } = options;
  return shader({
    name: "vignette",
    uniforms: {
      strength: nonNegative(strength, "strength"),
      radius: nonNegative(radius, "radius"),
      color: channelsOf(color, "color"),
    },
    // It is laid over the picture, so that it also darkens what shows through that.
    fragment: `uniform float strength, radius;
uniform vec4 color;
vec4 shade(vec2 uv) {
  float cover = smoothstep(min(radius, .999), 1., length(uv - .5) * sqrt(2.)) * strength * color.a;
  return mix(source(uv), vec4(color.rgb, 1), clamp(cover, 0., 1.));
}`,
  });
}
