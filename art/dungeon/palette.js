import { Raster } from "../raster.js";

/** The stone is cool and pale, so that torchlight can color it. Each color has a letter for `pixels`. */
const COLORS = {
  ink: ["k", 0x16121fff],
  pitch: ["0", 0x262238ff],
  slate: ["1", 0x3f3d56ff],
  stone: ["2", 0x5d5c75ff],
  flag: ["3", 0x74738aff],
  dust: ["4", 0x8f8da1ff],
  steel: ["s", 0xc3cadbff],
  white: ["w", 0xfff8e7ff],
  skin: ["f", 0xf2b98dff],
  bark: ["B", 0x5c3a2eff],
  wood: ["b", 0x94603cff],
  sand: ["t", 0xd1a66cff],
  wine: ["R", 0x8c2741ff],
  red: ["r", 0xe0464eff],
  amber: ["a", 0xff8f3aff],
  gold: ["y", 0xffd659ff],
  pine: ["P", 0x23533fff],
  moss: ["G", 0x3b8049ff],
  grass: ["g", 0x5aa851ff],
  lime: ["l", 0xa6e06aff],
  navy: ["N", 0x2d4791ff],
  sky: ["n", 0x54a0e8ff],
  ice: ["i", 0xa8ecf7ff],
  plum: ["V", 0x553080ff],
  violet: ["v", 0x9a5fd6ff],
};

export const PALETTE = Object.fromEntries(Object.entries(COLORS).map(([name, [, color]]) => [name, color]));
const BY_LETTER = Object.fromEntries(Object.values(COLORS));

/**
 * A picture from rows of letters, inside a margin of one pixel.
 *
 * @param {string} text
 * @param {{ mirror?: boolean, outline?: boolean, colors?: Record<string, number> }} options With `mirror`, each row is
 *   the left half. `colors` adds letters.
 */
export function pixels(text, { mirror = false, outline = true, colors = {} } = {}) {
  const rows = text
    .trim()
    .split(/\s+/)
    .map((row) => (mirror ? row + [...row].reverse().join("") : row));
  const picture = Raster.fromText(rows.join(" "), { ...BY_LETTER, ...colors });
  const raster = new Raster(picture.width + 2, picture.height + 2).stamp(picture, 1, 1);
  return outline ? raster.outline(PALETTE.ink) : raster;
}

/** A number from 0 to 1 that looks unrelated to its arguments. */
export const speckle = (x, y, seed = 0) =>
  Math.abs(Math.sin(x * 12.9898 + y * 78.233 + seed * 37.719) * 43758.5453) % 1;
