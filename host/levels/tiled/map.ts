import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { describeUrl } from "../../platform/files.js";
import { CellBudget, checkExtent } from "../model/cells.js";
import type { MapGrid } from "../model/grid.js";
import { Tilemap } from "../model/tilemap.js";
import { loadFile, loadPicture, type TiledFile } from "./files.js";
import { claimRoom, flatten, readLayers } from "./layers.js";
import { loadTemplates, ObjectReader } from "./objects.js";
import { cssColor, readTags } from "./properties.js";
import type { Doc } from "./schema.js";
import { loadTileset, TileStore, TileTable } from "./tilesets.js";

/** What one map's file says. */
export type Contents = Pick<Tilemap, "className" | "properties" | "grid" | "background" | "layers"> & {
  parallaxOrigin: Vec2;
};

/** Reads a map whose files have all loaded. The maps of a world share tiles and a budget, and each has a place. */
type Reader = (store: TileStore, budget: CellBudget, place: Vec2) => Contents;

const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"] as const;

export function loadProject(from: TiledFile, path: string): Promise<TiledFile["project"]> {
  return loadFile(from, "project", path, ({ propertyTypes }, { url }) => ({
    url,
    classes: new Map(propertyTypes.map(({ name, members }) => [name, members])),
  }));
}

function gridOf(doc: Doc<"map">): MapGrid {
  const orientation = ORIENTATIONS.find((name) => name === doc.orientation);
  if (!orientation) {
    const message = `The orientation "${doc.orientation}" is not supported. These are: ${ORIENTATIONS.join(", ")}.`;
    throw new SprocketError("UNSUPPORTED_FORMAT", message);
  }
  checkExtent(0, 0, doc.width, doc.height);
  const { width: columns, height: rows, infinite, tilewidth: tileWidth, tileheight: tileHeight } = doc;
  const order = orientation === "orthogonal" ? doc.renderorder : "right-down";
  const grid: MapGrid = { orientation, columns, rows, infinite, tileWidth, tileHeight, order };
  if (orientation === "orthogonal" || orientation === "isometric") return grid;
  const side = orientation === "hexagonal" ? doc.hexsidelength : 0;
  const stagger = { lines: doc.staggeraxis === "x" ? "columns" : "rows", shifted: doc.staggerindex, side } as const;
  // Tiled rounds a cell down until what lies either side of a hexagon's side is whole pixels.
  const rounded = (size: number, middle: number): number => Math.max(middle + 2 * Math.trunc((size - middle) / 2), 2);
  const [across, down] = stagger.lines === "columns" ? [side, 0] : [0, side];
  return { ...grid, tileWidth: rounded(tileWidth, across), tileHeight: rounded(tileHeight, down), stagger };
}

export async function prepareMap(doc: Doc<"map">, source: TiledFile): Promise<Reader> {
  const grid = gridOf(doc);
  const leaves = flatten(doc.layers, source);
  // Before anything is fetched for it.
  claimRoom(leaves, grid, new CellBudget());
  const references = doc.tilesets.toSorted((a, b) => a.firstgid - b.firstgid);
  const [files, pictures, templates] = await Promise.all([
    Promise.all(references.map((reference) => loadTileset(reference, source))),
    Promise.all(leaves.map((leaf) => loadPicture(source, leaf.doc))),
    loadTemplates(
      leaves.flatMap((leaf) => leaf.doc.objects),
      source,
    ),
  ]);
  return (store, budget, place) => {
    claimRoom(leaves, grid, budget);
    const table = new TileTable(grid, store);
    files.forEach((file, at) => table.add(file, references[at].firstgid, references[at + 1]?.firstgid));
    const objects = new ObjectReader(source, grid, table, templates);
    return {
      ...readTags(doc, source),
      grid,
      background: cssColor(doc.backgroundcolor) || undefined,
      parallaxOrigin: { x: doc.parallaxoriginx, y: doc.parallaxoriginy },
      layers: readLayers(leaves, { grid, place, table, budget, objects, pictures }),
    };
  };
}

export async function readMap(doc: Doc<"map">, source: TiledFile): Promise<Tilemap> {
  const store = new TileStore();
  const contents = (await prepareMap(doc, source))(store, new CellBudget(), { x: 0, y: 0 });
  return new Tilemap(describeUrl(source.url), { ...contents, tilesets: store.tilesets, tiles: store.tiles });
}
