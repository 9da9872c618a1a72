// Walks a context stack to find which inputs reach which actions.

import { type Binding, contains, termsOf } from "./bindings.js";
import type { Catalog } from "./catalog.js";
import type { Keymap } from "./keymap.js";
import { CLICK_ACTIONS } from "./settings.js";
import type { Term } from "./sources.js";

/** A live path from controls to an action. It is the same object for as long as it stays live. */
export interface Route extends Term {
  readonly action: string;
  /** The number of the first event that may press it. Earlier ones came before the route was live. */
  readonly since: number;
  /** Whether controls that are already down press it. */
  readonly resumes: boolean;
  /** A built-in click, which no context or chord can take away. */
  readonly isClick: boolean;
}

/** The live routes at one moment. It never changes once made. */
export interface Routing {
  /** By a key that says what each connects. */
  readonly routes: ReadonlyMap<string, Route>;
  readonly byControl: ReadonlyMap<string, readonly Route[]>;
  /** The bindings of each action that a context decided, less those that a higher one consumed. */
  readonly bindings: ReadonlyMap<string, readonly Binding[]>;
}

export const noRouting = (): Routing => ({ routes: new Map(), byControl: new Map(), bindings: new Map() });

/** `contexts` is in the order of consulting. Routes are taken from `earlier` where it has them, else start at `since`. */
export function route(
  contexts: readonly string[],
  catalog: Catalog,
  keymap: Keymap,
  earlier: readonly Routing[],
  since: number,
): Routing {
  const routes = new Map<string, Route>();
  const byControl = new Map<string, Route[]>();
  const bindings = new Map<string, Binding[]>();
  const consumed: Term[] = [];

  /** Adds to `used` all the terms that the context binds the action to, live or not. */
  const decide = (action: string, context?: string, used?: Term[]): void => {
    if (bindings.has(action)) return;
    const live: Binding[] = [];
    bindings.set(action, live);
    const isClick = Object.hasOwn(CLICK_ACTIONS, action);
    for (const binding of keymap.bindingsOf(action, context)) {
      let isLive = false;
      for (const term of termsOf(binding)) {
        used?.push(term);
        if (!isClick && consumed.some((taken) => contains(term, taken))) continue;
        connect(action, term, isClick);
        isLive = true;
      }
      if (isLive) live.push(binding);
    }
  };

  const connect = (action: string, term: Term, isClick: boolean): void => {
    const key = `${action} ${term.direction} ${!term.hasPressPoint} ${term.controls}`;
    if (routes.has(key)) return;
    const resumes = term.isRelative || catalog.settings.resume_actions.includes(action);
    const kept = earlier.find((routing) => routing.routes.has(key))?.routes.get(key);
    const route = kept ?? { ...term, action, since, resumes, isClick };
    routes.set(key, route);
    for (const control of term.controls) {
      if (!byControl.get(control)?.push(route)) byControl.set(control, [route]);
    }
  };

  const reached: string[] = [];
  for (const name of contexts) {
    reached.push(name);
    const { consume, blocking } = catalog.context(name);
    const used: Term[] = [];
    for (const action of keymap.actionsOf(name)) decide(action, name, used);
    if (consume) consumed.push(...used);
    if (blocking) break;
  }
  keymap.seenTogether.set(JSON.stringify(reached.sort()), reached);
  if (contexts.length > 0) for (const action of Object.keys(CLICK_ACTIONS)) decide(action);
  return { routes, byControl, bindings };
}
