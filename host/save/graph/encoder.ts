// Writes out all that a root leads to, by the same declarations that snapshots follow.

import { SprocketError } from "../../common/errors.js";
import { declaredClasses, isOutside, kindOf, type StateDeclaration } from "../../common/state.js";
import { Arena } from "../../core/arena.js";
import { bytesOf, containerFor, HOLE } from "../../core/state/containers.js";
import { type Contents, contentsOf, Keys, NO_KEYS } from "../../core/state/contents.js";
import { DeclaredFields } from "../../core/state/declared-fields.js";
import { fieldOfBinary } from "../../core/state/missed-fields.js";
import { joinSteps, stepTo } from "../../core/state/paths.js";
import { nameOfClass, whyUnseen } from "../../core/state/unseen.js";
import { Resource } from "../../resources/resource.js";
import type { World } from "../../world/world.js";
import { BinaryPart } from "../file/binary-part.js";
import { type Entry, type EntryType, type Graph, MAX_OBJECTS, type Value } from "../file/document.js";
import { overLimit } from "../file/refusals.js";
import { type ListForm, saveList } from "../lists/lists.js";
import { listsOf } from "../lists/owners.js";
import { COPIERS, VIEWS } from "./copies.js";
import type { Names } from "./names.js";
import { barredMethodIn } from "./references.js";

/** An object as a save has it. Its `contents` may lead to others. */
interface Described {
  sort: EntryType["sort"];
  name?: string;
  contents: Contents;
  isFrozen?: boolean;
}

const UNDEFINED: Value = [];
const REGISTRY = "createGame({ registry })";

const sortOf = (object: object): EntryType["sort"] => {
  if (Array.isArray(object)) return "array";
  if (object instanceof Map) return "map";
  if (object instanceof Set) return "set";
  if (object instanceof Date) return "date";
  return Object.getPrototypeOf(object) ? "record" : "bare";
};

const BUILT_IN = /* @__PURE__ */ new Set<unknown>([
  null,
  ...[Object, Array, Map, Set, Date].map((type) => type.prototype),
]);

const items = (...values: unknown[]): Contents => contentsOf(NO_KEYS, values);
const fields = (record: object): Contents => contentsOf(new Keys(Object.keys(record)), Object.values(record));

export class Encoder {
  readonly graph: Graph = { types: [], objects: [], arenas: [], origins: [] };
  readonly binary = new BinaryPart();

  /** By index: each thing met so far, what it holds, and the index of what led to it. */
  private readonly met: unknown[] = [];
  private readonly contents: Contents[] = [];
  private readonly parents: number[] = [];
  private readonly references = new Map<unknown, Value>();
  private readonly typesByKeys = new Map<Keys, number[]>();
  private readonly typesByText = new Map<string, number>();
  private readonly readers = new Map<object, DeclaredFields>();

  constructor(
    private readonly names: Names,
    /** Those that are being saved. What belongs to any other has ended. */
    private readonly worlds: readonly World[],
    private readonly listForm: ListForm = "columns",
  ) {}

  encode(root: object): this {
    const { met, graph } = this;
    this.refer(root, -1);
    for (let index = 0; index < met.length; index++) {
      const described = this.describe(met[index], index);
      const { values } = (this.contents[index] = described.contents);
      const entry: Entry = [this.typeOf(described)];
      for (let at = 0; at < values.length; at++) entry.push(this.valueOf(values[at], index));
      graph.objects.push(entry);
    }
    return this;
  }

  private valueOf(value: unknown, parent: number): Value {
    switch (typeof value) {
      case "string":
      case "boolean":
        return value;
      case "number":
        return Object.is(value, -0) ? ["-0"] : Number.isFinite(value) ? value : [String(value)];
      case "bigint":
        return [`${value}n`];
      case "undefined":
        return UNDEFINED;
      default:
        if (value === HOLE) return ["hole"];
        return value === null ? null : (this.references.get(value) ?? this.refer(value, parent));
    }
  }

  private refer(value: unknown, parent: number): Value {
    if (this.met.length === MAX_OBJECTS) overLimit(`${MAX_OBJECTS} objects`);
    const reference: Value = [this.met.push(value) - 1];
    this.parents.push(parent);
    this.references.set(value, reference);
    return reference;
  }

  private describe(value: unknown, index: number): Described {
    const name = this.names.nameOf(value);
    if (name !== undefined && !this.names.isLoadedData(value)) return { sort: "named", contents: items(name) };
    if (name !== undefined) this.graph.origins.push([index, name]);
    if (typeof value === "symbol") this.refuse(index, "a symbol", `Use a string, or add it to ${REGISTRY}.`);
    if (typeof value === "function") {
      const remedy = `Use a method reference, such as [rat, "hop", 260], or add it to ${REGISTRY}.`;
      this.refuse(index, "a function", remedy);
    }
    const object = value as object;
    const kind = kindOf(object);
    if (!kind) return this.describeData(object, index);
    return isOutside(kind) ? this.describeOutside(object, index) : this.describeDeclared(object, kind, index);
  }

