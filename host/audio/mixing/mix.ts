// What a game calls to mix its sound. Only games that import these carry the effects.

import { nonNegative, positive, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { checkOptionNames } from "../../common/option-names.js";
import type { Audio } from "../audio.js";
import type { AudioBus } from "../options.js";
import { Effects } from "../output/effects.js";
import { Conductor } from "../player.js";
import type { Bus, BusSettings, Layer } from "./bus.js";
import type { Buses } from "./buses.js";

/** What {@link addBus} takes. */
export interface BusOptions extends BusSettings {
  /** The bus that it plays into: `"sound"` by default, so that the player's volume for effects applies. */
  parent?: AudioBus;
}

/** What {@link mixBus} takes. */
export interface MixOptions extends BusSettings {
  /** The seconds that the change takes, and that undoing it takes when the scene ends. */
  fade?: number;
}

/** A game's place in Web Audio, as {@link webAudio} gives it. */
export interface WebAudio {
  /** The game's audio context, to make nodes with. */
  readonly context: AudioContext;
  /** The node to connect a source of your own to, so that it plays through a bus. */
  input(bus: AudioBus): AudioNode;
  /** Sends a bus through your own nodes, from `first` to `last`, and gives the way to take them out again. */
  insert(bus: AudioBus, first: AudioNode, last?: AudioNode): () => void;
}

const SETTINGS = ["volume", "lowpass", "highpass", "reverb", "reverbTime", "ducks", "duckTime"];
const MAX_REVERB_TIME = 10;

/** Makes a bus for the rest of the game. Calling it again, as a scene's next run does, replaces its settings. */
export function addBus(audio: Audio, name: string, options: BusOptions = {}): void {
  checkOptionNames(options, [...SETTINGS, "parent"], "addBus()");
  const { buses } = playerOf(audio);
  const { parent: parentName = "sound", ...settings } = options;
  if (typeof name !== "string" || !name) refuse("A bus's name", "some text", name);
  const parent = buses.get(parentName, "A bus's parent");
  const known = buses.byName[name];
  if (known && known.parent !== parent) {
    const message = `The bus "${name}" exists already, with another parent. Use mixBus() to change its sound.`;
    throw new SprocketError("INVALID_ARGUMENT", message);
  }
  check(settings, name, parent, buses);
  setLayer(audio, known ?? buses.add(name, parent), undefined, settings);
}

/**
 * Changes how a bus sounds until the scene ends or, with `game.audio`, for good. Later calls from the same scene
 * change the settings that they name, and `undefined` takes one back.
 */
export function mixBus(audio: Audio, name: AudioBus, options: MixOptions): void {
  checkOptionNames(options, [...SETTINGS, "fade"], "mixBus()");
  const { buses } = playerOf(audio);
  const bus = buses.get(name);
  check(options, name, bus.parent, buses);
  setLayer(audio, bus, audio, { ...bus.layers.get(audio), fade: 0, ...options });
}

/** The way to Web Audio itself, for what the engine's mixer lacks. Undefined when headless. */
export function webAudio(audio: Audio): WebAudio | undefined {
  const { output, buses } = playerOf(audio);
  if (!output) return undefined;
  return {
    context: output.context,
    input: (bus) => output.stripOf(buses.get(bus)).input,
    insert: (bus, first, last = first) => output.stripOf(buses.get(bus)).insert({ first, last }),
  };
}

function playerOf(audio: Audio): Conductor {
  if (!audio?.mixer) refuse("The first argument", "a scene's audio, or game.audio", audio);
  return Conductor.of(audio.mixer);
}

function setLayer(audio: Audio, bus: Bus, owner: Audio | undefined, layer: Layer): void {
  const { output, buses } = playerOf(audio);
  // A tick may ask for the same thing each time, which must not begin the fade anew.
  if (JSON.stringify(bus.layers.get(owner)) === JSON.stringify(layer)) return;
  if (output) output.stripOf(bus).effects ??= new Effects(output, bus);
  bus.layers.set(owner, structuredClone(layer));
  buses.onChange?.(bus, layer.fade ?? 0);
}

function check(layer: Layer, name: string, parent: Bus | undefined, buses: Buses): void {
  for (const key of ["volume", "highpass", "reverb", "fade"] as const) nonNegative(layer[key] ?? 0, key);
  if (layer.lowpass !== Infinity) positive(layer.lowpass ?? 1, "lowpass");
  positive(layer.duckTime ?? 1, "duckTime");
  if (positive(layer.reverbTime ?? 1, "reverbTime") > MAX_REVERB_TIME) {
    refuse("reverbTime", `at most ${MAX_REVERB_TIME} seconds`, layer.reverbTime);
  }
  if (typeof (layer.ducks ?? {}) !== "object") refuse("ducks", "volumes by bus, as in { music: 0.3 }", layer.ducks);
  for (const [other, level] of Object.entries(layer.ducks ?? {})) {
    if (nonNegative(level, `ducks.${other}`) > 1) refuse(`ducks.${other}`, "from 0 to 1", level);
    if (other === name || parent?.isWithin(other) || buses.get(other, "A ducked bus").isWithin(name)) {
      throw new SprocketError("INVALID_ARGUMENT", `"${name}" cannot duck "${other}", since it would duck itself.`);
    }
  }
}
