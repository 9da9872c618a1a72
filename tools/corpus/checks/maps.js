import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { CHUNK_SIZE } from "../../../host/core/generated/tiles.js";
import { createWorld, tilemap } from "../../../host/index.js";
import { unpackCell } from "../../../host/levels/model/cells.js";
import { centerOf } from "../../../host/levels/model/grid.js";
import { compareTileLayers } from "../tile-layers.js";

/** The maps that must be refused, and what the error must name. */
const REFUSED = {
  "example-city.tmj": /(cone|collectable)\.tx: There is no such file/,
  "tilemap-v1.tmx": /tilemap\.json: There is no such file/,
  "tiled_oblique.tmx": /"oblique" is not supported/,
};

/**
 * Every Tiled map loads from its URL alone, and its tile layers look as Tiled's own `tmxrasterizer` draws them.
 * The environment variable MAPS, a regular expression, chooses among them.
 */
export default async function (corpus) {
  const { assets } = await corpus.game();
  const page = await corpus.page();
  const isMap = (file) =>
    !file.endsWith(".json") || /"orientation"[^]*"tilesets"/.test(readFileSync(corpus.pathOf(file), "utf8"));
  const files = corpus.files(/\.(tmx|tmj|json)$/).filter((file) => isMap(file) && file.match(process.env.MAPS ?? ""));

  async function compare(file, map, layers) {
    const hidden = map.layers.filter(({ name }) => !layers.some((layer) => layer.name === name));
    return page.evaluate(compareTileLayers, {
      url: `/corpus/${file}`,
      shown: layers.map((layer) => map.layers.indexOf(layer)),
      area: areaInUse(map.grid, layers),
      picture: await rasterize(corpus.pathOf(file), hidden),
    });
  }

  async function check(file) {
    const refusal = REFUSED[file.split("/").at(-1)];
    if (refusal) return assert.rejects(assets.load(tilemap(file)), refusal).then(() => "refused by name");
    const map = await assets.load(tilemap(file));
    const world = await createWorld();
    try {
      world.addTilemap({ map });
    } finally {
      world.destroy();
    }
    // The rasterizer that Debian ships draws the whole image for a tile that is a part of one.
    if (file.endsWith("forest/forest.tmx")) return "loaded, but not compared";
    const shown = map.layers.filter(({ kind, visible }) => kind === "tiles" && visible);
    // With an odd width, Tiled rounds each isometric layer's place in its own way, so they are a pixel apart.
    const isUneven = map.grid.orientation === "isometric" && map.grid.tileWidth % 2 === 1;
    let [drawn, wrong] = [0, 0];
    for (const layers of isUneven ? shown.map((layer) => [layer]) : [shown]) {
      const counts = await compare(file, map, layers);
      drawn += counts.drawn;
      wrong += counts.wrong;
    }

    // Tiles that are turned by 60 degrees are resampled, which no two rasterizers do alike.
    const isTurned = (cell) => cell && unpackCell(cell, map.tiles).angle !== 0;
    const isResampled =
      map.grid.orientation === "hexagonal" && chunksOf(shown).some(({ cells }) => cells.some(isTurned));
    const note = `${wrong} of ${drawn} drawn pixels differ`;
    assert.ok(wrong <= (isResampled ? 0.02 * drawn : 0), note);
    return note;
  }

  // Two at a time, so that Tiled draws one map while Chromium draws another.
  const work = async () => {
    for (let file; (file = files.shift());) await corpus.check(file, () => check(file));
  };
  await Promise.all([work(), work()]);
}

const chunksOf = (layers) => layers.flatMap(({ planes }) => [...planes[0].chunks.values()]);

/** The box around the cells that have tiles, in whole pixels. */
function areaInUse(grid, layers) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const layer of layers) {
    for (const chunk of layer.planes[0].chunks.values()) {
      chunk.cells.forEach((cell, at) => {
        if (!cell) return;
        const column = chunk.x * CHUNK_SIZE + (at % CHUNK_SIZE);
        const center = centerOf(grid, column, chunk.y * CHUNK_SIZE + Math.floor(at / CHUNK_SIZE));
        const [x, y] = [Math.round(layer.x + center.x), Math.round(layer.y + center.y)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      });
    }
  }
  if (left > right) return { x: 0, y: 0, width: 0, height: 0 };
  const { tileWidth, tileHeight } = grid;
  return {
    x: left - tileWidth,
    y: top - tileHeight,
    width: right - left + 2 * tileWidth,
    height: bottom - top + 2 * tileHeight,
  };
}

/** The editor's picture, as Base64. */
async function rasterize(path, hidden) {
  const folder = mkdtempSync(join(tmpdir(), "rasterized-"));
  try {
    const output = join(folder, "map.png");
    const options = ["--no-smoothing", ...hidden.flatMap(({ name }) => ["--hide-layer", name])];
    const env = { ...process.env, QT_QPA_PLATFORM: "offscreen" };
    await promisify(execFile)("tmxrasterizer", [...options, path, output], { env });
    return readFileSync(output, "base64");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
