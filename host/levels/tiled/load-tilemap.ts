import { SprocketError } from "../../common/errors.js";
import { checkOptionNames } from "../../common/option-names.js";
import tilesModule from "../../core/generated/tiles.binary.js";
import { describeUrl, resolveUrl } from "../../platform/files.js";
import { type Asset, defineAsset, type AssetLoader } from "../../resources/asset.js";
import { checkExtent } from "../model/cells.js";
import type { MapGrid } from "../model/grid.js";
import { Tilemap } from "../model/tilemap.js";
import { loadFile, readDocument, type MapFile } from "./files.js";
import { claimCells, flatten, readLayers } from "./layers.js";
import { cssColor, readTags } from "./properties.js";
import type { Doc } from "./schema.js";
import { loadTileset, TileTable } from "./tilesets.js";

/** How a Tiled map is loaded. */
export interface TilemapOptions {
  /** The `.tiled-project` file. Maps leave out the default values of classes, which only it has. */
  project?: string | URL;
  /** Gives the absolute URL to fetch in place of each file's own, for files that a bundler renamed or a user dropped. */
  locate?: (url: string) => string;
}

const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"] as const;

/** Describes a Tiled map, in XML or JSON, with the tilesets, templates and images that it refers to. */
export function tilemap(url: string | URL, options: TilemapOptions = {}): Asset<Tilemap> {
  checkOptionNames(options, ["project", "locate"], "tilemap()");
  const { project, locate } = options;
  const open = async (loader: AssetLoader, at: string): Promise<MapFile> => {
    const source = { loader, url: at, locate };
    return { ...source, project: project ? await loadProject(source, resolveUrl(project, loader.baseUrl)) : undefined };
  };
  if (!locate) {
    const load = async (loader: AssetLoader): Promise<Tilemap> =>
      readMap(await readDocument(loader, "map"), await open(loader, loader.url));
    return defineAsset({ kind: "tilemap", url, variant: project, load });
  }
  // With no URL of its own, it is never taken for the same map from other files.
  return defineAsset({
    kind: "tilemap",
    async load(loader) {
      const source = await open(loader, resolveUrl(url, loader.baseUrl));
      return loadFile(source, "map", source.url, readMap);
    },
  });
}

function loadProject(from: MapFile, path: string): Promise<MapFile["project"]> {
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
  // Tiled rounds these cells down to an even size, so that half of one is whole pixels.
  return { ...grid, tileWidth: Math.max(tileWidth & ~1, 2), tileHeight: Math.max(tileHeight & ~1, 2), stagger };
}

async function readMap(doc: Doc<"map">, source: MapFile): Promise<Tilemap> {
  const grid = gridOf(doc);
  const leaves = flatten(doc.layers, source);
  const budget = claimCells(leaves, grid);
  const references = doc.tilesets.toSorted((a, b) => a.firstgid - b.firstgid);
  const [files] = await Promise.all([
    Promise.all(references.map((reference) => loadTileset(reference, source))),
    tilesModule(),
  ]);
  const table = new TileTable(grid);
  files.forEach((file, at) => table.add(file, references[at].firstgid, references[at + 1]?.firstgid));
  const contents = {
    ...readTags(doc, source),
    grid,
    background: cssColor(doc.backgroundcolor) || undefined,
    parallaxOrigin: { x: doc.parallaxoriginx, y: doc.parallaxoriginy },
    layers: await readLayers(leaves, source, grid, table, budget),
    tilesets: table.tilesets,
    tiles: table.tiles,
  };
  return new Tilemap(describeUrl(source.url), contents);
}
