import { refuse } from "./check.js";

/** A CSS hex string ("#f80", "#ff8800", or with alpha "#f808", "#ff880080"), or 0xRRGGBB. */
export type Color = string | number;

/** As `parseColor` gives them. */
export const WHITE = -1;
export const TRANSPARENT = 0;

const OPAQUE = 0xff << 24;
const HEX = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;
const MAX_REMEMBERED = 1024;
/** Parsing allocates, and drawing code names the same colors in every frame. */
const remembered = /* @__PURE__ */ new Map<string, number>();

/** 0xAARRGGBB, not premultiplied. It is signed, so that an opaque color is a small integer and never boxed. */
export function parseColor(color: Color, name = "A color"): number {
  if (typeof color === "number" && (color & 0xffffff) === color) return color | OPAQUE;
  return remembered.get(color as string) ?? parseHex(color, name);
}

/** Red, green, blue and alpha, from 0 to 1 and not premultiplied. */
export function channelsOf(color: Color, name: string): number[] {
  const argb = parseColor(color, name);
  return [16, 8, 0, 24].map((shift) => ((argb >> shift) & 255) / 255);
}

function parseHex(color: Color, name: string): number {
  if (typeof color !== "string" || !HEX.test(color)) refuse(name, 'a hex string such as "#ff8800", or 0xRRGGBB', color);
  const digits = color.length < 7 ? color.slice(1).replace(/./g, "$&$&") : color.slice(1);
  const argb = parseInt((digits.slice(6) || "ff") + digits.slice(0, 6), 16) | 0;
  if (remembered.size === MAX_REMEMBERED) remembered.clear();
  remembered.set(color, argb);
  return argb;
}
