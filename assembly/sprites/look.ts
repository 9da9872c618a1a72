// What a sprite's quad has no room for: a blend mode, a flash color, a glow, numbers for a shader. It goes in a region.

import { NONE } from "../memory/pool";
import { Batch } from "./batch";
import { Pen } from "./pen";
import { Blend, FLASH_SHIFT, Quad, regionOf, UNIT_BITS, WHITE_FLASH } from "./quad";
import { Sprite, SpriteFlag } from "./sprite";
import { Sprites } from "./store";

/** Of a sprite and its ancestors, the one that flashes most. @inline */
function brightestOf(sprites: Sprites, slot: i32): i32 {
  let brightest = slot;
  while ((slot = sprites.records[slot].parent) != NONE) {
    if (sprites.flash[slot] > sprites.flash[brightest]) brightest = slot;
  }
  return brightest;
}

/** How much a sprite flashes, in the bits that a quad's style and a region keep that in. */
export function flashOf(sprites: Sprites, slot: i32): u32 {
  return u32(sprites.flash[brightestOf(sprites, slot)] * 255 + 0.5) << FLASH_SHIFT;
}

/** Whether it, or an ancestor, has a look that its frame's region cannot give. */
export function hasOwnLook(sprites: Sprites, sprite: Sprite): bool {
  if (sprite.blend > Blend.Additive) return true;
  for (; sprite.glow == 0 && sprite.flashColor == WHITE_FLASH; sprite = sprites.records[sprite.parent]) {
    if (sprite.parent == NONE) return false;
  }
  return true;
}

export function isMasked(sprites: Sprites, sprite: Sprite): bool {
  if (sprite.flags & SpriteFlag.Masked) return true;
  return sprite.parent != NONE && isMasked(sprites, sprites.records[sprite.parent]);
}

/** Gives the pen a sprite's look, but for how much it flashes. */
export function takeLook(pen: Pen, sprites: Sprites, slot: i32): void {
  const sprite = sprites.records[slot];
  pen.params = sprite.params;
  pen.flash = sprites.records[brightestOf(sprites, slot)].flashColor;
  pen.material = sprite.blend == Blend.Additive ? Blend.Normal : sprite.blend;
  pen.mask = 0;
  pen.glow = sprite.glow;
  for (let above = sprite.parent; above != NONE; above = sprites.records[above].parent) {
    pen.glow = max(pen.glow, sprites.records[above].glow);
  }
}

/** Points a packed sprite at a copy of its frame's region that has its look. Equal ones in a row share the copy. */
export function applyLook(sprites: Sprites, batch: Batch, slot: i32, quad: Quad): void {
  const pen = batch.pen;
  const frame = sprites.frames[sprites.frame[slot]];
  const plain = regionOf(quad.style);
  takeLook(pen, sprites, slot);
  if (!i32x4.all_true(i32x4.eq(batch.regions[frame.latestRegion].look, pen.look))) {
    frame.latestRegion = batch.regions.length;
    const region = batch.regions.add();
    region.copy(batch.regions[plain]);
    region.look = pen.look;
  }
  quad.style += (frame.latestRegion - plain) << UNIT_BITS;
}
