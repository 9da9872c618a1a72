/** Counts a game's frames and ticks. */
export interface Clock {
  readonly now: number;
}

/** Whatever was used within this many frames and ticks is in use, and no cache lets it go. */
const IN_USE = 8;

/**
 * A map that keeps all that is in use, however much that is, and at least the last `spare` keys that were set.
 * Two generations stand in for a use order, so that a hit changes nothing and allocates nothing.
 */
export class Recent<Value> {
  private young = new Map<string, Value>();
  private old = new Map<string, Value>();
  private bornAt = 0;
  /** How many of the young are new, and not survivors. */
  private added = 0;

  constructor(
    private readonly spare: number,
    private readonly clock: Clock,
  ) {}

  get(key: string): Value | undefined {
    const value = this.young.get(key);
    if (value !== undefined) return value;
    const survivor = this.old.get(key);
    if (survivor !== undefined) this.young.set(key, survivor);
    return survivor;
  }

  set(key: string, value: Value): Value {
    if (++this.added > this.spare && this.clock.now - this.bornAt > IN_USE) {
      this.old = this.young;
      this.young = new Map();
      this.bornAt = this.clock.now;
      this.added = 1;
    }
    this.young.set(key, value);
    return value;
  }

  clear(): void {
    this.young.clear();
    this.old.clear();
  }
}

/** Adds to a short list, from which it drops what is out of use while there are more than `spare`. */
export function remember<Item extends { usedAt: number }>(items: Item[], item: Item, spare: number): Item {
  while (items.length >= spare) {
    const idle = items.findIndex(({ usedAt }) => item.usedAt - usedAt > IN_USE);
    if (idle < 0) break;
    items.splice(idle, 1);
  }
  items.push(item);
  return item;
}
