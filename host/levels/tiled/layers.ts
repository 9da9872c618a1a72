import { markOutside } from "../../common/state.js";
import { checkShape } from "../../resources/data/shape.js";
import { Image } from "../../resources/images/image.js";
import type { BlendMode } from "../../world/sprites/batch.js";
import { CellBudget, CellChunks, packCell } from "../model/cells.js";
import type { MapGrid } from "../model/grid.js";
import type { MapLayerBase, MapLayer } from "../model/types.js";
import { lookUp } from "../names.js";
import { loadPicture, type MapFile } from "./files.js";
import { ObjectReader } from "./objects.js";
import { readTags } from "./properties.js";
import { type Doc, SCHEMAS } from "./schema.js";
import { readTileData } from "./tile-data.js";
import type { TileTable } from "./tilesets.js";

/** A layer that is not a group, with its groups worked in. */
export interface Leaf {
  doc: Doc<"layer">;
  base: MapLayerBase;
}

const BLENDS: Record<string, BlendMode> = { normal: "normal", add: "additive", multiply: "multiply" };
const KINDS = ["tilelayer", "objectgroup", "imagelayer"];
const ROOT = {
  x: 0,
  y: 0,
  visible: true,
  alpha: 1,
  tint: 0xffffff,
  blend: "normal",
  parallax: { x: 1, y: 1 },
} as const;

const multiply = (a: number, b: number): number =>
  [0, 8, 16].reduce(
    (tint, shift) => tint | (Math.round((((a >> shift) & 255) * ((b >> shift) & 255)) / 255) << shift),
    0,
  );

export function flatten(layers: readonly unknown[], source: MapFile, group?: MapLayerBase, path = "layers"): Leaf[] {
  return layers.flatMap((layer, at) => {
    const doc = checkShape(SCHEMAS.layer, layer, `${path}.${at}`);
    const { name, type, mode } = doc;
    const outer = group ?? ROOT;
    const tint = parseInt(doc.tintcolor.replace("#", "").padStart(8, "f"), 16);
    const blend = lookUp(BLENDS, mode);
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
      blend: blend && blend !== "normal" ? blend : outer.blend,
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

/** Refuses a map that claims too much, before anything is decoded or fetched for it. */
export function claimCells(leaves: readonly Leaf[], grid: MapGrid): CellBudget {
  const budget = new CellBudget();
  for (const { doc } of leaves.filter((leaf) => leaf.doc.type === "tilelayer")) {
    for (const { x, y, width, height } of areasOf(doc, grid)) budget.claim(x, y, width, height);
  }
  return budget;
}

/** The third flag means a flip about the diagonal on most maps, but with the fourth it turns a hexagon. */
function orient(gid: number, index: number, isHexagonal: boolean): number {
  const [flipX, flipY, third, fourth] = [gid >>> 31, (gid >>> 30) & 1, (gid >>> 29) & 1, (gid >>> 28) & 1];
  if (isHexagonal) return packCell(index, flipX, flipY, 2 * third + 4 * fourth);
  return third ? packCell(index, flipY, !flipX, 3) : packCell(index, flipX, flipY, 0);
}

function readCells(doc: Doc<"layer">, grid: MapGrid, table: TileTable, budget: CellBudget): CellChunks {
  const cells = new CellChunks(budget);
  const where = `Layer "${doc.name}"`;
  const known = new Map<number, number>();
  for (const { x, y, width, height, data = [] } of areasOf(doc, grid)) {
    readTileData(data, doc, width * height, where).forEach((gid, at) => {
      if (gid << 4 === 0) return;
      const column = x + (at % width);
      const row = y + Math.floor(at / width);
      let cell = known.get(gid | 0);
      if (!cell) {
        const { index } = table.tileOf(gid, `${where}, at column ${column} of row ${row},`);
        known.set(gid | 0, (cell = orient(gid, index, grid.orientation === "hexagonal")));
      }
      cells.set(column, row, cell);
    });
  }
  return cells;
}

export async function readLayers(
  leaves: readonly Leaf[],
  source: MapFile,
  grid: MapGrid,
  table: TileTable,
  budget: CellBudget,
): Promise<MapLayer[]> {
  const objects = new ObjectReader(source, grid, table);
  const [pictures] = await Promise.all([
    Promise.all(leaves.map(({ doc }) => loadPicture(source, doc))),
    objects.loadTemplates(leaves.flatMap(({ doc }) => doc.objects)),
  ]);
  const layers = leaves.map(({ doc, base }, at): MapLayer => {
    if (doc.type === "tilelayer") return { ...base, kind: "tiles", cells: readCells(doc, grid, table, budget) };
    if (doc.type === "objectgroup") return { ...base, kind: "objects", objects: objects.readLayer(doc) };
    const picture = pictures[at];
    const image = picture && new Image(picture.name, picture);
    return { ...base, kind: "image", image, repeatX: doc.repeatx, repeatY: doc.repeaty };
  });
  return layers.map(markOutside);
}
