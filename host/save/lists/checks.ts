// The modules trust their own lists. These checks stop a file from leading them out of one, or round in a circle.

import type { Arena } from "../../core/arena.js";
import { NONE } from "../../core/generated/memory.js";
import { damaged } from "../file/refusals.js";
import type { NamedList } from "./catalog.js";
import { sizeOf } from "./columns.js";

/** One whole-number field of a list that has been loaded. */
export class Field {
  readonly length: number;
  private readonly numbers: Int32Array | Uint16Array | Uint8Array;
  private readonly first: number;
  private readonly stride: number;

  constructor(
    { core }: Arena,
    { address, record, isRecord }: NamedList,
    name: string,
    readonly path: string,
  ) {
    this.length = isRecord ? 1 : core.lengthOf(address);
    const [offset, type] = record.fields[name];
    const size = sizeOf(type);
    this.numbers = size === 4 ? core.i32 : size === 2 ? new Uint16Array(core.u8.buffer) : core.u8;
    this.first = (4 * core.itemsOf(address) + offset) / size;
    this.stride = record.size / size;
  }

  at(row: number): number {
    return this.numbers[this.first + row * this.stride];
  }

  isWithin(least: number, limit: number): boolean {
    const { numbers, first, stride, length } = this;
    for (let at = first, end = first + length * stride; at < end; at += stride) {
      if (numbers[at] < least || numbers[at] >= limit) return false;
    }
    return true;
  }
}

/** Checks one arena. A path is a list's, or a list's and a field's, such as "bodies.firstShape". */
export class Inspection {
  constructor(
    private readonly arena: Arena,
    private readonly lists: readonly NamedList[],
  ) {}

  field(path: string): Field {
    const whole = this.lists.find((list) => list.path === path);
    const list = whole ?? this.lists.find((each) => each.path === path.slice(0, path.lastIndexOf(".")))!;
    return new Field(this.arena, list, whole ? "" : path.slice(list.path.length + 1), path);
  }

  count(path: string): number {
    return this.arena.core.lengthOf(this.lists.find((list) => list.path === path)!.address);
  }

  expect(isRight: boolean, path: string): void {
    if (!isRight) damaged(`its ${path} is wrong`);
  }

  /** Each value is from `least`, up to but not including `limit`. */
  within(paths: string, limit: number, least = 0): void {
    for (const path of paths.split(" ")) this.expect(this.field(path).isWithin(least, limit), path);
  }

  /** As `within`, for slots that may be `NONE`. */
  slots(paths: string, limit: number): void {
    this.within(paths, limit, NONE);
  }

  /**
   * No two chains share a link, and each ends. They start at `heads`, in the rows that `isLive`. With two `nexts`, a link
   * is an edge: twice a slot, plus the side.
   */
  chains(heads: string, nexts: string, isLive: (row: number) => boolean = () => true): void {
    const head = this.field(heads);
    const sides = nexts.split(" ").map((path) => this.field(path));
    const shift = sides.length - 1;
    let linksLeft = sides[0].length << shift;
    this.slots(`${heads} ${nexts}`, linksLeft);
    for (let row = 0; row < head.length; row++) {
      if (!isLive(row)) continue;
      for (let link = head.at(row); link !== NONE; link = sides[link & shift].at(link >> shift)) {
        if (--linksLeft < 0) this.expect(false, heads);
      }
    }
  }

  /** Every pool's free slots are its own, each once. */
  freeSlots(): void {
    for (const { path, free } of this.lists) {
      if (!free) continue;
      const slots = this.field(`${path}.free`);
      this.within(slots.path, this.count(path));
      this.expect(
        new Set(Array.from({ length: slots.length }, (_, row) => slots.at(row))).size === slots.length,
        slots.path,
      );
    }
  }
}
