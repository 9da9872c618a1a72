// The memory module: what the host needs to manage arenas. Other modules compile the allocator in too.

import { Arena } from "./arena";
import { Keep, RawList } from "./list";

export { createArena, destroyArena } from "./arena";
export { hashBytes } from "./hash";
export { usedBytes } from "./heap";

export function createWordList(arena: Arena, keep: Keep): RawList {
  return arena.list<u32>(keep);
}

export function reserveList(list: RawList, capacity: i32): void {
  list.reserve(capacity);
}
