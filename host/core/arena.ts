import { SprocketError } from "../common/errors.js";
import { declareState } from "../common/state.js";
import type { Core } from "./core.js";
import { ArenaField, Keep, RawListField } from "./generated/memory.js";

/** An arena's lists at one moment. */
export interface ArenaCopy {
  readonly byteLength: number;
  restore(): void;
  /** Call it once, and do not restore afterwards. */
  dispose(): void;
}

/** Copies to and from shared memory go a word at a time only when both ends are aligned. */
const aligned = (bytes: number): number => (bytes + 15) & ~15;
const MAX_SPARE_BUFFERS = 4;

/** Lists in wasm memory that live and die together. They are state to whatever has the arena among its own. */
export class Arena {
  readonly address: number;
  isDestroyed = false;
  private readonly cleanups: (() => void)[] = [];
  private readonly spareBuffers: Uint8Array[] = [];

  /** The one that it has branched from, at whatever remove, or itself. */
  readonly trunk: Arena;

  constructor(
    readonly core: Core,
    trunk?: Arena,
  ) {
    this.trunk = trunk ?? this;
    this.address = core.heap.createArena();
  }

  /** Another arena, which is destroyed with this one. */
  branch(): Arena {
    const branch = new Arena(this.core, this.trunk);
    this.onDestroy(() => branch.destroy());
    return branch;
  }

  /** Calls back before the lists are freed, last first. Drop every view and export, or the memory stays alive. */
  onDestroy(cleanup: () => void): void {
    this.cleanups.push(cleanup);
  }

  /** `Core.watch` for as long as the arena lives. */
  watch(refresh: () => void): void {
    this.onDestroy(this.core.watch(refresh));
  }

  /** The addresses of its lists, oldest first. */
  lists(): number[] {
    const { u32 } = this.core;
    const lists: number[] = [];
    for (let list = u32[(this.address >> 2) + ArenaField.first]; list; list = u32[(list >> 2) + RawListField.next]) {
      lists.push(list);
    }
    return lists;
  }

  hash(): number {
    return this.core.heap.hashArena(this.address) >>> 0;
  }

  copy(): ArenaCopy {
    const lists = this.keptLists();
    const lengths = lists.map((list) => this.core.lengthOf(list));
    const byteLength = lists.reduce((total, list) => total + aligned(this.bytesOf(list).length), 0);
    const bytes = this.takeBuffer(byteLength);
    let at = 0;
    for (const list of lists) {
      const items = this.bytesOf(list);
      bytes.set(items, at);
      at += aligned(items.length);
    }
    return {
      byteLength,
      restore: () => this.restore(lengths, bytes),
      dispose: () => void (this.spareBuffers.length < MAX_SPARE_BUFFERS && this.spareBuffers.push(bytes)),
    };
  }

  destroy(): void {
    for (const cleanup of this.cleanups.splice(0).reverse()) cleanup();
    this.isDestroyed = true;
    this.spareBuffers.length = 0;
    this.core.heap.destroyArena(this.address);
  }

  /** Lists never give up capacity, so what they once held fits. */
  private restore(lengths: readonly number[], bytes: Uint8Array): void {
    if (this.isDestroyed) throw new SprocketError("DESTROYED", "A world in this snapshot has been destroyed.");
    let at = 0;
    this.keptLists().forEach((list, index) => {
      this.core.i32[(list >> 2) + RawListField.length] = lengths[index] ?? 0;
      const items = this.bytesOf(list);
      items.set(bytes.subarray(at, at + items.length));
      at += aligned(items.length);
    });
  }

  private keptLists(): number[] {
    return this.lists().filter((list) => this.core.u32[(list >> 2) + RawListField.keep] <= Keep.Cosmetic);
  }

  private bytesOf(list: number): Uint8Array {
    const { core } = this;
    const start = 4 * core.itemsOf(list);
    return core.u8.subarray(start, start + core.lengthOf(list) * core.u32[(list >> 2) + RawListField.stride]);
  }

  private takeBuffer(byteLength: number): Uint8Array {
    const spare = this.spareBuffers.pop();
    // The extra eighth lets a slowly growing world reuse its buffers.
    return spare && spare.length >= byteLength ? spare : new Uint8Array(byteLength + (byteLength >> 3));
  }
}

declareState(Arena, { name: "Arena", state: [], hash: (arena) => arena.hash() });
