// Searching every object for hidden fields would make each walk half as slow again, so those who can afford it ask here.

import { fieldNamesOf, isIndex } from "./containers.js";
import type { Version } from "./tracker.js";

/** Of a typed array or a buffer, whose contents are its bytes alone. */
export function fieldOfBinary(binary: object): PropertyKey | undefined {
  // Listing the indices takes far longer than counting the values.
  const hasNames = Object.values(binary).length > ((binary as Uint8Array).length ?? 0);
  return hasNames ? Object.keys(binary).find((key) => !isIndex(key)) : Object.getOwnPropertySymbols(binary)[0];
}

/** A field that an object has, and that the walk which has just read it did not see. */
export function missedFieldOf({
  tracker: { object, kind },
  contents: { keys, bytes },
}: Version): PropertyKey | undefined {
  if (kind) return undefined;
  if (bytes) return fieldOfBinary(object);
  const all = fieldNamesOf(object);
  return all.length > keys.names.length ? all.find((name) => !keys.names.includes(name)) : undefined;
}
