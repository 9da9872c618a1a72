import type { Vec2 } from "../../common/geometry.js";
import { markOutside } from "../../common/state.js";
import { invalidFile } from "../../resources/load-error.js";
import type { MapGrid } from "../model/grid.js";
import { outlineOf } from "../model/outline.js";
import type { MapObject, MapItem, Tile } from "../model/types.js";
import { loadFile, type TiledFile } from "./files.js";
import { readTags } from "./properties.js";
import type { Doc } from "./schema.js";
import { FLAT, placed, type Projection, readShape } from "./shapes.js";
import { fit, GID_MASK, loadTileset, type TilesetFile, type TileTable } from "./tilesets.js";

interface Template {
  doc: Doc<"template">;
  tags: MapItem;
  tileset: TilesetFile | undefined;
}

/** The templates that some objects use, by their paths. */
export async function loadTemplates(
  objects: readonly Doc<"object">[],
  from: TiledFile,
): Promise<Map<string, Template>> {
  const read = async (doc: Doc<"template">, source: TiledFile): Promise<Template> => ({
    doc,
    // Without the defaults of its class, which must not go over what a tile gives.
    tags: {
      ...readTags({ properties: doc.object.properties }, source),
      className: doc.object.class || doc.object.type || "",
    },
    tileset: doc.tileset && (await loadTileset(doc.tileset, source)),
  });
  const paths = [...new Set(objects.flatMap(({ template }) => template || []))];
  const templates = await Promise.all(paths.map((path) => loadFile(from, "template", path, read)));
  return new Map(paths.map((path, at) => [path, templates[at]]));
}

/** Reads the objects of one map. */
export class ObjectReader {
  private readonly project: Projection;

  constructor(
    private readonly source: TiledFile,
    private readonly grid: MapGrid,
    private readonly table: TileTable,
    private readonly templates: ReadonlyMap<string, Template>,
  ) {
    // On an isometric map, both axes of an object's place run along the diamond, in units of a tile's height.
    const { tileWidth, tileHeight, rows } = grid;
    const slanted: Projection = ({ x, y }) => ({ x: (((x - y) / tileHeight + rows) * tileWidth) / 2, y: (x + y) / 2 });
    this.project = grid.orientation === "isometric" ? slanted : FLAT;
  }

  /** In drawing order. `place` is the map's in its world. */
  readLayer({ objects, draworder }: Doc<"layer">, place: Vec2): MapObject[] {
    const heightOf = ({ x = 0, y = 0 }: Doc<"object">): number => this.project({ x, y }).y;
    const ordered = draworder === "topdown" ? objects.toSorted((a, b) => heightOf(a) - heightOf(b)) : objects;
    return ordered.map((doc) => {
      const object = this.read(doc);
      return markOutside({ ...object, x: place.x + object.x, y: place.y + object.y }, object.id);
    });
  }

  private read(own: Doc<"object">): MapObject {
    const template = this.templates.get(own.template ?? "");
    const doc = { ...template?.doc.object, ...own };
    const tile = own.gid
      ? this.table.tileOf(own.gid, `Object ${own.id}`)
      : template && this.tileOf(template, own.template!);
    const tags = readTags(own, this.source, [tile, template?.tags]);
    if (doc.text && (doc.text.underline || doc.text.strikeout || doc.text.halign === "justify")) {
      this.source.loader.warn(
        `Object ${doc.id} is drawn as plain text: underline, strikeout and justify are not supported.`,
      );
    }
    return tile ? this.readTile(doc, tags, tile) : readShape(doc, tags, this.project);
  }

  private tileOf({ doc, tileset }: Template, path: string): Tile | undefined {
    if (!doc.object.gid) return undefined;
    const id = (doc.object.gid & GID_MASK) - (doc.tileset?.firstgid ?? 1);
    const tile = tileset && this.table.add(tileset).tiles.get(id);
    if (!tile) throw invalidFile(`The template "${path}" uses tile ${id}, which is not in its tileset.`);
    return tile;
  }

  private readTile(doc: Doc<"object">, tags: MapItem, tile: Tile): MapObject {
    const { x = 0, y = 0, gid = 0 } = doc;
    const tileset = this.table.docOf(tile);
    const size = { x: doc.width || tile.width, y: doc.height || tile.height };
    const picture = fit(tileset, tile.width, tile.height, size);
    const [width, height] = [tile.width * picture.scaleX, tile.height * picture.scaleY];

    const usual = this.grid.orientation === "isometric" ? "bottom" : "bottomleft";
    const alignment = tileset.objectalignment === "unspecified" ? usual : tileset.objectalignment;
    const along = (start: string, end: string): number =>
      alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
    const toCenter = {
      x: picture.x + width / 2 - along("left", "right") * size.x,
      y: picture.y + height / 2 - along("top", "bottom") * size.y,
    };
    const look = { tile, width, height, flipX: gid >>> 31 === 1, flipY: ((gid >>> 30) & 1) === 1 };
    return {
      ...placed(doc, this.project({ x, y }), toCenter),
      ...tags,
      ...look,
      shape: "tile",
      points: outlineOf(width, height),
    };
  }
}
