// In a layer that is sorted by y, an interleaved sprite's quads, such as a map's tiles, each take a place of their own.

import { Batch } from "./batch";
import { keyOf } from "./order";
import { regionOf } from "./quad";
import { Sprites } from "./store";

/** Moves the batch's quads from `first` on, which the sprite in `slot` has drawn, among those that wait to be sorted. */
export function stageQuads(sprites: Sprites, batch: Batch, slot: i32, first: i32): void {
  const staging = sprites.staging;
  let count = staging.length;
  staging.resize(count + batch.quads.length - first);
  for (let at = first; at < batch.quads.length; at++, count++) {
    const quad = batch.quads[at];
    const bottom = quad.y + max<f32>(quad.ay, 0) + max<f32>(quad.by, 0);
    const y = keyOf(bottom + batch.regions[regionOf(quad.style)].footing);
    staging.quads[count].copy(quad);
    staging.keys[count].all = i32x4(sprites.birthKey[slot], sprites.depthKey[slot], y, sprites.layerKey[slot]);
    staging.slots[count] = slot;
  }
  batch.quads.length = first;
}
