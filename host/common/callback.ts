import { refuse } from "./check.js";
import { SprocketError } from "./errors.js";
import { didYouMean } from "./suggest.js";

/**
 * A call written as data, so that a saved game can hold it: `[rat, "hop", 260]` means `rat.hop(260)`. It is passed over
 * once its target is destroyed.
 */
export type MethodReference = readonly [target: object, method: string, ...args: unknown[]];

/** A function or a method reference. A method gets its own arguments, and then any value that the event reports. */
export type Callback<Values extends unknown[] = []> = ((...values: Values) => unknown) | MethodReference;

/** Whatever a callback or a tween acts on. */
export interface Target {
  readonly isDestroyed?: boolean;
}

type Methods = Record<string, (...args: unknown[]) => unknown>;

function methodNamesOf(target: object | null): string[] {
  return target ? [...Object.getOwnPropertyNames(target), ...methodNamesOf(Object.getPrototypeOf(target))] : [];
}

/** A callback that is not one would fail only when it is due, far from the mistake. A reference is copied. */
export function checkCallback<Given extends Callback<never>>(callback: Given, name: string): Given {
  if (typeof callback === "function") return callback;
  const [target, method] = Array.isArray(callback) ? (callback as MethodReference) : [];
  if (!target || Object(target) !== target || typeof method !== "string") {
    refuse(name, 'a function, or [target, "method", ...arguments]', callback);
  }
  if (typeof (target as Methods)[method] !== "function") {
    const hint = didYouMean(method, methodNamesOf(target));
    throw new SprocketError("UNKNOWN_NAME", `${name} names "${method}", which is no method of its target.${hint}`);
  }
  return [...(callback as MethodReference)] as unknown as Given;
}

export function checkOptionalCallback<Given extends Callback<never>>(
  callback: Given | undefined,
  name: string,
): Given | undefined {
  return callback === undefined || callback === null ? undefined : checkCallback(callback, name);
}

export function targetOf(callback: Callback<never>): Target | undefined {
  return typeof callback === "function" ? undefined : callback[0];
}

let vet: ((target: object, method: unknown) => void) | undefined;

/** Once a save has been loaded, a reference may be a stranger's. `check` then sees each before it is called. */
export function vetMethodReferences(check: typeof vet): void {
  vet = check;
}

export function invoke<Values extends unknown[]>(callback: Callback<Values> | undefined, ...values: Values): unknown {
  if (typeof callback === "function") return callback(...values);
  if (!callback || (callback[0] as Target).isDestroyed) return undefined;
  const [target, method, ...args] = callback;
  vet?.(target, method);
  // A saved game may outlast the method.
  if (!(method in target)) checkCallback(callback, "A method reference");
  return (target as Methods)[method](...args, ...values);
}

/**
 * For an event that also tells a function which sprite or widget it is about. A method is not told, or
 * `[sprite, "play", idle]` would take that for its options.
 */
export function invokeAbout<Subject, Values extends unknown[]>(
  subject: Subject,
  callback: Callback<[...Values, Subject]> | undefined,
  ...values: Values
): unknown {
  return typeof callback === "function" ? callback(...values, subject) : invoke(callback, ...values);
}
