import type { Rect, Vec2 } from "../../common/geometry.js";
import { markOutside } from "../../common/state.js";
import { resolvePath } from "../../platform/files.js";
import { checkShape } from "../../resources/data/shape.js";
import { Image } from "../../resources/images/image.js";
import { checkRegion } from "../../resources/images/pages.js";
import type { Texture } from "../../resources/images/texture.js";
import { invalidFile } from "../../resources/load-error.js";
import type { MapGrid } from "../model/grid.js";
import { animate, checkTileCount, cutSheet, type Mutable } from "../model/sheets.js";
import type { MapObject, MapItem, Tile, Tileset } from "../model/types.js";
import { loadFile, loadPicture, type TiledFile } from "./files.js";
import { FLAT, type Projection, readShape } from "./shapes.js";
import { readTags } from "./properties.js";
import { type Doc, SCHEMAS } from "./schema.js";

/** A tileset as any map may use it. */
export interface TilesetFile extends MapItem {
  /** The same for the same tileset, whether it has a file or is saved in each of several maps. */
  readonly key: string;
  readonly doc: Doc<"tileset">;
  readonly tiles: ReadonlyMap<number, MapItem & { image: Image | undefined; shapes: MapObject[] }>;
}

/** The top four bits of a global id say how the tile is flipped. */
export const GID_MASK = 2 ** 28 - 1;

export function loadTileset(reference: Doc<"map">["tilesets"][number], source: TiledFile): Promise<TilesetFile> {
  if (reference.source) return loadFile(source, "tileset", reference.source, readTileset);
  const doc = checkShape(SCHEMAS.tileset, reference, "A tileset");
  return readTileset(doc, source).then((file) => ({
    ...file,
    key: resolvePath(".", source.url) + JSON.stringify(doc),
  }));
}

async function readTileset(doc: Doc<"tileset">, source: TiledFile): Promise<TilesetFile> {
  checkTileCount(doc.tiles.length);
  const [sheet, ...pictures] = await Promise.all([doc, ...doc.tiles].map((part) => loadPicture(source, part)));
  const imageOf = (id: number, texture: Texture, region: Rect): Image =>
    new Image(`${doc.name} ${id}`, texture, { region });
  const tiles: Map<number, MapItem & { image: Image | undefined; shapes: MapObject[] }> = new Map();
  if (sheet) {
    if (doc.tilewidth * doc.tileheight === 0) throw invalidFile(`The tiles of tileset "${doc.name}" have no size.`);
    const regions = cutSheet(sheet, doc.tilewidth, doc.tileheight, doc.margin, doc.spacing);
    regions.forEach((region, id) =>
      tiles.set(id, { className: "", properties: {}, image: imageOf(id, sheet, region), shapes: [] }),
    );
    const columns = regions.filter(({ y }) => y === doc.margin).length;
    if (doc.columns && columns !== doc.columns) {
      source.loader.warn(
        `Tileset "${doc.name}" was saved with ${doc.columns} columns, but its image now has ${columns}.`,
      );
    }
  }
  doc.tiles.forEach((tile, at) => {
    const picture = pictures[at];
    let image = tiles.get(tile.id)?.image;
    if (picture) {
      const region = {
        x: tile.x,
        y: tile.y,
        width: tile.width || picture.width,
        height: tile.height || picture.height,
      };
      checkRegion(`Tile ${tile.id}`, region, picture);
      image = imageOf(tile.id, picture, region);
    }
    const projection = projectionIn(doc, image);
    const shapes = (tile.objectgroup?.objects ?? []).flatMap((shape) => {
      if (!shape.template) return readShape(shape, readTags(shape, source), projection);
      source.loader.warn(`A collision shape of tile ${tile.id} is left out: detach it from its template.`);
      return [];
    });
    tiles.set(tile.id, { ...readTags(tile, source), image, shapes });
  });
  return { key: source.url, doc, tiles, ...readTags(doc, source) };
}

