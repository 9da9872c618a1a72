// The input sections of the config: their shapes, and the checks that the names in them exist.

/* eslint-disable @typescript-eslint/explicit-function-return-type -- A schema's type is inferred from its definition. */

import * as v from "valibot";
import { didYouMean } from "../common/suggest.js";
import type { Path, Report } from "../common/validate.js";
import { type Binding, type Bindings, listOf, readBindings } from "./bindings.js";
import type { InputDevice } from "./sources.js";

/** An input context, as the config or `registerContexts` defines it. */
export interface InputContextConfig<Action extends string = string> {
  /** Higher is consulted first; 0 by default. Among equals, the last pushed comes first. */
  priority?: number;
  /** The actions that it makes live, with their usual bindings. */
  enabled_actions?: Action | readonly Action[];
  /** Actions that it makes live with other bindings. An empty list masks the action in lower contexts. */
  overrides?: Partial<Record<Action, Bindings>>;
  /** Whether the inputs that it uses are hidden from lower contexts; true by default. */
  consume?: boolean;
  /** Whether it hides every lower context; false by default. */
  blocking?: boolean;
}

/** A local player in the config. */
export interface PlayerConfig {
  /** By default the first player has all devices, and the others a gamepad and whatever their own mappings use. */
  devices?: InputDevice | readonly InputDevice[];
  /** Bindings in place of the shared ones. */
  input_mappings?: Record<string, Bindings>;
}

export type Mappings = InputSettings["input_mappings"];

/** A context that has been checked, with its defaults filled in. */
export type InputContext = InputSettings["contexts"][string];

/** The input sections of a config that has been checked. */
export interface InputSettings {
  /** Each action's default bindings. */
  input_mappings: Record<string, readonly Binding[]>;
  /** By name. Each is an {@link InputContextConfig} with its defaults filled in. */
  contexts: Record<
    string,
    {
      /** Higher is consulted first. */
      priority: number;
      /** The actions that it makes live, with their usual bindings. */
      enabled_actions: readonly string[];
      /** Actions that it makes live with other bindings. */
      overrides: Record<string, readonly Binding[]>;
      /** Whether the inputs that it uses are hidden from lower contexts. */
      consume: boolean;
      /** Whether it hides every lower context. */
      blocking: boolean;
    }
  >;
  /** The actions that are pressed again if their input is still down when they come back to life. */
  resume_actions: readonly string[];
  /** The local players, if there is more than one. */
  input_players: readonly {
    /** The devices that this player uses, if the config names them. */
    devices?: readonly InputDevice[];
    /** This player's bindings, in place of the shared ones. */
    input_mappings: Record<string, readonly Binding[]>;
  }[];
  /** From 0 to 1: how far a stick moves unnoticed, and how far a stick or a trigger goes before it is down. */
  input_settings: {
    /** The share of a stick's reach that counts as rest. */
    dead_zone: number;
    /** How far a trigger or a stick must go to press a button. */
    press_point: number;
  };
}

const MAX_PLAYERS = 4;
export const DEVICES: readonly InputDevice[] = ["keyboard", "mouse", "gamepad", "touch"];

/** Live in any context. */
export const CLICK_ACTIONS = { MouseLeftClick: ["MouseLeft"], MouseRightClick: ["MouseRight"] };

/** Enabled by the built-in `UI` context. */
export const UI_ACTIONS = {
  ui_up: ["Up", "DPadUp", "LeftStickUp"],
  ui_down: ["Down", "DPadDown", "LeftStickDown"],
  ui_left: ["Left", "DPadLeft", "LeftStickLeft"],
  ui_right: ["Right", "DPadRight", "LeftStickRight"],
  ui_confirm: ["Return", "Space", "Keypad Enter", "GamepadA"],
  ui_cancel: ["Escape", "GamepadB"],
  ui_next: ["Tab", "RightShoulder"],
  ui_previous: ["Shift+Tab", "LeftShoulder"],
} satisfies Record<Exclude<BuiltInAction, keyof typeof CLICK_ACTIONS>, string[]>;

/** The actions that every game has. */
export type BuiltInAction =
  | "MouseLeftClick"
  | "MouseRightClick"
  | "ui_up"
  | "ui_down"
  | "ui_left"
  | "ui_right"
  | "ui_confirm"
  | "ui_cancel"
  | "ui_next"
  | "ui_previous";

