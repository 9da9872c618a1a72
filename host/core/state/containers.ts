// How the language's own objects are read and written. A game's own classes are records like any other.

import { areSame, type Container, type Contents, contentsOf, Keys, NO_KEYS } from "./contents.js";

type Fields = Record<PropertyKey, unknown>;

const { hasOwnProperty } = Object.prototype;

/** Records that are alike tend to be met one after another. */
let recentKeys = NO_KEYS;

function keysFor(names: readonly PropertyKey[], previous: Contents | undefined): Keys {
  if (previous && areSame(names, previous.keys.names)) return previous.keys;
  return (recentKeys = areSame(names, recentKeys.names) ? recentKeys : new Keys(names));
}

/** `Object.is`, in a form that V8 inlines for numbers and for values that are one and the same. */
const isSame = (a: unknown, b: unknown): boolean =>
  typeof a === "number" && typeof b === "number" ? Object.is(a, b) : a === b;

/** An object's own getter may throw, as `get x() { return this.body.x }` does once the body is gone. */
function fieldOf(record: Fields, name: PropertyKey): unknown {
  try {
    return record[name];
  } catch {
    return undefined;
  }
}

/**
 * Gives `values` if the record holds them, a copy with its changes if it has the same keys, and otherwise nothing.
 * `for in` is the fastest way through an object of unknown shape.
 */
function valuesIn(record: Fields, { keys: { names }, values }: Contents): readonly unknown[] | undefined {
  let changed: unknown[] | undefined;
  let at = 0;
  for (const key in record) {
    if (!hasOwnProperty.call(record, key)) continue;
    if (key !== names[at]) return undefined;
    const value = record[key];
    if (!isSame(value, values[at])) (changed ??= values.slice())[at] = value;
    at++;
  }
  return at === names.length ? (changed ?? values) : undefined;
}

/** Gives false, perhaps halfway, if the record has other keys or a field that cannot be assigned. */
function assignFields(record: Fields, { keys: { names }, values }: Contents): boolean {
  let at = 0;
  try {
    for (const key in record) {
      if (!hasOwnProperty.call(record, key)) continue;
      if (key !== names[at]) return false;
      if (!isSame(record[key], values[at])) record[key] = values[at];
      at++;
    }
  } catch {
    return false;
  }
  return at === names.length;
}

/** Unlike an assignment, this is safe with a key such as `__proto__`. */
export function defineField(target: object, key: PropertyKey, value: unknown): void {
  Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
}

function isDerived(target: object, name: PropertyKey): boolean {
  const { get, set } = Object.getOwnPropertyDescriptor(target, name)!;
  return get !== undefined && !set;
}

function writeFields(target: Fields, present: readonly PropertyKey[], { keys: { names }, values }: Contents): void {
  // Deleting slows an object down for good, so leave the keys that are still in their place.
  let inPlace = 0;
  while (inPlace < present.length && present[inPlace] === names[inPlace]) inPlace++;
  for (let at = present.length - 1; at >= inPlace; at--) delete target[present[at]];
  for (let at = 0; at < names.length; at++) {
    const name = names[at];
    if (at >= inPlace) defineField(target, name, values[at]);
    else if (!Object.is(fieldOf(target, name), values[at]) && !isDerived(target, name)) target[name] = values[at];
  }
}

const RECORD: Container<Fields> = {
  read(record, previous) {
    try {
      const values = previous && valuesIn(record, previous);
      if (values) return values === previous.values ? previous : contentsOf(previous.keys, values);
      return contentsOf(keysFor(Object.keys(record), previous), Object.values(record));
    } catch {
      return RECORD_WITH_HIDDEN_FIELDS.read(record, previous);
    }
  },
  write(record, contents) {
    if (!assignFields(record, contents)) writeFields(record, Object.keys(record), contents);
  },
};

/** What an object holds besides its fields. */
interface Items<Target> {
  read(target: Target): readonly unknown[];
  write(target: Target, items: readonly unknown[]): void;
}

const NO_ITEMS: Items<object> = { read: () => [], write() {} };

/** Stands for an index that an array lacks. `forEach` passes over those, and not over undefined. */
export const HOLE = /* @__PURE__ */ Symbol("hole");

const itemAt = (array: readonly unknown[], at: number): unknown =>
  array[at] === undefined && !(at in array) ? HOLE : array[at];

const ARRAY_ITEMS: Items<unknown[]> = {
  read(array) {
    const items = [...array];
    return items.includes(undefined) ? items.map((_, at) => itemAt(array, at)) : items;
  },
  write(array, items) {
    array.length = items.length;
    for (let at = 0; at < items.length; at++) {
      if (items[at] === HOLE) Reflect.deleteProperty(array, at);
      else array[at] = items[at];
    }
  },
};

// A subclass may have changed what its methods mean, so these use the originals.
const SET_ITEMS: Items<Set<unknown>> = {
  read: (set) => [...Set.prototype.values.call(set)],
  write(set, items) {
    Set.prototype.clear.call(set);
    for (const item of items) Set.prototype.add.call(set, item);
  },
};

