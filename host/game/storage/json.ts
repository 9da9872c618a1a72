import { SprocketError } from "../../common/errors.js";
import { MAX_NESTING } from "../../resources/limits.js";

/** `JSON.stringify`, but refusing what would come back as something else, such as a Map or NaN. */
export function toJson(data: object, name: string): string {
  check(data, name, []);
  return JSON.stringify(data);
}

function check(value: unknown, path: string, ancestors: object[]): void {
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return;
  if (typeof value !== "object") fail(path, typeof value === "function" ? "a function" : String(value));
  if (ancestors.includes(value)) fail(path, "an object that contains itself");

  const prototype: unknown = Object.getPrototypeOf(value);
  if (ancestors.push(value) > MAX_NESTING) {
    throw new SprocketError("LIMIT_EXCEEDED", `${path.slice(0, 80)}… nests more than ${MAX_NESTING} deep.`);
  }
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) check(item, `${path}[${index}]`, ancestors);
  } else if (prototype === Object.prototype || prototype === null) {
    // A key that is left out still reads as undefined.
    for (const [key, item] of Object.entries(value)) if (item !== undefined) check(item, `${path}.${key}`, ancestors);
  } else {
    fail(path, `an instance of ${value.constructor?.name}`);
  }
  ancestors.pop();
}

function fail(path: string, kind: string): never {
  const advice = "Save only plain objects, arrays, strings, finite numbers, booleans and null.";
  throw new SprocketError("INVALID_ARGUMENT", `${path} is ${kind}, which would not load as it was saved. ${advice}`);
}
