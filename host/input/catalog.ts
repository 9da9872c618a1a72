import { reportToCaller, validate } from "../common/validate.js";
import type { Binding } from "./bindings.js";
import {
  CLICK_ACTIONS,
  type InputContext,
  contextsSchema,
  type InputSettings,
  mappingsSchema,
  readContexts,
  readMappings,
  readName,
  UI_ACTIONS,
} from "./settings.js";

const enabling = (actions: readonly string[]): InputContext => ({
  priority: 0,
  enabled_actions: actions,
  overrides: {},
  consume: true,
  blocking: false,
});

/** The actions and contexts that a game has defined, which all its players share. */
export class Catalog {
  /** Each action's default bindings. */
  readonly actions = new Map<string, readonly Binding[]>(Object.entries({ ...CLICK_ACTIONS, ...UI_ACTIONS }));
  /** The actions that the game itself defined. */
  readonly ownActions: string[] = [];
  /** Those of them that only local scenes have defined, and that the simulation therefore never hears of. */
  readonly localActions = new Set<string>();
  /** Counts changes to anything that decides where an input goes: this, a player's bindings or a context stack. */
  version = 0;
  private readonly contexts = new Map([
    ["Gameplay", enabling(this.ownActions)],
    ["UI", enabling(Object.keys(UI_ACTIONS))],
  ]);

  constructor(readonly settings: InputSettings) {
    this.load();
  }

  /** Takes in the settings' actions and contexts; again when the config file has been edited. */
  load(): void {
    const { input_mappings, contexts } = this.settings;
    this.registerActions(input_mappings);
    for (const [action, bindings] of Object.entries(input_mappings)) this.actions.set(action, bindings);
    this.registerContexts(contexts);
  }

  /** An action that the game has already defined keeps its bindings, so the config outranks code. */
  registerActions(mappings: object, isLocal = false): void {
    const shaped = validate(mappingsSchema(), mappings, reportToCaller, ["actions"]);
    for (const [action, bindings] of Object.entries(readMappings(shaped, [], reportToCaller))) {
      if (!isLocal) this.localActions.delete(action);
      if (this.ownActions.includes(action)) continue;
      if (isLocal) this.localActions.add(action);
      this.ownActions.push(action);
      this.actions.set(action, bindings);
    }
    this.version++;
  }

  registerContexts(configs: object): void {
    const shaped = validate(contextsSchema(), configs ?? null, reportToCaller, ["contexts"]);
    const contexts = readContexts(shaped, [...this.actions.keys()], reportToCaller);
    for (const [name, context] of Object.entries(contexts)) this.contexts.set(name, context);
    this.version++;
  }

  checkAction(name: string): void {
    if (!this.actions.has(name)) readName(name, "an action", [...this.actions.keys()], [], reportToCaller);
  }

  context(name: string): InputContext {
    if (!this.contexts.has(name)) readName(name, "a context", this.contextNames(), [], reportToCaller);
    return this.contexts.get(name)!;
  }

  contextNames(): string[] {
    return [...this.contexts.keys()];
  }
}
