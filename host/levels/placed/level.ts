import { finite, nonNegative, refuse } from "../../common/check.js";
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
import { boundsOf } from "../model/bounds.js";
import { type MapCell, unpackCell, whole } from "../model/cells.js";
import { type Edition, editionOf, keepsTilesOf } from "../model/editions.js";
import { cellUnder, centerOf, type MapGrid } from "../model/grid.js";
import type { Tilemap } from "../model/tilemap.js";
import { lineageOf, type MapLayer, type MapSection, type Tile, type TileLayer } from "../model/types.js";
import { unknown } from "../names.js";
import { fillCells, layerAt } from "./cells.js";
import { PlacedLayer } from "./layer.js";
import { LayerIndex } from "./layer-index.js";
import { PlacedSection } from "./section.js";
import type { Sheet } from "./sheet.js";
import { checkSpawn, spawnObjects, type SpawnOptions } from "./spawn.js";
import { holdStrays, isNeeded, sectionAt } from "./streaming.js";
import type { Placement, TileSystem } from "./system.js";

/** What `world.addTilemap` takes. */
export interface LevelOptions {
  /** A loaded `tilemap()` or `buildTilemap()`. */
  map: Tilemap;
  /** Where the map's origin goes. */
  x?: number;
  /** Where the map's origin goes, downwards. */
  y?: number;
  /** The sprite layer that it is drawn in: -1 by default, behind other sprites. */
  layer?: number;
  /** By default, the tiles' collision shapes are solid. With `false` nothing collides. */
  collision?: LevelCollisionOptions | false;
  /** The game code that makes things of the map's objects. */
  spawn?: SpawnOptions;
  /** For a world: the sections that are there at first. By default, all that are at depth 0. */
  sections?: readonly (string | MapSection)[];
}

/** The sections that have just come and gone. */
export interface SectionChange {
  /** The sections that have just come. */
  readonly entered: readonly MapSection[];
  /** The sections that have just gone. */
  readonly left: readonly MapSection[];
}

const NO_CHANGE: SectionChange = { entered: [], left: [] };
/** A body that strays into a missing section falls for a few ticks before it is held. Looking costs more than that. */
const STREAMS_BETWEEN_SEARCHES = 8;
const onePoint: Vec2[] = [];

/**
 * A map in a world: drawn, solid and open to change. Its changes are in the world's snapshots and its hash.
 * Its methods take a layer's name, which means the first that has it in each section, or one of `map.layers`.
 */
export class Level {
  /** What it was made from. Edits do not change that. */
  readonly map: Tilemap;
  /** Where the map's origin is in the world. */
  readonly x: number;
  /** Where the map's origin is in the world, downwards. */
  readonly y: number;

  private readonly system: TileSystem;
  private readonly placement: Placement;
  private readonly parts: readonly PlacedSection[];
  private readonly colliders: Collider[] = [];
  /** Kept only while some section has yet to come. */
  private spawn: SpawnOptions | undefined;
  private streamCount = 0;
  private cachedIndex: LayerIndex | undefined;

