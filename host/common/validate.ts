// Checks data that people type by hand against a Valibot schema, and words the faults for them.

import * as v from "valibot";
import { type ErrorCode, SprocketError } from "./errors.js";
import { didYouMean } from "./suggest.js";

/** The keys and indices that lead to a value. */
export type Path = readonly (string | number)[];

/** Where faults go. It knows where the data came from, and so how to point at a path. */
export interface Report {
  fail(path: Path, message: string, code?: ErrorCode): never;
  warn(path: Path, message: string): void;
}

/** For data that a game passes in code, where the stack trace does the pointing and any fault is an error. */
export const reportToCaller: Report = {
  fail(_path, message, code = "INVALID_ARGUMENT") {
    throw new SprocketError(code, message);
  },
  warn: (path, message) => reportToCaller.fail(path, message),
};

/** A name without its letter case and spaces. */
export const fold = (name: string): string => name.toLowerCase().replace(/\s/g, "");

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** @internal Each schema's message says what it expects, to follow "must be". `root` is the path of `data` itself. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
  report: Report,
  root: Path = [],
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, tidy(schema, data, root, report));
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = [...root, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  return mismatch(path, issue.message, issue.input, report);
}

function mismatch(path: Path, expected: string, value: unknown, report: Report): never {
  const shown = typeof value === "number" ? value : JSON.stringify(value);
  const choices = Array.from(expected.matchAll(/"(\w+)"/g), ([, choice]) => choice);
  let hint = "";
  if (typeof value === "string") {
    hint = /^(true|false|[\d.]+)$/.test(value) ? " Leave out the quotes." : didYouMean(value, choices);
  }
  return report.fail(path, `${path.join(".") || "The config"} must be ${expected}, but is ${shown}.${hint}`);
}

/** The parts of Valibot's schemas that hold other schemas. */
interface Shape {
  type: string;
  wrapped?: Shape;
  entries?: Record<string, Shape>;
  value?: Shape;
  item?: Shape;
  options?: unknown[];
}

/** Respells keys and choices as the schema has them, and warns of the unknown ones that the schema would drop unseen. */
function tidy(shape: Shape, data: unknown, path: Path, report: Report): unknown {
  const { wrapped, entries, value, item } = shape;
  if (wrapped) return tidy(wrapped, data, path, report);
  if (typeof data === "string" && shape.options?.includes(fold(data))) return fold(data);
  if (item && Array.isArray(data)) return data.map((each, index) => tidy(item, each, [...path, index], report));
  if (!(entries ?? value) || data === undefined) return data;
  // Valibot would take a list for an object.
  if (!isRecord(data)) return mismatch(path, "an object, in { }", data, report);

  const known = Object.keys(entries ?? {});
  const seen = new Set<string>();
  const tidied = Object.entries(data).map(([typed, child]) => {
    const key = known.find((name) => name === fold(typed)) ?? (value ? typed.trim() : typed);
    const childShape = known.includes(key) ? entries?.[key] : value;
    if (seen.has(key)) report.fail([...path, typed], `"${key}" is given twice. Remove one.`);
    seen.add(key);
    if (!childShape && shape.type === "object") {
      report.warn([...path, key], `${path.join(".")} has no setting "${key}".${didYouMean(key, known)}`);
    }
    return [key, childShape ? tidy(childShape, child, [...path, key], report) : child];
  });
  return Object.fromEntries(tidied);
}
