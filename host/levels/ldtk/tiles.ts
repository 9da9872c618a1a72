// A project's tiles: those of its tilesets, and one for each value of an IntGrid layer.

import type { Rect } from "../../common/geometry.js";
import { markOutside } from "../../common/state.js";
import { Image } from "../../resources/images/image.js";
import { texture } from "../../resources/images/load-image.js";
import type { Texture } from "../../resources/images/texture.js";
import { invalidFile } from "../../resources/load-error.js";
import { locateFrom, type MapFile } from "../files.js";
import { checkTileCount } from "../model/sheets.js";
import type { MapItem, Tile, Tileset } from "../model/types.js";
import type { Doc } from "./schema.js";

/** The width of the texture that holds the IntGrid values' colors. */
const PALETTE_WIDTH = 256;

interface Sheet {
  readonly doc: Doc<"tileset">;
  readonly texture: Texture | undefined;
  readonly tileset: Tileset;
}

/** Names as properties, so that rules and spawners can go by them. */
export const flagsOf = (names: readonly (string | null | undefined)[]): Record<string, true> =>
  Object.fromEntries(names.flatMap((name) => (name ? [[name, true]] : [])));

/** One of a project's definitions. `user` names what needs it. */
export function definitionOf<T>(table: ReadonlyMap<number, T>, uid: number, what: string, user: string): T {
  if (!table.has(uid)) throw invalidFile(`${user} uses ${what} ${uid}, which the project does not define.`);
  return table.get(uid)!;
}

/** Why a tileset has no picture here, though it has in the editor. */
function whyUndrawn({ embedAtlas, relPath }: Doc<"tileset">): string | undefined {
  if (embedAtlas) return "the icons that are built into LDtk are not supported";
  return /\.(ase|aseprite)$/i.test(relPath ?? "") ? "Aseprite's own files are not supported. Use a PNG" : undefined;
}

export class TileTable {
  readonly tiles: Tile[] = [];
  readonly tilesets: Tileset[] = [];
  /** By the uid of an IntGrid layer's definition. */
  readonly values = new Map<number, Tileset>();
  /** One white pixel. */
  readonly blank: Image;

  private readonly sheets = new Map<number, Sheet>();
  private readonly variants = new Map<string, Tile>();
  private readonly warnedOf = new Set<Sheet>();

  static async load(defs: Doc<"project">["defs"], source: MapFile): Promise<TileTable> {
    const colors = ["#ffffff", ...defs.layers.flatMap(({ intGridValues }) => intGridValues.map(({ color }) => color))];
    checkTileCount(defs.tilesets.reduce((count, doc) => count + doc.__cWid * doc.__cHei, colors.length));
    const height = Math.ceil(colors.length / PALETTE_WIDTH);
    const data = new Uint8Array(4 * PALETTE_WIDTH * height);
    colors.forEach((color, at) => new DataView(data.buffer).setUint32(4 * at, parseInt(`${color.slice(1)}ff`, 16)));
    const [palette, ...textures] = await Promise.all([
      source.loader.load(texture({ width: PALETTE_WIDTH, height, data })),
      ...defs.tilesets.map((doc) =>
        doc.relPath && !whyUndrawn(doc) ? source.loader.load(texture(locateFrom(source, doc.relPath))) : undefined,
      ),
    ]);
    return new TileTable(defs, source, palette, textures);
  }

  private constructor(
    { tilesets, layers }: Doc<"project">["defs"],
    private readonly source: MapFile,
    palette: Texture,
    textures: readonly (Texture | undefined)[],
  ) {
    let colorCount = 0;
    const nextColor = (name: string): Image => {
      const region = {
        x: colorCount % PALETTE_WIDTH,
        y: Math.floor(colorCount++ / PALETTE_WIDTH),
        width: 1,
        height: 1,
      };
      return new Image(name, palette, { region });
    };
    this.blank = nextColor("white");
    tilesets.forEach((doc, at) => this.addSheet(doc, textures[at]));
    for (const layer of layers) if (layer.intGridValues.length > 0) this.addValues(layer, nextColor);
  }

  /** `user` names what needs it. */
  tilesetOf(uid: number, user: string): Tileset {
    return this.sheetOf(uid, user).tileset;
  }

  /** A part of a tileset's picture, if that has one here. */
  imageOf({ tilesetUid, x, y, w: width, h: height }: Doc<"rect">, user: string): Image | undefined {
    const { doc, texture } = this.sheetOf(tilesetUid, user);
    return texture && imageIn(texture, `${doc.identifier} at ${x}, ${y}`, { x, y, width, height });
  }

  /** A tile that shows any part of a tileset. It has the id, the class and the properties of the first one there. */
  tileOf(rect: Doc<"rect">, user: string): Tile | undefined {
    const { doc, tileset } = this.sheetOf(rect.tilesetUid, user);
    const cellOf = (place: number): number => Math.floor((place - doc.padding) / (doc.tileGridSize + doc.spacing));
    const first = tileset.tiles.get(cellOf(rect.y) * doc.__cWid + cellOf(rect.x));
    if (!first?.image) return undefined;
    const { x, y, width, height } = first.image.region;
    if (x === rect.x && y === rect.y && width === rect.w && height === rect.h) return first;
    return this.variant(JSON.stringify(rect), () => {
      const placement = { ...first.placement, y: -rect.h };
      return { ...first, image: this.imageOf(rect, user), width: rect.w, height: rect.h, placement };
    });
  }

