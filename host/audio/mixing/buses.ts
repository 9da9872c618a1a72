import { oneOf } from "../../common/check.js";
import type { Audio } from "../audio.js";
import type { Mixer } from "../mixer.js";
import { Bus } from "./bus.js";

/** A game's tree of buses. */
export class Buses {
  readonly byName: Record<string, Bus> = Object.create(null);
  /** Told of each change, with the seconds that it should take. */
  onChange: ((bus: Bus, fade: number) => void) | undefined;

  constructor(private readonly mixer: Mixer) {
    const master = this.add("master");
    this.add("sound", master);
    this.add("music", master);
  }

  add(name: string, parent?: Bus): Bus {
    return (this.byName[name] = new Bus(name, parent));
  }

  get(name: string, role = "bus"): Bus {
    return oneOf(this.byName, name, role);
  }

  /** A bus's own volume: the game's mix, times the player's setting if it has one. */
  volumeOf({ name, settings }: Bus): number {
    const { volumes, muted } = this.mixer;
    if (muted && name === "master") return 0;
    return settings.volume * (Object.hasOwn(volumes, name) ? volumes[name as keyof typeof volumes] : 1);
  }

  /** With the volumes of the buses around it. */
  totalVolumeOf(bus: Bus): number {
    return this.volumeOf(bus) * (bus.parent ? this.totalVolumeOf(bus.parent) : 1);
  }

  /** Undoes what a scene has asked, as slowly as it was done. */
  withdraw(owner: Audio): void {
    for (const bus of Object.values(this.byName)) {
      const layer = bus.layers.get(owner);
      if (bus.layers.delete(owner)) this.onChange?.(bus, layer!.fade ?? 0);
    }
  }
}
