// Makes the objects of a save. It runs no constructor, setter or other code of the game's.

import { SprocketError } from "../../common/errors.js";
import { declaredClasses, isObject, isOutside, kindOf, type StateDeclaration } from "../../common/state.js";
import { didYouMean } from "../../common/suggest.js";
import { Arena } from "../../core/arena.js";
import { NONE } from "../../core/generated/memory.js";
import { containerFor, defineField, HOLE, isIndex } from "../../core/state/containers.js";
import { SAVED } from "../../core/state/declared-fields.js";
import { BinaryReader } from "../file/binary-part.js";
import type { EntryType, SaveDocument, Value } from "../file/document.js";
import { damaged, quoted, tooNew } from "../file/refusals.js";
import { loadLists } from "../lists/owners.js";
import { COPIERS, VIEWS } from "./copies.js";
import type { Names } from "./names.js";
import { GraphReader } from "./reader.js";
import { checkReferences } from "./references.js";

type Fields = Record<string, unknown>;
type Declaration = StateDeclaration<object, unknown>;

/** What to do with each field of one type of the engine's objects. */
interface Plan {
  readonly kind: Declaration;
  readonly prototype: object;
  readonly isFixed: readonly boolean[];
  readonly savedAt: number;
}

const BASES: Record<"record" | "array" | "map" | "set" | "date", new () => object> = {
  record: Object,
  array: Array,
  map: Map,
  set: Set,
  date: Date,
};

export class Decoder {
  readonly reader: GraphReader;
  /** Gives the stand-in for a part of a world that has ended. */
  ended: (name: string) => object = () => damaged("it has a world that has ended");
  /** By index. */
  private readonly made: unknown[];
  /** Those that were there before the load, or that the engine's own code made. They keep their fixed fields. */
  private readonly found = new Set<number>();
  private readonly unfilled: number[] = [];
  private readonly declared: { index: number; saved: unknown }[] = [];
  private readonly plans = new Map<EntryType, Plan>();
  private readonly origins: Map<number, string>;
  private readonly binary: BinaryReader;
  private depth = 0;

  constructor(
    private readonly document: SaveDocument,
    private readonly names: Names,
    /** Leaves out the engine's objects and whatever has no name yet, for a look at a scene's arguments. */
    private readonly isPreview = false,
  ) {
    this.reader = new GraphReader(document.graph);
    this.made = new Array<unknown>(document.graph.objects.length);
    this.origins = new Map(document.graph.origins);
    this.binary = new BinaryReader(document.binary);
  }

  /** Says that a value of the save is this object of the engine's, and so that its parts are that one's parts. */
  bind(value: Value | undefined, existing: unknown): void {
    const { reader } = this;
    const index = reader.indexIn(value);
    if (index === undefined || !isObject(existing) || this.made[index] !== undefined) return;
    const type = reader.typeOf(index);
    const kind = kindOf(existing);
    if (type.sort !== "engine" || !kind || isOutside(kind) || kind.name !== type.name) return;
    this.adopt(index, existing);
  }

  /** The whole value, with all that it leads to. */
  decode(value: Value | undefined): unknown {
    const decoded = this.get(value);
    for (let at = 0; at < this.unfilled.length; at++) this.fill(this.unfilled[at]);
    this.unfilled.length = 0;
    return decoded;
  }

  /** Lets the engine's objects rebuild what they derive from their state. Parts come before their owners. */
  finish(): void {
    checkReferences(this.objects());
    const declared = this.declared.sort((a, b) => b.index - a.index);
    const kindAt = (index: number): Declaration => this.planOf(this.reader.typeOf(index)).kind;
    for (const { index, saved } of declared) {
      const { restore, fromFile = restore } = kindAt(index);
      fromFile?.(this.made[index] as object, saved, true);
    }
    for (const { index, saved } of declared) kindAt(index).loaded?.(this.made[index] as object, saved);
  }

  /** Every object that has been made. */
  objects(): object[] {
    return this.made.filter(isObject);
  }

  private adopt(index: number, existing: object): void {
    const { reader } = this;
    this.made[index] = existing;
    this.found.add(index);
    this.unfilled.push(index);
    const { kind } = this.planOf(reader.typeOf(index));
    for (const [name, value] of reader.fieldsOf(index)) {
      if (name !== SAVED) this.bind(value, (existing as Fields)[name]);
    }
    const saved = reader.recordIn(reader.fieldsOf(index).get(SAVED));
    const present = saved && (kind.save?.(existing) as Fields | undefined);
    if (present) for (const [name, value] of saved) if (Object.hasOwn(present, name)) this.bind(value, present[name]);
  }