  /** @internal */
  constructor(system: TileSystem, options: LevelOptions) {
    checkOptionNames(options, ["map", "x", "y", "layer", "collision", "spawn", "sections"], "addTilemap()");
    const { map, layer = -1, spawn = {} } = options;
    const { collision = map.grid.orientation === "orthogonal" && {} } = options;
    this.map = map;
    this.x = finite(options.x ?? 0, "x");
    this.y = finite(options.y ?? 0, "y");
    finite(layer, "layer");
    checkSpawn(spawn);
    if (collision) checkCollision(collision, map, system.world.simulation.layers);
    this.system = system;
    this.spawn = spawn;
    this.parts = (map.sections.length > 0 ? map.sections : [undefined]).map((section) => new PlacedSection(section));
    const first = this.partsOf(options.sections ?? groundFloorOf(map));

    for (const part of this.parts) {
      for (const source of (part.source ?? map).layers) part.layers.push(new PlacedLayer(system, this, part, source));
    }
    const sheets = this.parts.flatMap(({ layers }) => layers.flatMap((each) => each.sheets));
    this.placement = { level: this, map, sheets };
    try {
      system.add(this.placement);
      this.admit(first);
      if (collision) {
        for (const stencil of stencilsOf(map, collision, this.parts)) {
          this.colliders.push(this.world.systems.use(Land).add(map, this, stencil, collision));
        }
      }
      for (const part of this.parts) part.layers.forEach((each, depth) => each.addSprite({ layer, depth }));
      for (const part of first) part.show();
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** @internal */
  get world(): World {
    return this.system.world;
  }

  /** @internal */
  get sheets(): readonly Sheet[] {
    return this.placement.sheets;
  }

  /** Whether it has been destroyed. */
  get isDestroyed(): boolean {
    return !this.system.placements.includes(this.placement);
  }

  /** The box around its cells, in the world, as `camera.bounds` takes it. For an infinite map, the part that was saved. */
  get bounds(): Rect {
    const { x, y, width, height } = boundsOf(this.map);
    return { x: this.x + x, y: this.y + y, width, height };
  }

  /** The sections of a world that are there now. */
  get sections(): MapSection[] {
    return this.parts.flatMap(({ isPresent, source }) => (isPresent && source) || []);
  }

  /** Leaves exactly these sections of a world. */
  setSections(sections: readonly (string | MapSection)[]): SectionChange {
    return this.keepOnly(this.partsOf(sections));
  }

  /**
   * Keeps the sections at `depth` that are within `radius` of a point, or of any of several. Call it in every tick.
   * Dynamic bodies and characters in the other sections are disabled until those are back.
   */
  stream(around: Vec2 | readonly Vec2[], radius: number, depth = 0): SectionChange {
    const { parts } = this;
    const points = "length" in around ? around : ((onePoint[0] = around), onePoint);
    nonNegative(radius, "radius");
    for (let at = 0; at < points.length; at++) finite(points[at].x + points[at].y, "A point's x and y");
    if (this.isDestroyed) destroyed("This level");
    if (this.map.sections.length === 0) return NO_CHANGE;
    let isSame = true;
    for (let at = 0; at < parts.length; at++)
      isSame &&= parts[at].isPresent === isNeeded(parts[at], this, points, radius, depth);
    const needed = isSame ? undefined : parts.filter((part) => isNeeded(part, this, points, radius, depth));
    onePoint.length = 0;
    const change = needed ? this.keepOnly(needed) : NO_CHANGE;
    if (++this.streamCount % STREAMS_BETWEEN_SEARCHES === 0 || needed)
      holdStrays(parts, this, this.world.bodies(), depth);
    return change;
  }

  /** The section that a point of the world is in, among those that are there now. */
  sectionAt(point: Vec2): MapSection | null {
    const present = this.parts.filter(({ isPresent }) => isPresent);
    return sectionAt(present, this, point)?.source ?? null;
  }

  /** The sprite that draws a layer. Hide it, tint it, or raise its `layer` to put it in front of the game's own. */
  layer(layer: string | MapLayer): Sprite {
    return this.index.any(layer)[0].sprite!;
  }

  /** The sprites that draw a layer in all the sections of a world. */
  layers(name: string): Sprite[] {
    return this.index.any(name).map(({ sprite }) => sprite!);
  }

  /** The sprites of all the layers in a group. */
  group(name: string): Sprite[] {
    const layers = this.parts.flatMap((part) => part.layers);
    const groups = layers.map(({ source }) => lineageOf(source.group));
    const found = layers.filter((_, at) => groups[at].some((group) => group.name === name));
    return found.length > 0 ? found.map(({ sprite }) => sprite!) : unknown(this.map, "group", name, groups.flat());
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

  /** The center of a cell, leaving out any layer's offset. Give the layer if its cells have a size of their own. */
  cellToWorld(column: number, row: number, layer?: string | MapLayer): Vec2 {
    const { x, y } = centerOf(this.gridOf(layer), whole(column, "column"), whole(row, "row"));
    return { x: this.x + x, y: this.y + y };
  }

  /** The cell that a point of the world is in, as `cellToWorld` counts them. */
  worldToCell({ x, y }: Vec2, layer?: string | MapLayer): { column: number; row: number } {
    return cellUnder(this.gridOf(layer), finite(x, "x") - this.x, finite(y, "y") - this.y);
  }

  /** A cell's tile with its flips and angle. Null for an empty cell, and outside the map. */
  getCell(layer: string | MapLayer, column: number, row: number): Required<MapCell> | null {
    const found = layerAt(this.tileLayers(layer), whole(column, "column"), whole(row, "row"));
    const cell = found?.sheets[0].cellAt(column, row);
    return cell ? unpackCell(cell, this.map.tiles) : null;
  }

  /** Null for an empty cell, and outside the map. */
  getTile(layer: string | MapLayer, column: number, row: number): Tile | null {
    return this.getCell(layer, column, row)?.tile ?? null;
  }

  /**
   * Changes a cell, and the colliders around it. Null empties it. A number is a tile's id in the map's first tileset
   * or, in LDtk, in the layer's own.
   */
  setTile(layer: string | MapLayer, column: number, row: number, tile: Tile | MapCell | number | null): void {
    this.fill(layer, { x: column, y: row, width: 1, height: 1 }, tile);
  }

  /** Sets a rectangle of cells, much faster than one by one. A function gives each cell its own tile. */
  fill(
    layer: string | MapLayer,
    { x, y, width, height }: Rect,
    tile: Tile | MapCell | number | null | ((column: number, row: number) => Tile | MapCell | number | null),
  ): void {
    const area = { x, y, width, height };
    this.noteEdit(fillCells(this.map, this.tileLayers(layer), area, tile), area);
  }

  /** @internal Has the colliders and the world's other systems follow a change of these cells. */
  noteEdit(changed: Iterable<Sheet>, area: Rect): void {
    for (const collider of this.colliders) for (const sheet of changed) collider.edited(sheet, area);
    for (const sheet of changed) this.tellOf(sheet.boxOf(area));
  }

  /** @internal After a load. A save holds what was traced from the map, whose file may have changed since. */
  followMap(saved: Edition): void {
    const { map, sheets } = this;
    if (this.isDestroyed) return;
    if (!keepsTilesOf(map, saved)) {
      throw new SprocketError("UNKNOWN_NAME", `${map.name} had other tilesets when the save was made.`);
    }
    if (editionOf(map).cells === saved.cells) return;
    for (const sheet of sheets) {
      const cells = sheet.widen();
      if (cells.width > 0) this.noteEdit([sheet], cells);
    }
  }

  /** Takes its layers and colliders out of the world; what was spawned stays. Destroying it again does nothing. */
  destroy(): void {
    if (this.isDestroyed) return;
    for (const part of this.parts) part.destroy();
    for (const { body } of this.colliders) body.destroy();
    this.system.remove(this.placement);
  }

  private get index(): LayerIndex {
    return (this.cachedIndex ??= new LayerIndex(this.map, this.parts));
  }

  private tileLayers(layer: string | MapLayer): readonly PlacedLayer[] {
    return this.isDestroyed ? destroyed("This level") : this.index.tiles(layer);
  }

  private gridOf(layer: string | MapLayer | undefined): MapGrid {
    return layer === undefined ? this.map.grid : (this.index.tiles(layer)[0].source as TileLayer).grid;
  }

  private partsOf(sections: readonly (string | MapSection)[]): PlacedSection[] {
    const { map } = this;
    if (!Array.isArray(sections)) refuse("sections", "an array of sections or their names", sections);
    const wanted = new Set(sections.map((each) => (typeof each === "string" ? map.section(each) : each)));
    const parts = this.parts.filter(({ source }) => !source || wanted.delete(source));
    return wanted.size === 0
      ? parts
      : refuse("Each of sections", `a section of ${map.name}, or its name`, [...wanted][0]);
  }

  private admit(parts: readonly PlacedSection[]): void {
    for (const part of parts) part.isPresent = true;
    for (const part of parts) if (!part.hasSpawned) spawnObjects(part, this, this.spawn!);
    if (this.parts.every(({ hasSpawned }) => hasSpawned)) this.spawn = undefined;
  }

  private keepOnly(wanted: readonly PlacedSection[]): SectionChange {
    if (this.isDestroyed) destroyed("This level");
    const entering = wanted.filter(({ isPresent }) => !isPresent);
    const leaving = this.parts.filter((part) => part.isPresent && !wanted.includes(part));
    if (entering.length + leaving.length === 0) return NO_CHANGE;
    for (const part of leaving) part.leave();
    try {
      this.admit(entering);
    } finally {
      // A spawner that throws must not leave a section drawn, but not solid.
      const changed = [...leaving, ...entering];
      if (this.colliders.length > 0) this.world.systems.use(Land).rewrite();
      for (const collider of this.colliders) for (const part of changed) collider.retrace(part);
      for (const part of changed) this.tellOf(part.source!);
      for (const part of entering) part.show();
    }
    return { entered: entering.map(({ source }) => source!), left: leaving.map(({ source }) => source!) };
  }

  /** Tells the world's other systems that the tiles in a box of the map have changed. */
  private tellOf({ x, y, width, height }: Rect): void {
    const { tileWidth, tileHeight } = this.map.grid;
    const [column, row] = [Math.floor(x / tileWidth), Math.floor(y / tileHeight)];
    const [right, bottom] = [Math.ceil((x + width) / tileWidth), Math.ceil((y + height) / tileHeight)];
    this.world.systems.tilesEdited(this, { x: column, y: row, width: right - column, height: bottom - row });
  }
}

declareState(Level, {
  name: "Level",
  state: ["placement", "parts", "spawn", "streamCount"],
  fixed: ["map", "x", "y", "system", "colliders"],
  scratch: ["cachedIndex"],
  toFile: (level) => editionOf(level.map),
  loaded: (level, edition) => level.followMap(edition as Edition),
});

function groundFloorOf({ sections }: Tilemap): MapSection[] {
  const depth = sections.some((section) => section.depth === 0) ? 0 : sections[0]?.depth;
  return sections.filter((section) => section.depth === depth);
}
