import type { Audio } from "../audio.js";

/** How a bus changes the sound that passes through it. */
export interface BusSettings {
  /** A factor on the amplitude: 1 by default. The player's own volumes apply as well. */
  volume?: number;
  /** In hertz. Muffles the sound by cutting what is higher. `Infinity`, the default, cuts nothing. */
  lowpass?: number;
  /** In hertz. Thins the sound by cutting what is lower. 0, the default, cuts nothing. */
  highpass?: number;
  /** How much echo of a room is added: 0 by default, and 1 is as loud as the sound. */
  reverb?: number;
  /** The seconds that the echo takes to die away: 1.5 by default, and 10 at most. */
  reverbTime?: number;
  /** Other buses that are turned down while this one sounds, and the volume of each then: `{ music: 0.3 }`. */
  ducks?: Readonly<Record<string, number>>;
  /** The seconds that they take to go down, and to come back: 0.3 by default. */
  duckTime?: number;
}

/** What one scene, or the game, has asked of a bus. `fade` is in seconds. */
export type Layer = BusSettings & { fade?: number };

/** A group of sounds, within a parent group. It is only data: a device's strip gives it voice. */
export class Bus {
  readonly layers = new Map<Audio | undefined, Layer>();

  constructor(
    readonly name: string,
    readonly parent?: Bus,
  ) {}

  /** All layers together. Volumes multiply and the stronger effect wins, so a layer can leave in any order. */
  get settings(): Required<BusSettings> {
    const all = { volume: 1, lowpass: Infinity, highpass: 0, reverb: 0, reverbTime: 1.5, duckTime: 0.3 };
    const ducks: Record<string, number> = {};
    for (const layer of this.layers.values()) {
      all.volume *= layer.volume ?? 1;
      all.lowpass = Math.min(all.lowpass, layer.lowpass ?? Infinity);
      all.highpass = Math.max(all.highpass, layer.highpass ?? 0);
      all.reverb = Math.max(all.reverb, layer.reverb ?? 0);
      all.reverbTime = layer.reverbTime ?? all.reverbTime;
      all.duckTime = layer.duckTime ?? all.duckTime;
      for (const [name, level] of Object.entries(layer.ducks ?? {})) ducks[name] = Math.min(ducks[name] ?? 1, level);
    }
    return { ...all, ducks };
  }

  /** Whether it is the named bus, or inside it. */
  isWithin(name: string): boolean {
    return this.name === name || (this.parent?.isWithin(name) ?? false);
  }
}
