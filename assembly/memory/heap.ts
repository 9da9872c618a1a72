// A first-fit allocator for the few large blocks that lists live in.
//
//   0        1 KiB            128 KiB     160 KiB
//   | unused | kernel window  | write map | Heap | blocks and holes ...  | top ...   end of memory

import { memoryExhausted, memoryMoved } from "./host";
import { WRITE_MAP, WRITE_MAP_SIZE } from "./tracked";

const HEAP_ADDRESS: usize = WRITE_MAP + WRITE_MAP_SIZE;
/** A cache line: records never straddle one needlessly. */
const ALIGNMENT: usize = 64;
const FIRST_BLOCK: usize = HEAP_ADDRESS + ALIGNMENT;
const PAGE_BITS: usize = 16;

@unmanaged
class Hole {
  /** The next hole by address, or 0. */
  next!: usize;
  size!: usize;
}

/** All zero in a fresh memory, so it needs no initialization. It heads the holes as one of size 0. */
@unmanaged
class Heap extends Hole {
  /** Bytes from the first block to the top, holes included. */
  extent!: usize;
  used!: usize;
}

/** @inline */
function theHeap(): Heap {
  return changetype<Heap>(HEAP_ADDRESS);
}

/** @inline */
function aligned(size: usize): usize {
  return (size + ALIGNMENT - 1) & ~(ALIGNMENT - 1);
}

/** @inline */
function endOf(hole: Hole): usize {
  return changetype<usize>(hole) + hole.size;
}

function takeFromHole(size: usize): usize {
  for (let before: Hole = theHeap(); before.next; before = changetype<Hole>(before.next)) {
    const hole = changetype<Hole>(before.next);
    if (hole.size < size) continue;
    hole.size -= size;
    if (hole.size == 0) before.next = hole.next;
    return endOf(hole);
  }
  return 0;
}

function takeFromTop(size: usize): usize {
  const heap = theHeap();
  const block = FIRST_BLOCK + heap.extent;
  const missingPages = i32(((u64(block) + size - 1) >> PAGE_BITS) + 1) - memory.size();
  if (missingPages > 0) {
    if (memory.grow(missingPages) < 0) memoryExhausted();
    memoryMoved();
  }
  heap.extent += size;
  return block;
}

/** A block of undefined contents. `bytes` is 64-bit so that an absurd request cannot wrap into a small one. */
export function allocate(bytes: u64): usize {
  if (bytes > u64(i32.MAX_VALUE)) memoryExhausted();
  const size = aligned(usize(bytes));
  const block = takeFromHole(size) || takeFromTop(size);
  theHeap().used += size;
  return block;
}

export function release(block: usize, bytes: usize): void {
  const heap = theHeap();
  let hole = changetype<Hole>(block);
  hole.size = aligned(bytes);
  heap.used -= hole.size;

  let before: Hole = heap;
  while (before.next && endOf(changetype<Hole>(before.next)) < block) before = changetype<Hole>(before.next);
  hole.next = before.next;
  if (hole.next && hole.next < block) {
    const below = changetype<Hole>(hole.next);
    below.size += hole.size;
    hole = below;
  }
  if (hole.next == endOf(hole)) {
    const above = changetype<Hole>(hole.next);
    hole.size += above.size;
    hole.next = above.next;
  }

  const isAtTop = endOf(hole) == FIRST_BLOCK + heap.extent;
  before.next = isAtTop ? 0 : changetype<usize>(hole);
  if (isAtTop) heap.extent -= hole.size;
}

export function usedBytes(): usize {
  return theHeap().used;
}
