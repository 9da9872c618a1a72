import { HOLE } from "../../core/state/containers.js";
import type { EntryType, Graph, Value } from "../file/document.js";
import { damaged } from "../file/refusals.js";

const ODD_NUMBERS = new Map([NaN, Infinity, -Infinity].map((number) => [String(number), number])).set("-0", -0);

/** Looks at a save's objects without making them. Whatever it gives has been checked. */
export class GraphReader {
  constructor(private readonly graph: Graph) {}

  /** The index of the object that a value refers to, if it does. */
  indexIn(value: Value | undefined): number | undefined {
    if (typeof value !== "object" || value === null || typeof value[0] !== "number") return undefined;
    return this.graph.objects[value[0]] ? value[0] : damaged("it refers to an object that it does not have");
  }

  /** For a value that JSON has no way to write. */
  primitiveIn(value: [] | [unknown]): unknown {
    if (value.length === 0) return undefined;
    const [text] = Array.isArray(value) ? value : [];
    if (text === "hole") return HOLE;
    if (typeof text === "string" && /^-?\d{1,10000}n$/.test(text)) return BigInt(text.slice(0, -1));
    return ODD_NUMBERS.get(text as string) ?? damaged("it has a value of no known sort");
  }

  typeOf(index: number): EntryType {
    return this.graph.types[this.graph.objects[index][0]];
  }

  sortIn(value: Value | undefined): EntryType["sort"] | undefined {
    const index = this.indexIn(value);
    return index === undefined ? undefined : this.typeOf(index).sort;
  }

  fieldsOf(index: number): Map<string, Value> {
    const entry = this.graph.objects[index];
    return new Map(this.typeOf(index).fields.map((name, at) => [name, entry[at + 1]]));
  }

  /** The fields of a plain object, if the value refers to one. */
  recordIn(value: Value | undefined): Map<string, Value> | undefined {
    return this.sortIn(value) === "record" ? this.fieldsOf(this.indexIn(value)!) : undefined;
  }

  /** Follows fields from an object. */
  follow(value: Value | undefined, ...path: string[]): Value | undefined {
    return path.reduce((holder: Value | undefined, name) => {
      const index = this.indexIn(holder);
      return index === undefined ? undefined : this.fieldsOf(index).get(name);
    }, value);
  }

  itemsIn(value: Value | undefined): Value[] {
    if (this.sortIn(value) !== "array") damaged("it lacks a list that every save has");
    const index = this.indexIn(value)!;
    return this.graph.objects[index].slice(1 + this.typeOf(index).fields.length);
  }
}
