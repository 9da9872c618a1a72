// Reading and setting the cells of a level's tile layers.

import { finite, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Rect } from "../../common/geometry.js";
import { CellBudget, type MapCell, MAX_COORDINATE, packCell, TURN, whole } from "../model/cells.js";
import type { Tilemap } from "../model/tilemap.js";
import type { Tile, TileLayer } from "../model/types.js";
import type { PlacedLayer } from "./layer.js";
import type { Sheet } from "./sheet.js";

/** What a cell can be set to. A number is a tile's id, and null empties it. */
type CellContent = Tile | MapCell | number | null;

/** Of the like-named layers of a world's sections, the one that has a cell. One that is present comes first. */
export function layerAt(layers: readonly PlacedLayer[], column: number, row: number): PlacedLayer | undefined {
  if (Math.max(Math.abs(column), Math.abs(row)) > MAX_COORDINATE) return undefined;
  let found: PlacedLayer | undefined;
  for (const layer of layers) {
    const { area } = layer.source as TileLayer;
    if (area && (column < area.x || row < area.y || column >= area.x + area.width || row >= area.y + area.height))
      continue;
    if (layer.section.isPresent) return layer;
    found ??= layer;
  }
  return found;
}

/** Checks all the cells before it sets any. Returns the sheets that have changed. */
export function fillCells(
  map: Tilemap,
  layers: readonly PlacedLayer[],
  { x, y, width, height }: Rect,
  content: CellContent | ((column: number, row: number) => CellContent),
): Set<Sheet> {
  if (Math.min(whole(width, "width"), whole(height, "height")) < 0)
    refuse("A size", "0 or more", `${width} by ${height}`);
  whole(x, "column");
  whole(y, "row");
  const outside = (): never => {
    const expected =
      map.sections.length > 0 ? "the map's sections" : `the map's ${map.grid.columns} by ${map.grid.rows} cells`;
    return refuse("An edit", `within ${expected}`, `${width} by ${height} at (${x}, ${y})`);
  };
  const isBounded = (layers[0].source as TileLayer).area !== undefined;
  if (isBounded && width * height > 0 && !(layerAt(layers, x, y) && layerAt(layers, x + width - 1, y + height - 1)))
    outside();
  new CellBudget().claim(x, y, width, height);

  const cells = new Uint32Array(width * height).map((_, at) => {
    const [column, row] = [x + (at % width), y + Math.floor(at / width)];
    const { source } = layerAt(layers, column, row) ?? outside();
    return pack(map, source as TileLayer, typeof content === "function" ? content(column, row) : content);
  });
  const changed = new Set<Sheet>();
  cells.forEach((cell, at) => {
    const [column, row] = [x + (at % width), y + Math.floor(at / width)];
    const { sheets } = layerAt(layers, column, row)!;
    // What lies on the cell goes too, unless it is the picture of a value that stays.
    for (const sheet of sheets) {
      if (sheet.setCell(column, row, sheet === sheets[0] ? cell : 0)) changed.add(sheet);
      else if (sheet.layer.hasValues && sheet === sheets[0]) break;
    }
  });
  return changed;
}

function pack(map: Tilemap, layer: TileLayer, given: CellContent): number {
  if (given === null) return 0;
  const byId = (id: number): Tile => layer.tileset?.tiles.get(id) ?? map.tile(id, layer.tileset?.name);
  const cell = typeof given === "number" ? { tile: byId(given) } : given && "tile" in given ? given : { tile: given };
  const { tile, flipX, flipY, angle = 0 } = cell as MapCell;
  if (tile?.index === undefined) refuse("A tile", "a tile of the map, its id, or null", given);
  if (map.tiles[tile.index] !== tile) throw new SprocketError("FOREIGN_HANDLE", "This tile belongs to another map.");
  const turns = Math.round(finite(angle, "A tile's angle") / TURN);
  if (Math.abs(angle - turns * TURN) > 1e-4) refuse("A tile's angle", "a multiple of 30 degrees, in radians", angle);
  return packCell(tile.index, flipX, flipY, turns);
}
