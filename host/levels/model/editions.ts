// Compares two editions of one map, for a level that outlasts a change to its file.

import { TILE_MASK } from "../../core/generated/tiles.js";
import { mixBytes, mixText, mixWord } from "../../math/hash.js";
import type { Chunk } from "./cells.js";
import type { Tilemap } from "./tilemap.js";

/** What a save keeps of a map, to tell how it has changed since. */
export interface Edition {
  readonly tileCount: number;
  /** Digests. */
  readonly tiles: number;
  readonly cells: number;
}

const editions = /* @__PURE__ */ new WeakMap<Tilemap, Edition>();

/** What tells each of a map's `tiles` from the others, wherever it is among them. */
export function tileKeysOf({ tilesets }: Tilemap): string[] {
  const keys: string[] = [];
  for (const { name, tiles } of tilesets) for (const { id, index } of tiles.values()) keys[index] = `${name} ${id}`;
  return keys;
}

function chunksOf({ layers }: Tilemap): Chunk[] {
  const planes = layers.flatMap((layer) => (layer.kind === "tiles" ? layer.planes : []));
  return planes.flatMap(({ chunks }) => [...chunks.values()]);
}

function digestOfTiles(map: Tilemap, count: number): number {
  return tileKeysOf(map).slice(0, count).reduce(mixText, mixWord(map.grid.tileWidth, map.grid.tileHeight));
}

export function editionOf(map: Tilemap): Edition {
  if (!editions.has(map)) {
    const mixChunk = (hash: number, { x, y, cells }: Chunk): number =>
      mixBytes(mixWord(mixWord(hash, x), y), new Uint8Array(cells.buffer));
    const tileCount = map.tiles.length;
    editions.set(map, { tileCount, tiles: digestOfTiles(map, tileCount), cells: chunksOf(map).reduce(mixChunk, 0) });
  }
  return editions.get(map)!;
}

/** Whether an earlier edition's tiles are still in their places, and are the only ones in use. */
export function keepsTilesOf(map: Tilemap, { tileCount, tiles }: Edition): boolean {
  if (map.tiles.length === tileCount) return editionOf(map).tiles === tiles;
  const isKnown = (cell: number): boolean => (cell & TILE_MASK) <= tileCount;
  return digestOfTiles(map, tileCount) === tiles && chunksOf(map).every(({ cells }) => cells.every(isKnown));
}
