// What a save holds, once it is unpacked. docs/saved-games.md describes the format.

/* eslint-disable @typescript-eslint/explicit-function-return-type -- A schema's type is inferred from its definition. */

import * as v from "valibot";
import { areSame } from "../../core/state/contents.js";
import { damaged, overLimit } from "./refusals.js";

/** Each costs about 100 bytes of script memory to load. */
export const MAX_OBJECTS = 2_000_000;

/** JSON's own values stand for themselves, `[]` for undefined, `[7]` for object 7, and `["NaN"]` or `["hole"]` for the rest. */
export type Value = string | number | boolean | null | [] | [index: number] | [text: string];

/** The index of its type, a value for each of the type's fields, and then its items. */
export type Entry = [type: number, ...values: Value[]];

export const whole = () => v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const SORTS = [
  "record",
  "bare",
  "array",
  "map",
  "set",
  "date",
  "buffer",
  "view",
  "engine",
  "lists",
  "ended",
  "named",
  "copy",
] as const;

const typeSchema = () =>
  v.object({
    sort: v.picklist(SORTS),
    /** A game's class by its name in the registry, or one of the engine's or the language's by its own. */
    name: v.optional(v.string()),
    fields: v.array(v.string()),
    isFrozen: v.optional(v.boolean()),
  });

/**
 * One of a world's lists: a column for each field of its records, one after another in the binary part. With `rows`, it
 * is whole records instead, which have each field at its offset.
 */
const listSchema = () =>
  v.object({
    path: v.string(),
    length: whole(),
    start: whole(),
    fields: v.array(v.tuple([v.string(), v.string()])),
    rows: v.optional(v.object({ size: whole(), offsets: v.array(whole()) })),
  });

/** What the objects that are alike share. */
export type EntryType = v.InferOutput<ReturnType<typeof typeSchema>>;
export type SavedList = v.InferOutput<ReturnType<typeof listSchema>>;

/** The graph of objects, whose root is the first. */
export interface Graph {
  types: EntryType[];
  objects: Entry[];
  /** The lists of each arena. */
  arenas: SavedList[][];
  /** For an object that is a part of a loaded asset, its name there. */
  origins: [index: number, name: string][];
}

export interface SaveDocument<Facts = unknown> {
  /** What is not in the graph. */
  facts: Facts;
  graph: Graph;
  binary: Uint8Array;
}

/** The output of a schema, or a refusal that names the place. */
export function checked<Schema extends v.GenericSchema>(schema: Schema, given: unknown): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, given, { abortEarly: true });
  return parsed.success
    ? parsed.output
    : damaged(`its ${v.getDotPath(parsed.issues[0])?.slice(0, 200) ?? "content"} is wrong`);
}

/** How many objects back `abridged` looks for an equal one. A world's bodies tend to be of a few sorts, in turn. */
const REACH = 4;
const MAX_REPEATED_LENGTH = 8;

/** The graph as a file has it, where a number stands for an object that has the same entry as the one so far back. */
export function abridged(graph: Graph): object {
  const { objects } = graph;
  const abridge = (entry: Entry, index: number): Entry | number => {
    if (entry.length > MAX_REPEATED_LENGTH) return entry;
    for (let back = 1; back <= Math.min(REACH, index); back++) if (areSame(entry, objects[index - back])) return back;
    return entry;
  };
  return { ...graph, objects: objects.map(abridge) };
}

/** Values are checked as they are read. */
export function checkGraph(given: unknown): Graph {
  const anArray = v.custom<Entry[]>(Array.isArray);
  const graph = checked(
    v.object({
      types: v.array(typeSchema()),
      objects: anArray,
      arenas: v.array(v.array(listSchema())),
      origins: v.array(v.tuple([whole(), v.string()])),
    }),
    given,
  );
  const { types, objects } = graph;
  if (objects.length > MAX_OBJECTS) overLimit(`${MAX_OBJECTS} objects`);
  for (let index = 0; index < objects.length; index++) {
    const written = objects[index] as Entry | number;
    // A copy of a long entry would let a small file claim much memory.
    if (typeof written === "number" && written > 0 && objects[index - written]?.length <= MAX_REPEATED_LENGTH) {
      objects[index] = objects[index - written];
      continue;
    }
    const entry = objects[index];
    const type = Array.isArray(entry) && typeof entry[0] === "number" ? types[entry[0]] : undefined;
    if (!type || entry.length <= type.fields.length) damaged(`its object ${index} is wrong`);
  }
  return graph;
}
