import { SprocketError } from "../../common/errors.js";
import { isOutside } from "../../common/state.js";
import { Arena, type ArenaCopy } from "../arena.js";
import { savedIn } from "./declared-fields.js";
import { pathTo } from "./paths.js";
import { ENGINE_ONLY, type Version } from "./tracker.js";
import { Walk, type WalkOptions } from "./walk.js";

/** A copy of a world or a game at one moment. It lives in memory and is not a save format. */
export interface Snapshot {
  /** About how much memory it holds. */
  readonly byteLength: number;
  /** Hands the buffer back for the next snapshot to use, which is much faster than a new one. */
  dispose(): void;
}

const BYTES_PER_OBJECT = 64;
const BYTES_PER_VALUE = 8;

/** All the state that a root leads to, in objects and in wasm memory. It can be put back in place. */
export class StateCopy implements Snapshot {
  private versions: readonly Version[] | undefined;
  /** Those of the engine's objects. */
  private readonly declared: Version[] = [];
  private readonly arenas: ArenaCopy[] = [];
  private readonly isWholeGame: boolean;
  private size: number | undefined;

  constructor(
    readonly root: object,
    options?: WalkOptions,
  ) {
    this.isWholeGame = options?.scope !== ENGINE_ONLY;
    const { versions, notable } = new Walk(root, options).finish();
    this.versions = versions;
    for (let index = 0; index < notable.length; index++) {
      const { object, kind } = notable[index].tracker;
      if (!kind) continue;
      if (object instanceof Arena) this.arenas.push(object.copy());
      else this.declared.push(notable[index]);
    }
  }

  get byteLength(): number {
    return (this.size ??= sum(this.arenas, (arena) => arena.byteLength) + sum(this.versions ?? [], sizeOf));
  }

  restore(): void {
    const { versions, declared } = this;
    if (!versions) throw new SprocketError("DESTROYED", "This snapshot has been disposed.");
    for (const arena of this.arenas) arena.restore();
    for (let index = 0; index < versions.length; index++) {
      const { tracker, contents } = versions[index];
      try {
        tracker.container!.write(tracker.object, contents);
      } catch (cause) {
        const problem = `${pathTo(tracker.object, versions)} cannot be restored (${cause}).`;
        throw new SprocketError("UNCAPTURABLE_STATE", `${problem} Freeze a copy, not what is in the state.`, { cause });
      }
      tracker.latest = versions[index];
    }
    // Backwards, so that a part is whole before its owner looks at it.
    for (let index = declared.length - 1; index >= 0; index--) {
      const { tracker, contents } = declared[index];
      if (!isOutside(tracker.kind!)) tracker.kind!.restore?.(tracker.object, savedIn(contents), this.isWholeGame);
    }
  }

  dispose(): void {
    for (const arena of this.arenas.splice(0)) arena.dispose();
    this.versions = undefined;
    this.declared.length = 0;
  }
}

function sizeOf({ contents: { values, bytes } }: Version): number {
  return BYTES_PER_OBJECT + BYTES_PER_VALUE * values.length + (bytes?.length ?? 0);
}

function sum<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  return items.reduce((total, item) => total + measure(item), 0);
}
