import { SprocketError } from "./errors.js";

/**
 * From JavaScript, assigning to an option that is no property would add a field, or hide a method, and change nothing.
 * This makes it throw for each of `names` that has no setter. Reading stays as it is.
 */
export function refuseAssignment(
  { prototype }: { prototype: object },
  owner: string,
  names: readonly string[],
  advice: Readonly<Record<string, string>> = {},
): void {
  for (const name of names) {
    const { get, set, value } = descriptorOf(prototype, name) ?? {};
    if (set && !Object.hasOwn(advice, name)) continue;
    Object.defineProperty(prototype, name, {
      configurable: true,
      get: get ?? (() => value),
      set() {
        const message = `${owner}'s ${name} cannot be set. ${advice[name] ?? "Give it as an option."}`;
        throw new SprocketError("INVALID_STATE", message);
      },
    });
  }
}

function descriptorOf(object: object | null, name: string): PropertyDescriptor | undefined {
  return object
    ? (Object.getOwnPropertyDescriptor(object, name) ?? descriptorOf(Object.getPrototypeOf(object), name))
    : undefined;
}
