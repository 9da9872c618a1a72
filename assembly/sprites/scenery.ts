// Most sprites of a big world stand still, and reading them all in each frame would cost more than drawing those in
// view. So each camera keeps finished quads for the still ones around it, and packs only the blocks touched since.

import { Arena } from "../memory/arena";
import { Keep } from "../memory/list";
import { UNIT_BITS } from "./quad";
import { createStaging, SLOT_MASK, Staging } from "./staging";
import { BLOCK, Sprites } from "./store";
import { View } from "./view";

/** How far past the view it reaches on each side, as a share of the view's size. */
const MARGIN: f32 = 0.25;
/** It is gathered again when more than one block in this many has come to rest outside it. */
const STRAGGLERS = 8;
/** Ticks for which a block must be left alone to count as still, so that one which pauses does not come and go. */
const SETTLING_TICKS: u32 = 4;

@unmanaged
export class Scenery {
  staging!: Staging;
  /** What it covers, and the scale that it is snapped to. */
  view!: View;
  /** It holds the blocks that have not been touched since this tick. */
  since!: u32;
}

export function createScenery(arena: Arena): Scenery {
  const scenery = arena.record<Scenery>(Keep.Scratch);
  scenery.staging = createStaging(arena);
  scenery.view = arena.record<View>(Keep.Scratch);
  return scenery;
}

function serves(scenery: Scenery, view: View): bool {
  const kept = scenery.view;
  if (kept.snaps != view.snaps || (view.snaps && kept.pixelScale != view.pixelScale)) return false;
  // Far too wide, it would be slow to look through.
  if (kept.right - kept.left > (1 + 8 * MARGIN) * (view.right - view.left)) return false;
  return kept.left <= view.left && kept.top <= view.top && kept.right >= view.right && kept.bottom >= view.bottom;
}

function countStragglers(sprites: Sprites, scenery: Scenery, settled: u32): i32 {
  const touchedAt = sprites.touchedAt.items;
  const since = scenery.since;
  let count = 0;
  for (let block = 0, blocks = sprites.touchedAt.length; block < blocks; block++) {
    count += i32(touchedAt[block] >= since) & i32(touchedAt[block] < settled);
  }
  return count;
}

/** Gathers it again if the view has left it, or if much has come to rest. */
export function updateScenery(sprites: Sprites, scenery: Scenery, view: View): void {
  const settled = sprites.clock - SETTLING_TICKS;
  if (serves(scenery, view) && countStragglers(sprites, scenery, settled) * STRAGGLERS <= sprites.touchedAt.length)
    return;

  const kept = scenery.view;
  const marginX = MARGIN * (view.right - view.left);
  const marginY = MARGIN * (view.bottom - view.top);
  kept.left = view.left - marginX;
  kept.top = view.top - marginY;
  kept.right = view.right + marginX;
  kept.bottom = view.bottom + marginY;
  kept.snaps = view.snaps;
  kept.pixelScale = view.pixelScale;
  kept.alpha = 1;
  scenery.since = settled;
  scenery.staging.fill(sprites, kept, settled, true, 0);
}

/** Appends the part that is in view, and is still as it was. */
export function stageScenery(sprites: Sprites, scenery: Scenery, view: View, firstRegion: i32, target: Staging): void {
  const source = scenery.staging;
  let count = target.length;
  target.resize(count + source.length);
  const touchedAt = sprites.touchedAt.items;
  const blocks = u32(sprites.touchedAt.length);
  const quads = target.quads.items;
  const keys = target.keys.items;
  const slots = target.slots.items;
  for (let at = 0; at < source.length; at++) {
    const quad = source.quads[at];
    const slot = source.slots[at];
    const block = u32(slot & SLOT_MASK) / BLOCK;
    quads[count].copy(quad);
    quads[count].style = quad.style + (firstRegion << UNIT_BITS);
    keys[count].all = source.keys[at].all;
    slots[count] = slot;
    // Which ones are in view follows no pattern, so a branch here would be mispredicted half the time.
    count += i32(block < blocks && touchedAt[block] < scenery.since) & i32(view.sees(quad.x, quad.y, quad.axes));
  }
  target.resize(count);
}
