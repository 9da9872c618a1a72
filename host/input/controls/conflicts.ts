// Finds the other actions that an input presses while a given one is live.

import { type Binding, contains, termsOf } from "../bindings.js";
import type { Catalog } from "../catalog.js";
import type { Keymap } from "../keymap.js";
import type { Player } from "../player.js";
import { UI_ACTIONS } from "../settings.js";
import { findSource } from "../sources.js";

/** Another action that the same input would press. */
export interface BindingConflict {
  /** The other action on the same input. */
  action: string;
  /** That action's binding. */
  binding: Binding;
  /** The context that makes that action live. */
  context: string;
  /** Whose action it is, if another player's at the same keyboard. */
  player?: number;
}

/** Whether one input plays both. */
export const clash = (a: Binding, b: Binding): boolean =>
  termsOf(a).some((ours) => termsOf(b).some((theirs) => contains(ours, theirs) && contains(theirs, ours)));

const isForMenus = (action: string): boolean => Object.hasOwn(UI_ACTIONS, action);

export class Conflicts {
  constructor(
    private readonly catalog: Catalog,
    private readonly player: Player,
    private readonly players: readonly Player[],
    /** Whether to allow for contexts that have not been used yet. */
    private readonly looksAhead: boolean,
  ) {}

  /** What `bindings` would press besides `action`, as its override in `context` or else as its usual bindings. */
  find(action: string, bindings: readonly Binding[], context?: string): BindingConflict[] {
    const { keymap } = this.player;
    const scope = keymap.scopeOf(action, context);
    const names = this.catalog.contextNames();
    const homes = names.filter((name) => keymap.actionsOf(name).has(action) && keymap.scopeOf(action, name) === scope);
    const found = new Map<string, BindingConflict>();
    for (const home of homes) {
      for (const name of [home, ...names.filter((other) => other !== home && this.areLiveTogether(home, other))]) {
        if (name !== home && this.masks(name, action)) continue;
        for (const other of keymap.actionsOf(name)) {
          // A menu is meant to take its keys from the game that it lies on.
          if (name !== home && (isForMenus(action) || isForMenus(other) || this.masks(home, other))) continue;
          for (const player of this.players) {
            const isOwn = player === this.player;
            const key = `${player.index} ${other}`;
            if (found.has(key) || (isOwn ? other === action : isForMenus(other))) continue;
            const shared = bindings.filter((binding) => isOwn || this.reaches(binding, player));
            const binding = player.keymap
              .bindingsOf(other, name)
              .find((its) => shared.some((ours) => clash(ours, its)));
            if (binding)
              found.set(key, { action: other, binding, context: name, ...(!isOwn && { player: player.index }) });
          }
        }
      }
    }
    return [...found.values()];
  }

  /** Whether the game's own defaults put both actions on this input, in which case it means them to share it. */
  isByDesign(action: string, input: Binding, context: string | undefined, other: BindingConflict): boolean {
    const has = ({ keymap }: Player, name: string, where?: string): boolean =>
      keymap.defaultsOf(name, where).some((binding) => clash(binding, input));
    return (
      has(this.player, action, context) &&
      has(this.players[other.player ?? this.player.index], other.action, other.context)
    );
  }

  /**
   * By what has been seen, where both have been used. The options are often opened before either has. Looking ahead,
   * any two may be, unless one hides those below it or the game has given both the same key, as it would to two modes.
   */
  private areLiveTogether(a: string, b: string): boolean {
    const { keymap } = this.player;
    const seen = [...keymap.seenTogether.values()];
    const [withA, withB] = [a, b].map((name) => seen.filter((names) => names.includes(name)));
    if (!this.looksAhead || (withA.length > 0 && withB.length > 0)) return withA.some((names) => names.includes(b));
    if (this.catalog.context(a).blocking || this.catalog.context(b).blocking) return false;
    const [ours, theirs] = [ownDefaults(keymap, a, b), ownDefaults(keymap, b, a)];
    return !ours.some((binding) => theirs.some((other) => clash(binding, other)));
  }

  private masks(context: string, action: string): boolean {
    const { keymap } = this.player;
    return keymap.scopeOf(action, context) !== undefined && keymap.defaultsOf(action, context).length === 0;
  }

  /** Each player has a gamepad of their own, but they may share a keyboard. */
  private reaches(binding: Binding, other: Player): boolean {
    return termsOf(binding).some(({ controls }) => {
      const { device } = findSource(controls[0])!;
      return device !== "gamepad" && other.devices.includes(device) && this.player.devices.includes(device);
    });
  }
}

/** The default bindings of the game's actions that one context has and another lacks. */
function ownDefaults(keymap: Keymap, context: string, other: string): Binding[] {
  const others = keymap.actionsOf(other);
  const actions = [...keymap.actionsOf(context)].filter((action) => !others.has(action) && !isForMenus(action));
  return actions.flatMap((action) => keymap.defaultsOf(action, context));
}
