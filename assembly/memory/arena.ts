import { allocate, release } from "./heap";
import { Keep, List, RawList } from "./list";
import { Pool } from "./pool";
import { strideOf } from "./span";
import { isTracked } from "./tracked";

/** Room for any kind of list header. */
const HEADER_SIZE: usize = 64;

/**
 * Owns all the lists of one world, whichever module made them. Snapshots, hashes and
 * destruction walk this chain, so a new list needs no code for any of them.
 * @host
 */
@unmanaged
export class Arena {
  /** The oldest list, or 0. */
  first!: usize;
  last!: usize;

  list<T>(keep: Keep): List<T> {
    return changetype<List<T>>(this.append(strideOf<T>(), keep, isTracked<T>()));
  }

  pool<T>(keep: Keep): Pool<T> {
    const pool = changetype<Pool<T>>(this.append(strideOf<T>(), keep, isTracked<T>()));
    pool.free = this.list<i32>(keep);
    return pool;
  }

  /** One record of zeros that never moves. */
  record<T>(keep: Keep): T {
    return changetype<T>(this.block(strideOf<T>(), keep));
  }

  /** Bytes of zeros that never move. */
  block(size: usize, keep: Keep): usize {
    const list = this.append(1, keep, false);
    list.isRecord = 1;
    list.resize(i32(size));
    memory.fill(list.data, 0, size);
    return list.data;
  }

  private append(stride: usize, keep: Keep, isTracked: bool): RawList {
    const address = allocate(HEADER_SIZE);
    memory.fill(address, 0, HEADER_SIZE);
    if (this.last) changetype<RawList>(this.last).next = address;
    else this.first = address;
    this.last = address;

    const list = changetype<RawList>(address);
    list.stride = stride;
    list.keep = keep;
    list.isTracked = i32(isTracked);
    return list;
  }
}

export function createArena(): Arena {
  const arena = changetype<Arena>(allocate(offsetof<Arena>()));
  arena.first = arena.last = 0;
  return arena;
}

export function destroyArena(arena: Arena): void {
  for (let address = arena.first; address;) {
    const list = changetype<RawList>(address);
    const next = list.next;
    list.releaseData();
    release(address, HEADER_SIZE);
    address = next;
  }
  release(changetype<usize>(arena), offsetof<Arena>());
}
