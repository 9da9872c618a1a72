// Reads a level's tiles into a grid.

import type { Rect } from "../common/geometry.js";
import type { Tile } from "../levels/model/types.js";
import { lookUp } from "../levels/names.js";
import type { Level } from "../levels/placed/level.js";
import type { NavCell, NavGrid } from "./nav-grid.js";

export interface TileRules {
  readonly level: Level;
  /** The level's cell that is the grid's first. Only an infinite map's is not 0, 0. */
  readonly column: number;
  readonly row: number;
  /** By a tile's class. */
  readonly costs: Readonly<Record<string, number>>;
  readonly opaque: Readonly<Record<string, boolean>>;
}

/** Brings the grid up to date with a rectangle of the level's cells. */
export function readTiles(grid: NavGrid, area: Rect): void {
  const { level, column: left, row: top, costs, opaque } = grid.tiles!;
  const [x, y] = [Math.max(area.x - left, 0), Math.max(area.y - top, 0)];
  const width = Math.min(area.x + area.width - left, grid.columns) - x;
  const height = Math.min(area.y + area.height - top, grid.rows) - y;
  if (width <= 0 || height <= 0) return;

  const hasRules = Object.keys({ ...costs, ...opaque }).length > 0;
  // The topmost tile has the say, so that a bridge leads over water.
  const layers = hasRules ? level.map.layers.filter(({ kind }) => kind === "tiles").reverse() : [];
  grid.fill({ x, y, width, height }, (column, row): number | NavCell => {
    const isSolid = level.isSolid(left + column, top + row);
    if (!hasRules) return isSolid ? Infinity : 1;
    const tiles = layers.map((layer) => level.getTile(layer, left + column, top + row));
    return { cost: ruleFor(tiles, costs) ?? (isSolid ? Infinity : 1), opaque: ruleFor(tiles, opaque) ?? isSolid };
  });
}

function ruleFor<Value>(tiles: (Tile | null)[], rules: Readonly<Record<string, Value>>): Value | undefined {
  const tile = tiles.find((each) => each && lookUp(rules, each.className) !== undefined);
  return tile ? lookUp(rules, tile.className) : undefined;
}
