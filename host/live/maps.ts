// Paints what has changed in a map's tile layers into the levels that were made from it, as edits of theirs.

import { CHUNK_SIZE, TILE_MASK } from "../core/generated/tiles.js";
import type { CellChunks } from "../levels/model/cells.js";
import { tileKeysOf } from "../levels/model/editions.js";
import type { Tilemap } from "../levels/model/tilemap.js";
import type { Level } from "../levels/placed/level.js";
import type { Sheet } from "../levels/placed/sheet.js";

/** The edition of its map that each level was last painted from. */
const painted = new WeakMap<Level, Tilemap>();

/** One edition of a level's map, read in the terms of the edition that the level was made from. */
class Reading {
  /** For each tile, the number that the level's cells give it, or 0 if the level has no such tile. */
  private readonly numbers: number[];

  constructor(
    private readonly map: Tilemap,
    private readonly original: Tilemap,
  ) {
    const known = new Map(tileKeysOf(original).map((key, index) => [key, index + 1]));
    this.numbers = [0, ...tileKeysOf(map).map((key) => known.get(key) ?? 0)];
  }

  /** The levels of a world have layers of the same names, in order. */
  chunksFor({ layer, plane }: Sheet): CellChunks["chunks"] {
    const namesakes = ({ layers }: Tilemap): Tilemap["layers"] => layers.filter(({ name }) => name === layer.name);
    const found = namesakes(this.map)[namesakes(this.original).indexOf(layer)];
    return (found?.kind === "tiles" && found.planes[plane]?.chunks) || new Map();
  }

  cellFor(cell = 0): number {
    const number = this.numbers[cell & TILE_MASK];
    return number && (cell & ~TILE_MASK) | number;
  }
}

/** Cells that the file has not changed keep whatever the game has done to them. */
export function repaint(level: Level, fresh: Tilemap): void {
  const [before, after] = [painted.get(level) ?? level.map, fresh].map((map) => new Reading(map, level.map));
  painted.set(level, fresh);
  for (const sheet of level.sheets) {
    const [was, is] = [before.chunksFor(sheet), after.chunksFor(sheet)];
    for (const [key, chunk] of new Map([...was, ...is])) {
      const area = { x: chunk.x * CHUNK_SIZE, y: chunk.y * CHUNK_SIZE, width: CHUNK_SIZE, height: CHUNK_SIZE };
      const [oldCells, newCells] = [was.get(key)?.cells, is.get(key)?.cells];
      let hasChanged = false;
      for (let at = 0; at < chunk.cells.length; at++) {
        const cell = after.cellFor(newCells?.[at]);
        if (cell === before.cellFor(oldCells?.[at])) continue;
        if (sheet.setCell(area.x + (at % CHUNK_SIZE), area.y + Math.floor(at / CHUNK_SIZE), cell)) hasChanged = true;
      }
      if (hasChanged) level.noteEdit([sheet], area);
    }
  }
}