  /** An object is there at once, and is filled in later, so neither cycles nor depth matter. */
  private get(value: Value | undefined): unknown {
    if (typeof value !== "object" || value === null) return value;
    const index = this.reader.indexIn(value);
    return index === undefined ? this.reader.primitiveIn(value) : (this.made[index] ??= this.make(index));
  }

  private make(index: number): unknown {
    const type = this.reader.typeOf(index);
    const [, first, second, third, subclass] = this.document.graph.objects[index];
    const { sort, name = "" } = type;
    if (sort === "named") return this.named(String(first));
    if (this.isPreview && ["engine", "lists", "ended", "copy"].includes(sort)) return undefined;
    const origin = this.origins.has(index) && this.names.valueOf(this.origins.get(index)!);
    if (origin && this.isUnchanged(index, origin, new Set())) return origin;
    switch (sort) {
      case "lists":
        return damaged("it has lists that belong to nothing");
      case "ended":
        return this.ended(name);
      case "engine":
        return this.makeDeclared(index, type);
      case "buffer":
        return this.binary.take(first, second).slice().buffer;
      case "view": {
        const View = VIEWS.get(name) ?? tooNew(`an array of the type ${quoted(name)}`);
        const buffer = this.reader.sortIn(first) === "buffer" ? this.get(first) : damaged("a typed array has no bytes");
        const view = new View(buffer as ArrayBuffer, Number(second), Number(third));
        return subclass === undefined ? view : Object.setPrototypeOf(view, this.prototypeOf(String(subclass), View));
      }
    }
    this.unfilled.push(index);
    if (sort === "copy") {
      const copier = COPIERS.get(name) ?? tooNew(`an object of the type ${quoted(name)}`);
      return copier.make(this.ingredientsOf(index), this.names);
    }
    if (sort === "bare") return Object.create(null);
    if (type.name === undefined) return new BASES[sort]();
    const prototype = this.prototypeOf(name, BASES[sort]);
    return sort === "record" ? Object.create(prototype) : Object.setPrototypeOf(new BASES[sort](), prototype);
  }

  private makeDeclared(index: number, type: EntryType): object {
    const { kind, prototype } = this.planOf(type);
    if (kind.revive) {
      const revived = kind.revive(this.ingredientsOf(index));
      if (kindOf(revived) !== kind) damaged(`its ${kind.name} is wrong`);
      this.adopt(index, revived);
      return revived;
    }
    const object = Object.create(prototype) as Fields;
    // Its table gives a handle its slot, if it has one.
    if (kind.scratch?.includes("slot")) object.slot = NONE;
    this.unfilled.push(index);
    return object;
  }

  /** The fields from which the engine's own code makes an object. None is data that the file could have made up. */
  private ingredientsOf(index: number): Fields {
    if (++this.depth > 8) damaged("its objects are made of each other");
    const isSafe = (value: Value): boolean => [undefined, "named", "engine"].includes(this.reader.sortIn(value));
    const safe = [...this.reader.fieldsOf(index)].filter(([, value]) => isSafe(value));
    const ingredients = Object.fromEntries(safe.map(([name, value]) => [name, this.get(value)]));
    this.depth--;
    return ingredients;
  }

  private fill(index: number): void {
    const type = this.reader.typeOf(index);
    if (type.sort === "engine") return this.fillDeclared(index, type);
    const entry = this.document.graph.objects[index];
    const object = this.made[index] as Fields;
    const { fields } = type;
    const isPlain = type.name === undefined;
    for (let at = 0; at < fields.length; at++) {
      if (type.sort === "copy" && !COPIERS.get(type.name!)!.takes?.(fields[at])) continue;
      if (type.sort === "array" && (fields[at] === "length" || isIndex(fields[at])))
        damaged("an array claims items that it lacks");
      const value = this.get(entry[at + 1]);
      if (isPlain && fields[at] !== "__proto__") object[fields[at]] = value;
      else defineField(object, fields[at], value);
    }
    for (let at = fields.length + 1; at < entry.length; at++) {
      const item = this.get(entry[at]);
      if (type.sort === "array" && item === HOLE) (object.length as number)++;
      else if (type.sort === "array") Array.prototype.push.call(object, item);
      else if (type.sort === "set") Set.prototype.add.call(object, item);
      else if (type.sort === "map") Map.prototype.set.call(object, item, this.get(entry[++at]));
      else if (type.sort === "date") Date.prototype.setTime.call(object, item as number);
    }
    if (type.isFrozen) Object.freeze(object);
  }

