// The two tilesets: their pictures, and what Tiled is to know about each tile.

import { Raster } from "../raster.js";
import { inked, PALETTE, pixels, scatter } from "./palette.js";

const { ink, soil, bark, rust, brass, gold, pine, green, leaf, lime, iron, steel, silver, night, cyan, cream } =
  PALETTE;
export const TILE = 16;
const COLUMNS = 16;

/** The height of the ground at a slope's left and right edges. */
export const SLOPES = { "/": [0, 16], "%": [16, 0], a: [0, 8], b: [8, 16], c: [16, 8], d: [8, 0] };

/** A pixel's color, from how far it is below the surface and from any other open side. */
const MATERIALS = {
  meadow(x, y, depth, inset) {
    const turf = 4 + [0, 1, 2, 1, 0, 0, 1, 0][x % 8];
    if (inset < 1) return ink;
    if (depth < turf + 1) return depth < 1 ? lime : depth < 3 ? leaf : depth < turf ? green : pine;
    const stone = scatter(x >> 2, (y + (x & 4) / 2) >> 2) < 0.2 && x % 4 < 3 && (y + (x & 4) / 2) % 4 < 2;
    if (inset < 2) return rust;
    const isNearAir = Math.min(depth - 8, inset) < 5 + 2 * scatter(x >> 1, y >> 1);
    return isNearAir ? (stone ? rust : bark) : stone ? bark : soil;
  },
  tower(x, y, depth, inset) {
    if (inset < 1) return ink;
    if (depth < 5) return depth < 1 ? cream : depth < 2 ? gold : depth < 4 ? (x % 8 === 3 ? rust : brass) : ink;
    const along = (x + 8 * ((y >> 3) % 2)) % 16;
    if (along === 0 || y % 8 === 7) return ink;
    if (Math.min(depth - 8, inset) > 8) return y % 8 === 0 || scatter(x, y) < 0.04 ? iron : night;
    return y % 8 === 0 || along === 1 || inset < 2 ? steel : iron;
  },
};

const tile = (colorAt) => new Raster(TILE, TILE).paint(colorAt);
const rectangle = (x, y, width, height) => ({ x, y, width, height });
const FULL = rectangle(0, 0, TILE, TILE);

/** A tile for each set of open sides: 1 is above, 2 right, 4 below and 8 left. */
function blocks(material) {
  return Array.from({ length: 16 }, (_, open) => {
    const from = (side, distance) => (open & side ? distance : Infinity);
    const raster = tile((x, y) => material(x, y, from(1, y), Math.min(from(2, 15 - x), from(4, 15 - y), from(8, x))));
    return [`block ${open}`, { raster, type: "solid", shape: FULL }];
  });
}

/** Each slope, and the tile under it, into which its turf reaches. */
function slopes(material) {
  return Object.entries(SLOPES).flatMap(([name, [left, right]]) => {
    const depth = (x, y) => Math.floor(y + 0.5 - TILE + left + ((right - left) * (x + 0.5)) / TILE);
    const corners = [[0, TILE], left && [0, TILE - left], right && [TILE, TILE - right], [TILE, TILE]];
    const shape = { x: 0, y: 0, polygon: corners.filter(Boolean).map(([x, y]) => ({ x, y })) };
    const raster = tile((x, y) => depth(x, y) >= 0 && material(x, y, depth(x, y), Infinity));
    const under = tile((x, y) => material(x, y, depth(x, y + TILE), Infinity));
    return [
      [name, { raster, type: "solid", shape }],
      [`under ${name}`, { raster: under, type: "solid", shape: FULL }],
    ];
  });
}

const plank = () => tile((x, y) => y < 6 && (y === 5 || x === 15 ? ink : [PALETTE.peach, brass, rust, rust, bark][y]));
const ladder = () =>
  tile((x, y) =>
    [3, 12].includes(x) ? brass : [2, 13].includes(x) ? rust : x > 3 && x < 12 && [0, gold, rust, 0][y % 4],
  ).outline(ink);
const spikes = () =>
  tile((x, y) => Math.abs((x % 8) - 3.5) < (y - 5) / 3 && (y < 9 ? PALETTE.red : x % 8 < 4 ? silver : steel)).outline(
    ink,
  );

function water(phase) {
  const surface = (x) => 5 + Math.round(1.2 * Math.sin((Math.PI * (x + 4 * phase)) / 8));
  return tile(
    (x, y) => y >= surface(x) && (y === surface(x) ? cream : y < surface(x) + 3 ? cyan : y < 13 ? green : pine),
  );
}

/** Balls of leaves, each lit from the left. */
function foliage(picture, clumps) {
  for (const [cx, cy, radius] of clumps) {
    picture.paint((x, y) => {
      const rough = 2.5 * scatter(x >> 1, y >> 1);
      const fromLight = (Math.hypot(x - cx + radius / 2, y - cy + radius / 2) + rough) / radius;
      if (Math.hypot(x - cx, y - cy) + rough / 2 > radius) return 0;
      return fromLight < 0.45 ? lime : fromLight < 0.85 ? leaf : fromLight < 1.35 ? green : pine;
    });
  }
  return picture.outline(ink);
}

