// Rebinding and prompts. Only games that import `controlsOf` carry this folder.

import * as v from "valibot";
import { type Callback, checkCallback } from "../../common/callback.js";
import { refuse } from "../../common/check.js";
import { reportToCaller, validate } from "../../common/validate.js";
import type { ActionName } from "../actions.js";
import { type Binding, type Bindings, chordsOf, readBindings, sourcesOf } from "../bindings.js";
import type { InputSystem } from "../input-system.js";
import type { Input } from "../input.js";
import type { Player } from "../player.js";
import { DEVICES, mappingsSchema, readMappings, readName } from "../settings.js";
import type { InputDevice } from "../sources.js";
import { judgeCapture } from "./capture.js";
import { type BindingConflict, Conflicts } from "./conflicts.js";
import { labelOf } from "./labels.js";

/** Picks a context's override in place of an action's usual bindings. */
export interface BindingScope {
  /** The context whose override is meant. Leave it out for the action's usual bindings. */
  context?: string;
}

/** A player's changes to the default bindings, as JSON data. */
export interface SavedBindings {
  /** The bindings of each action that the player has changed. */
  actions: Record<string, readonly Binding[]>;
  /** Changes to contexts' overrides. */
  contexts: Record<string, Record<string, readonly Binding[]>>;
}

/** What `capture` listens for. */
export interface CaptureOptions {
  /** All devices by default. */
  devices?: readonly InputDevice[];
  /** The input that gives up; `"Escape"` by default. With `null`, Escape can be captured like any key. */
  cancel?: string | null;
}

const controlsByInput = /* @__PURE__ */ new WeakMap<object, PlayerControls>();

const namesBySystem = /* @__PURE__ */ new WeakMap<object, Readonly<Record<string, string>>>();

/** A player's bindings, to read, change and name. */
export function controlsOf<Action extends string>(input: Input<Action>): PlayerControls<Action> {
  if (!input?.own) refuse("controlsOf's argument", "an input, such as game.input", input);
  if (!controlsByInput.has(input)) controlsByInput.set(input, new PlayerControls(input as Input));
  return controlsByInput.get(input)!;
}

const read = (binding: Binding): Binding => readBindings("An action", [binding], [], reportToCaller)[0];

/** One player's bindings, as {@link controlsOf} gives them. Changes take effect at the next tick. */
export class PlayerControls<Action extends string = string> {
  readonly #system: InputSystem;
  readonly #input: Input;

  /** @internal */
  constructor(input: Input) {
    this.#system = input.system;
    this.#input = input;
  }

