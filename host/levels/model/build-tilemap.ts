import { nonNegative, oneOf, positive, refuse } from "../../common/check.js";
import { checkOptionNames } from "../../common/option-names.js";
import { markOutside } from "../../common/state.js";
import tilesModule from "../../core/generated/tiles.binary.js";
import { type Asset, defineAsset } from "../../resources/asset.js";
import { Image } from "../../resources/images/image.js";
import { type ImageSource, texture } from "../../resources/images/load-image.js";
import type { Texture } from "../../resources/images/texture.js";
import { lookUp } from "../names.js";
import { CellBudget, CellChunks, checkExtent, packCell, whole } from "./cells.js";
import { areaOf, type MapGrid } from "./grid.js";
import { animate, checkTileCount, cutSheet, type Mutable } from "./sheets.js";
import { Tilemap } from "./tilemap.js";
import type { MapProperties, Tile, TileLayer, Tileset } from "./types.js";

/** What a tile means. */
export interface TileDefinition {
  /** Its class, which collision rules and path costs can name. */
  className?: string;
  /** Its own values, which collision rules can name. */
  properties?: MapProperties;
  /** The tiles that it shows in turn, each for some seconds. */
  frames?: readonly {
    /** The tile to show. */
    id: number;
    /** How long it shows, in seconds. */
    duration: number;
  }[];
}

/** A picture that is cut into tiles of the map's size, numbered from 0, row by row. */
export interface TilesetDefinition {
  /** With none, there are only the tiles that `tiles` lists, and they are invisible. */
  image?: ImageSource;
  /** Pixels before the first row and column. */
  margin?: number;
  /** Pixels between tiles. */
  spacing?: number;
  /** By id. */
  tiles?: Readonly<Record<number, TileDefinition>>;
}

/** A layer's first contents. */
export interface TileLayerDefinition {
  /** What the level's methods call it. */
  name: string;
  /** Each row is tile ids, with -1 for none, or a string of the `legend`'s characters and spaces. */
  rows?: readonly (string | ArrayLike<number>)[];
}

/** What {@link buildTilemap} takes. Without `columns` and `rows`, the map is as large as its layers. */
export interface TilemapDefinition extends Partial<MapGrid> {
  /** The width of a cell, and of a tile in the tileset's image. */
  tileWidth: number;
  /** The height of a cell, and of a tile in the tileset's image. */
  tileHeight: number;
  /** The image that the tiles are cut from, and what each tile is. */
  tileset: TilesetDefinition;
  /** The tile id that each character stands for. */
  legend?: Readonly<Record<string, number>>;
  /** From back to front. */
  layers: readonly TileLayerDefinition[];
}

const OPTIONS = "tileWidth tileHeight tileset legend layers orientation columns rows infinite stagger order";
const IS_STAGGERED = { orthogonal: false, isometric: false, staggered: true, hexagonal: true };

/** Describes a map that is made in code. It loads into the same {@link Tilemap} as a file does. */
export function buildTilemap(definition: TilemapDefinition): Asset<Tilemap> {
  checkDefinition(definition);
  const grid = gridOf(definition);
  const source = definition.tileset.image;
  return defineAsset<Tilemap>({
    kind: "tilemap",
    async load(loader) {
      const [sheet] = await Promise.all([source ? loader.load(texture(source)) : undefined, tilesModule()]);
      const tileset = tilesetOf(definition, sheet);
      const budget = new CellBudget();
      const layers = definition.layers
        .map((layer) => layerOf(layer, definition, grid, tileset, budget))
        .map(markOutside);
      const tiles = [...tileset.tiles.values()];
      return new Tilemap("The map", { grid, tilesets: [tileset], tiles, layers });
    },
  });
}

function checkDefinition(definition: TilemapDefinition): void {
  checkOptionNames(definition, OPTIONS.split(" "), "buildTilemap()");
  const { tileset, layers } = definition;
  checkOptionNames(
    tileset ?? refuse("A map's tileset", "an object", tileset),
    ["image", "margin", "spacing", "tiles"],
    "A tileset",
  );
  for (const [id, tile] of Object.entries(tileset.tiles ?? {})) {
    if (!/^\d+$/.test(id)) refuse("A tile's id", "a whole number", id);
    checkOptionNames(tile, ["className", "properties", "frames"], `Tile ${id}`);
  }
  if (!Array.isArray(layers)) refuse("A map's layers", "an array", layers);
  for (const layer of definition.layers) {
    checkOptionNames(layer, ["name", "rows"], "A layer");
    const { name, rows = [] } = layer;
    if (typeof name !== "string") refuse("A layer's name", "a string", name);
    if (!Array.isArray(rows) || rows.some((row) => row?.length === undefined)) {
      refuse(`The rows of "${name}"`, "an array of strings or of arrays", rows);
    }
  }
}

