import type { Vec2 } from "../../common/geometry.js";
import { Resource } from "../../resources/resource.js";
import { unknown } from "../names.js";
import { TileSystem } from "../placed/system.js";
import type { MapGrid } from "./grid.js";
import type { MapLayer, MapObject, MapProperties, Tile, Tileset } from "./types.js";

type Contents = Omit<Tilemap, "name" | "system" | "objects" | "object" | "tile">;

/** A loaded map. It never changes: `world.addTilemap` makes a {@link Level} from it, and that can be edited. */
export class Tilemap extends Resource {
  /** Its size, and how its cells are laid out. */
  declare readonly grid: MapGrid;
  /** "" if it has none. */
  declare readonly className: string;
  declare readonly properties: MapProperties;
  /** A CSS hex string. It is not drawn; give it to `camera.background`. */
  declare readonly background: string | undefined;
  /** With the camera's center here, layers with parallax are where the editor has them. */
  declare readonly parallaxOrigin: Readonly<Vec2> | undefined;
  declare readonly tilesets: readonly Tileset[];
  /** Those of all its tilesets, in order. */
  declare readonly tiles: readonly Tile[];
  /** From back to front, taken out of their groups. */
  declare readonly layers: readonly MapLayer[];
  /** Those of all its object layers. */
  readonly objects: readonly MapObject[];
  /** @internal */
  readonly system = TileSystem;

  /** @internal */
  constructor(name: string, contents: Contents) {
    super(name);
    Object.assign(this, contents);
    this.objects = contents.layers.flatMap((layer) => (layer.kind === "objects" ? layer.objects : []));
  }

  /** The object with an id, or the first with a name. */
  object(idOrName: number | string): MapObject {
    const found = this.objects.find(({ id, name }) => id === idOrName || name === idOrName);
    return found ?? unknown(this, "object", idOrName, this.objects);
  }

  /** A tile by its id in a tileset: the first tileset by default. */
  tile(id: number, tileset?: string): Tile {
    const found = this.tilesets.find(({ name }) => tileset === undefined || name === tileset);
    if (!found) unknown(this, "tileset", tileset ?? "", this.tilesets);
    return found.tiles.get(id) ?? unknown(found, "tile", id, []);
  }
}
