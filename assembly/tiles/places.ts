import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { NONE } from "../memory/pool";

/** A square of some owner's grid. */
@unmanaged
export class Place {
  owner!: i32;
  x!: i32;
  y!: i32;
}

/** Numbers places from 0, in a hash table with linear probing, so that only those in use take room. */
@unmanaged
export class Places {
  all!: List<Place>;
  /** Numbers of places, or NONE. Its length is 0 or a power of two. */
  private buckets!: List<i32>;

  static create(arena: Arena, keep: Keep): Places {
    const places = arena.record<Places>(Keep.Scratch);
    places.all = arena.list<Place>(keep);
    places.buckets = arena.list<i32>(keep);
    return places;
  }

  /** A place's number, or NONE. @inline */
  find(owner: i32, x: i32, y: i32): i32 {
    return this.all.length == 0 ? NONE : this.buckets[this.bucketOf(owner, x, y)];
  }

  add(owner: i32, x: i32, y: i32): i32 {
    const index = this.all.length;
    const bucketCount = 4 << (32 - clz(index));
    this.buckets.reserve(bucketCount);
    const place = this.all.add();
    place.owner = owner;
    place.x = x;
    place.y = y;
    if (bucketCount <= this.buckets.length) this.buckets[this.bucketOf(owner, x, y)] = index;
    else this.refile();
    return index;
  }

  /** Gives a place's number to the last one. `refile` must follow the last removal. */
  remove(index: i32): void {
    const all = this.all;
    memory.copy(all.items.address(index), all.items.address(--all.length), all.stride);
  }

  refile(): void {
    const count = this.all.length;
    this.buckets.resize(count == 0 ? 0 : 4 << (32 - clz(count - 1)));
    memory.fill(this.buckets.data, u8(NONE), this.buckets.byteLength);
    for (let index = 0; index < count; index++) {
      const place = this.all[index];
      this.buckets[this.bucketOf(place.owner, place.x, place.y)] = index;
    }
  }

  clear(): void {
    this.all.length = this.buckets.length = 0;
  }

  /** The bucket that holds a place, or the empty one where it belongs. */
  private bucketOf(owner: i32, x: i32, y: i32): i32 {
    const mask = this.buckets.length - 1;
    const hash = (owner * 0x2c1b3c6d + x * 0x297a2d39 + y * 0x6c8e9cf5) * 0x7feb352d;
    let bucket = (hash ^ (hash >>> 15)) & mask;
    for (; this.buckets[bucket] != NONE; bucket = (bucket + 1) & mask) {
      const place = this.all[this.buckets[bucket]];
      if (place.owner == owner && place.x == x && place.y == y) break;
    }
    return bucket;
  }
}