/** An isometric tileset's shapes lie on a diamond at the foot of each tile. */
function projectionIn({ grid }: Doc<"tileset">, image: Image | undefined): Projection {
  if (grid?.orientation !== "isometric" || !image) return FLAT;
  const slant = grid.width / grid.height / 2;
  return ({ x, y }) => ({ x: (x - y) * slant + image.width / 2, y: (x + y) / 2 + image.height - grid.height });
}

/** The tiles of a map, or of all the maps of a world. */
export class TileStore {
  readonly tiles: Tile[] = [];
  readonly tilesets: Tileset[] = [];
  /** By tile. */
  readonly docs: Doc<"tileset">[] = [];
  readonly byKey = new Map<string, Tileset>();
}

/** What one map's global ids stand for. */
export class TileTable {
  private readonly byGid = new Map<number, Tile>();

  constructor(
    private readonly grid: MapGrid,
    private readonly store: TileStore,
  ) {}

  /** A tileset that only a template uses has no global ids. Add those that have in the order of their ids. */
  add(file: TilesetFile, firstGid?: number, nextGid = Infinity): Tileset {
    // Tiles may be scaled to their cells.
    const key = `${this.grid.tileWidth} ${this.grid.tileHeight} ${file.key}`;
    const tileset = this.store.byKey.get(key) ?? this.adopt(file);
    this.store.byKey.set(key, tileset);
    // An image that has grown since the map was saved has more tiles than it has ids for.
    for (const [id, tile] of firstGid ? tileset.tiles : [])
      if (firstGid! + id < nextGid) this.byGid.set(firstGid! + id, tile);
    return tileset;
  }

  tileOf(gid: number, where: string): Tile {
    const tile = this.byGid.get(gid & GID_MASK);
    if (!tile) throw invalidFile(`${where} uses tile ${gid & GID_MASK}, which is in none of the map's tilesets.`);
    return tile;
  }

  docOf(tile: Tile): Doc<"tileset"> {
    return this.store.docs[tile.index];
  }

  private adopt({ doc, className, properties, tiles: parts }: TilesetFile): Tileset {
    checkTileCount(this.store.tiles.length + parts.size);
    const tiles = new Map<number, Mutable<Tile>>();
    const cell = { x: this.grid.tileWidth, y: this.grid.tileHeight };
    for (const [id, part] of parts) {
      const { width = doc.tilewidth, height = doc.tileheight } = part.image ?? {};
      const size = doc.tilerendersize === "grid" ? cell : { x: width, y: height };
      const { x, y, scaleX, scaleY } = fit(doc, width, height, size);
      const placement = { x, y: y - size.y, scaleX, scaleY };
      const index = this.store.tiles.length;
      const tile = markOutside(
        { id, index, ...part, width, height, placement, frames: [], animation: undefined },
        index,
      );
      tiles.set(id, tile);
      this.store.tiles.push(tile);
      this.store.docs.push(doc);
    }
    for (const { id, animation } of doc.tiles) {
      animate(
        tiles.get(id)!,
        animation.map(({ tileid, duration }) => ({ id: tileid, duration: duration / 1000 })),
        tiles,
      );
    }
    const tileset = { name: doc.name, className, properties, tiles };
    this.store.tilesets.push(tileset);
    return tileset;
  }
}

/** Where a tile's picture goes in a box of `size`, from the box's top left corner. */
export function fit(doc: Doc<"tileset">, width: number, height: number, size: Vec2): Tile["placement"] {
  let [scaleX, scaleY] = [size.x / width || 1, size.y / height || 1];
  if (doc.fillmode === "preserve-aspect-fit") scaleX = scaleY = Math.min(scaleX, scaleY);
  const { x, y } = doc.tileoffset;
  return {
    x: x * scaleX + (size.x - width * scaleX) / 2,
    y: y * scaleY + (size.y - height * scaleY) / 2,
    scaleX,
    scaleY,
  };
}