/** A string's characters, of which an emoji is one. */
const entriesOf = (row: string | ArrayLike<number>): ArrayLike<string | number> =>
  typeof row === "string" ? [...row] : row;

function gridOf(definition: TilemapDefinition): MapGrid {
  const { layers, orientation = "orthogonal", infinite = false, order = "right-down", stagger } = definition;
  const contents = layers.map(({ rows = [] }) => rows.map(entriesOf));
  const longest = (lists: readonly ArrayLike<unknown>[]): number =>
    lists.reduce((most, { length }) => Math.max(most, length), 0);
  const { columns = longest(contents.flat()), rows = longest(contents) } = definition;
  checkExtent(0, 0, nonNegative(whole(columns, "columns"), "columns"), nonNegative(whole(rows, "rows"), "rows"));
  oneOf({ "right-down": 0, "right-up": 0, "left-down": 0, "left-up": 0 }, order, "order");
  if (oneOf(IS_STAGGERED, orientation, "orientation") !== Boolean(stagger)) {
    refuse("stagger", "given for staggered and hexagonal maps, and for no others", stagger);
  }
  if (stagger) {
    oneOf({ rows: 0, columns: 0 }, stagger.lines, "stagger.lines");
    oneOf({ odd: 0, even: 0 }, stagger.shifted, "stagger.shifted");
    nonNegative(stagger.side, "stagger.side");
  }
  const [tileWidth, tileHeight] = [
    positive(definition.tileWidth, "tileWidth"),
    positive(definition.tileHeight, "tileHeight"),
  ];
  return { orientation, columns, rows, infinite, tileWidth, tileHeight, stagger, order };
}

function tilesetOf({ tileset, tileWidth: width, tileHeight: height }: TilemapDefinition, sheet?: Texture): Tileset {
  const { margin = 0, spacing = 0, tiles: given = {} } = tileset;
  const regions = sheet
    ? cutSheet(sheet, width, height, nonNegative(margin, "margin"), nonNegative(spacing, "spacing"))
    : [];
  const tiles = new Map<number, Mutable<Tile>>();
  for (const id of new Set([...regions.keys(), ...Object.keys(given).map(Number)])) {
    const { className = "", properties = {} } = given[id] ?? {};
    const image = regions[id] && new Image(`tile ${id}`, sheet!, { region: regions[id] });
    const placement = { x: 0, y: -height, scaleX: 1, scaleY: 1 };
    const look = { image, width, height, placement, frames: [], animation: undefined };
    tiles.set(id, markOutside({ id, index: tiles.size, className, properties, shapes: [], ...look }, tiles.size));
  }
  checkTileCount(tiles.size);
  for (const tile of tiles.values()) animate(tile, given[tile.id]?.frames ?? [], tiles);
  return { name: "The tileset", className: "", properties: {}, tiles };
}

function layerOf(
  { name, rows = [] }: TileLayerDefinition,
  { legend }: TilemapDefinition,
  grid: MapGrid,
  { tiles }: Tileset,
  budget: CellBudget,
): TileLayer {
  const cells = new CellChunks(budget);
  rows.map(entriesOf).forEach((line, row) => {
    budget.claim(0, row, line.length, 1);
    if (!grid.infinite && (line.length > grid.columns || row >= grid.rows)) {
      refuse(`Layer "${name}"`, `within ${grid.columns} columns and ${grid.rows} rows`, `larger, at row ${row}`);
    }
    for (let column = 0; column < line.length; column++) {
      const entry = line[column];
      const id = typeof entry === "number" ? entry : (lookUp(legend, entry) ?? (entry === " " ? -1 : NaN));
      if (id === -1) continue;
      const tile = tiles.get(id) ?? refuse(`Cell (${column}, ${row}) of "${name}"`, "a tile of the tileset", entry);
      cells.set(column, row, packCell(tile.index, false, false, 0));
    }
  });
  const look = { x: 0, y: 0, visible: true, alpha: 1, tint: 0xffffff, parallax: { x: 1, y: 1 } };
  return {
    kind: "tiles",
    name,
    className: "",
    properties: {},
    group: undefined,
    blend: "normal",
    ...look,
    grid,
    area: areaOf(grid),
    planes: [cells],
  };
}
