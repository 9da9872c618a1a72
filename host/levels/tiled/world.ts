// A .world file: maps, each at a place.

import { SprocketError } from "../../common/errors.js";
import { markOutside } from "../../common/state.js";
import { describeUrl } from "../../platform/files.js";
import { invalidFile } from "../../resources/load-error.js";
import { boundsOf } from "../model/bounds.js";
import { CellBudget } from "../model/cells.js";
import { checkSectionCount, footingAt, gridAround, neighborsAmong } from "../model/sections.js";
import type { Mutable } from "../model/sheets.js";
import { Tilemap } from "../model/tilemap.js";
import type { MapLayer, MapSection } from "../model/types.js";
import { type Document, loadFile, type TiledFile } from "./files.js";
import { type Contents, prepareMap } from "./map.js";
import type { Doc } from "./schema.js";
import { TileStore } from "./tilesets.js";

export const isWorld = (document: Document): boolean =>
  document?.type === "world" || (document?.type === undefined && Boolean(document?.maps ?? document?.patterns));

export async function readWorld({ maps, patterns }: Doc<"world">, source: TiledFile): Promise<Tilemap> {
  if (patterns.length > 0) {
    const message =
      "It finds maps by patterns, which needs a listing of its folder. Add each map to the world in Tiled.";
    throw new SprocketError("UNSUPPORTED_FORMAT", message);
  }
  if (maps.length === 0) throw invalidFile("It is a world with no maps.");
  checkSectionCount(maps.length);
  const readers = await Promise.all(maps.map(({ fileName }) => loadFile(source, "map", fileName, prepareMap)));

  // One after another, so that tiles are numbered alike however the downloads went.
  const [store, budget] = [new TileStore(), new CellBudget()];
  const read = readers.map((reader, at) => naming(maps[at].fileName, () => reader(store, budget, maps[at])));
  const sections = read.map((contents, at) => sectionOf(contents, maps[at], at));
  for (const section of sections) section.neighbors = neighborsAmong(sections, section);
  const { tiles, tilesets } = store;
  const [{ grid, background }] = read;
  const layers = sections.flatMap((section) => section.layers);
  return new Tilemap(describeUrl(source.url), {
    grid: gridAround(sections, grid),
    background,
    tilesets,
    tiles,
    layers,
    sections,
  });
}

function naming<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (!(cause instanceof SprocketError)) throw cause;
    throw new SprocketError(cause.code, `In ${file}: ${cause.message}`, { cause });
  }
}

function sectionOf(contents: Contents, place: Doc<"world">["maps"][number], index: number): Mutable<MapSection> {
  const { className, properties, background, grid, layers, parallaxOrigin } = contents;
  const { x, y, width, height } = boundsOf(contents);
  // An infinite map's bounds go by its cells, which have been moved already.
  const origin = grid.infinite ? footingAt(place, grid) : place;
  const section = markOutside<Mutable<MapSection>>(
    {
      name: place.fileName.replace(/^.*[/\\]|\.\w+$/g, ""),
      ...{ className, properties, background, x: origin.x + x, y: origin.y + y, width, height },
      ...{ depth: 0, neighbors: [], layers },
      objects: layers.flatMap((layer) => (layer.kind === "objects" ? layer.objects : [])),
    },
    index,
  );
  const [column, row] = [Math.floor(x / grid.tileWidth), Math.floor(y / grid.tileHeight)];
  const cells = {
    x: column,
    y: row,
    width: Math.ceil(width / grid.tileWidth),
    height: Math.ceil(height / grid.tileHeight),
  };
  for (const layer of layers as Mutable<MapLayer>[]) {
    layer.section = section;
    layer.parallaxOrigin = { x: place.x + parallaxOrigin.x, y: place.y + parallaxOrigin.y };
    if (layer.kind === "tiles") layer.area ??= cells;
  }
  return section;
}
