// Names inputs as the player's own keyboard and gamepad do.

import { type Binding, chordsOf, sourcesOf } from "../bindings.js";
import { GAMEPAD_BUTTONS, type Source } from "../sources.js";

/** By button number. Pads' ids hold their maker's name or USB vendor number. */
const XBOX = "A B X Y LB RB LT RT View Menu LS RS";
const PLAYSTATION = "Cross Circle Square Triangle L1 R1 L2 R2 Share Options L3 R3";
const NINTENDO = "B A Y X L R ZL ZR - + LS RS";

const RENAMED: Readonly<Record<string, string>> = {
  Return: "Enter",
  MouseLeft: "Left Click",
  MouseMiddle: "Middle Click",
  MouseRight: "Right Click",
  MouseX1: "Mouse 4",
  MouseX2: "Mouse 5",
};

/** What is known of a player's devices. */
export interface Hardware {
  gamepadId: string;
  /** In place of the English labels. */
  names: Readonly<Record<string, string>>;
  keyLabel(code: string): string | undefined;
  touchLabel(source: string): string | undefined;
}

export function labelOf(binding: Binding, hardware: Hardware): string {
  const translate = (label: string): string => hardware.names[label] ?? label;
  const labelChord = (chord: string): string[] =>
    sourcesOf(chord).map((source) => translate(labelSource(source, hardware)));
  return chordsOf(binding)
    .map((chord) => labelChord(chord).join("+"))
    .join("/");
}

function labelSource({ name, device, terms }: Source, { gamepadId, keyLabel, touchLabel }: Hardware): string {
  if (name === "WASD") return [..."WASD"].map((letter) => capital(keyLabel(`Key${letter}`)) ?? letter).join("");
  if (device === "keyboard") {
    // Only keys named by one character move between layouts. Digits are printed on their keys in every layout.
    const moves = name.length === 1 && !/\d/.test(name);
    return (moves ? capital(keyLabel(terms[0].controls[0])) : RENAMED[name]) ?? name;
  }
  const family = /054c|dual(shock|sense)/i.test(gamepadId)
    ? PLAYSTATION
    : /057e|joy-con/i.test(gamepadId)
      ? NINTENDO
      : XBOX;
  const words = name.replace(/^(Gamepad|Touch)/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
  return (
    family.split(" ")[GAMEPAD_BUTTONS.indexOf(name)] ??
    RENAMED[name] ??
    touchLabel(name) ??
    words.replace("DPad", "D-Pad")
  );
}

/** "ß" stays as it is, since its capital is two letters. */
const capital = (label: string | undefined): string | undefined =>
  label?.toUpperCase().length === 1 ? label.toUpperCase() : label;
