import { mixText } from "../../math/hash.js";

/** The names of an object's fields, in order. Objects that are alike share one. */
export class Keys {
  private known: number[] | undefined;

  constructor(readonly names: readonly PropertyKey[]) {}

  /** A hash of each name. */
  get digests(): readonly number[] {
    return (this.known ??= this.names.map((name) => mixText(0, String(name))));
  }
}

export const NO_KEYS = /* @__PURE__ */ new Keys([]);

/** What was in one object at one moment. It never changes, so snapshots share it for as long as the object stays so. */
export interface Contents {
  /** They name the first of `values`. The rest are items: a list's, or a map's keys and values in turn. */
  readonly keys: Keys;
  readonly values: readonly unknown[];
  /** How many of `values`, from the first, go into the hash. */
  readonly hashed: number;
  /** What a typed array or a buffer held. */
  readonly bytes?: Uint8Array;
}

/** Reads and writes one sort of object. */
export interface Container<Target extends object = object> {
  /** Gives `previous` itself if nothing has changed since. */
  read(target: Target, previous: Contents | undefined): Contents;
  /** Puts the contents back in place, order included. It writes only what differs. */
  write(target: Target, contents: Contents): void;
}

export function contentsOf(keys: Keys, values: readonly unknown[], hashed = values.length): Contents {
  return { keys, values, hashed };
}

export function areSame(first: ArrayLike<unknown>, second: ArrayLike<unknown>): boolean {
  if (first.length !== second.length) return false;
  for (let at = 0; at < first.length; at++) if (!Object.is(first[at], second[at])) return false;
  return true;
}
