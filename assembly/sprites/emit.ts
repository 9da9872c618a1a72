// Puts a world's sprites into the batch: `beginSprites`, then `emitSprites` until it has none left for the host.

import { NONE } from "../memory/pool";
import { Span } from "../memory/span";
import { Batch } from "./batch";
import { colorOf, deriveChanged } from "./derive";
import { stageQuads } from "./interleave";
import { applyLook, flashOf, isMasked, takeLook } from "./look";
import { canStream, sortStaged } from "./order";
import { pack } from "./pack";
import { place } from "./place";
import { Fill, Quad, SHRUNK, Trait } from "./quad";
import { Scenery, stageScenery, updateScenery } from "./scenery";
import { Route } from "./sprite";
import { LayerChoice, OWN_LOOK, PAINTED, SLOT_MASK } from "./staging";
import { Sprites } from "./store";

/** Looking into the order visits every sprite, which pays only if about one in this many is in view. */
const WORTH_STREAMING = 4;

function addRegions(sprites: Sprites, batch: Batch): i32 {
  const first = batch.regions.length;
  batch.pen.resetLook();
  for (let index = 0; index < sprites.frames.length; index++) {
    const frame = sprites.frames[index];
    const texture = sprites.textureIds[frame.texture];
    frame.latestRegion = batch.region(Fill.Image, texture, frame.u0, frame.v0, frame.u1, frame.v1);
    if (frame.density > SHRUNK * batch.view.pixelScale) batch.regions[first + index].paint |= Trait.Shrunk;
  }
  return first;
}

/** Only packing finds out whether any sprite flashes. */
function markFlashes(sprites: Sprites, batch: Batch, firstRegion: i32): void {
  if (!sprites.hasFlashed) return;
  for (let at = firstRegion; at < batch.regions.length; at++) batch.regions[at].paint |= Trait.Flashes;
}

/** Packs straight into the batch, for sprites whose slots are in drawing order. */
function stream(sprites: Sprites, batch: Batch, since: u32, firstRegion: i32): void {
  const list = batch.quads;
  list.reserve(list.length + sprites.x.length);
  const quads = changetype<Span<Quad>>(list.items.address(list.length));
  const hasLooks = sprites.routes & Route.OwnLook;
  if (hasLooks) sprites.staging.slots.reserve(sprites.x.length);
  const slots = sprites.staging.slots.items;
  sprites.seen = pack(sprites, batch.view, since, false, firstRegion, quads, hasLooks ? slots : null);
  list.length += sprites.seen;
  markFlashes(sprites, batch, firstRegion);
  for (let at = 0; hasLooks && at < sprites.seen; at++) {
    if (sprites.route[slots[at]] & Route.OwnLook) applyLook(sprites, batch, slots[at], quads[at]);
  }
}

/** Culls for the batch's view. The layers that `choice` speaks of are in `incoming`. Returns whether `emitSprites` must follow. */
export function beginSprites(sprites: Sprites, batch: Batch, scenery: Scenery, choice: LayerChoice): bool {
  const view = batch.view;
  deriveChanged(sprites);
  if (!sprites.isOrderKnown && sprites.seen * WORTH_STREAMING >= sprites.records.count) {
    sprites.isStreamed = canStream(sprites);
    sprites.isOrderKnown = 1;
  }
  updateScenery(sprites, scenery, view);
  const firstRegion = addRegions(sprites, batch);
  if (sprites.isStreamed && scenery.staging.length == 0 && choice == LayerChoice.All) {
    stream(sprites, batch, scenery.since, firstRegion);
    return false;
  }

  const staging = sprites.staging;
  staging.fill(sprites, view, scenery.since, false, firstRegion);
  stageScenery(sprites, scenery, view, firstRegion, staging);
  markFlashes(sprites, batch, firstRegion);
  sprites.interleaved.clear();
  if (choice != LayerChoice.All || sprites.routes & Route.Interleaved) staging.sift(sprites, choice);
  sprites.seen = staging.length + sprites.interleaved.length;
  sprites.firstLooseQuad = sprites.waiting = NONE;
  return sprites.seen > 0;
}

/** Adds sprites up to the next that the host paints, sets the pen for that one and returns its slot; or NONE. */
export function emitSprites(sprites: Sprites, batch: Batch): i32 {
  if (sprites.waiting == NONE) {
    // Interleaved sprites are painted first, so that their quads can be sorted with the rest.
    const interleaved = sprites.interleaved;
    if (sprites.firstLooseQuad != NONE) stageQuads(sprites, batch, interleaved.pop(), sprites.firstLooseQuad);
    sprites.firstLooseQuad = batch.quads.length;
    if (interleaved.length > 0) return handOver(sprites, batch, interleaved[interleaved.length - 1]);
    sortStaged(sprites);
    sprites.waiting = sprites.staging.length;
  }

  batch.quads.reserve(batch.quads.length + sprites.waiting);
  const quads = batch.quads.items;
  const staged = sprites.staging.quads.items;
  const slots = sprites.staging.slots.items;
  const order = sprites.order.items;
  const end = sprites.staging.length;
  let count = batch.quads.length;
  let at = end - sprites.waiting;
  let painted = NONE;
  while (at < end && painted == NONE) {
    const index = i32(order[at++]);
    const slot = slots[index];
    if (slot & PAINTED) painted = slot & SLOT_MASK;
    else {
      if (slot & OWN_LOOK) applyLook(sprites, batch, slot & SLOT_MASK, staged[index]);
      quads[count++].copy(staged[index]);
    }
  }
  batch.quads.length = count;
  sprites.waiting = end - at;
  return painted == NONE ? NONE : handOver(sprites, batch, painted);
}

/** Sets the pen for a sprite that the host paints. Its mask is only a sign that the host must look for one. */
function handOver(sprites: Sprites, batch: Batch, slot: i32): i32 {
  const pen = batch.pen;
  const sprite = sprites.records[slot];
  place(sprites, slot, pen, batch.view);
  pen.axes = pen.scaled(sprite.signedScaleX, sprite.signedScaleY);
  pen.color = colorOf(sprites, sprite);
  takeLook(pen, sprites, slot);
  pen.flash |= flashOf(sprites, slot);
  pen.mask = i32(isMasked(sprites, sprite));
  return slot;
}
