import { Raster } from "../raster.js";

/** A sunset: violet shadows, warm light, and steel and cyan for whatever is alive. Each has a letter for `pixels`. */
const COLORS = {
  ink: ["k", 0x1b1430ff],
  night: ["n", 0x2d2150ff],
  shade: ["N", 0x3a2960ff],
  plum: ["p", 0x4f3474ff],
  violet: ["v", 0x7a4a8cff],
  mauve: ["m", 0x99538dff],
  rose: ["o", 0xc4628aff],
  coral: ["O", 0xee8578ff],
  peach: ["P", 0xffb685ff],
  cream: ["c", 0xfff0cfff],
  gold: ["g", 0xffd048ff],
  brass: ["b", 0xdd922fff],
  rust: ["u", 0xa85532ff],
  bark: ["B", 0x70363fff],
  soil: ["S", 0x48243cff],
  pine: ["e", 0x1f5560ff],
  green: ["G", 0x2f8f6aff],
  leaf: ["l", 0x6cc65eff],
  lime: ["L", 0xc4e86bff],
  iron: ["i", 0x46507aff],
  steel: ["s", 0x7886adff],
  silver: ["w", 0xc2d0e6ff],
  cyan: ["y", 0x5fe3e0ff],
  red: ["r", 0xe83f5bff],
  white: ["W", 0xffffffff],
};

export const PALETTE = Object.fromEntries(Object.entries(COLORS).map(([name, [, color]]) => [name, color]));

export const pixels = (text) => Raster.fromText(text, Object.fromEntries(Object.values(COLORS)));

/** With a pixel of ink all round. */
export const inked = (raster) =>
  new Raster(raster.width + 2, raster.height + 2).stamp(raster, 1, 1).outline(PALETTE.ink);

/** A number from 0 to 1 that is always the same for one place. */
export function scatter(x, y = 0) {
  const mixed = Math.imul(x, 374761393) + Math.imul(y, 668265263);
  const stirred = Math.imul(mixed ^ (mixed >>> 13), 1274126177);
  return ((stirred ^ (stirred >>> 16)) >>> 0) / 2 ** 32;
}

/** A toothed wheel, lit from the top left. */
export function gear({ radius, teeth, depth, hole, turn = 0, spokes = 0, colors: [light, middle, dark] }) {
  const has = (x, y) => {
    const [dx, dy] = [x + 0.5 - radius, y + 0.5 - radius];
    const [distance, angle] = [Math.hypot(dx, dy), Math.atan2(dy, dx) + turn];
    const isWindow = spokes && distance > 0.3 * radius && distance < 0.66 * radius && Math.cos(spokes * angle) < 0.55;
    return distance > hole && !isWindow && distance < radius - (Math.cos(teeth * angle) > 0 ? 0 : depth);
  };
  return new Raster(2 * radius, 2 * radius).paint(
    (x, y) =>
      has(x, y) && (!has(x, y - 1) || !has(x - 1, y) ? light : !has(x, y + 1) || !has(x + 1, y) ? dark : middle),
  );
}