  private describeData(object: object, index: number): Described {
    const unseen = whyUnseen(object);
    if (unseen) this.refuse(index, unseen, "Keep it outside the scene's state, or keep its data in ordinary fields.");
    const isBinary = object instanceof ArrayBuffer || ArrayBuffer.isView(object);
    const field = isBinary ? fieldOfBinary(object) : undefined;
    if (field !== undefined) this.refuse(index, `bytes with the field ${String(field)}`, "Keep that beside them.");
    if (object instanceof ArrayBuffer) {
      const start = this.binary.add(object.byteLength, (bytes) => bytes.set(bytesOf(object)));
      return { sort: "buffer", contents: items(start, object.byteLength) };
    }
    if (ArrayBuffer.isView(object)) {
      const [name, View] =
        [...VIEWS].find(([, type]) => object instanceof type) ??
        this.refuse(index, "an unknown typed array", "Use another.");
      const { buffer, byteOffset, byteLength } = object;
      const place = [buffer, byteOffset, (object as Uint8Array).length ?? byteLength];
      // Node gives a Buffer where a browser gives a Uint8Array.
      const isPlain = object.constructor === View || object.constructor === globalThis.Buffer;
      return { sort: "view", name, contents: isPlain ? items(...place) : items(...place, this.classOf(object, index)) };
    }
    const barred = barredMethodIn(object);
    if (barred) this.refuse(index, `a callback that names "${barred}"`, "Name a method of your own, or a public one.");
    const contents = containerFor(object).read(object, undefined);
    for (const key of contents.keys.names) {
      const { get, set, enumerable } = Object.getOwnPropertyDescriptor(object, key)!;
      if (!get && !set && enumerable && typeof key === "string") continue;
      const what =
        get || set
          ? `an object with its own getter or setter, ${String(key)}`
          : `an object with the hidden field ${String(key)}`;
      this.refuse(index, what, get || set ? "Move that to a class." : "Make that an ordinary field.");
    }
    return {
      sort: sortOf(object),
      name: this.classOf(object, index),
      contents,
      isFrozen: Object.isFrozen(object) || undefined,
    };
  }

  private describeOutside(object: object, index: number): Described {
    for (const [name, copier] of COPIERS) {
      const copy = copier.describe(object);
      if (copy) return { sort: "copy", name, contents: fields(copy) };
    }
    const { name, options } = object as { name?: string; options?: { name?: string } };
    const what =
      object instanceof Resource
        ? `"${name}"`
        : options
          ? `the scene ${JSON.stringify(options.name ?? "")}`
          : "something";
    const remedy = `List it in a running scene's assets, or add it to ${REGISTRY}.`;
    return this.refuse(index, `${what}, from outside the simulation and with no name`, remedy);
  }

  private describeDeclared(object: object, kind: StateDeclaration<object, unknown>, index: number): Described {
    const { name } = kind;
    if (object instanceof Arena) {
      const owner = this.met[this.parents[index]] as object;
      const lists = listsOf(owner, object).map((list) => saveList(object, list, this.binary, this.listForm));
      return { sort: "lists", contents: items(this.graph.arenas.push(lists) - 1) };
    }
    if (this.hasEnded(object, name, index)) return { sort: "ended", name, contents: items() };
    if (name === "Widget")
      this.refuse(index, "a widget", "Menus and HUDs belong in local scenes, which are not saved.");
    if (name !== "World" && declaredClasses.get(name)?.prototype !== Object.getPrototypeOf(object)) {
      this.refuse(
        index,
        `an instance of ${nameOfClass(object)}, which extends the engine's ${name}`,
        `Hold a ${name} in a field instead.`,
      );
    }
    let reader = this.readers.get(kind);
    if (!reader) this.readers.set(kind, (reader = new DeclaredFields(kind, { attached: true, fixed: true })));
    return { sort: "engine", name, contents: reader.read(object as never, undefined) };
  }

  /** A game may still hold a body or a sprite of a scene that is over. */
  private hasEnded(object: object, name: string, index: number): boolean {
    const { arena } = name === "World" ? (object as World).simulation : (object as { arena?: Arena });
    if (!arena || this.worlds.some((world) => world.simulation.arena === arena.trunk)) return false;
    if (arena.core === this.worlds[0]?.simulation.core || arena.trunk.isDestroyed) return true;
    return this.refuse(
      index,
      "part of another world",
      "Save that one with saveWorld(), and keep it out of this state.",
    );
  }

  private classOf(object: object, index: number): string | undefined {
    const prototype = Object.getPrototypeOf(object) as { constructor?: { prototype?: unknown } } | null;
    if (BUILT_IN.has(prototype)) return undefined;
    const type = prototype!.constructor;
    if (type?.prototype !== prototype) this.refuse(index, "an object that inherits from another", "Use a class.");
    const name = this.names.nameOf(type);
    const className = nameOfClass(object) || "a class with no name";
    return name ?? this.refuse(index, `an instance of ${className}`, `Add ${className} to ${REGISTRY}.`);
  }

  private typeOf({ sort, name, isFrozen, contents: { keys } }: Described): number {
    const { types } = this.graph;
    // Objects that are alike share their keys, which makes this quick.
    const likely = this.typesByKeys.get(keys) ?? [];
    for (const index of likely) {
      const type = types[index];
      if (type.sort === sort && type.name === name && type.isFrozen === isFrozen) return index;
    }
    const type = { sort, name, fields: keys.names as string[], isFrozen };
    const text = JSON.stringify(type);
    if (!this.typesByText.has(text)) this.typesByText.set(text, types.push(type) - 1);
    const index = this.typesByText.get(text)!;
    this.typesByKeys.set(keys, [...likely, index]);
    return index;
  }

  private refuse(index: number, what: string, remedy: string): never {
    const steps: string[] = [];
    for (let child = index, parent; (parent = this.parents[child]) >= 0; child = parent) {
      const contents = this.contents[parent];
      steps.push(stepTo(this.met[parent] as object, contents, contents.values.indexOf(this.met[child])));
    }
    throw new SprocketError(
      "UNCAPTURABLE_STATE",
      `${joinSteps(steps.reverse())} is ${what}, which cannot be saved. ${remedy}`,
    );
  }
}
