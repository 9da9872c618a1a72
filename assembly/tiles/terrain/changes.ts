// Terrains come, go, move and are edited. Each of those changes the outlines of the terrains that they join, too.

import { Box, emptyBox, grown, overlaps, union } from "../../math/box";
import { BodyFlag } from "../../physics/body";
import { Material } from "../../physics/material";
import { ShapeFlag } from "../../physics/shape";
import { Land } from "./land";
import { forgetLive, refresh } from "./live";
import { checkPatches, forgetPatches } from "./patches";
import { Form, isUpright, placeBox, unplaceBox } from "./terrain";

/**
 * Comes straight after its body is made. The host then writes its stencil, and calls `reshapeTerrain`.
 * The box is that of its map's cells.
 */
// prettier-ignore
export function addTerrain(
  land: Land, body: i32, form: Form, cellWidth: f32, cellHeight: f32, left: f32, top: f32, right: f32, bottom: f32,
): i32 {
  const slot = land.terrains.take();
  const terrain = land.terrains[slot];
  terrain.body = body;
  terrain.form = form;
  terrain.isEnabled = 1;
  takeMaterial(land, slot);
  terrain.cellWidth = cellWidth;
  terrain.cellHeight = cellHeight;
  terrain.area = f32x4(left, top, right, bottom);
  terrain.core = terrain.bounds = emptyBox();
  terrain.pose = land.world.bodies[body].pose;
  terrain.isJoined = i32(terrain.isSolid);
  return slot;
}

/** Copies the material that the host has just given the terrain's body. */
function takeMaterial(land: Land, slot: i32): void {
  const terrain = land.terrains[slot];
  const material = land.world.materials[0];
  while (land.materials.length <= slot) land.materials.add();
  memory.copy(land.materials.items.address(slot), changetype<usize>(material), offsetof<Material>("isReplaced"));
  terrain.flags = u8(ShapeFlag.Filed | material.flags);
  terrain.layer = u8(material.layer);
  terrain.mask = material.mask;
  terrain.collisionGroup = material.collisionGroup;
}

/** Follows a change of its body's material. With another filter, it joins other terrains. */
export function reviseTerrain(land: Land, slot: i32): void {
  const terrain = land.terrains[slot];
  takeMaterial(land, slot);
  reviewTerrains(land);
  disturb(land, terrain.core);
  retrace(land, slot, terrain.bounds);
  retraceOthers(land, slot, terrain.core);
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
  terrain.isJoined = terrain.isEnabled = 0;
  forgetLive(land, slot);
  forgetPatches(land, slot, terrain.patchesIn(terrain.bounds));
  if (wasJoined) retraceOthers(land, slot, terrain.core);
  land.terrains.give(slot);
}

/** Catches up with terrains whose bodies have moved or been disabled, and returns whether there are any. */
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
  const wasEnabled = terrain.isEnabled;
  terrain.isEnabled = i32(!body.has(BodyFlag.Disabled));
  const isJoined = i32(terrain.isSolid && body.isStatic && isUpright(body.pose));
  const isAsItWas = isJoined == terrain.isJoined && wasEnabled == terrain.isEnabled;
  if (isAsItWas && !v128.any_true(v128.xor(body.pose, terrain.pose))) return false;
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
