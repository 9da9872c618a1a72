// A widget's options are also its properties. One table for each kind gives their defaults and checks.

import { checkCallback } from "../../common/callback.js";
import { callable, nonNegative, oneOf, refuse } from "../../common/check.js";
import { parseColor } from "../../common/color.js";
import { SprocketError } from "../../common/errors.js";
import { didYouMean } from "../../common/suggest.js";
import { Image } from "../../resources/images/image.js";
import { checkText } from "../../text/limits.js";

export type Check = (value: never, name: string) => unknown;

/** By name: how a value is checked, and the default. */
export type Schema = Readonly<Record<string, readonly [check: Check, initial?: unknown]>>;

/** A widget's properties at one moment. It is replaced, never changed. */
export type Values = Readonly<Record<string, unknown>>;

interface Owner {
  read(name: string): unknown;
  write(name: string, value: unknown): void;
}

export function initialValues(kind: string, schema: Schema, options: object): Values {
  const values: Record<string, unknown> = {};
  for (const name of Object.keys(options)) {
    if (name === "children" || Object.hasOwn(schema, name)) continue;
    const message = `A ${kind} has no option "${name}".${didYouMean(name, Object.keys(schema))}`;
    throw new SprocketError("UNKNOWN_NAME", message);
  }
  for (const name in schema) values[name] = checked(kind, schema, name, options[name as never]);
  return values;
}

/** `undefined` stands for the default. */
export function checked(kind: string, schema: Schema, name: string, value: unknown): unknown {
  const [check, initial] = schema[name];
  if (value === undefined) return initial;
  check(value as never, `The ${kind}'s ${name}`);
  return value;
}

/** Gives a class an accessor for each property. Done when the first is made, so that unused classes are not bundled. */
export function defineAccessors(prototype: object, schema: Schema): void {
  for (const name in schema) {
    if (name in prototype) continue;
    Object.defineProperty(prototype, name, {
      get(this: Owner) {
        return this.read(name);
      },
      set(this: Owner, value: unknown) {
        this.write(name, value);
      },
    });
  }
}

export const anything: Check = () => {};
export const flag: Check = (value, name) => typeof value === "boolean" || refuse(name, "true or false", value);
export const words: Check = checkText;
export const callback: Check = checkCallback;
/** For a function that is asked for something, as opposed to told. */
export const query: Check = callable;
export const color: Check = parseColor;
export const length: Check = (value, name) => value === "fill" || nonNegative(value, name);
export const loadedImage: Check = (value: unknown, name) =>
  value instanceof Image || refuse(name, "a loaded image", value);

export function keyOf(table: Readonly<Record<string, unknown>>): Check {
  return (value, name) => oneOf(table, value, name);
}
