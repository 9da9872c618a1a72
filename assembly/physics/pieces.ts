// Gives bodies their pieces, and changes them in place.

import { MAX_VERTICES } from "../collision/hull";
import { NONE } from "../memory/pool";
import { BodyFlag } from "./body";
import { fileShape, unfileShape } from "./broadphase/trees";
import { reviewContactsOf } from "./contacts/graph";
import { giveHull, takeHull } from "./hulls";
import { Material, setMaterial } from "./material";
import { wake } from "./sleep";
import { World } from "./world";

/** Builds `world.draft` from the points that the host has written. */
export function draftHull(world: World, count: i32, radius: f32, isLink: bool): void {
  const xs = world.draftPoints.items;
  world.draft.build(xs, xs.from<f32>(MAX_VERTICES), count, radius, isLink);
}

/** Makes a slot hold the draft, as the first piece of a body. */
function placeDraft(world: World, slot: i32, bodySlot: i32, part: i32, material: Material): void {
  const draft = world.draft;
  const shape = world.shapes[slot];
  shape.body = bodySlot;
  shape.part = u16(part);
  shape.x = draft.middleX;
  shape.y = draft.middleY;
  shape.radius = draft.radius;
  shape.hull = draft.count == 1 ? NONE : takeHull(world);
  setMaterial(world, slot, material);

  const body = world.bodies[bodySlot];
  if (body.firstShape != NONE || part > 0) body.flags |= BodyFlag.HasManyShapes;
  shape.next = body.firstShape;
  body.firstShape = slot;
  fileShape(world, slot);
}

/** Adds the draft to a body, in room that `reserveBodies` has made. Returns its slot. */
export function addPiece(world: World, bodySlot: i32, part: i32, material: Material): i32 {
  const slot = world.shapes.take();
  world.surfaces.length = world.shapes.length;
  placeDraft(world, slot, bodySlot, part, material);
  return slot;
}

/** Adds the draft to a part whose material the host has written. In a revision it takes over an old piece's contacts. */
export function addToPart(world: World, bodySlot: i32, part: i32): void {
  const material = world.materials[part];
  const spare = material.spares;
  if (spare == NONE) {
    addPiece(world, bodySlot, part, material);
  } else {
    material.spares = world.shapes[spare].next;
    placeDraft(world, spare, bodySlot, part, material);
  }
}

/** Leaves a piece nothing but its slot, which the caller frees or uses again, and its contacts. */
export function emptyPiece(world: World, slot: i32): void {
  const shape = world.shapes[slot];
  unfileShape(world, slot);
  if (!shape.isCircle) giveHull(world, shape.hull);
  shape.flags = 0;
}

function changeMaterial(world: World, slot: i32, material: Material): void {
  setMaterial(world, slot, material);
  // With a new filter it may meet what it has so far passed over.
  unfileShape(world, slot);
  fileShape(world, slot);
}

/**
 * Gives a body's pieces the materials that the host has written, and takes off those of the parts that are replaced.
 * `addToPart` adds the new ones, and `endRevision` must follow.
 */
export function beginRevision(world: World, bodySlot: i32): void {
  const body = world.bodies[bodySlot];
  wake(world, bodySlot);
  let lastKept = NONE;
  for (let slot = body.firstShape; slot != NONE;) {
    const shape = world.shapes[slot];
    const material = world.materials[shape.part];
    const next = shape.next;
    if (material.isReplaced) {
      if (lastKept == NONE) body.firstShape = next;
      else world.shapes[lastKept].next = next;
      emptyPiece(world, slot);
      shape.next = material.spares;
      material.spares = slot;
    } else {
      lastKept = slot;
      if (material.isChanged) changeMaterial(world, slot, material);
    }
    slot = next;
  }
}

/** Follows `updateMass`. Never allocates. */
export function endRevision(world: World, bodySlot: i32, partCount: i32): void {
  reviewContactsOf(world, bodySlot);
  for (let part = 0; part < partCount; part++) {
    for (let slot = world.materials[part].spares; slot != NONE; slot = world.shapes[slot].next) world.shapes.give(slot);
  }
}
