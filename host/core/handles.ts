import { declareState } from "../common/state.js";
import { NONE } from "./generated/memory.js";

/** An object that stands for a slot in wasm memory. Its slot is `NONE` while it stands for nothing. */
export interface Handle {
  slot: number;
}

/**
 * The one object for each live slot. The object itself is the slot's generation: a snapshot keeps
 * the objects, so restoring revives those destroyed since and strands those made since.
 */
export class HandleTable<T extends Handle> {
  /** Grows whenever a handle may have died. */
  revision = 0;
  /** Told of each slot that `remove` frees. */
  declare onRemove?: (slot: number) => void;
  private handles: (T | undefined)[] = [];

  get(slot: number): T | undefined {
    return this.handles[slot];
  }

  /** Every live handle, by slot. */
  all(): T[] {
    return this.handles.filter((handle) => handle !== undefined);
  }

  add(handle: T): T {
    this.handles[handle.slot] = handle;
    return handle;
  }

  remove(handle: T): void {
    this.revision++;
    this.onRemove?.(handle.slot);
    this.handles[handle.slot] = undefined;
    handle.slot = NONE;
  }

  save(): (T | undefined)[] {
    return this.handles.slice();
  }

  restore(saved: readonly (T | undefined)[]): void {
    this.revision++;
    const count = Math.max(this.handles.length, saved.length);
    for (let slot = 0; slot < count; slot++) {
      const now = this.handles[slot];
      const then = saved[slot];
      if (now === then) continue;
      if (now) now.slot = NONE;
      if (then) then.slot = slot;
      this.handles[slot] = then;
    }
    this.handles.length = saved.length;
  }

  destroy(): void {
    this.restore([]);
  }
}

declareState(HandleTable, {
  name: "HandleTable",
  state: [],
  save: (table) => table.save(),
  restore: (table, saved) => table.restore(saved),
});
