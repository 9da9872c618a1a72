import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { currentGate } from "../../common/gate.js";
import { declareOutside } from "../../common/state.js";
import { isRecord } from "../../common/validate.js";
import type { StorageBackend } from "../../platform/storage.js";
import { toJson } from "./json.js";
import { StorageEntry } from "./storage-entry.js";

/** What {@link createStore} takes. */
export interface StoreOptions<Data> {
  /** The storage key. Games on one origin share storage, so include the game's name. */
  name: string;
  /** What `load` gives before anything is saved. It also fills in top-level keys that saved data lacks. */
  defaults: Data;
  /** The version of the data's shape: a whole number, 1 by default. */
  version?: number;
  /** For each version, the function that makes its data from that of the version before. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the old shapes no longer have types
  migrations?: Record<number, (old: any) => object>;
  /** Where the data goes: `localStorage` by default, or memory in Node. */
  storage?: StorageBackend;
}

/**
 * Versioned JSON data that outlives the page. A call that throws leaves what was stored as it was.
 * In a tick, what it reads is recorded, and a re-run or a replay writes nothing.
 */
export class Store<Data extends object> {
  private readonly entry: StorageEntry;
  private readonly defaults: string;
  private readonly name: string;

  /** @internal */
  constructor(options: StoreOptions<Data>) {
    const { name, version = 1, defaults } = options ?? {};
    if (typeof name !== "string" || !name) refuse("A store's name", "some text", name);
    if (!Number.isInteger(version) || version < 1) refuse("A store's version", "a whole number from 1", version);
    if (!isRecord(defaults)) refuse("A store's defaults", "an object of named values", defaults);
    this.name = name;
    this.entry = new StorageEntry(options);
    this.defaults = toJson(defaults, "defaults");
  }

  /** A fresh copy of the saved data, brought up to this version. */
  load(): Data {
    const gate = currentGate();
    if (gate?.kind === "predicted") {
      const advice = "Read it in a local scene, and give it to playOnline as data, or to game.send().";
      throw new SprocketError("INVALID_STATE", `In a match, a shared scene cannot read "${this.name}". ${advice}`);
    }
    const read = (): object | undefined => this.entry.read();
    return { ...JSON.parse(this.defaults), ...(gate ? gate.read(`load ${this.name}`, read) : read()) };
  }

  /** Saves the given keys and keeps the others. Data that `load` would refuse is not overwritten. */
  save(changes: Partial<Data>): void {
    if (!isRecord(changes)) refuse("What a store saves", "an object of named values", changes);
    // Checked, since spreading would drop what a Map or a class hides; and copied, since a match writes later.
    const copy = { ...changes, ...JSON.parse(toJson(changes, "data")) };
    this.change(() => this.entry.write({ ...this.entry.read(), ...copy }));
  }

  /** Deletes the saved data, even if it is corrupt or newer. */
  clear(): void {
    this.change(() => this.entry.remove());
  }

  private change(write: () => void): void {
    const gate = currentGate();
    if (gate) gate.write(`save ${this.name}`, write);
    else write();
  }
}

declareOutside(Store);

/** A store for settings, bindings or a saved game. Making one touches no storage. */
export function createStore<Data extends object>(options: StoreOptions<Data>): Store<Data> {
  return new Store(options);
}
