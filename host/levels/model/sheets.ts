// What every source of tiles needs: cutting a picture into them, and giving them their animations.

import type { Rect } from "../../common/geometry.js";
import { AnimationClip } from "../../resources/images/animation-clip.js";
import { cutGrid } from "../../resources/images/grid.js";
import type { Texture } from "../../resources/images/texture.js";
import { invalidFile } from "../../resources/load-error.js";
import { MAX_TILES, overLimit } from "./cells.js";
import type { Tile } from "./types.js";

export type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

/** The whole tiles in a texture, row by row. */
export function cutSheet(texture: Texture, width: number, height: number, margin: number, spacing: number): Rect[] {
  const { count, regionOf } = cutGrid(texture, { width, height, margin, spacing });
  checkTileCount(count);
  return Array.from({ length: count }, (_, id) => regionOf(id));
}

export function checkTileCount(count: number): void {
  if (count > MAX_TILES) overLimit(`It has ${count} tiles or more; the limit is ${MAX_TILES}.`);
}

/** `frames` name tiles of the same tileset. Those that take no time are left out. */
export function animate(
  tile: Mutable<Tile>,
  frames: readonly { id: number; duration: number }[],
  tiles: ReadonlyMap<number, Tile>,
): void {
  const timed = frames.filter(({ duration }) => duration > 0);
  const shown = timed.map(({ id }) => {
    if (!tiles.has(id)) throw invalidFile(`Tile ${tile.id} is animated with tile ${id}, which its tileset lacks.`);
    return tiles.get(id)!;
  });
  const duration = timed.map((frame) => frame.duration);
  tile.frames = shown.map(({ index }, at) => ({ index, duration: duration[at] }));
  const images = shown.flatMap(({ image }) => image ?? []);
  if (images.length > 0 && images.length === shown.length) tile.animation = new AnimationClip(images, { duration });
}
