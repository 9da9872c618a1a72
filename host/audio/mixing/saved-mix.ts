// What a saved game keeps of the mix, which no `setup` is there to make again.

import type { Audio } from "../audio.js";
import { addBus, type BusOptions, mixBus, type MixOptions } from "./mix.js";

interface SavedMix {
  /** The game's own buses, each after its parent. */
  buses: [name: string, options: BusOptions][];
  /** What the scene has asked of any bus. */
  layers: [bus: string, options: MixOptions][];
}

/** As JSON, or nothing for a game that does not mix. */
export function saveMix(audio: Audio): string | undefined {
  const mix: SavedMix = { buses: [], layers: [] };
  for (const { name, parent, layers } of Object.values(audio.mixer.player?.buses.byName ?? {})) {
    if (layers.has(undefined)) mix.buses.push([name, { ...layers.get(undefined), parent: parent!.name }]);
    if (layers.has(audio)) mix.layers.push([name, layers.get(audio)!]);
  }
  const withoutInfinity = (_: string, value: unknown): unknown => (value === Infinity ? undefined : value);
  return mix.buses.length + mix.layers.length > 0 ? JSON.stringify(mix, withoutInfinity) : undefined;
}

/** Makes the buses that the game lacks, so that the save's voices have them. Gives the way to mix as the scene had. */
export function loadMix(audio: Audio, saved: string | undefined): () => void {
  const { buses = [], layers = [] } = JSON.parse(saved ?? "{}") as Partial<SavedMix>;
  const missing = buses.filter(([name]) => !audio.mixer.player?.buses.byName[name]);
  // One may duck another that comes after it.
  for (const [name, { parent }] of missing) addBus(audio, name, { parent });
  for (const [name, options] of missing) addBus(audio, name, options);
  return () => layers.forEach(([bus, options]) => mixBus(audio, bus, options));
}
