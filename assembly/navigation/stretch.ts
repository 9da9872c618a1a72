// Lists in which each owner has a stretch of items.

import { RawList } from "../memory/list";

/** Appends items whose bytes are all `byte`, and returns the index of the first. */
export function addStretch(list: RawList, count: i32, byte: u8): i32 {
  const first = list.length;
  list.resize(first + count);
  memory.fill(list.data + usize(first) * list.stride, byte, usize(count) * list.stride);
  return first;
}

/** Closes the gap, so the stretches after it begin `count` items sooner. */
export function removeStretch(list: RawList, first: i32, count: i32): void {
  const gap = list.data + usize(first) * list.stride;
  list.length -= count;
  memory.copy(gap, gap + usize(count) * list.stride, usize(list.length - first) * list.stride);
}
