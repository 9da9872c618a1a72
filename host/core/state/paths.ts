// Says where something is in the state, as it would be written in code.

import { isObject } from "../../common/state.js";
import { type Handle, HandlePage } from "../handles.js";
import type { Contents } from "./contents.js";
import { SAVED } from "./declared-fields.js";
import type { Version } from "./tracker.js";

/** The way by which a walk first reached an object. */
export function pathTo(target: object, versions: readonly Version[]): string {
  const steps: string[] = [];
  // Whatever led to an object was read before it.
  for (let object = target; object !== versions[0].tracker.object;) {
    const { tracker, contents } = versions.find((version) => version.contents.values.includes(object))!;
    const holder = tracker.object;
    // A game knows nothing of pages: to it, a handle is at its slot, and has its data.
    if (holder instanceof HandlePage) steps.push(stepInPage(holder, object, steps.pop()));
    else if (!(object instanceof HandlePage)) steps.push(stepTo(holder, contents, contents.values.indexOf(object)));
    object = holder;
  }
  return joinSteps(steps.reverse());
}

function stepInPage({ firstSlot, data, loud }: HandlePage<Handle>, list: object, item = "[0]"): string {
  const index = Number(item.slice(1, -1));
  return list === data ? `[${firstSlot + index}].data` : `[${loud![index].slot}]`;
}

export const joinSteps = (steps: readonly string[]): string => steps.join("").replace(/^\./, "");

/** From an object to one of its values. */
export function stepTo(holder: object, { keys: { names }, values }: Contents, index: number): string {
  if (index < names.length) {
    const name = names[index];
    return name === SAVED ? "" : typeof name === "string" ? `.${name}` : `[${String(name)}]`;
  }
  const item = index - names.length;
  if (!(holder instanceof Map)) return `[${item}]`;
  if (item % 2 === 0) return `.keys()[${item / 2}]`;
  const key = values[index - 1];
  return `.get(${isObject(key) ? "…" : typeof key === "string" ? JSON.stringify(key) : String(key)})`;
}
