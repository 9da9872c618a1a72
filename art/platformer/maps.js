// Turns a plan into a map as Tiled saves it.

import { scatter } from "./palette.js";
import { PROPS, SLOPES, TILE } from "./tiles.js";

const VIEW = { width: 384, height: 216 };
const THINGS = {
  D: "door",
  L: "lamp",
  O: "owl",
  o: "cog",
  G: "gem",
  "+": "heart",
  C: "crate",
  S: "spring",
  B: "beetle",
  M: "moth",
};
const SIGNS = { 1: "jump", 2: "stomp", 3: "rewind", 4: "push", 5: "climb", 6: "stuck" };
/** What runs on each kind of track, along which axis, and how far its middle stays from the ends. */
const TRACKS = { "-": ["lift", 1, 0, 24], "|": ["lift", 0, 1, 8], x: ["saw", 1, 0, 8], y: ["saw", 0, 1, 8] };

function terrain(at, x, y, gid) {
  const cell = at(x, y);
  if (cell !== "#")
    return cell in SLOPES || "=^".includes(cell) ? gid(cell) : cell === "H" && at(x, y - 1) !== "H" ? gid("=") : 0;
  if (at(x, y - 1) in SLOPES) return gid(`under ${at(x, y - 1)}`);
  const sides = [at(x, y - 1), at(x + 1, y), at(x, y + 1), at(x - 1, y)];
  return gid(`block ${sides.reduce((open, side, bit) => open | (side === "#" || side in SLOPES ? 0 : 1 << bit), 0)}`);
}

function scenery(cells, width, at, gid, isGrassy) {
  const data = cells.map(([x, y, cell]) => {
    const hasTuft = isGrassy && cell === " " && at(x, y + 1) === "#" && scatter(x, y) < 0.55;
    return cell === "i" ? gid("i") : hasTuft ? gid(`tuft ${Math.floor(scatter(y, x) ** 2 * 3)}`) : 0;
  });
  for (const [x, y, cell] of cells.filter(([, , cell]) => cell in PROPS)) {
    const [columns, rows] = [PROPS[cell].width / TILE, PROPS[cell].height / TILE];
    const [left, top] = [x - ((columns - 1) >> 1), at(x, y - 1) === "#" ? y : y - rows + 1];
    for (let piece = 0; piece < columns * rows; piece++) {
      data[(top + Math.floor(piece / columns)) * width + left + (piece % columns)] = gid(`${cell} ${piece}`);
    }
  }
  return data;
}

/** A point at the foot of the cell or, for a track, a line. */
function objectAt(at, x, y, cell) {
  const foot = { x: (x + 0.5) * TILE, y: (y + 1) * TILE, point: true };
  if (cell === "P") return { name: "start", type: "", ...foot };
  if (cell in THINGS) return { type: THINGS[cell], ...foot };
  if (cell in SIGNS)
    return { type: "sign", ...foot, properties: [{ name: "hint", type: "string", value: SIGNS[cell] }] };
  if (!(cell in TRACKS)) return [];
  const [type, dx, dy, margin] = TRACKS[cell];
  if (at(x - dx, y - dy) === cell) return [];
  let length = 1;
  while (at(x + dx * length, y + dy * length) === cell) length++;
  const travel = length * TILE - 2 * margin;
  // A lift's top comes level with the floor that it serves.
  const top = type === "lift" ? (y + dy) * TILE + 4 : (y + 0.5) * TILE;
  const polyline = [
    { x: 0, y: 0 },
    { x: dx * travel, y: dy * travel },
  ];
  return { type, x: x * TILE + (dx ? margin : TILE / 2), y: top, polyline };
}

/** `backdrops` are image layers, placed as they show when the view is at the bottom left of the map. */
export function tiledMap(name, plan, gid, backdrops) {
  const [width, height] = [plan[0].length, plan.length];
  const at = (x, y) => plan[y]?.[x] ?? (y < 0 ? plan[0][x] : "#");
  const cells = plan.flatMap((row, y) => [...row].map((cell, x) => [x, y, cell]));
  const tiles = (name, data) => ({ type: "tilelayer", name, width, height, data });
  const each = (gidAt) => cells.map(([x, y, cell]) => gidAt(x, y, cell));
  const objects = cells
    .flatMap(([x, y, cell]) => objectAt(at, x, y, cell))
    .concat(
      [-1, width].map((column) => ({
        type: "wall",
        x: column * TILE,
        y: -height * TILE,
        width: TILE,
        height: 2 * height * TILE,
      })),
    )
    .map((object, index) => ({ id: index + 1, name: "", width: 0, height: 0, rotation: 0, visible: true, ...object }));
  const layers = [
    ...backdrops.map(({ image, x = 0, y = 0, ...rest }) => ({
      type: "imagelayer",
      name: image,
      image: `${image}.png`,
      offsetx: x,
      offsety: height * TILE - VIEW.height + y,
      ...rest,
    })),
    tiles("scenery", scenery(cells, width, at, gid, name === "meadow")),
    tiles(
      "ground",
      each((x, y) => terrain(at, x, y, gid)),
    ),
    tiles(
      "ladders",
      each((x, y, cell) => (cell === "H" ? gid("H") : 0)),
    ),
    { type: "objectgroup", name: "things", draworder: "topdown", objects },
    tiles(
      "water",
      each((x, y, cell) => (cell === "~" ? gid(at(x, y - 1) === "~" ? "deep" : "~") : 0)),
    ),
  ];
  return {
    type: "map",
    version: "1.10",
    orientation: "orthogonal",
    renderorder: "right-down",
    infinite: false,
    width,
    height,
    tilewidth: TILE,
    tileheight: TILE,
    parallaxoriginx: VIEW.width / 2,
    parallaxoriginy: height * TILE - VIEW.height / 2,
    nextlayerid: layers.length + 1,
    nextobjectid: objects.length + 1,
    tilesets: [{ firstgid: 1, source: `${name}.tsj` }],
    layers: layers.map((layer, index) => ({ id: index + 1, x: 0, y: 0, opacity: 1, visible: true, ...layer })),
  };
}
