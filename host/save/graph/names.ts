import { isObject, kindOf } from "../../common/state.js";
import { Atlas } from "../../resources/atlas/atlas.js";
import { Resource } from "../../resources/resource.js";

/** Between an atlas's name and the request for a clip or slice that it makes on demand. */
const ON_DEMAND = " makes ";

/** What a save refers to and does not hold: the game's code, its assets and its services. */
export class Names {
  private readonly values = new Map<string, unknown>();
  private readonly names = new Map<unknown, string>();
  /** Plain data within assets, which a game may have changed. A save holds that as well as its name. */
  private readonly loaded = new Set<unknown>();

  /** A value may have several names, and is saved under the first. */
  add(name: string, value: unknown): boolean {
    if (Object(value) !== value && typeof value !== "symbol") return false;
    if (!this.values.has(name)) this.values.set(name, value);
    if (this.names.has(value)) return false;
    this.names.set(value, name);
    return true;
  }

  /** Names the members of `root`, and all that they lead to, by the shortest way there. */
  addTree(prefix: string, root: object, { isLoaded = false } = {}): void {
    const queue: [string, object][] = [[prefix, root]];
    for (const [path, holder] of queue) {
      for (const [step, value] of membersOf(holder)) {
        const name = path ? path + step : step.replace(/^\./, "");
        if (!this.add(name, value) || !isEntered(value)) continue;
        if (isLoaded && isObject(value) && !kindOf(value)) this.loaded.add(value);
        queue.push([name, value]);
      }
    }
  }

  nameOf(value: unknown): string | undefined {
    return this.names.get(value);
  }

  isLoadedData(value: unknown): boolean {
    return this.loaded.has(value);
  }

  /** Undefined for a name that this game does not have. */
  valueOf(name: string): unknown {
    const at = name.indexOf(ON_DEMAND);
    const atlas = at < 0 || this.values.has(name) ? undefined : this.values.get(name.slice(0, at));
    return atlas instanceof Atlas ? atlas.remake(name.slice(at + ON_DEMAND.length)) : this.values.get(name);
  }

  all(): string[] {
    return [...this.values.keys()];
  }
}

function isEntered(value: unknown): value is object {
  if (typeof value === "function" || Array.isArray(value) || value instanceof Map || value instanceof Resource)
    return true;
  return isObject(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

function membersOf(holder: object): [step: string, value: unknown][] {
  if (holder instanceof Atlas) {
    return [
      ...itemsOf(holder.frames),
      ...holder.clipNames.map((name): [string, unknown] => [`.clip(${JSON.stringify(name)})`, holder.clip(name)]),
      ...holder.madeSoFar().map(([request, made]): [string, unknown] => [ON_DEMAND + request, made]),
    ];
  }
  if (Array.isArray(holder)) return itemsOf(holder);
  if (holder instanceof Map) {
    return [...holder].filter(([key]) => !isObject(key)).map(([key, value]) => [`[${String(key)}]`, value]);
  }
  return Object.entries(holder).map(([key, value]) => [`.${key}`, value]);
}

/** Frames, layers and a map's objects go by their ids or names, which outlast an edit of their file. */
function itemsOf(items: readonly unknown[]): [string, unknown][] {
  const taken = new Set<string>();
  return items.flatMap((item, index): [string, unknown][] => {
    if (Object(item) !== item) return [];
    const { id, name } = (kindOf(item as object) ? item : {}) as { id?: unknown; name?: unknown };
    const label = typeof id === "number" ? `#${id}` : typeof name === "string" ? JSON.stringify(name) : "";
    const isNew = label !== "" && !taken.has(label);
    taken.add(label);
    return [[`[${isNew ? label : index}]`, item]];
  });
}
