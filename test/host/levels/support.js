import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildTilemap, character, createGame, createWorld, tilemap } from "sprocket2d";
import { Raster } from "../../../art/raster.js";

export const TILE = 16;
export const GRAVITY = 900;

const SLOPES = { "/": [0, 1], "\\": [1, 0], a: [0, 0.5], b: [0.5, 1], c: [1, 0.5], d: [0.5, 0] };
const KINDS = [
  ["#", { solid: true }],
  ["-", { platform: true }],
  ["H", { ladder: true }],
  ["^", { hazard: true }],
  ...Object.entries(SLOPES).map(([symbol, slope]) => [symbol, { slope }]),
];
export const COLLISION = {
  properties: {
    solid: "solid",
    platform: "one-way",
    ladder: { sensor: "ladder", platform: true },
    hazard: { sensor: "hazard" },
    slope: (slope) => ({ slope }),
  },
};

/** Call in a `describe`. Gives the means to make worlds and load files, and cleans up after each test. */
export function useLevels() {
  const worlds = [];
  const folders = [];
  const warnings = [];
  let game;
  before(async () => (game = await createGame({ logSink: (_, message) => warnings.push(message) })));
  after(() => game.destroy());
  afterEach(() => {
    warnings.length = 0;
    for (const world of worlds.splice(0)) world.destroy();
    for (const folder of folders.splice(0)) rmSync(folder, { recursive: true });
  });

  async function newWorld(gravity = GRAVITY) {
    worlds.push(await createWorld({ gravity: { x: 0, y: gravity } }));
    return worlds.at(-1);
  }

  return {
    warnings,
    newWorld,
    load: (asset) => game.assets.load(asset),

    /** A world with a level drawn in the symbols above, in a layer named "main". */
    async stage(rows, { gravity, ...definition } = {}) {
      const world = await newWorld(gravity);
      const tiles = Object.fromEntries(KINDS.map(([, properties], id) => [id, { properties }]));
      const legend = Object.fromEntries(KINDS.map(([symbol], id) => [symbol, id]));
      const layers = [{ name: "main", rows }];
      const map = await game.assets.load(
        buildTilemap({ tileWidth: TILE, tileHeight: TILE, tileset: { tiles }, legend, layers, ...definition }),
      );
      return { world, map, level: world.addTilemap({ map, collision: COLLISION }) };
    },

    /** A character 12 wide and 20 high, with its feet at `feet`. */
    async hero(world, x, feet, settings = {}) {
      const kind = await game.assets.load(character({ width: 12, height: 20, ...settings }));
      return world.addCharacter({ character: kind, x, y: feet - kind.settings.height / 2 });
    },

    /** Writes files beside a 64 by 32 "sheet.png", and loads the first as a map. */
    loadFiles(files, optionsFor = () => ({})) {
      const folder = mkdtempSync(join(tmpdir(), "levels-"));
      folders.push(folder);
      writeFileSync(join(folder, "sheet.png"), new Raster(64, 32).toPng());
      for (const [name, text] of Object.entries(files)) {
        writeFileSync(join(folder, name), typeof text === "string" ? text : JSON.stringify(text));
      }
      return game.assets.load(tilemap(join(folder, Object.keys(files)[0]), optionsFor(folder)));
    },
  };
}

/** Steps a world, calling `before` ahead of each step and `after` behind it. */
export function run(world, ticks, before = () => {}, after = () => {}) {
  for (let tick = 0; tick < ticks; tick++) {
    before(tick);
    world.step();
    after(tick);
  }
}

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error("It did not fail.")),
    (error) => error,
  );
