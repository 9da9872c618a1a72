import type { Binding } from "./bindings.js";
import type { Catalog } from "./catalog.js";
import type { Mappings } from "./settings.js";

const own = (mappings: Mappings, action: string): readonly Binding[] | undefined =>
  Object.hasOwn(mappings, action) ? mappings[action] : undefined;

/** What one player's actions are bound to: the catalog, under the player's own defaults, under their rebinds. */
export class Keymap {
  /** By the context whose override they replace, and otherwise under `undefined`. */
  readonly rebinds = new Map<string | undefined, Mappings>();

  /** Each set of contexts that has been live at once, by its names as JSON. */
  readonly seenTogether = new Map<string, readonly string[]>();

  constructor(
    private readonly catalog: Catalog,
    private readonly defaults: Mappings,
  ) {}

  /** With `context`, its override if it has one. */
  bindingsOf(action: string, context?: string): readonly Binding[] {
    const scope = this.scopeOf(action, context);
    return own(this.rebinds.get(scope) ?? {}, action) ?? this.defaultsOf(action, context);
  }

  /** As `bindingsOf`, without the player's rebinds. */
  defaultsOf(action: string, context?: string): readonly Binding[] {
    const scope = this.scopeOf(action, context);
    if (scope !== undefined) return this.catalog.context(scope).overrides[action];
    return own(this.defaults, action) ?? this.catalog.actions.get(action)!;
  }

  /** The actions that a context enables or overrides. */
  actionsOf(context: string): Set<string> {
    const { enabled_actions, overrides } = this.catalog.context(context);
    return new Set([...enabled_actions, ...Object.keys(overrides)]);
  }

  /** `context` if it has bindings of its own for the action. */
  scopeOf(action: string, context: string | undefined): string | undefined {
    this.catalog.checkAction(action);
    return context !== undefined && own(this.catalog.context(context).overrides, action) ? context : undefined;
  }
}
