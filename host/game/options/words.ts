/** Everything that the options screen says, for translation. */
export interface OptionsWords {
  /** The screen's title: "Options". */
  title: string;
  /** The heading over the volumes: "Sound". */
  sound: string;
  /** The first slider: "Master volume". */
  masterVolume: string;
  /** The second slider: "Music". */
  musicVolume: string;
  /** The third slider: "Effects". */
  soundVolume: string;
  /** The heading over the full-screen switch: "Display". */
  display: string;
  /** The switch: "Full screen". */
  fullscreen: string;
  /** The heading over the bindings: "Controls". */
  controls: string;
  /** Names the bindings of keys and the mouse: "Keyboard". */
  keyboard: string;
  /** Names the bindings of a gamepad: "Gamepad". */
  gamepad: string;
  /** In a field that waits for a key: "Press a key…". */
  pressKey: string;
  /** In a field that waits for a gamepad's button: "Press one…". */
  pressButton: string;
  /** In a field with no binding: "None". */
  unbound: string;
  /** The button that restores the default bindings: "Reset controls". */
  reset: string;
  /** The button that closes the screen: "Back". */
  back: string;
  /** The warning that storage is blocked or full. */
  notSaved: string;
  /** The warning that `input` is also used for other `actions`, all given as the player knows them. */
  conflict(input: string, actions: string[]): string;
  /** `direction` is given for an action that has a key for each. If it gives nothing, the English is used. */
  action(name: string, direction?: string): string | undefined;
  /** The name of an input context that has bindings of its own. */
  context?(name: string): string;
  /** `number` counts from 1. */
  player?(number: number): string;
  /** How to stop a field from waiting. `key` is the label of the key that does so too, if one does. */
  cancelHint?(key: string | undefined): string;
}

const MENU_ACTIONS: Record<string, string> = {
  ui_up: "Up in menus",
  ui_down: "Down in menus",
  ui_left: "Left in menus",
  ui_right: "Right in menus",
  ui_confirm: "Choosing in menus",
  ui_cancel: "Leaving menus",
  ui_next: "Next in menus",
  ui_previous: "Previous in menus",
};

/** "fire_bow" and "fireBow" as "Fire bow". */
function spellOut(name: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, " ").trim();
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

export const ENGLISH = {
  title: "Options",
  sound: "Sound",
  masterVolume: "Master volume",
  musicVolume: "Music",
  soundVolume: "Effects",
  display: "Display",
  fullscreen: "Full screen",
  controls: "Controls",
  keyboard: "Keyboard",
  gamepad: "Gamepad",
  pressKey: "Press a key…",
  pressButton: "Press one…",
  unbound: "None",
  reset: "Reset controls",
  back: "Back",
  notSaved: "Changes cannot be saved, and will last only until you leave.",
  conflict: (input: string, actions: string[]): string => `${input} is also used for: ${actions.join(", ")}.`,
  action: (name: string, direction = ""): string =>
    Object.hasOwn(MENU_ACTIONS, name) ? MENU_ACTIONS[name] : spellOut(`${name} ${direction}`),
  context: spellOut,
  player: (number: number): string => `Player ${number}`,
  cancelHint: (key: string | undefined): string => `To cancel, ${key ? `press ${key}, ` : ""}click elsewhere or wait.`,
} satisfies Required<OptionsWords>;

export type Words = typeof ENGLISH;

/** A game's words, with English wherever it has none. */
export function wordsOf(given: Partial<OptionsWords> = {}): Words {
  const defined = Object.entries(given).filter(([, word]) => word !== undefined);
  const action: Words["action"] = (...about) => given.action?.(...about) || ENGLISH.action(...about);
  return { ...ENGLISH, ...Object.fromEntries(defined), action };
}
