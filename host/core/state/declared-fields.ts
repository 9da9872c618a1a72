import type { StateDeclaration } from "../../common/state.js";
import { type Container, type Contents, contentsOf, Keys, NO_KEYS } from "./contents.js";

type Fields = Record<PropertyKey, unknown>;

/** Stands among an instance's fields for what its `save` gave. */
export const SAVED = "(saved)";

/**
 * Reads and writes the instances of one of the engine's classes. Its fields are taken in the order of their names, and
 * one that is undefined is as good as absent, so it makes no difference when each was first assigned.
 */
export class DeclaredFields implements Container<Fields> {
  private readonly state: string[];
  private readonly known: Set<string>;
  private readonly save: ((instance: object) => unknown) | undefined;
  private keys = NO_KEYS;
  private hashed = 0;

  constructor(
    private readonly kind: StateDeclaration<object, unknown>,
    /** Which of the fields that are not always read to take too. */
    takes: { attached: boolean; fixed?: boolean },
  ) {
    const { state = [], cosmetic = [], fixed = [], scratch = [], attached = [] } = kind;
    this.state = [...state, ...(takes.attached ? attached : []), ...(takes.fixed ? fixed : [])];
    this.known = new Set([...state, ...cosmetic, ...fixed, ...scratch, ...attached]);
    this.save = (takes.fixed && kind.toFile) || kind.save;
    this.arrange();
  }

  read(instance: Fields, previous: Contents | undefined): Contents {
    const { kind } = this;
    if (!kind.state) this.discover(instance);
    const { keys } = this;
    const { names } = keys;
    const before = previous?.keys === keys ? previous.values : undefined;
    let values: unknown[] | undefined = before ? undefined : [];
    for (let at = 0; at < names.length; at++) {
      const value = names[at] === SAVED ? this.save!(instance) : instance[names[at]];
      if (values) values.push(value);
      else if (!Object.is(value, before![at])) (values = before!.slice(0, at)).push(value);
    }
    return values ? contentsOf(keys, values, this.hashed) : previous!;
  }

  write(instance: Fields, { keys, values }: Contents): void {
    if (!this.kind.state) this.discover(instance);
    const { names } = this.keys;
    for (let at = 0; at < names.length; at++) {
      const name = names[at];
      const value = values[keys === this.keys ? at : keys.names.indexOf(name)];
      if (name !== SAVED && !Object.is(instance[name], value)) instance[name] = value;
    }
  }

  private discover(instance: Fields): void {
    for (const name in instance) {
      if (this.known.has(name)) continue;
      this.known.add(name);
      this.state.push(name);
      this.arrange();
    }
  }

  private arrange(): void {
    const { cosmetic = [], hash } = this.kind;
    const hashed = this.state.toSorted();
    const unhashed = [...cosmetic];
    if (this.save) (hash ? unhashed : hashed).push(SAVED);
    this.hashed = hashed.length;
    this.keys = new Keys([...hashed, ...unhashed]);
  }
}

/** What an instance's `save` gave. */
export function savedIn({ keys, values }: Contents): unknown {
  return values[keys.names.indexOf(SAVED)];
}
