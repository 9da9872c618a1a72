// What every source of tiles needs: cutting a picture into them, and giving them their animations.

import type { Rect } from "../../common/geometry.js";
import { AnimationClip, DEFAULT_FRAME_DURATION } from "../../resources/images/animation-clip.js";
import { cutGrid } from "../../resources/images/grid.js";
import type { Texture } from "../../resources/images/texture.js";
import { invalidFile } from "../../resources/load-error.js";
import { MAX_TILES, overLimit } from "./cells.js";
import type { Tile } from "./types.js";

/** Seconds. */
const FOR_GOOD = 1e15;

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

/** `frames` name tiles of the same tileset. As in Tiled, it stops for good on one that takes no time. */
export function animate(
  tile: Mutable<Tile>,
  frames: readonly { id: number; duration: number }[],
  tiles: ReadonlyMap<number, Tile>,
): void {
  const last = frames.findIndex(({ duration }) => duration <= 0);
  const timed = last < 0 ? frames : frames.slice(0, last + 1);
  const shown = timed.map(({ id }) => {
    if (!tiles.has(id)) throw invalidFile(`Tile ${tile.id} is animated with tile ${id}, which its tileset lacks.`);
    return tiles.get(id)!;
  });
  tile.frames = shown.map(({ index }, at) => ({ index, duration: at === last ? FOR_GOOD : timed[at].duration }));
  const images = shown.flatMap(({ image }) => image ?? []);
  if (images.length === 0 || images.length < shown.length) return;
  const duration = timed.map((frame, at) => (at === last ? DEFAULT_FRAME_DURATION : frame.duration));
  tile.animation = new AnimationClip(images, { duration, repeat: last < 0 ? Infinity : 1 });
}
