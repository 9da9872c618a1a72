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

/** It allocates nothing, and `for in` is the fastest way through an object of unknown shape. */
function recordHolds(record: Fields, { keys: { names }, values }: Contents): boolean {
  let at = 0;
  for (const key in record) {
    if (!hasOwnProperty.call(record, key)) continue;
    if (key !== names[at] || !Object.is(record[key], values[at])) return false;
    at++;
  }
  return at === names.length;
}

/** Unlike an assignment, this is safe with a key such as `__proto__`. */
export function defineField(target: object, key: PropertyKey, value: unknown): void {
  Reflect.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
}

function writeFields(target: Fields, present: readonly PropertyKey[], { keys: { names }, values }: Contents): void {
  // Deleting slows an object down for good, so leave the keys that are still in their place.
  let inPlace = 0;
  while (inPlace < present.length && present[inPlace] === names[inPlace]) inPlace++;
  for (let at = present.length - 1; at >= inPlace; at--) Reflect.deleteProperty(target, present[at]);
  for (let at = 0; at < names.length; at++) {
    if (at >= inPlace) defineField(target, names[at], values[at]);
    // Reflect.set passes over a getter that has no setter.
    else if (!Object.is(target[names[at]], values[at])) Reflect.set(target, names[at], values[at]);
  }
}

const RECORD: Container<Fields> = {
  read(record, previous) {
    if (previous && recordHolds(record, previous)) return previous;
    return contentsOf(keysFor(Object.keys(record), previous), Object.values(record));
  },
  write(record, contents) {
    if (!recordHolds(record, contents)) writeFields(record, Object.keys(record), contents);
  },
};

/** What an object holds besides its fields. */
interface Items<Target> {
  read(target: Target): readonly unknown[];
  write(target: Target, items: readonly unknown[]): void;
}

const NO_ITEMS: Items<object> = { read: () => [], write() {} };

const ARRAY_ITEMS: Items<unknown[]> = {
  read: (array) => array,
  write(array, items) {
    array.length = items.length;
    for (let at = 0; at < items.length; at++) array[at] = items[at];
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

/** Long lists of objects have a loop to themselves, which stays fast because it meets few sorts of array. */
function arrayHolds(array: readonly unknown[], values: readonly unknown[]): boolean {
  const { length } = values;
  if (length < LONG_ARRAY || array.length !== length || typeof values[0] !== "object") return areSame(array, values);
  for (let at = 0; at < length; at++) if (!Object.is(array[at], values[at])) return false;
  return true;
}

const ARRAY: Container<unknown[]> = {
  read: (array, previous) =>
    previous && arrayHolds(array, previous.values) ? previous : contentsOf(NO_KEYS, [...array]),
  write(array, { values }) {
    if (!arrayHolds(array, values)) ARRAY_ITEMS.write(array, values);
  },
};

const isIndex = (key: PropertyKey): boolean => typeof key === "string" && String(Number(key) >>> 0) === key;

function fieldNamesOf(target: object): PropertyKey[] {
  const names = Reflect.ownKeys(target);
  return Array.isArray(target) ? names.filter((name) => name !== "length" && !isIndex(name)) : names;
}

/** Slower, and sees everything: items, and every field, also those that are symbols or not enumerable. */
function thorough<Target extends object>(items: Items<Target>): Container<Target> {
  return {
    read(target, previous) {
      const keys = keysFor(fieldNamesOf(target), previous);
      const values = [...keys.names.map((name) => (target as Fields)[name]), ...items.read(target)];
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
    const isBare = Object.getPrototypeOf(target) === Array.prototype && Object.values(target).length <= target.length;
    return isBare ? ARRAY : ARRAY_WITH_FIELDS;
  }
  if (target instanceof Map) return MAP;
  if (target instanceof Set) return SET;
  if (target instanceof Date) return DATE;
  if (ArrayBuffer.isView(target) || target instanceof ArrayBuffer) return BINARY;
  return Reflect.ownKeys(target).length === Object.keys(target).length ? RECORD : RECORD_WITH_HIDDEN_FIELDS;
}
