import { Raster } from "../raster.js";
import { PALETTE, pixels, speckle } from "./palette.js";

const { ink, pitch, slate, stone, flag, dust, moss, pine, grass, lime, sand, wood, bark, red, wine, gold, white } =
  PALETTE;
const { navy, sky, ice } = PALETTE;
export const TILE = 16;

const tile = (colorAt) => new Raster(TILE, TILE).paint(colorAt);

/** Courses of blocks, each lit from above. */
const masonry = (width, height, [mortar, face, edge], seed) =>
  tile((x, y) => {
    const along = x + (Math.floor(y / height) % 2) * (width / 2);
    if (y % height === height - 1 || along % width === width - 1) return mortar;
    return y % height === 0 || speckle(x, y, seed) > 0.94 ? edge : face;
  });

const flagstones = (seed) => masonry(16, 8, [stone, flag, 0x7f7e94ff], seed);
const lawn = (seed) =>
  tile((x, y) => (speckle(x, y >> 1, seed) > 0.93 ? moss : speckle(x, y, seed + 1) > 0.985 ? lime : grass));
const plaster = () => tile((x, y) => (x === 0 || y < 2 || y > 13 ? bark : speckle(x, y) > 0.9 ? sand : 0xe8d3a9ff));
const plain = (color) => tile(() => color);
const decorated = (base, text, x, y) => base.stamp(pixels(text, { outline: false }), x, y);

/** In the order of their ids, which examples/dungeon/tiles.ts also has. */
export const TILES = {
  floor: flagstones(1),
  cracked: decorated(flagstones(2), "2..... .22... ...2.2 ...22. .....2", 4, 1),
  mossy: flagstones(3).paint((x, y) => Math.hypot(x - 9, y - 8) < 7 * speckle(x, y) && (y % 2 ? moss : pine)),
  bones: decorated(flagstones(4), ".sss...... s1s1s....s .sss....s. .s.s..ss..", 2, 5),
  rock: tile((x, y) => (speckle(x >> 1, y >> 1) > 0.85 ? slate : pitch)),
  wall: masonry(8, 4, [pitch, stone, flag], 5).rect(0, 0, 16, 2, dust).rect(0, 14, 16, 2, slate),
  fog: plain(ink),
  chartFloor: plain(0x6f6a8cff),
  chartWall: plain(0x2e2945ff),
  grass: lawn(1),
  flowers: decorated(decorated(lawn(3), ".w. wyw .w.", 1, 2), ".r. ryr .r.", 9, 8),
  road: masonry(8, 4, [0xa07f58ff, 0xbf9a68ff, sand], 6),
  water: tile((x, y) => (y % 5 === 2 && (x + 3 * y) % 11 < 3 ? ice : speckle(x >> 2, y) > 0.8 ? navy : sky)),
  roof: masonry(4, 4, [wine, 0xb53c48ff, red], 7),
  house: plaster(),
  window: plaster().rect(4, 4, 9, 8, bark).rect(5, 5, 7, 6, gold).rect(5, 5, 2, 2, white).rect(8, 5, 1, 6, bark),
  door: plaster().rect(3, 3, 11, 13, bark).rect(4, 4, 9, 12, wood).rect(8, 4, 1, 12, bark).rect(10, 10, 2, 1, gold),
  hedge: tile((x, y) => (y > 12 ? pine : speckle(x >> 1, y >> 1, 9) > 0.5 + y / 30 ? moss : pine)),
};

/** One row of them. */
export function tileSheet() {
  const tiles = Object.values(TILES);
  return tiles.reduce((sheet, each, id) => sheet.stamp(each, TILE * id, 0), new Raster(TILE * tiles.length, TILE));
}
