// Runs in Node and in pages.

import { box, createWorld } from "sprocket2d";
import { FEWEST_SHARED_BODIES, SEAT_SPACING, SeatField, WorkspaceField } from "../../../host/core/generated/physics.js";
import { until } from "./scene-hashes.js";

export { until };

/** Columns of ten boxes on a floor: by default, just enough for a step to be shared. */
export function addBoxes(world, count = FEWEST_SHARED_BODIES) {
  world.addBody({ type: "static", y: 10, shape: box({ width: 1e5, height: 20 }) });
  const shape = box({ width: 20, height: 20 });
  for (let i = 0; i < count; i++) world.addBody({ x: 30 * Math.floor(i / 10), y: -10 - 20 * (i % 10), shape });
}

export const FALLING = { gravity: { x: 0, y: 500 }, sleep: false };

export async function pile(options = {}, count) {
  const world = await createWorld({ ...FALLING, ...options });
  addBoxes(world, count);
  return world;
}

export function hashAfter(world, steps) {
  while (steps-- > 0) world.step();
  return world.hash();
}

/** The word index of a field of the first worker's seat. */
export const seatWord = (world, field) => (world.arena.core.team.address + 2 * SEAT_SPACING) / 4 + SeatField[field];

/** Points the first worker's scratch space past the end of memory, then steps until it has used it. Gives the error. */
export async function trapWorker(world) {
  await until(() => world.threads > 1);
  // The main thread reserves the lists that come before the hulls.
  const { i32 } = world.arena.core;
  const workspace = i32[seatWord(world, "workspace")] >> 2;
  i32.fill(0x7fff0000, workspace + WorkspaceField.hullA, workspace + WorkspaceField.STRIDE);
  try {
    // A new static shape has every thread search the tree of them.
    for (let x = 0; x < 1000; x++) {
      world.addBody({ type: "static", x, y: 1000, shape: box({ width: 1, height: 1 }) });
      world.step();
    }
  } catch (error) {
    return error;
  }
}
