import { finite, nonNegative, oneOf, positive, refuse } from "../common/check.js";
import type { Color } from "../common/color.js";
import type { BitmapFont, WebFont } from "./fonts/font.js";

/** How a text looks, and how it sits around its anchor. */
export interface TextStyle {
  /** A CSS font family list, or a loaded `webFont()` or `bitmapFont()`. The system's sans-serif by default. */
  font?: string | WebFont | BitmapFont;
  /** The height of an em: 24 by default, or a bitmap font's own size. */
  size?: number;
  /** As in CSS: 400 is `"normal"` and 700 is `"bold"`. */
  weight?: "normal" | "bold" | number;
  /** Whether it slants; false by default. */
  italic?: boolean;
  /** White by default. */
  color?: Color;
  /** How far an outline reaches beyond the letters; none by default. */
  outline?: number;
  /** Black by default. */
  outlineColor?: Color;
  /** Which part of each line is at `x`; `"left"` by default. */
  align?: "left" | "center" | "right";
  /** Which part of the text is at `y`; `"top"` by default. `"alphabetic"` is the first line's baseline. */
  baseline?: "top" | "middle" | "bottom" | "alphabetic";
  /** Lines wrap to stay within this. */
  maxWidth?: number;
  /** As a multiple of `size`: 1.25 by default, or a bitmap font's own. */
  lineHeight?: number;
  /** Added between characters. */
  letterSpacing?: number;
  /** Of each paragraph. `"auto"`, the default, follows its first letter. */
  direction?: "auto" | "ltr" | "rtl";
  /** How many of its characters show, for a typewriter; all by default. The rest keep their room, so no word jumps. */
  reveal?: number;
}

/** A text's style and place. */
export interface TextOptions extends TextStyle {
  /** Where the part that `align` names goes. */
  x?: number;
  /** Where the part that `baseline` names goes. */
  y?: number;
  /** In radians, about `x, y`. */
  angle?: number;
  /** About `x, y`. Animate this rather than `size`, which lays the text out again. */
  scale?: number;
  /** From 0 to 1, the default. */
  alpha?: number;
}

/** All of a style that shapes the glyphs or places them. A `lineHeight` of 0 is the font's own. */
export type ResolvedStyle = Required<Omit<TextStyle, "color" | "outlineColor" | "reveal">>;

/** How far along the text's width, and down its height, the anchor is. */
export const ALIGNS = { left: 0, center: 0.5, right: 1 };
export const BASELINES = { top: 0, middle: 0.5, bottom: 1, alphabetic: 0 };

const DEFAULT_SIZE = 24;

export function isBitmapFont(font: TextStyle["font"]): font is BitmapFont {
  return typeof font === "object" && font !== null && "glyphs" in font;
}

/** Checks a style and fills in its defaults. */
export function resolveStyle(style: TextStyle): ResolvedStyle {
  const { font = "system-ui, sans-serif", weight = "normal", maxWidth = Infinity } = style;
  const { align = "left", baseline = "top", direction = "auto" } = style;
  if (typeof font !== "string" && !isBitmapFont(font) && typeof font?.family !== "string") {
    refuse("font", "a family name or a loaded font", font);
  }
  if (weight !== "normal" && weight !== "bold" && !(Number(weight) >= 1 && weight <= 1000)) {
    refuse("weight", '"normal", "bold" or from 1 to 1000', weight);
  }
  oneOf(ALIGNS, align, "align");
  oneOf(BASELINES, baseline, "baseline");
  oneOf({ auto: 0, ltr: 0, rtl: 0 }, direction, "direction");
  return {
    font,
    size: positive(style.size ?? (isBitmapFont(font) ? font.size : DEFAULT_SIZE), "size"),
    weight,
    italic: style.italic ?? false,
    outline: nonNegative(style.outline ?? 0, "outline"),
    align,
    baseline,
    maxWidth: maxWidth === Infinity ? maxWidth : nonNegative(maxWidth, "maxWidth"),
    lineHeight: style.lineHeight === undefined ? 0 : positive(style.lineHeight, "lineHeight"),
    letterSpacing: finite(style.letterSpacing ?? 0, "letterSpacing"),
    direction,
  };
}

/** Whether two styles give the same glyphs in the same places. */
export function isSameShape(a: TextStyle, b: TextStyle): boolean {
  return (
    a.size === b.size &&
    a.font === b.font &&
    a.weight === b.weight &&
    a.italic === b.italic &&
    a.outline === b.outline &&
    a.align === b.align &&
    a.baseline === b.baseline &&
    a.maxWidth === b.maxWidth &&
    a.lineHeight === b.lineHeight &&
    a.letterSpacing === b.letterSpacing &&
    a.direction === b.direction
  );
}

/** The names in a family list, apart from those already in quotes and the generic ones. */
const BARE_FAMILY = /(?<=^|,)\s*([^\s"',][^"',]*?)\s*(?=,|$)/g;
const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|math|emoji|system-ui|ui-.+|-apple-system)$/i;

/** A style's font as CSS. Names are quoted, since one such as Press Start 2P would void the whole font. */
export function cssFont({ font, size, weight, italic }: ResolvedStyle): string {
  const families = typeof font === "string" ? font : `"${(font as WebFont).family}"`;
  const quoted = families.replace(BARE_FAMILY, (_, name: string) => (GENERIC_FAMILY.test(name) ? name : `"${name}"`));
  return `${italic ? "italic " : ""}${weight} ${size}px ${quoted || "serif"}, sans-serif`;
}
