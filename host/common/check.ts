// Guards for values that come from a game. `name` says which value, as the game wrote it.

import { SprocketError } from "./errors.js";
import { didYouMean } from "./suggest.js";

/** Beyond this, products overflow the core's 32-bit floats. */
const LARGEST = 1e15;

/** Throws for a value that is not what `expected` describes. */
export function refuse(name: string, expected: string, value: unknown): never {
  const shown = typeof value === "string" ? `"${value}"` : String(value);
  throw new SprocketError("INVALID_ARGUMENT", `${name} must be ${expected}, but is ${shown}.`);
}

export function finite(value: number, name: string): number {
  return typeof value === "number" && Math.abs(value) <= LARGEST
    ? value
    : refuse(name, "a finite number within ±1e15", value);
}

export function positive(value: number, name: string): number {
  return finite(value, name) > 0 ? value : refuse(name, "greater than 0", value);
}

export function nonNegative(value: number, name: string): number {
  return finite(value, name) >= 0 ? value : refuse(name, "0 or more", value);
}

/** Clamps to 0..1 and does not refuse, since some easings overshoot. */
export function fraction(value: number, name: string): number {
  return Math.min(Math.max(finite(value, name), 0), 1);
}

/** A callback that is not one would fail only when it is due, far from the mistake. */
export function callable<T>(value: T, name: string): T {
  return typeof value === "function" ? value : refuse(name, "a function", value);
}

/** The entry of `table` that a string option names. */
export function oneOf<T>(table: Readonly<Record<string, T>>, key: string, name: string): T {
  if (Object.hasOwn(table, key)) return table[key];
  const keys = Object.keys(table);
  const choices = keys.map((choice) => `"${choice}"`).join(", ");
  const message = `${name} must be one of ${choices}, but is "${key}".${didYouMean(String(key), keys)}`;
  throw new SprocketError("INVALID_ARGUMENT", message);
}
