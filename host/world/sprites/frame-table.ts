/** Numbers the things that one frame uses from 0, and allocates nothing for those it has met before. */
export class FrameTable<T extends object> {
  /** Those past `count` are undefined. */
  readonly items: (T | undefined)[] = [];
  count = 0;
  private readonly numbers = new WeakMap<T, number>();

  numberOf(item: T): number {
    const number = this.numbers.get(item);
    if (number !== undefined && this.items[number] === item) return number;
    this.numbers.set(item, this.count);
    this.items[this.count] = item;
    return this.count++;
  }

  clear(): void {
    this.items.fill(undefined);
    this.count = 0;
  }
}
