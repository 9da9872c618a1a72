import type { Rect } from "../../common/geometry.js";
import { CHUNK_SIZE } from "../../core/generated/tiles.js";
import { centerOf } from "./grid.js";
import { boxAround } from "./sections.js";
import type { Tilemap } from "./tilemap.js";

/** The box around a map's cells, from its origin. For an infinite map, around the chunks that have tiles. */
export function boundsOf({ grid, layers, sections = [] }: Pick<Tilemap, "grid" | "layers"> & Partial<Tilemap>): Rect {
  if (sections.length > 0) return boxAround(sections);
  const chunks = layers.flatMap((layer) =>
    grid.infinite && layer.kind === "tiles" ? [...layer.planes[0].chunks.values()] : [],
  );
  const areas = chunks.map(({ x, y }) => [x * CHUNK_SIZE, y * CHUNK_SIZE, CHUNK_SIZE, CHUNK_SIZE]);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [column, row, columns, rows] of areas.length > 0 ? areas : [[0, 0, grid.columns, grid.rows]]) {
    for (const across of endsOf(columns)) {
      for (const down of endsOf(rows)) {
        const { x, y } = centerOf(grid, column + across, row + down);
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      }
    }
  }
  const { tileWidth, tileHeight } = grid;
  return {
    x: left - tileWidth / 2,
    y: top - tileHeight / 2,
    width: right - left + tileWidth,
    height: bottom - top + tileHeight,
  };
}

/** The cells of a side that may stick out farthest. A staggered map's edge is a zigzag, so the second counts too. */
const endsOf = (size: number): number[] => [0, Math.min(1, size - 1), size - 1].map((at) => Math.max(at, 0));
