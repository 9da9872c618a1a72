import { isObject, isOutside, kindOf } from "../common/state.js";
import { hashState } from "../core/state/walk.js";
import { Resource } from "../resources/resource.js";

/** A function for each top-level name of a module. One throws until its declaration has run. */
export type Bindings = Record<string, () => unknown>;

/** Old classes, functions and constants, each with what takes its place. */
export type Replacements = Map<unknown, unknown>;

/** Those of plain objects, of collections, and of the classes that modules have declared. */
const tablePrototypes = new WeakSet<object>([Object, Array, Map, Set].map(({ prototype }) => prototype));

const isTable = (value: unknown): value is Record<string, unknown> =>
  isObject(value) && tablePrototypes.has(Object.getPrototypeOf(value)) && !kindOf(value);

/** Whether it is known by its identity and has no state: a function, a symbol, or the likes of a store or a shader. */
function isToken(value: unknown): boolean {
  if (!isObject(value)) return typeof value === "function" || typeof value === "symbol";
  const prototype = Object.getPrototypeOf(value) as object | null;
  const kind = prototype && kindOf(prototype);
  return Boolean(kind) && isOutside(kind!) && !(value instanceof Resource);
}

const kindIn = (value: unknown): unknown => isObject(value) && kindOf(value);
const sortOf = (value: unknown): string => Object.prototype.toString.call(value);

const hashOf = (table: object): number => hashState(table, { onUnseen() {} });

/** What one run of a module has declared. */
export class Declarations {
  /** Of its tables as it made them. One that the game has changed since is state, and not a constant. */
  private readonly hashes = new Map<string, number>();

  constructor(private readonly bindings: Bindings) {}

  get hasClasses(): boolean {
    return [...this.values().values()].some((value) => typeof value === "function" && /^class\b/.test(String(value)));
  }

  /** Call when the module has run. */
  close(): void {
    const values = this.values();
    for (const value of values.values()) {
      if (typeof value === "function" && isObject(value.prototype)) tablePrototypes.add(value.prototype);
    }
    for (const [name, value] of values) if (isTable(value)) this.hashes.set(name, hashOf(value));
  }

  /** Pairs these with the declarations of a later run, by name. */
  pairWith(later: Declarations, replacements: Replacements): void {
    const fresh = later.values();
    for (const [name, value] of this.values()) {
      const isConstant = isTable(value) && hashOf(value) === this.hashes.get(name);
      if (isConstant || isToken(value)) pair(value, fresh.get(name), replacements);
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
  const areTables = isTable(old) && isTable(fresh) && sortOf(old) === sortOf(fresh);
  const areTokens = isToken(old) && isToken(fresh) && typeof old === typeof fresh && kindIn(old) === kindIn(fresh);
  if (old === fresh || replacements.has(old) || !(areTables || areTokens)) return;
  replacements.set(old, fresh);
  if (typeof old === "function" && typeof fresh === "function" && old.prototype && fresh.prototype) {
    replacements.set(old.prototype, fresh.prototype);
  }
  if (!areTables) return;
  for (const key of Object.keys(old)) pair(old[key], fresh[key], replacements);
  if (old instanceof Map && fresh instanceof Map) {
    for (const [key, value] of old) pair(value, fresh.get(key), replacements);
  }
}
