import { Raster } from "../raster.js";

const [GRASS, MOSS, EARTH, CLAY, WOOD, BARK, STEEL, GOLD, AMBER] = [
  0x7be36aff, 0x3fae5aff, 0x7a4e3aff, 0x684030ff, 0xc98f55ff, 0x8a5a34ff, 0xcfd8e8ff, 0xffd166ff, 0xe09a2bff,
];
const SIZE = 16;

const blank = () => new Raster(SIZE, SIZE);
/** Earth under a surface that goes from one height to another, each from 0 to 1. */
const ground = (left, right) =>
  blank().paint((x, y) => {
    const depth = y + 0.5 - SIZE * (1 - left - ((right - left) * (x + 0.5)) / SIZE);
    return (
      depth >= 0 && (depth < 3 ? GRASS : depth < 4 + (x % 4 < 2) ? MOSS : (x * 7 + y * y * 3) % 23 < 2 ? CLAY : EARTH)
    );
  });
const slope = (left, right) => [ground(left, right), { left, right }];
const coin = (width) =>
  blank()
    .ellipse(8, 8, width, 5, AMBER)
    .ellipse(8, 8, width * 0.6, 3.5, GOLD);

/** By the symbol that stands for each in the level: its picture and its properties. */
const TILES = {
  "=": [ground(1, 1), { solid: true }],
  "#": [ground(2, 2), { solid: true }],
  "/": slope(0, 1),
  "\\": slope(1, 0),
  a: slope(0, 0.5),
  b: slope(0.5, 1),
  c: slope(1, 0.5),
  d: slope(0.5, 0),
  // The earth under the low end of a slope, where its grass carries on.
  p: [ground(1, 2), { solid: true }],
  q: [ground(2, 1), { solid: true }],
  r: [ground(1, 1.5), { solid: true }],
  s: [ground(1.5, 1), { solid: true }],
  "-": [blank().rect(0, 0, 16, 5, BARK).rect(0, 0, 15, 3, WOOD), { platform: true }],
  H: [blank().paint((x, y) => x > 1 && x < 14 && (x < 4 || x > 11 ? BARK : y % 8 < 2 && WOOD)), { ladder: true }],
  "^": [blank().paint((x, y) => y - 7 > 2 * Math.abs((x % 8) - 3.5) && STEEL), { hazard: true }],
  X: [
    blank()
      .rect(0, 0, 16, 16, BARK)
      .paint((x, y) => x % 15 && y % 15 && x !== y && x + y !== 15 && WOOD),
    {},
  ],
  o: [coin(5), {}],
  "(": [coin(2.5), {}],
};

const LEVEL = String.raw`
#                                                              #
#                                                              #
#                                                              #
#                            o o                               #
#                         ===H====                     o o o   #
#              o o           H                       =======   #
#             -----          H                                 #
#                            H                                 #
#             -----          H      o                          #
#                            H     /==cd                       #
#        o    -----          H    /p###scd    o                #
#     ab===\            X    H   /p######s\                    #
#   abr####q\        X  X    H  /p########q\  ^^               #
#===r#######q===================p##########q===================#
################################################################
################################################################`
  .slice(1)
  .split("\n");

function hills() {
  const crest = (x) => 50 + 22 * Math.sin((x * Math.PI) / 128) + 9 * Math.sin((x * Math.PI) / 32 + 1);
  const ridge = (x) => 96 + 12 * Math.sin((x * Math.PI) / 64 + 2) + 4 * Math.sin((x * Math.PI) / 16);
  return new Raster(256, 640).paint((x, y) => (y > ridge(x) ? 0x4a7aa8ff : y > crest(x) && 0x6fa0d2ff));
}

const propertiesOf = (values) =>
  Object.entries(values).map(([name, value]) => ({ name, type: value === true ? "bool" : "float", value }));

function map() {
  const symbols = Object.keys(TILES);
  const tiles = Object.values(TILES).map(([, { left, right, ...rest }], id) => ({
    id,
    properties:
      left === undefined ? propertiesOf(rest) : [{ name: "slope", type: "string", value: `${left} ${right}` }],
  }));
  const coinId = symbols.indexOf("o");
  Object.assign(tiles[coinId], { type: "Coin", animation: [0, 1].map((n) => ({ tileid: coinId + n, duration: 240 })) });
  tiles[symbols.indexOf("X")].type = "Crate";

  const [width, height] = [LEVEL[0].length, LEVEL.length];
  const objects = [
    { type: "Hero", point: true, x: 40, y: 190 },
    { type: "Lift", x: 800, y: 200, width: 40, height: 6, properties: propertiesOf({ rise: 120 }) },
  ];
  const data = [...LEVEL.join("")].map((symbol, at) => {
    const gid = symbols.indexOf(symbol) + 1;
    if (!"oX".includes(symbol)) return gid;
    objects.push({ gid, x: (at % width) * SIZE, y: Math.floor(at / width + 1) * SIZE, width: SIZE, height: SIZE });
    return 0;
  });
  const size = { tilewidth: SIZE, tileheight: SIZE };
  const layers = [
    { type: "imagelayer", name: "Hills", image: "hills.png", offsety: 70, parallaxx: 0.4, repeatx: true },
    { type: "tilelayer", name: "Ground", width, height, data },
    {
      type: "objectgroup",
      name: "Things",
      objects: objects.map((object, at) => ({ id: at + 1, visible: true, ...object })),
    },
  ];
  return {
    ...{ type: "map", version: "1.10", orientation: "orthogonal", backgroundcolor: "#8fc6ef", width, height, ...size },
    tilesets: [{ firstgid: 1, name: "Meadow", image: "meadow.png", ...size, tiles }],
    layers: layers.map((layer, at) => ({ id: at + 1, visible: true, opacity: 1, ...layer })),
  };
}

export default function () {
  const pictures = Object.values(TILES).map(([picture]) => picture);
  const sheet = pictures.reduce(
    (all, picture, id) => all.stamp(picture, id * SIZE, 0),
    new Raster(pictures.length * SIZE, SIZE),
  );
  return { "meadow.png": sheet.toPng(), "hills.png": hills().toPng(), "meadow.tmj": `${JSON.stringify(map())}\n` };
}
