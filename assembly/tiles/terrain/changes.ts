// Terrains come, go, move and are edited. Each of those changes the outlines of the terrains that they join, too.

import { Box, emptyBox, grown, overlaps, union } from "../../math/box";
import { ShapeFlag } from "../../physics/shape";
import { Land } from "./land";
import { forgetLive, refresh } from "./live";
import { checkPatches, forgetPatches } from "./patches";
import { isUpright, placeBox, unplaceBox } from "./terrain";

/** The host writes its stencil, and then calls `reshapeTerrain`. The box is that of its map's cells. */
// prettier-ignore
export function addTerrain(
  land: Land, body: i32, flags: i32, friction: f32, restitution: f32, layer: i32, mask: u32,
  cellWidth: f32, cellHeight: f32, left: f32, top: f32, right: f32, bottom: f32,
): i32 {
  const slot = land.terrains.take();
  const terrain = land.terrains[slot];
  terrain.body = body;
  terrain.flags = u8(ShapeFlag.Filed | flags);
  terrain.friction = friction;
  terrain.restitution = restitution;
  terrain.layer = u8(layer);
  terrain.mask = mask;
  terrain.cellWidth = cellWidth;
  terrain.cellHeight = cellHeight;
  terrain.area = f32x4(left, top, right, bottom);
  terrain.core = terrain.bounds = emptyBox();
  terrain.pose = land.world.bodies[body].pose;
  terrain.isJoined = i32(terrain.isSolid);
  return slot;
}

/** Tells that what a terrain has in a box of its frame is new. */
export function reshapeTerrain(land: Land, slot: i32, left: f32, top: f32, right: f32, bottom: f32): void {
  reviewTerrains(land);
  const terrain = land.terrains[slot];
  const box = f32x4(left, top, right, bottom);
  terrain.bounds = union(terrain.bounds, box);
  terrain.core = placeBox(terrain.pose, terrain.bounds);
  retrace(land, slot, box);
  if (terrain.isSolid) disturb(land, placeBox(terrain.pose, box));
  if (terrain.isJoined) retraceOthers(land, slot, placeBox(terrain.pose, box));
}

/** Comes just before its body is destroyed, and its shapes with it. */
export function endTerrain(land: Land, slot: i32): void {
  const terrain = land.terrains[slot];
  const wasJoined = terrain.isJoined;
  checkPatches(land);
  terrain.flags = 0;
  terrain.isJoined = 0;
  forgetLive(land, slot);
  forgetPatches(land, slot, terrain.patchesIn(terrain.bounds));
  if (wasJoined) retraceOthers(land, slot, terrain.core);
  land.terrains.give(slot);
}

/** Catches up with terrains whose bodies have moved, and returns whether there are any. */
export function reviewTerrains(land: Land): bool {
  checkPatches(land);
  let hasMoved = false;
  for (let slot = 0; slot < land.terrains.length; slot++) {
    if (land.terrains[slot].isAlive && follow(land, slot)) hasMoved = true;
  }
  return hasMoved;
}

function follow(land: Land, slot: i32): bool {
  const terrain = land.terrains[slot];
  const body = land.world.bodies[terrain.body];
  const isJoined = i32(terrain.isSolid && body.isStatic && isUpright(body.pose));
  if (isJoined == terrain.isJoined && !v128.any_true(v128.xor(body.pose, terrain.pose))) return false;
  const wasJoined = terrain.isJoined;
  const before = terrain.core;
  terrain.pose = body.pose;
  terrain.core = placeBox(terrain.pose, terrain.bounds);
  terrain.isJoined = isJoined;
  disturb(land, terrain.core);
  if (!(wasJoined | isJoined)) return true;
  retrace(land, slot, terrain.bounds);
  retraceOthers(land, slot, before);
  retraceOthers(land, slot, terrain.core);
  return true;
}

function disturb(land: Land, box: Box): void {
  land.disturbed.push(land.disturbed.length > 0 ? union(land.disturbed.pop(), box) : box);
}

function retrace(land: Land, slot: i32, box: Box): void {
  const terrain = land.terrains[slot];
  const range = terrain.patchesIn(grown(box, terrain.rim));
  forgetPatches(land, slot, range);
  refresh(land, slot, range);
}

/** `box` is in the world. */
function retraceOthers(land: Land, except: i32, box: Box): void {
  for (let slot = 0; slot < land.terrains.length; slot++) {
    const other = land.terrains[slot];
    if (slot == except || !other.isJoined || !overlaps(grown(other.core, other.rim), box)) continue;
    retrace(land, slot, unplaceBox(other.pose, box));
  }
}
