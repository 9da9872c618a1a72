import type { Vec2 } from "../../common/geometry.js";
import { Resource } from "../../resources/resource.js";
import { unknown } from "../names.js";
import { TileSystem } from "../placed/system.js";
import type { MapGrid } from "./grid.js";
import type { MapLayer, MapObject, MapProperties, MapSection, Tile, Tileset } from "./types.js";

type Contents = Pick<Tilemap, "grid" | "tilesets" | "tiles" | "layers"> &
  Partial<
    Pick<Tilemap, "className" | "properties" | "background" | "parallaxOrigin" | "sections" | "worlds" | "enums">
  >;

/** A loaded map. It never changes: `world.addTilemap` makes a {@link Level} from it, and that can be edited. */
export class Tilemap extends Resource {
  /** Its size, and how its cells are laid out. */
  declare readonly grid: MapGrid;
  /** "" if it has none. */
  declare readonly className: string;
  /** The map's custom properties, by name. */
  declare readonly properties: MapProperties;
  /** A CSS hex string. It is not drawn; give it to `camera.background`. */
  declare readonly background: string | undefined;
  /** With the camera's center here, layers with parallax are where the editor has them. */
  declare readonly parallaxOrigin: Readonly<Vec2> | undefined;
  /** The tilesets that it uses. */
  declare readonly tilesets: readonly Tileset[];
  /** Those of all its tilesets, in order. */
  declare readonly tiles: readonly Tile[];
  /** From back to front, taken out of their groups. */
  declare readonly layers: readonly MapLayer[];
  /** The maps of a Tiled world, or the levels of an LDtk one. The map has the layers of them all. */
  declare readonly sections: readonly MapSection[];
  /** All the worlds of its LDtk project, each under its own `name`. Otherwise just itself. */
  declare readonly worlds: readonly Tilemap[];
  /** The values of each of its LDtk project's enums. */
  declare readonly enums: Readonly<Record<string, readonly string[]>>;
  /** Those of all its object layers. */
  readonly objects: readonly MapObject[];
  /** @internal */
  readonly system = TileSystem;

  /** @internal */
  constructor(name: string, contents: Contents) {
    super(name);
    Object.assign(this, { className: "", properties: {}, sections: [], worlds: [this], enums: {} }, contents);
    this.objects = contents.layers.flatMap((layer) => (layer.kind === "objects" ? layer.objects : []));
  }

  /** The object with an id, or the first with a name. It may be in another of the project's worlds. */
  object(idOrName: number | string): MapObject {
    for (const { objects } of [this, ...this.worlds]) {
      const found = objects.find(({ id, name }) => id === idOrName || name === idOrName);
      if (found) return found;
    }
    return unknown(this, "object", idOrName, this.objects);
  }

  /** The section with a name. It throws if there is none. */
  section(name: string): MapSection {
    return this.sections.find((section) => section.name === name) ?? unknown(this, "section", name, this.sections);
  }

  /** One of `worlds`. */
  world(name: string): Tilemap {
    return this.worlds.find((world) => world.name === name) ?? unknown(this, "world", name, this.worlds);
  }

  /** A tile by its id in a tileset: the first tileset by default. */
  tile(id: number, tileset?: string): Tile {
    const found = this.tilesets.find(({ name }) => tileset === undefined || name === tileset);
    if (!found) unknown(this, "tileset", tileset ?? "", this.tilesets);
    return found.tiles.get(id) ?? unknown(found, "tile", id, []);
  }
}