function tree() {
  const trunk = new Raster(48, 64).paint(
    (x, y) => y > 30 && Math.abs(x - 23.5) < 3 + Math.max(y - 58, 0) / 2 && (x < 23 ? rust : bark),
  );
  return foliage(trunk, [
    [24, 14, 13],
    [35, 24, 11],
    [12, 25, 11],
    [30, 33, 10],
    [18, 32, 10],
  ]);
}

const standing = (picture, x) => new Raster(TILE, TILE).stamp(picture, x, TILE - picture.height);
const flame = (rows) => standing(inked(pixels(`${rows} ssss .si. .si. ..i.`)), 5);

/** Pictures of more than one tile. */
export const PROPS = {
  t: tree(),
  u: foliage(new Raster(32, 16), [
    [16, 10, 9],
    [24, 14, 7],
    [8, 14, 7],
  ]),
  f: new Raster(32, 16)
    .paint(
      (x, y) =>
        x > 0 &&
        x < 31 &&
        (x % 12 > 1 && x % 12 < 5 ? y > 3 && (x % 12 < 3 ? brass : rust) : [7, 8, 12].includes(y) && bark),
    )
    .outline(ink),
  v: new Raster(16, 32)
    .paint(
      (x, y) =>
        x > 1 &&
        x < 14 &&
        y < 24 + Math.abs(x - 7.5) &&
        (y < 2 || Math.abs(Math.abs(x - 7.5) + Math.abs(y - 12) - 4) < 1 ? gold : x > 10 ? bark : PALETTE.red),
    )
    .outline(ink),
};

function pieces([name, picture]) {
  const columns = picture.width / TILE;
  return Array.from({ length: (columns * picture.height) / TILE }, (_, index) => {
    const place = { x: (index % columns) * TILE, y: Math.floor(index / columns) * TILE, w: TILE, h: TILE };
    return [`${name} ${index}`, { raster: picture.crop(place) }];
  });
}

/** A tileset's picture, its file, and a function that gives a tile's global ID by name. */
export function tileset(name) {
  const ledge = rectangle(0, 0, TILE, 5);
  const entries = [
    ...blocks(MATERIALS[name]),
    ...slopes(MATERIALS[name]),
    ["=", { raster: plank(), type: "oneWay", shape: ledge }],
    ["H", { raster: ladder(), type: "ladder", shape: rectangle(6, 0, 4, TILE) }],
    ["^", { raster: spikes(), type: "spikes", shape: rectangle(2, 10, 12, 6) }],
    ["deep", { raster: tile(() => pine) }],
    ...[0, 1, 2, 3].map((phase) => [`~${phase || ""}`, { raster: water(phase), frames: phase ? 0 : 4 }]),
    ["i", { raster: flame(".g.. .gg. gcgb gccb"), frames: 2 }],
    ["i1", { raster: flame("..g. .gg. bgcg bccg") }],
    ["tuft 0", { raster: standing(pixels("..L...L. L.l..l.. .ll.Gl.l .GlGlGG."), 3) }],
    ["tuft 1", { raster: standing(pixels(".c..... cgc..O. .c..OcO .l...O. .Gl..l. .G..lG."), 5) }],
    ["tuft 2", { raster: standing(pixels(".rrr. rcrrr rrrcr ..c.. ..P.."), 8) }],
    ...Object.entries(PROPS).flatMap(pieces),
  ];
  const page = new Raster(COLUMNS * TILE, Math.ceil(entries.length / COLUMNS) * TILE);
  const tiles = entries.flatMap(([, { raster, type, shape, frames }], id) => {
    page.stamp(raster, (id % COLUMNS) * TILE, Math.floor(id / COLUMNS) * TILE);
    if (frames)
      return { id, animation: Array.from({ length: frames }, (_, at) => ({ tileid: id + at, duration: 180 })) };
    if (!shape) return [];
    const objects = [{ id: 1, name: "", rotation: 0, visible: true, ...shape }];
    return {
      id,
      type,
      objectgroup: {
        type: "objectgroup",
        draworder: "index",
        name: "",
        opacity: 1,
        visible: true,
        x: 0,
        y: 0,
        objects,
      },
    };
  });
  const file = {
    type: "tileset",
    version: "1.10",
    name,
    image: `${name}-tiles.png`,
    imagewidth: page.width,
    imageheight: page.height,
    tilewidth: TILE,
    tileheight: TILE,
    columns: COLUMNS,
    tilecount: (COLUMNS * page.height) / TILE,
    margin: 0,
    spacing: 0,
    tiles,
  };
  return { page, file, gid: (wanted) => entries.findIndex(([each]) => each === wanted) + 1 };
}