const MAP_ITEMS: Items<Map<unknown, unknown>> = {
  read(map) {
    const items: unknown[] = [];
    Map.prototype.forEach.call(map, (value, key) => items.push(key, value));
    return items;
  },
  write(map, items) {
    Map.prototype.clear.call(map);
    for (let at = 0; at < items.length; at += 2) Map.prototype.set.call(map, items[at], items[at + 1]);
  },
};

const DATE_ITEMS: Items<Date> = {
  read: (date) => [date.getTime()],
  write: (date, [time]) => void date.setTime(time as number),
};

const LONG_ARRAY = 256;

/** `reduce` counts the items, without the holes. */
const hasFields = (array: readonly unknown[]): boolean =>
  Object.values(array).length > array.reduce((count: number) => count + 1, 0);

/** Long lists of objects have a loop to themselves, which stays fast because it meets few sorts of array. */
function countAlike(array: readonly unknown[], values: readonly unknown[]): number {
  const { length } = values;
  let at = 0;
  while (at < length && Object.is(array[at], values[at])) at++;
  return at;
}

/** A search for fields takes as long as a copy, so a long array is searched only when its items have changed. */
function arrayHolds(array: readonly unknown[], { keys, values }: Contents): boolean {
  const { length } = values;
  if (array.length !== length || keys.names.length > 0) return false;
  const alike = length >= LONG_ARRAY && typeof values[0] === "object" ? countAlike(array, values) : 0;
  for (let at = alike; at < length; at++) if (!Object.is(itemAt(array, at), values[at])) return false;
  return length >= LONG_ARRAY || !hasFields(array);
}

const ARRAY: Container<unknown[]> = {
  read(array, previous) {
    if (previous && arrayHolds(array, previous)) return previous;
    return hasFields(array) ? ARRAY_WITH_FIELDS.read(array, previous) : contentsOf(NO_KEYS, ARRAY_ITEMS.read(array));
  },
  write(array, contents) {
    if (arrayHolds(array, contents)) return;
    if (contents.keys.names.length > 0 || hasFields(array)) ARRAY_WITH_FIELDS.write(array, contents);
    else ARRAY_ITEMS.write(array, contents.values);
  },
};

export const isIndex = (key: PropertyKey): boolean => typeof key === "string" && String(Number(key) >>> 0) === key;

export function fieldNamesOf(target: object): PropertyKey[] {
  const names = Reflect.ownKeys(target);
  return Array.isArray(target) ? names.filter((name) => name !== "length" && !isIndex(name)) : names;
}

/** Slower, and sees everything: items, and every field, also those that are symbols or not enumerable. */
function thorough<Target extends object>(items: Items<Target>): Container<Target> {
  return {
    read(target, previous) {
      const keys = keysFor(fieldNamesOf(target), previous);
      const values = [...keys.names.map((name) => fieldOf(target as Fields, name)), ...items.read(target)];
      return keys === previous?.keys && areSame(values, previous.values) ? previous : contentsOf(keys, values);
    },
    write(target, contents) {
      writeFields(target as Fields, fieldNamesOf(target), contents);
      const wanted = contents.values.slice(contents.keys.names.length);
      if (!areSame(items.read(target), wanted)) items.write(target, wanted);
    },
  };
}

type Binary = ArrayBufferView | ArrayBuffer;

export function bytesOf(binary: Binary): Uint8Array {
  return ArrayBuffer.isView(binary)
    ? new Uint8Array(binary.buffer, binary.byteOffset, binary.byteLength)
    : new Uint8Array(binary);
}

// Copying is quicker than comparing.
const BINARY: Container<Binary> = {
  read: (binary) => ({ keys: NO_KEYS, values: [], hashed: 0, bytes: bytesOf(binary).slice() }),
  write: (binary, { bytes }) => bytesOf(binary).set(bytes!),
};

const RECORD_WITH_HIDDEN_FIELDS = /* @__PURE__ */ thorough(NO_ITEMS);
const ARRAY_WITH_FIELDS = /* @__PURE__ */ thorough(ARRAY_ITEMS);
const SET = /* @__PURE__ */ thorough(SET_ITEMS);
const MAP = /* @__PURE__ */ thorough(MAP_ITEMS);
const DATE = /* @__PURE__ */ thorough(DATE_ITEMS);

/** For an object that is not the engine's, and that `whyUnseen` has passed. */
export function containerFor(target: object): Container {
  if (Array.isArray(target)) {
    const isPlain = Object.getPrototypeOf(target) === Array.prototype && !Object.getOwnPropertySymbols(target).length;
    return isPlain ? ARRAY : ARRAY_WITH_FIELDS;
  }
  if (target instanceof Map) return MAP;
  if (target instanceof Set) return SET;
  if (target instanceof Date) return DATE;
  if (ArrayBuffer.isView(target) || target instanceof ArrayBuffer) return BINARY;
  return Reflect.ownKeys(target).length === Object.keys(target).length ? RECORD : RECORD_WITH_HIDDEN_FIELDS;
}