  /** Asked each time, since a match changes who has which seat. */
  get #player(): Player {
    return this.#input.own;
  }

  #conflicts({ looksAhead = false } = {}): Conflicts {
    return new Conflicts(this.#system.catalog, this.#player, this.#system.players, looksAhead);
  }

  /** An action's bindings, with this player's changes. */
  bindings(action: ActionName<Action>, { context }: BindingScope = {}): Binding[] {
    return this.#read("bindings", () => [...this.#player.keymap.bindingsOf(action, context)]);
  }

  /** Replaces an action's bindings, and gives the conflicts that this makes. */
  rebind(action: ActionName<Action>, bindings: Bindings, { context }: BindingScope = {}): BindingConflict[] {
    const { keymap } = this.#player;
    const scope = keymap.scopeOf(action, context);
    const checked = readBindings(action, bindings, [], reportToCaller);
    this.#change(() => keymap.rebinds.set(scope, { ...keymap.rebinds.get(scope), [action]: checked }));
    return this.conflicts(action, bindings, { context });
  }

  /** The other actions that these inputs press, in `action`'s contexts and in those that have been live with them. */
  conflicts(action: ActionName<Action>, bindings: Bindings, { context }: BindingScope = {}): BindingConflict[] {
    const checked = readBindings(action, bindings, [], reportToCaller);
    return this.#read("conflicts", () => this.#conflicts().find(action, checked, context));
  }

  /** @internal Those conflicts of one input that the player has made, and that the game did not come with. */
  newConflicts(action: string, input: string, context: string | undefined): BindingConflict[] {
    const conflicts = this.#conflicts({ looksAhead: true });
    const isNew = (other: BindingConflict): boolean => !conflicts.isByDesign(action, input, context, other);
    return this.#read("conflicts", () => conflicts.find(action, [input], context).filter(isNew));
  }

  /** Puts back the default bindings of one action, or of all. */
  resetBindings(action?: ActionName<Action>): void {
    const { rebinds } = this.#player.keymap;
    if (action === undefined) return this.#change(() => rebinds.clear());
    this.#system.catalog.checkAction(action);
    this.#change(() => rebinds.forEach((mappings) => delete mappings[action]));
  }

  /** What this player has rebound, as JSON data. */
  exportBindings(): SavedBindings {
    const { rebinds } = this.#player.keymap;
    const contexts = [...rebinds].filter(([name, mappings]) => name && Object.keys(mappings).length > 0);
    const saved = { actions: rebinds.get(undefined) ?? {}, contexts: Object.fromEntries(contexts) };
    return this.#read("rebinds", () => structuredClone(saved));
  }

  /**
   * Replaces all of this player's rebinds. If the data is bad, it throws and nothing changes. Entries for unknown
   * actions and contexts are kept, since a later scene may register them.
   */
  importBindings(saved: SavedBindings): void {
    const schema = v.object({
      actions: mappingsSchema(),
      contexts: v.optional(v.record(v.string(), mappingsSchema()), {}),
    });
    const { actions, contexts } = validate(schema, saved ?? null, reportToCaller, ["bindings"]);
    const scopes = [[undefined, actions] as const, ...Object.entries(contexts)];
    const checked = scopes.map(([scope, mappings]) => [scope, readMappings(mappings, [], reportToCaller)] as const);
    this.resetBindings();
    this.#change(() => checked.forEach(([scope, mappings]) => this.#player.keymap.rebinds.set(scope, mappings)));
  }

  /**
   * Waits for the player's next key, chord, button, turn of the wheel or push of a stick, which presses no action.
   * `callback` gets it as a binding at the start of a tick, or null if the player gave up.
   */
  capture(callback: Callback<[binding: string | null]>, options: CaptureOptions = {}): void {
    const { devices = DEVICES, cancel = "Escape" } = options;
    const onCaptured = checkCallback(callback, "capture's first argument");
    for (const device of devices) readName(device, "a device", DEVICES, [], reportToCaller);
    const judge = judgeCapture(devices, cancel === null ? undefined : (read(cancel) as string));
    this.#player.capture = { since: this.#system.serial, judge, onCaptured };
  }

  /** Ends the wait that {@link capture} began, without a call to its callback. */
  cancelCapture(): void {
    this.#player.capture = undefined;
  }

  /** The kind of device that a binding is on. */
  deviceOf(binding: Binding): InputDevice {
    return sourcesOf(chordsOf(read(binding))[0]).at(-1)!.device;
  }

  /** Translates the labels of inputs, for all players: `{ Space: "Espace", "Left Click": "Clic gauche" }`. */
  setLabels(names: Readonly<Record<string, string>>): void {
    this.#change(() => namesBySystem.set(this.#system, { ...names }));
  }

  /** A binding as this player's keyboard layout or gamepad names it. */
  label(binding: Binding): string {
    const { gamepads, source, overlay } = this.#system;
    const gamepadId = gamepads.of(this.#player.index).at(-1)?.id ?? "";
    const label = labelOf(read(binding), {
      gamepadId,
      names: namesBySystem.get(this.#system) ?? {},
      keyLabel: (code) => source?.keyLabel(code),
      touchLabel: (name) => overlay?.labelOf(name),
    });
    return this.#read("label", () => label);
  }

  /** The {@link label} of what presses an action now, on the device last used if it has one; "" if it is unbound. */
  prompt(action: ActionName<Action>): string {
    return this.#read("prompt", () => this.#promptOf(action));
  }

  #promptOf(action: string): string {
    const player = this.#player;
    const { device } = player.state;
    const live = player.plan(this.#system.serial).bindings.get(action) ?? [];
    const bindings = [...live, ...player.keymap.bindingsOf(action)];
    const on = (...devices: InputDevice[]): Binding | undefined =>
      bindings.find((binding) => devices.includes(this.deviceOf(binding)));
    // One hand is on the keyboard and one on the mouse, so prompts should not flip between them.
    const isAtDesk = device === "keyboard" || device === "mouse";
    const binding = (isAtDesk ? on("keyboard", "mouse") : on(device)) ?? on(...player.devices);
    return binding ? this.label(binding) : "";
  }

  /** Bindings are outside the simulation, so a replay holds what it was told of them. */
  #read<Value>(what: string, get: () => Value): Value {
    return this.#system.gate.read(`${what} ${this.#input.seat.index}`, get);
  }

  #change(change: () => void): void {
    this.#system.gate.commit(() => {
      change();
      this.#system.catalog.version++;
    });
  }
}
