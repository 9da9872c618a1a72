// Shapes of one outline share a hull, so that a thousand crates keep one in the cache and not a thousand.

import { Hull } from "../collision/hull";
import { scramble } from "../math/scalar";
import { copy } from "../memory/span";
import { noteWrite } from "../memory/tracked";
import { World } from "./world";

/** The length of `world.latestHulls`. Outlines that fall on one entry only miss a chance to share. @host */
export const LATEST_HULLS = 128;

function entryOf(hull: Hull): i32 {
  const corner = scramble(reinterpret<i32>(hull.x[0]), reinterpret<i32>(hull.y[0]));
  return i32((scramble(corner, reinterpret<i32>(hull.length[0] + hull.radius)) >> 16) % LATEST_HULLS);
}

/** The slot of a hull like the draft, in room that `reserveBodies` has made. `giveHull` must follow. */
export function takeHull(world: World): i32 {
  const hulls = world.hulls;
  const entry = entryOf(world.draft);
  const slot = world.latestHulls[entry];
  const latest = hulls[slot];
  if (slot < hulls.length && latest.users > 0 && latest.users < u16.MAX_VALUE && latest.equals(world.draft)) {
    noteWrite(changetype<usize>(latest));
    latest.users++;
    return slot;
  }
  const fresh = hulls.take();
  copy<Hull>(hulls.items.address(fresh), changetype<usize>(world.draft));
  hulls[fresh].users = 1;
  world.latestHulls[entry] = fresh;
  return fresh;
}

/** Never allocates. */
export function giveHull(world: World, slot: i32): void {
  const hull = world.hulls[slot];
  noteWrite(changetype<usize>(hull));
  if (--hull.users == 0) world.hulls.give(slot);
}
