import { SprocketError } from "../../common/errors.js";
import { isRecord, reportToCaller } from "../../common/validate.js";
import { type Binding, readBindings } from "../../input/bindings.js";
import type { SavedBindings } from "../../input/controls/controls.js";

/** What a rebind belongs to. Without a context, it replaces the action's usual bindings. */
type Place = [player: number, context: string | null, action: string];

const placeOf = (key: string): Place => JSON.parse(key);

/** The usual spelling of stored bindings, or nothing if they are not bindings. */
function spell(bindings: unknown): Binding[] | undefined {
  try {
    return readBindings("", bindings, [], reportToCaller);
  } catch (error) {
    if (!(error instanceof SprocketError)) throw error;
  }
}

/** All players' rebinds as separate entries, so that each can be merged, or be bad, without touching the others. */
export class Rebinds {
  constructor(
    /** By place, as JSON. The values are unchecked. In a set of changes, `undefined` is a return to the default. */
    private readonly entries: ReadonlyMap<string, unknown> = new Map(),
    /** The parts of the stored data that were too misshapen to give entries. */
    private readonly misshapen: readonly string[] = [],
  ) {}

  /** Reads what should be a list of {@link SavedBindings}, and may be anything. */
  static from(stored: unknown): Rebinds {
    const entries = new Map<string, unknown>();
    const misshapen: string[] = [];
    const fields = (part: unknown, name: string): Record<string, unknown> => {
      if (!isRecord(part ?? {})) misshapen.push(name);
      return isRecord(part) ? part : {};
    };
    if (!Array.isArray(stored ?? [])) misshapen.push("bindings");
    for (const [player, saved] of (Array.isArray(stored) ? stored : []).entries()) {
      const name = `bindings[${player}]`;
      const { actions, contexts, ...unknown } = fields(saved, name);
      misshapen.push(...Object.keys(unknown).map((key) => `${name}.${key}`));
      const scopes = [[null, actions] as const, ...Object.entries(fields(contexts, `${name}.contexts`))];
      for (const [context, mappings] of scopes) {
        for (const [action, bindings] of Object.entries(fields(mappings, `${name}.${context ?? "actions"}`))) {
          entries.set(JSON.stringify([player, context, action.trim()] satisfies Place), bindings);
        }
      }
    }
    return new Rebinds(entries, misshapen);
  }

  /** One for each player, up to the last who has rebinds. */
  toSaved(): SavedBindings[] {
    const saved: SavedBindings[] = [];
    for (const [key, value] of this.entries) {
      const [player, context, action] = placeOf(key);
      // With no prototype, any name is only a name.
      while (saved.length <= player) saved.push({ actions: Object.create(null), contexts: Object.create(null) });
      const { actions, contexts } = saved[player];
      const mappings = context === null ? actions : (contexts[context] ??= Object.create(null));
      mappings[action] = value as Binding[];
    }
    return saved;
  }

  /** The names of what cannot be used. */
  faults(): string[] {
    const bad = [...this.entries].filter(([, bindings]) => !spell(bindings));
    return [...this.misshapen, ...bad.map(([key]) => placeOf(key)[2])];
  }

  /** The good entries of the first `players` players, in their usual spelling. */
  usable(players = Infinity): Rebinds {
    const spelled = new Rebinds(new Map([...this.entries].map(([key, bindings]) => [key, spell(bindings)])));
    return spelled.filter((key, bindings) => bindings !== undefined && placeOf(key)[0] < players);
  }

  changesSince(earlier: Rebinds): Rebinds {
    const removed = [...earlier.entries.keys()].map((key) => [key, undefined] as const);
    const all = new Rebinds(new Map([...removed, ...this.entries]));
    return all.filter((key, bindings) => JSON.stringify(bindings) !== JSON.stringify(earlier.entries.get(key)));
  }

  with(changes: Rebinds): Rebinds {
    return new Rebinds(new Map([...this.entries, ...changes.entries])).filter((_, bindings) => bindings !== undefined);
  }

  without(others: Rebinds): Rebinds {
    return this.filter((key) => !others.entries.has(key));
  }

  fromPlayer(first: number): Rebinds {
    return this.filter((key) => placeOf(key)[0] >= first);
  }

  private filter(keep: (key: string, bindings: unknown) => boolean): Rebinds {
    return new Rebinds(new Map([...this.entries].filter(([key, bindings]) => keep(key, bindings))));
  }
}
