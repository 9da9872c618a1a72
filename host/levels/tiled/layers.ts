import type { Vec2 } from "../../common/geometry.js";
import { markOutside } from "../../common/state.js";
import { checkShape } from "../../resources/data/shape.js";
import { Image } from "../../resources/images/image.js";
import type { Texture } from "../../resources/images/texture.js";
import type { BlendMode } from "../../world/sprites/batch.js";
import { type CellBudget, CellChunks, checkExtent, packCell } from "../model/cells.js";
import { areaOf, type MapGrid } from "../model/grid.js";
import { type Footing, footingAt } from "../model/sections.js";
import type { MapLayerBase, MapLayer } from "../model/types.js";
import { lookUp } from "../names.js";
import type { TiledFile } from "./files.js";
import type { ObjectReader } from "./objects.js";
import { readTags } from "./properties.js";
import { type Doc, SCHEMAS } from "./schema.js";
import { readTileData } from "./tile-data.js";
import type { TileTable } from "./tilesets.js";

/** A layer that is not a group, with its groups worked in. */
export interface Leaf {
  doc: Doc<"layer">;
  base: MapLayerBase;
}

/** What a map's layers are read with. */
interface LayerContext {
  readonly grid: MapGrid;
  /** Of the map in its world. */
  readonly place: Vec2;
  readonly table: TileTable;
  readonly budget: CellBudget;
  readonly objects: ObjectReader;
  /** By layer. */
  readonly pictures: readonly (Texture | undefined)[];
}

const BLENDS: Record<string, BlendMode> = {
  ...{ normal: "normal", add: "additive", multiply: "multiply", screen: "screen" },
  ...{ darken: "darken", lighten: "lighten", exclusion: "exclusion" },
};
const KINDS = ["tilelayer", "objectgroup", "imagelayer"];
const ROOT = {
  x: 0,
  y: 0,
  visible: true,
  alpha: 1,
  tint: 0xffffff,
  parallax: { x: 1, y: 1 },
} as const;

const multiply = (a: number, b: number): number =>
  [0, 8, 16].reduce(
    (tint, shift) => tint | (Math.round((((a >> shift) & 255) * ((b >> shift) & 255)) / 255) << shift),
    0,
  );

export function flatten(layers: readonly unknown[], source: TiledFile, group?: MapLayerBase, path = "layers"): Leaf[] {
  return layers.flatMap((layer, at) => {
    const doc = checkShape(SCHEMAS.layer, layer, `${path}.${at}`);
    const { name, type, mode } = doc;
    const outer = group ?? ROOT;
    const tint = parseInt(doc.tintcolor.replace("#", "").padStart(8, "f"), 16);
    // The editor saves a group's mode, and never draws with it.
    const blend = type === "group" ? "normal" : lookUp(BLENDS, mode);
    if (!blend) source.loader.warn(`Layer "${name}" is drawn normally: the blend mode "${mode}" is not supported.`);
    // Before layers had offsets, an image layer's x and y were its place.
    const place = type === "imagelayer" ? doc : ROOT;
    const base: MapLayerBase = {
      ...readTags({ ...doc, type: "" }, source),
      name,
      group,
      x: outer.x + (doc.offsetx ?? place.x),
      y: outer.y + (doc.offsety ?? place.y),
      visible: outer.visible && doc.visible,
      alpha: (outer.alpha * doc.opacity * (tint >>> 24)) / 255,
      tint: multiply(outer.tint, tint),
      blend: blend ?? "normal",
      parallax: { x: outer.parallax.x * doc.parallaxx, y: outer.parallax.y * doc.parallaxy },
    };
    if (type === "group") return flatten(doc.layers, source, base, `${path}.${at}.layers`);
    if (KINDS.includes(type)) return { doc, base };
    source.loader.warn(`Layer "${name}" is left out: the type "${type}" is not supported.`);
    return [];
  });
}

/** The rectangles in which a tile layer's data comes. An infinite layer with no tiles has none. */
function areasOf(
  { chunks, width, height, data = [] }: Doc<"layer">,
  grid: MapGrid,
): NonNullable<Doc<"layer">["chunks"]> {
  const isBlank = typeof data === "string" ? !data.trim() : data.length === 0;
  return chunks ?? (grid.infinite && isBlank ? [] : [{ x: 0, y: 0, width, height, data }]);
}

/** Refuses a map that claims too much, before anything is decoded. */
export function claimRoom(leaves: readonly Leaf[], grid: MapGrid, budget: CellBudget): void {
  // A layer takes about as much room as an object.
  for (const { doc } of leaves) budget.claimObjects(1 + doc.objects.length);
  for (const { doc } of leaves.filter((leaf) => leaf.doc.type === "tilelayer")) {
    for (const { x, y, width, height } of areasOf(doc, grid)) budget.claim(x, y, width, height);
  }
}

/** The third flag means a flip about the diagonal on most maps, but with the fourth it turns a hexagon. */
function orient(gid: number, index: number, isHexagonal: boolean): number {
  const [flipX, flipY, third, fourth] = [gid >>> 31, (gid >>> 30) & 1, (gid >>> 29) & 1, (gid >>> 28) & 1];
  if (isHexagonal) return packCell(index, flipX, flipY, 2 * third + 4 * fourth);
  return third ? packCell(index, flipY, !flipX, 3) : packCell(index, flipX, flipY, 0);
}

function readCells(doc: Doc<"layer">, footing: Footing, { grid, table, budget }: LayerContext): CellChunks {
  const cells = new CellChunks(budget);
  const where = `Layer "${doc.name}"`;
  const known = new Map<number, number>();
  for (const { x, y, width, height, data = [] } of areasOf(doc, grid)) {
    checkExtent(footing.column + x, footing.row + y, width, height);
    readTileData(data, doc, width * height, where).forEach((gid, at) => {
      if (gid << 4 === 0) return;
      const column = x + (at % width);
      const row = y + Math.floor(at / width);
      let cell = known.get(gid | 0);
      if (!cell) {
        const { index } = table.tileOf(gid, `${where}, at column ${column} of row ${row},`);
        known.set(gid | 0, (cell = orient(gid, index, grid.orientation === "hexagonal")));
      }
      cells.set(footing.column + column, footing.row + row, cell);
    });
  }
  return cells;
}

export function readLayers(leaves: readonly Leaf[], context: LayerContext): MapLayer[] {
  const { grid, place, objects, pictures } = context;
  const footing = footingAt(place, grid);
  const layers = leaves.map(({ doc, base }, at): MapLayer => {
    if (doc.type === "objectgroup") return { ...base, kind: "objects", objects: objects.readLayer(doc, place) };
    if (doc.type === "tilelayer") {
      const [area, planes] = [areaOf(grid, footing.column, footing.row), [readCells(doc, footing, context)]];
      return { ...base, x: base.x + footing.x, y: base.y + footing.y, kind: "tiles", grid, area, planes };
    }
    const picture = pictures[at];
    const image = picture && new Image(picture.name, picture);
    return {
      ...base,
      x: base.x + place.x,
      y: base.y + place.y,
      kind: "image",
      image,
      repeatX: doc.repeatx,
      repeatY: doc.repeaty,
    };
  });
  return layers.map(markOutside);
}
