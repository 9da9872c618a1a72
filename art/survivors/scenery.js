import { Raster } from "../raster.js";
import { PALETTE, pixels } from "./palette.js";

const TILE = 256;
const TURN = 2 * Math.PI;

/** Scatters whole numbers between 0 and 1. */
const scatter = (n) => Math.abs(Math.sin(n * 91.7) * 4375.85) % 1;
const checker = (x, y) => ((x + y) % 2) - 0.5;

const PLANTS = [
  [70, "2...2 2.2.2 .222."],
  [40, "..3.. 3.2.3 .222."],
  [40, "2.2"],
  [9, ".d. dvd .d. .2. .22"],
  [5, ".333. 33322 22222 00000"],
  [3, ".vvv. vlvvv ..3.. .23.."],
  [1, "..3333.. .333332. 33323322 33222322 33323322 33323322 33333322 23333222 00000000"],
];

/** Patchy grass that repeats without a seam: its waves fit the tile a whole number of times. */
export function meadow() {
  const wave = (x, y, across, down, phase) => Math.sin((TURN * (across * x + down * y)) / TILE + phase);
  const ground = new Raster(TILE, TILE).paint((x, y) => {
    const height = wave(x, y, 1, 2, 0) + wave(x, y, 3, -1, 2) + 0.6 * wave(x, y, -2, 5, 1) + 0.3 * wave(x, y, 9, 7, 4);
    return height + 0.5 * checker(x, y) > -0.5 ? PALETTE.turf : PALETTE.soil;
  });
  let drawn = 0;
  const place = () => Math.floor(scatter(++drawn) * (TILE - 12));
  for (const [count, text] of PLANTS) {
    for (let index = 0; index < count; index++) ground.stamp(pixels(text, { outline: false }), place(), place());
  }
  return ground;
}

/** One color, whose opacity is `alphaAt` a distance from the middle, where 1 is the edge. */
function radial(size, color, alphaAt) {
  return new Raster(size, size).paint((x, y) => {
    const distance = Math.hypot((2 * x + 1) / size - 1, (2 * y + 1) / size - 1);
    const alpha = Math.round(255 * Math.min(Math.max(alphaAt(distance, x, y), 0), 1));
    return alpha && (color & ~0xff) | alpha;
  });
}

export const vignette = () => radial(128, 0xffffffff, (distance) => Math.max(distance - 0.45, 0) ** 1.5);
