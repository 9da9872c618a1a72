import type { BitmapFont, Glyph } from "./font.js";
import { RIGHT_TO_LEFT } from "../bidi.js";
import type { Face } from "../face.js";
import { Ink } from "../quad.js";

const FALLBACK = -1;
const QUESTION_MARK = 63;
/** Of a distance field's range. At a half, the whole quad would fill. */
const MAX_GROWTH = 0.4;
/** Joiners, variation selectors and the like, which take no room. */
const INVISIBLE = /\p{DI}/gu;

/** The code points of a piece, in whichever of its equivalent spellings the font has: "é" may be one or two. */
function spell(text: string, { glyphs }: BitmapFont): number[] {
  if (text.length === 1 && text > " " && text <= "~") return [text.charCodeAt(0)];
  const shown = text.replace(INVISIBLE, "");
  const spellings = [shown.normalize("NFC"), shown, shown.normalize("NFD")].map((form) =>
    Array.from(form, (character) => character.codePointAt(0)!),
  );
  return spellings.find((codes) => codes.every((code) => glyphs.has(code))) ?? spellings[0];
}

/** A font whose characters are images, scaled to `size`. */
export function bitmapFace(font: BitmapFont, size: number): Face {
  const zoom = size / font.size;
  const range = font.distanceField?.range ?? 0;
  const blank: Glyph = { image: null, offsetX: 0, offsetY: 0, advance: font.size / 4 };
  const glyphsOf = (text: string): Glyph[] =>
    spell(text, font).map((code) => {
      const { glyphs } = font;
      const standIn = text.trim() ? (glyphs.get(FALLBACK) ?? glyphs.get(QUESTION_MARK)) : glyphs.get(32);
      return glyphs.get(code) ?? standIn ?? blank;
    });

  return {
    lineHeight: font.lineHeight * zoom,
    drop: (font.base - font.lineHeight / 2) * zoom,
    advance: (piece) => glyphsOf(piece).reduce((sum, glyph) => sum + glyph.advance * zoom, 0),
    kerning: (left, right) => font.kerning(spell(left, font).at(-1)!, spell(right, font)[0]) * zoom,
    stamp({ text, x, y }, outline, scale, quads) {
      // Plain images stay on whole pixels, and are outlined by the eight copies around them.
      const snap = (value: number): number => (range ? value : Math.round(value * scale) / scale);
      // Unless each of the font's pixels is a whole number of the device's, sampling at points would lose strokes.
      const spread = Math.abs(zoom * scale - Math.max(Math.round(zoom * scale), 1)) < 1e-3 ? 0 : 1 / (zoom * scale);
      const copies = outline && !range ? [0, 1, 2, 3, 5, 6, 7, 8] : [4];
      const glyphs = RIGHT_TO_LEFT.test(text) ? glyphsOf(text).reverse() : glyphsOf(text);
      for (const { image, offsetX, offsetY, advance } of glyphs) {
        for (const copy of image ? copies : []) {
          const { texture, region, trim } = image!;
          quads.push({
            texture,
            u: region.x,
            v: region.y,
            uWidth: region.width,
            vHeight: region.height,
            x: snap(x + (offsetX + trim.x) * zoom + ((copy % 3) - 1) * outline),
            y: snap(y + (offsetY + trim.y - font.base) * zoom + (Math.floor(copy / 3) - 1) * outline),
            width: trim.width * zoom,
            height: trim.height * zoom,
            ink: outline ? Ink.Outline : Ink.Fill,
            range,
            grow: range ? Math.min(outline / zoom, MAX_GROWTH * range) : spread,
            page: undefined,
          });
        }
        x += advance * zoom;
      }
    },
  };
}
