import { finite, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Rect, Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import { declareState } from "../../common/state.js";
import type { Body } from "../../world/physics/body.js";
import { destroyed } from "../../world/physics/simulation.js";
import type { Sprite } from "../../world/sprites/sprite.js";
import type { World } from "../../world/world.js";
import type { Collider } from "../colliders/collider.js";
import { Land } from "../colliders/land.js";
import { checkCollision, type LevelCollisionOptions } from "../colliders/rules.js";
import { stencilsOf } from "../colliders/stencils.js";
import { type MapCell, CellBudget, MAX_COORDINATE, packCell, TURN, unpackCell, whole } from "../model/cells.js";
import { boundsOf } from "../model/bounds.js";
import { cellUnder, centerOf } from "../model/grid.js";
import type { Tilemap } from "../model/tilemap.js";
import { lineageOf, type MapLayer, type Tile, type TileLayer } from "../model/types.js";
import { unknown } from "../names.js";
import { Sheet } from "./sheet.js";
import { showLayer, showObjects } from "./show.js";
import { checkSpawn, spawnObjects, type SpawnOptions } from "./spawn.js";
import type { Placement, TileSystem } from "./system.js";

/** What `world.addTilemap` takes. */
export interface LevelOptions {
  /** A loaded `tilemap()` or `buildTilemap()`. */
  map: Tilemap;
  /** Where the map's origin goes. */
  x?: number;
  y?: number;
  /** The sprite layer that it is drawn in: -1 by default, behind other sprites. */
  layer?: number;
  /** By default, the tiles' collision shapes are solid. With `false` nothing collides. */
  collision?: LevelCollisionOptions | false;
  /** The game code that makes things of the map's objects. */
  spawn?: SpawnOptions;
}

/**
 * A map in a world: drawn, solid and open to change. Its changes are in the world's snapshots and its hash.
 * Its methods take a layer's name, which means the first that has it, or one of `map.layers`.
 */
export class Level {
  /** What it was made from. Edits do not change that. */
  readonly map: Tilemap;
  /** Where the map's origin is in the world. */
  readonly x: number;
  readonly y: number;

  private readonly system: TileSystem;
  private readonly placement: Placement;
  private readonly colliders: Collider[] = [];
  /** One for each of the sheets. */
  private readonly tileLayers: readonly TileLayer[];
  /** One for each of the map's layers. */
  private readonly sprites: Sprite[] = [];

  /** @internal */
  constructor(system: TileSystem, options: LevelOptions) {
    checkOptionNames(options, ["map", "x", "y", "layer", "collision", "spawn"], "addTilemap()");
    const { map, layer = -1, spawn = {} } = options;
    const { collision = map.grid.orientation === "orthogonal" && {} } = options;
    this.map = map;
    this.x = finite(options.x ?? 0, "x");
    this.y = finite(options.y ?? 0, "y");
    finite(layer, "layer");
    checkSpawn(spawn);
    if (collision) checkCollision(collision, map, system.world.simulation.layers);
    this.system = system;

    this.tileLayers = map.layers.filter((each) => each.kind === "tiles");
    const sheets = this.tileLayers.map((each) => new Sheet(system, map, each));
    this.placement = { map, sheets };
    try {
      system.add(this.placement);
      const taken = spawnObjects(map, this, spawn);
      if (collision) {
        for (const stencil of stencilsOf(map, collision, sheets, taken)) {
          this.colliders.push(this.world.systems.use(Land).add(map, this, stencil, collision));
        }
      }
      map.layers.forEach((each, depth) => {
        const sheet = sheets.find((candidate) => candidate.layer === each);
        const sprite = showLayer(system, this, each, sheet, { layer, depth });
        this.sprites.push(sprite);
        if (each.kind === "objects") showObjects(system.world, each, sprite, taken);
      });
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** @internal */
  get world(): World {
    return this.system.world;
  }

  get isDestroyed(): boolean {
    return !this.system.placements.includes(this.placement);
  }

  /** The box around its cells, in the world, as `camera.bounds` takes it. For an infinite map, the part that was saved. */
  get bounds(): Rect {
    const { x, y, width, height } = boundsOf(this.map);
    return { x: this.x + x, y: this.y + y, width, height };
  }

  /** The sprite that draws a layer. Hide it, tint it, or raise its `layer` to put it in front of the game's own. */
  layer(layer: string | MapLayer): Sprite {
    return this.sprites[indexOfLayer(this.map, layer, this.map.layers, "layer")];
  }

  /** The sprites of all the layers in a group. */
  group(name: string): Sprite[] {
    const groups = this.map.layers.map(({ group }) => lineageOf(group));
    const found = this.sprites.filter((_, at) => groups[at].some((group) => group.name === name));
    return found.length > 0 ? found : unknown(this.map, "group", name, groups.flat());
  }

  /** The static body of all that is "solid", or "one-way", or of a sensor. Its `data` is `{ collider: name }`. */
  collider(name: string): Body {
    const names = this.colliders.map(({ stencil }) => stencil.name);
    return this.colliders[names.indexOf(name)]?.body ?? unknown(this.map, "collider", name, names);
  }

  /** @internal Whether anything solid of this level may reach into a cell. */
  isSolid(column: number, row: number): boolean {
    for (const collider of this.colliders)
      if (collider.stencil.name === "solid") return collider.reachesCell(column, row);
    return false;
  }

  /** The center of a cell, leaving out any layer's offset. */
  cellToWorld(column: number, row: number): Vec2 {
    const { x, y } = centerOf(this.map.grid, whole(column, "column"), whole(row, "row"));
    return { x: this.x + x, y: this.y + y };
  }

  /** The cell that a point of the world is in, leaving out any layer's offset. */
  worldToCell({ x, y }: Vec2): { column: number; row: number } {
    return cellUnder(this.map.grid, finite(x, "x") - this.x, finite(y, "y") - this.y);
  }

  /** A cell's tile with its flips and angle. Null for an empty cell, and outside the map. */
  getCell(layer: string | MapLayer, column: number, row: number): Required<MapCell> | null {
    const sheet = this.sheetOf(layer);
    const isInReach = Math.max(Math.abs(whole(column, "column")), Math.abs(whole(row, "row"))) <= MAX_COORDINATE;
    const cell = isInReach && sheet.cellAt(column, row);
    return cell ? unpackCell(cell, this.map.tiles) : null;
  }

  /** Null for an empty cell, and outside the map. */
  getTile(layer: string | MapLayer, column: number, row: number): Tile | null {
    return this.getCell(layer, column, row)?.tile ?? null;
  }

  /** Changes a cell, and the colliders around it. A number is a tile's id in the first tileset, and null empties it. */
  setTile(layer: string | MapLayer, column: number, row: number, tile: Tile | MapCell | number | null): void {
    this.fill(layer, { x: column, y: row, width: 1, height: 1 }, tile);
  }

  /** Sets a rectangle of cells, much faster than one by one. A function gives each cell its own tile. */
  fill(
    layer: string | MapLayer,
    { x, y, width, height }: Rect,
    tile: Tile | MapCell | number | null | ((column: number, row: number) => Tile | MapCell | number | null),
  ): void {
    const sheet = this.sheetOf(layer);
    const { columns, rows, infinite } = this.map.grid;
    if (Math.min(whole(width, "width"), whole(height, "height")) < 0)
      refuse("A size", "0 or more", `${width} by ${height}`);
    if (!infinite && (Math.min(x, y) < 0 || x + width > columns || y + height > rows)) {
      refuse("An edit", `within the map's ${columns} by ${rows} cells`, `${width} by ${height} at (${x}, ${y})`);
    }
    new CellBudget().claim(whole(x, "column"), whole(y, "row"), width, height);
    const placeOf = (at: number): [number, number] => [x + (at % width), y + Math.floor(at / width)];
    // All are checked before any is set.
    const cells = new Uint32Array(width * height).map((_, at) =>
      this.pack(typeof tile === "function" ? tile(...placeOf(at)) : tile),
    );
    if (cells.every((cell, at) => cell === sheet.cellAt(...placeOf(at)))) return;
    cells.forEach((cell, at) => sheet.setCell(...placeOf(at), cell));
    for (const collider of this.colliders) collider.edited(sheet, { x, y, width, height });
    this.world.systems.tilesEdited(this, { x, y, width, height });
  }

  /** Takes its layers and colliders out of the world; what was spawned stays. Destroying it again does nothing. */
  destroy(): void {
    if (this.isDestroyed) return;
    for (const sprite of this.sprites) sprite.destroy();
    for (const { body } of this.colliders) body.destroy();
    this.system.remove(this.placement);
  }

  private sheetOf(layer: string | MapLayer): Sheet {
    if (this.isDestroyed) destroyed("This level");
    const { sheets } = this.placement;
    return sheets[indexOfLayer(this.map, layer, this.tileLayers, "tile layer")];
  }

  private pack(given: Tile | MapCell | number | null): number {
    if (given === null) return 0;
    const cell =
      typeof given === "number" ? { tile: this.map.tile(given) } : given && "tile" in given ? given : { tile: given };
    const { tile, flipX, flipY, angle = 0 } = cell as MapCell;
    if (tile?.index === undefined) refuse("A tile", "a tile of the map, its id, or null", given);
    if (this.map.tiles[tile.index] !== tile)
      throw new SprocketError("FOREIGN_HANDLE", "This tile belongs to another map.");
    const turns = Math.round(finite(angle, "A tile's angle") / TURN);
    if (Math.abs(angle - turns * TURN) > 1e-4) refuse("A tile's angle", "a multiple of 30 degrees, in radians", angle);
    return packCell(tile.index, flipX, flipY, turns);
  }
}

declareState(Level, {
  name: "Level",
  state: ["placement"],
  fixed: ["map", "x", "y", "system", "colliders", "tileLayers", "sprites"],
});

function indexOfLayer(map: Tilemap, wanted: string | MapLayer, layers: readonly MapLayer[], what: string): number {
  for (let at = 0; at < layers.length; at++) if (layers[at] === wanted || layers[at].name === wanted) return at;
  if (typeof wanted === "string") unknown(map, what, wanted, layers);
  return refuse("A layer", `a ${what} of ${map.name}, or its name`, wanted?.name ?? wanted);
}
