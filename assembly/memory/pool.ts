import { List } from "./list";
import { zero } from "./span";
import { isTracked, noteWrite } from "./tracked";

/** The slot that names nothing. @host */
export const NONE = -1;

/** Records that keep their slot for life. Freed slots are reused, the latest first. */
@unmanaged
export class Pool<T> extends List<T> {
  free!: List<i32>;

  /** Slots in use; `length` counts the free ones too. @inline */
  get count(): i32 {
    return this.length - this.free.length;
  }

  /** After this, taking `count` slots cannot fail or move the records. @inline */
  reserveMore(count: i32): void {
    this.reserve(this.count + count);
    this.free.reserve(this.capacity);
  }

  /** The slot of a record of zeros. */
  take(): i32 {
    this.reserveMore(1);
    const slot = this.free.length > 0 ? this.free.pop() : this.length++;
    zero<T>(this.items.address(slot));
    if (isTracked<T>()) noteWrite(this.items.address(slot));
    return slot;
  }

  /** Never allocates, so destroying works when memory is full. @inline */
  give(slot: i32): void {
    this.free.items[this.free.length++] = slot;
  }
}
