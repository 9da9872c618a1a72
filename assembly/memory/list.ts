import { allocate, release } from "./heap";
import { memoryMoved } from "./host";
import { copy, Span, zero } from "./span";
import { isTracked, noteWrite } from "./tracked";

/** What snapshots and hashes do with a list. @host */
export const enum Keep {
  /** In snapshots and in the hash. Every byte up to its length must be defined. */
  State,
  /** In snapshots only: it affects the picture, never the simulation. */
  Cosmetic,
  /** In neither. It is derived from state and lasts from step to step, so its owner must drop it after a restore. */
  Cache,
  /** In neither. A list of this sort is never read before it is written in the same step or call. */
  Scratch,
}

/** Bytes past the capacity that a SIMD loop may read, or overwrite, instead of handling a remainder. */
const SLACK: usize = 64;
const MIN_GROWTH = 16;

/** A growable array of equal items, as the host and the arena see it. @host */
@unmanaged
export class RawList {
  data!: usize;
  length!: i32;
  capacity!: i32;
  stride!: usize;
  keep!: Keep;
  /** The arena's next list, or 0. */
  next!: usize;
  /** Whether it is the bytes of one record, which never move. */
  isRecord!: i32;
  /** Whether its items are `Tracked`. */
  isTracked!: i32;

  /** @inline */
  get byteLength(): usize {
    return usize(this.length) * this.stride;
  }

  /** @inline */
  reserve(capacity: i32): void {
    if (capacity > this.capacity) this.grow(capacity);
  }

  /** New items are undefined. @inline */
  resize(length: i32): void {
    this.reserve(length);
    this.length = length;
  }

  /** @inline */
  clear(): void {
    this.length = 0;
  }

  releaseData(): void {
    if (this.data) release(this.data, usize(this.capacity) * this.stride + SLACK);
  }

  // An eighth at a time: copying is cheap, and a wasm memory never shrinks.
  private grow(needed: i32): void {
    const capacity = needed + (needed >> 3) + MIN_GROWTH;
    const data = allocate(u64(u32(capacity)) * this.stride + SLACK);
    memory.copy(data, this.data, this.byteLength);
    this.releaseData();
    this.data = data;
    this.capacity = capacity;
    memoryMoved();
  }
}

/** `T` is a number type, or an `@unmanaged` record stored in place. */
@unmanaged
export class List<T> extends RawList {
  /** @inline */
  get items(): Span<T> {
    return changetype<Span<T>>(this.data);
  }

  /** @inline */
  @operator("[]")
  get(index: i32): T {
    return this.items[index];
  }

  /** @inline */
  @operator("[]=")
  set(index: i32, value: T): void {
    this.items[index] = value;
  }

  /** @inline */
  push(value: T): void {
    const index = this.length;
    this.resize(index + 1);
    this.items[index] = value;
  }

  /** @inline */
  pop(): T {
    return this.items[--this.length];
  }

  /** Appends a copy of a record, or of the first fields of a longer one. It must not be in a list that may move. */
  append(record: T): void {
    const index = this.length;
    this.resize(index + 1);
    copy<T>(this.items.address(index), changetype<usize>(record));
    if (isTracked<T>()) noteWrite(this.items.address(index));
  }

  /** Appends an item of zeros. @inline */
  add(): T {
    const index = this.length;
    this.resize(index + 1);
    zero<T>(this.items.address(index));
    if (isTracked<T>()) noteWrite(this.items.address(index));
    return this.items[index];
  }
}