/** @internal */
export const flag = (fallback: boolean) => v.optional(v.boolean("true or false"), fallback);

/** @internal */
export function numberIn(min: number, max: number) {
  const expected = `a number from ${min} to ${max}`;
  return v.pipe(v.number(expected), v.minValue(min, expected), v.maxValue(max, expected));
}

/** @internal */
export const section = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.optional(v.object(entries), {} as v.InferInput<v.ObjectSchema<Entries, undefined>>);

const names = () => v.union([v.string(), v.array(v.string())], "a name or a list of names");

/** @internal `readBindings` checks the values, since it can say more about them than a schema could. */
export const mappingsSchema = () => v.optional(v.record(v.string(), v.unknown()), {});

/** @internal */
export const contextsSchema = () =>
  v.record(
    v.string(),
    v.object({
      priority: v.optional(v.number("a number"), 0),
      enabled_actions: v.optional(names(), []),
      overrides: mappingsSchema(),
      consume: flag(true),
      blocking: flag(false),
    }),
  );

/** @internal */
export function inputSections() {
  const player = v.object({ devices: v.optional(names()), input_mappings: mappingsSchema() });
  const players = `a list of up to ${MAX_PLAYERS} players`;
  return {
    input_mappings: mappingsSchema(),
    contexts: v.optional(contextsSchema(), {}),
    resume_actions: v.optional(names(), []),
    input_players: v.optional(v.pipe(v.array(player, players), v.maxLength(MAX_PLAYERS, players)), []),
    input_settings: section({
      dead_zone: v.optional(numberIn(0, 0.9), 0.2),
      press_point: v.optional(numberIn(0.05, 1), 0.5),
    }),
  };
}

/** Gives `name` back if it is among `known`. `kind` says what it should be, as in "an action". */
export function readName(name: string, kind: string, known: readonly string[], path: Path, report: Report): string {
  if (known.includes(name)) return name;
  const hint = didYouMean(String(name), known) || ` There are: ${known.join(", ")}.`;
  return report.fail(path, `"${name}" is not ${kind}.${hint}`, "UNKNOWN_NAME");
}

/** With `known`, the mappings may only name those actions; without, they define actions. */
export function readMappings(mappings: object, path: Path, report: Report, known?: readonly string[]): Mappings {
  return mapValues(mappings, (bindings, action) => {
    if (known) readName(action, "an action", known, [...path, action], report);
    return readBindings(action, bindings, [...path, action], report);
  });
}

/** @internal */
export function readContexts(
  contexts: v.InferOutput<ReturnType<typeof contextsSchema>>,
  actions: readonly string[],
  report: Report,
): Record<string, InputContext> {
  return mapValues(contexts, (context, name) => ({
    ...context,
    enabled_actions: readActions(context.enabled_actions, actions, ["contexts", name, "enabled_actions"], report),
    overrides: readMappings(context.overrides, ["contexts", name, "overrides"], report, actions),
  }));
}

/** @internal Checks the names in sections that have the right shape, and respells them. */
export function readInputSettings(
  sections: v.InferOutput<v.ObjectSchema<ReturnType<typeof inputSections>, undefined>>,
  report: Report,
): InputSettings {
  const actions = Object.keys({ ...sections.input_mappings, ...CLICK_ACTIONS, ...UI_ACTIONS });
  return {
    input_mappings: readMappings(sections.input_mappings, ["input_mappings"], report),
    contexts: readContexts(sections.contexts, actions, report),
    resume_actions: readActions(sections.resume_actions, actions, ["resume_actions"], report),
    input_players: sections.input_players.map(({ devices, input_mappings }, index) => {
      const path = ["input_players", index];
      const readDevice = (name: string, at: number): InputDevice =>
        readName(name.trim().toLowerCase(), "a device", DEVICES, [...path, "devices", at], report) as InputDevice;
      return {
        devices: devices === undefined ? undefined : listOf(devices).map(readDevice),
        input_mappings: readMappings(input_mappings, [...path, "input_mappings"], report, actions),
      };
    }),
    input_settings: sections.input_settings,
  };
}

function readActions(list: string | string[], known: readonly string[], path: Path, report: Report): string[] {
  return listOf(list).map((name, index) => readName(name.trim(), "an action", known, [...path, index], report));
}

function mapValues<Data extends object, Result>(
  data: Data,
  change: (value: Data[keyof Data], key: string) => Result,
): Record<string, Result> {
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, change(value, key)]));
}
