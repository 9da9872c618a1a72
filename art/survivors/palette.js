import { Raster } from "../raster.js";

/** Cold colors are the night's, warm ones the lantern's, and mint is for picking up. Each has a letter for `pixels`. */
const COLORS = {
  ink: ["k", 0x120e24ff],
  night: ["n", 0x211b40ff],
  dusk: ["d", 0x3d3470ff],
  soil: ["0", 0x182038ff],
  turf: ["1", 0x1b2842ff],
  grass: ["2", 0x233a52ff],
  leaf: ["3", 0x30566aff],
  violet: ["v", 0x6b4fbbff],
  lilac: ["l", 0xa98be8ff],
  pale: ["p", 0xe2d4ffff],
  wine: ["w", 0x8f2d6bff],
  rose: ["r", 0xe8548fff],
  navy: ["N", 0x2f4fa3ff],
  sky: ["s", 0x5ba4f0ff],
  jade: ["j", 0x259e86ff],
  mint: ["m", 0x6ff2b5ff],
  ember: ["e", 0xd9483bff],
  amber: ["a", 0xff9b3dff],
  gold: ["g", 0xffd35cff],
  cream: ["c", 0xfff6d6ff],
};

export const PALETTE = Object.fromEntries(Object.entries(COLORS).map(([name, [, color]]) => [name, color]));
const BY_LETTER = Object.fromEntries(Object.values(COLORS));

/** A picture from rows of letters, with an outline. With `mirror`, each row is the left half and the middle. */
export function pixels(text, { mirror = false, outline = true } = {}) {
  const typed = text.trim().split(/\s+/);
  const rows = typed.map((row) => (mirror ? row + [...row].reverse().slice(1).join("") : row));
  const picture = Raster.fromText(rows.join(" "), BY_LETTER);
  const raster = new Raster(picture.width + 2, picture.height + 2).stamp(picture, 1, 1);
  return outline ? raster.outline(PALETTE.ink) : raster;
}

/** The same shape in one color. */
export const silhouette = (raster, color) =>
  new Raster(raster.width, raster.height).paint((x, y) => raster.get(x, y) && color);
