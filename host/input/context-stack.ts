import type { Catalog } from "./catalog.js";

export interface StackEntry {
  readonly name: string;
  /** The id of the scene that pushed it, or 0. A scene that lies higher has a higher id. */
  readonly owner: number;
}

/** One player's active contexts. */
export class ContextStack {
  /** Replaced, never changed, so a snapshot may keep it. */
  private pushed: readonly StackEntry[] = [];
  private order: readonly string[] = [];
  private orderVersion = -1;

  constructor(private readonly catalog: Catalog) {}

  /** In the order of pushing. */
  get entries(): readonly StackEntry[] {
    return this.pushed;
  }

  set entries(entries: readonly StackEntry[]) {
    if (entries !== this.pushed) this.catalog.version++;
    this.pushed = entries;
  }

  /** The contexts' names, first consulted first. */
  get names(): readonly string[] {
    if (this.orderVersion !== this.catalog.version) this.sort();
    return this.order;
  }

  push(name: string, owner: number): void {
    this.catalog.context(name);
    this.entries = [...this.pushed, { name, owner }];
  }

  pop(): string | undefined {
    const top = this.pushed.at(-1);
    this.entries = this.pushed.slice(0, -1);
    return top?.name;
  }

  /** Removes those that a scene pushed. */
  removeOwnedBy(owner: number): void {
    this.entries = this.pushed.filter((entry) => entry.owner !== owner);
  }

  private sort(): void {
    this.order = Object.freeze(inOrderOfConsulting(this.pushed, this.catalog));
    this.orderVersion = this.catalog.version;
  }
}

/** By priority, and among equals the last pushed first. */
export function inOrderOfConsulting(entries: readonly StackEntry[], catalog: Catalog): string[] {
  const priorityOf = (name: string): number => catalog.context(name).priority;
  const lastFirst = entries.map(({ name }) => name).reverse();
  return lastFirst.sort((a, b) => priorityOf(b) - priorityOf(a));
}