  /** A tile as it is drawn in a cell: from `x, y` of the cell's bottom left corner, and perhaps translucent. */
  placed(tile: Tile, x: number, y: number, alpha: number): Tile {
    if (x === 0 && y === tile.placement.y && alpha === 1) return tile;
    return this.variant(`${tile.index} ${x} ${y} ${alpha}`, () => ({
      ...tile,
      placement: { ...tile.placement, x, y, alpha },
    }));
  }

  private sheetOf(uid: number, user: string): Sheet {
    const sheet = definitionOf(this.sheets, uid, "the tileset", user);
    const reason = whyUndrawn(sheet.doc);
    if (reason && !this.warnedOf.has(sheet)) {
      this.warnedOf.add(sheet);
      this.source.loader.warn(`The tiles of "${sheet.doc.identifier}" are not drawn: ${reason}.`);
    }
    return sheet;
  }

  private variant(key: string, make: () => Tile): Tile {
    if (!this.variants.has(key)) this.variants.set(key, this.adopt(make()));
    return this.variants.get(key)!;
  }

  private adopt(tile: Omit<Tile, "index">): Tile {
    const index = this.tiles.length;
    checkTileCount(this.tiles.push(markOutside({ ...tile, index }, index)));
    return this.tiles[index];
  }

  private add(id: number, item: MapItem, image: Image | undefined, width: number, height: number, size: number): Tile {
    const placement = { x: 0, y: -size, scaleX: 1, scaleY: 1 };
    return this.adopt({ id, ...item, image, width, height, placement, frames: [], animation: undefined, shapes: [] });
  }

  private addSheet(doc: Doc<"tileset">, texture: Texture | undefined): void {
    const { identifier: name, tileGridSize: size, padding, spacing, __cWid: columns, pxWid, pxHei } = doc;
    if (texture && (texture.width !== pxWid || texture.height !== pxHei)) {
      const now = `${texture.width} by ${texture.height}`;
      this.source.loader.warn(
        `Tileset "${name}" was saved with an image of ${pxWid} by ${pxHei}, which is now ${now}.`,
      );
    }
    const tags = new Map<number, string[]>();
    for (const { enumValueId, tileIds } of doc.enumTags) {
      for (const id of tileIds) (tags.get(id) ?? tags.set(id, []).get(id)!).push(enumValueId);
    }
    const custom = new Map(doc.customData.map(({ tileId, data }) => [tileId, { customData: data }]));

    const tiles = new Map<number, Tile>();
    for (let id = 0; id < columns * doc.__cHei; id++) {
      const [x, y] = [id % columns, Math.floor(id / columns)].map((cell) => padding + cell * (size + spacing));
      const image = texture && imageIn(texture, `${name} ${id}`, { x, y, width: size, height: size });
      const own = tags.get(id) ?? [];
      const item = { className: own[0] ?? "", properties: { ...flagsOf(own), ...custom.get(id) } };
      tiles.set(id, this.add(id, item, image, image?.width ?? size, image?.height ?? size, size));
    }
    const tileset = { name, className: "", properties: flagsOf(doc.tags), tiles };
    this.tilesets.push(tileset);
    this.sheets.set(doc.uid, { doc, texture, tileset });
  }

  /** As in the editor, values show only in a layer that has no tileset for rules to draw with. */
  private addValues(layer: Doc<"layerDefinition">, nextColor: (name: string) => Image): void {
    const { identifier: name, gridSize: size } = layer;
    const groups = new Map(layer.intGridValuesGroups.map(({ uid, identifier }) => [uid, identifier]));
    const tiles = new Map<number, Tile>();
    for (const { value, identifier, groupUid, tile } of layer.intGridValues) {
      const color = nextColor(`${name} ${value}`);
      const isShown = typeof layer.tilesetDefUid !== "number";
      const image = isShown ? ((tile && this.imageOf(tile, `Layer "${name}"`)) ?? color) : undefined;
      const properties = { ...flagsOf([identifier, groups.get(groupUid)]), intGrid: value };
      tiles.set(value, this.add(value, { className: identifier ?? "", properties }, image, size, size, size));
    }
    this.tilesets.push({ name, className: "", properties: {}, tiles });
    this.values.set(layer.uid, this.tilesets.at(-1)!);
  }
}

/** LDtk counts the tiles that a picture's edge cuts through. */
function imageIn(texture: Texture, name: string, { x, y, width, height }: Rect): Image | undefined {
  const region = { x, y, width: Math.min(width, texture.width - x), height: Math.min(height, texture.height - y) };
  return region.width > 0 && region.height > 0 ? new Image(name, texture, { region }) : undefined;
}
