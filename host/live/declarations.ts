import { isObject, kindOf } from "../common/state.js";
import { hashState } from "../core/state/walk.js";

/** A function for each top-level name of a module. One throws until its declaration has run. */
export type Bindings = Record<string, () => unknown>;

/** Old classes, functions and constants, each with what takes its place. */
export type Replacements = Map<unknown, unknown>;

const isTable = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || (isObject(value) && Object.getPrototypeOf(value) === Object.prototype && !kindOf(value));

const hashOf = (table: object): number => hashState(table, { onUnseen() {} });

/** What one run of a module has declared. */
export class Declarations {
  /** Of its tables as it made them. One that the game has changed since is state, and not a constant. */
  private readonly hashes = new Map<string, number>();

  constructor(private readonly bindings: Bindings) {}

  /** Call when the module has run. */
  close(): void {
    for (const [name, value] of this.values()) if (isTable(value)) this.hashes.set(name, hashOf(value));
  }

  /** Pairs these with the declarations of a later run, by name. */
  pairWith(later: Declarations, replacements: Replacements): void {
    const fresh = later.values();
    for (const [name, value] of this.values()) {
      const isConstant = isTable(value) && hashOf(value) === this.hashes.get(name);
      if (isConstant || typeof value === "function") pair(value, fresh.get(name), replacements);
    }
  }

  private values(): Map<string, unknown> {
    const values = new Map<string, unknown>();
    for (const [name, read] of Object.entries(this.bindings)) {
      try {
        values.set(name, read());
      } catch {
        // It has not been declared yet, or the name was only text in a string.
      }
    }
    return values;
  }
}

function pair(old: unknown, fresh: unknown, replacements: Replacements): void {
  const areTables = isTable(old) && isTable(fresh) && Array.isArray(old) === Array.isArray(fresh);
  const areFunctions = typeof old === "function" && typeof fresh === "function";
  if (old === fresh || replacements.has(old) || !(areTables || areFunctions)) return;
  replacements.set(old, fresh);
  if (areFunctions && old.prototype && fresh.prototype) replacements.set(old.prototype, fresh.prototype);
  if (areTables) for (const key of Object.keys(old)) pair(old[key], fresh[key], replacements);
}
