import { finite, positive, refuse } from "../common/check.js";
import { SprocketError } from "../common/errors.js";
import { checkOptionNames } from "../common/option-names.js";
import type { Level } from "../levels/placed/level.js";
import { destroyed } from "../world/physics/simulation.js";
import type { World } from "../world/world.js";
import { packCost, wholeFrom } from "./checks.js";
import { type Layout, NavGrid } from "./nav-grid.js";
import { Navigation } from "./system.js";
import { readTiles, type TileRules } from "./tile-rules.js";

/** A grid of the game's own. Each cell costs 1 until it is set. */
export interface NavGridOptions {
  /** How many cells it has across. */
  columns: number;
  /** How many cells it has down. */
  rows: number;
  /** The side of a cell, in the world's units. */
  cellSize: number;
  /** Its left edge in the world; 0 by default. */
  x?: number;
  /** Its top edge in the world; 0 by default. */
  y?: number;
  /** With false, a step goes only up, down, left or right. */
  diagonals?: boolean;
}

/** A grid that follows a level's tiles. A cell with anything solid in it is a wall, and the others cost 1. */
export interface LevelNavGridOptions extends Pick<NavGridOptions, "diagonals"> {
  /** An orthogonal level. The grid has a cell for each tile, and follows edits. */
  level: Level;
  /** Other costs, by a tile's class: `{ mud: 3, water: Infinity }`. The topmost tile that is listed counts. */
  costs?: Readonly<Record<string, number>>;
  /** Whether a class of tile blocks sight: `{ bush: true, glass: false }`. By default the solid ones do. */
  opaque?: Readonly<Record<string, boolean>>;
}

const MAX_CELLS = 2048 * 2048;

function ownLayout(options: NavGridOptions): Layout {
  checkOptionNames(options, ["columns", "rows", "cellSize", "x", "y", "diagonals"], "A grid");
  const size = positive(options.cellSize, "cellSize");
  return {
    x: finite(options.x ?? 0, "x"),
    y: finite(options.y ?? 0, "y"),
    cellWidth: size,
    cellHeight: size,
    columns: options.columns,
    rows: options.rows,
  };
}

function levelLayout(world: World, options: LevelNavGridOptions): [Layout, TileRules] {
  checkOptionNames(options, ["level", "costs", "opaque", "diagonals"], "A level's grid");
  const { level, costs = {}, opaque = {} } = options;
  if (!level?.map) refuse("level", "what world.addTilemap() gave", level);
  if (level.isDestroyed) destroyed("The level");
  if (level.world !== world) throw new SprocketError("FOREIGN_HANDLE", "The level belongs to another world.");
  const { orientation, tileWidth: cellWidth, tileHeight: cellHeight } = level.map.grid;
  if (orientation !== "orthogonal") refuse("The level of a grid", "orthogonal", orientation);
  for (const name of Object.keys(costs)) packCost(costs[name], `The cost of "${name}"`);
  const { x, y, width, height } = level.bounds;
  const first = level.worldToCell({ x: x + cellWidth / 2, y: y + cellHeight / 2 });
  const [columns, rows] = [Math.round(width / cellWidth), Math.round(height / cellHeight)];
  return [
    { x, y, cellWidth, cellHeight, columns, rows },
    { level, ...first, costs: { ...costs }, opaque: { ...opaque } },
  ];
}

/** Gives a world a grid for paths, flow fields and sight: a level's tiles, or cells of the game's own. */
export function addNavGrid(world: World, options: NavGridOptions | LevelNavGridOptions): NavGrid {
  if (!world?.systems) refuse("The world", "a world", world);
  const isLevel = Object(options) === options && "level" in options;
  const [layout, tiles] = isLevel ? levelLayout(world, options) : [ownLayout(options as NavGridOptions)];
  const { x, y, cellWidth, cellHeight, columns, rows } = layout;
  if (wholeFrom(columns, 1, Infinity, "columns") * wholeFrom(rows, 1, Infinity, "rows") > MAX_CELLS) {
    throw new SprocketError("LIMIT_EXCEEDED", `A grid may have ${MAX_CELLS} cells at most, not ${columns} by ${rows}.`);
  }
  const system = world.systems.use(Navigation);
  const diagonals = Number(options.diagonals ?? true);
  const slot = system.wasm.addGrid(system.address, x, y, cellWidth, cellHeight, columns, rows, diagonals);
  const grid = system.grids.add(new NavGrid(system, layout, tiles, slot));
  if (tiles) readTiles(grid, { x: tiles.column, y: tiles.row, width: columns, height: rows });
  else grid.fill({ x: 0, y: 0, width: columns, height: rows }, 1);
  return world.ownership.claim(grid);
}