  private fillDeclared(index: number, type: EntryType): void {
    const { kind, isFixed, savedAt } = this.planOf(type);
    const entry = this.document.graph.objects[index];
    const object = this.made[index] as Fields;
    const isFound = this.found.has(index);
    for (let at = 0; at < type.fields.length; at++) {
      const name = type.fields[at];
      if (at === savedAt || (isFound && isFixed[at])) continue;
      if (isFound && object[name] instanceof Arena) this.fillArena(object, object[name], entry[at + 1]);
      else {
        const value = this.get(entry[at + 1]);
        if (isFound && !canReplace(value, object[name])) damaged(`the ${quoted(name)} of its ${kind.name} is wrong`);
        object[name] = value;
      }
    }
    const saved = savedAt < 0 ? undefined : this.get(entry[savedAt + 1]);
    if (kind.restore || kind.loaded) this.declared.push({ index, saved });
  }

  private fillArena(owner: object, arena: Arena, value: Value): void {
    const [, number] =
      this.reader.sortIn(value) === "lists" ? this.document.graph.objects[this.reader.indexIn(value)!] : [];
    const lists = typeof number === "number" ? this.document.graph.arenas[number] : undefined;
    loadLists(owner, arena, lists ?? damaged("a world has no lists"), this.binary);
  }

  private planOf(type: EntryType): Plan {
    let plan = this.plans.get(type);
    if (!plan) this.plans.set(type, (plan = planFor(type)));
    return plan;
  }

  private prototypeOf(name: string, Base: new (...args: never[]) => object): object {
    const type = this.names.valueOf(name) ?? unknown("class", name, this.names);
    const { prototype } = type as { prototype?: object };
    const isFit = typeof type === "function" && prototype instanceof Base && !kindOf(prototype);
    return isFit ? prototype : unknown("class", name, this.names);
  }

  private named(name: string): unknown {
    const value = this.names.valueOf(name);
    if (value !== undefined || this.isPreview) return value;
    return unknown(/^scenes\[\d+\]\.assets/.test(name) ? "asset" : "name", name, this.names);
  }

  /** Whether loaded data is still as the save has it. It then keeps its identity, and otherwise the save's copy counts. */
  private isUnchanged(index: number, data: unknown, assumed: Set<number>): boolean {
    if (assumed.has(index)) return true;
    assumed.add(index);
    if (!this.names.isLoadedData(data)) return false;
    const { keys, values } = containerFor(data as object).read(data as object, undefined);
    const [, ...saved] = this.document.graph.objects[index];
    if (String(keys.names) !== String(this.reader.typeOf(index).fields) || values.length !== saved.length) return false;
    return saved.every((value, at) => {
      const inner = this.reader.indexIn(value);
      if (inner !== undefined && this.reader.sortIn(value) !== "named")
        return this.isUnchanged(inner, values[at], assumed);
      return Object.is(this.get(value), values[at]);
    });
  }
}

/** An object of the engine's counts on the parts and collections that it was made with, even to be destroyed. */
function canReplace(value: unknown, original: unknown): boolean {
  if (!isObject(original)) return true;
  const kind = kindOf(original);
  const isPart = kind ? !isOutside(kind) : [Array, Map, Set].some((type) => original instanceof type);
  return !isPart || (isObject(value) && Object.getPrototypeOf(value) === Object.getPrototypeOf(original));
}

function planFor({ name = "", fields }: EntryType): Plan {
  const { prototype } = declaredClasses.get(name) ?? missing(name);
  const kind = kindOf(prototype) as Declaration;
  const { state, cosmetic = [], fixed = [], attached = [], scratch = [] } = kind;
  const listed = [...(state ?? []), ...cosmetic, ...fixed, ...attached, SAVED];
  for (const field of fields) {
    const isImplied = !state && !scratch.includes(field) && !(field in prototype);
    if (!isImplied && !listed.includes(field)) tooNew(`the field ${quoted(field)} of ${name}`);
  }
  return { kind, prototype, isFixed: fields.map((field) => fixed.includes(field)), savedAt: fields.indexOf(SAVED) };
}

export function missing(name: string): never {
  const message = `The save has the engine's ${quoted(name)}, which this game does not use or this release does not know.`;
  throw new SprocketError("UNKNOWN_NAME", message);
}

export function unknown(what: "class" | "scene" | "asset" | "name", name: string, names: Names): never {
  const where = what === "asset" ? "which that scene no longer has" : "which is not in the game's registry";
  const hint = didYouMean(name.slice(0, 200), names.all().slice(0, 1000));
  throw new SprocketError("UNKNOWN_NAME", `The save has the ${what} ${quoted(name)}, ${where}.${hint}`);
}
