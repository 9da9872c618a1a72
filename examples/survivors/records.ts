import { createStore } from "sprocket2d";
import { Place } from "../common/continue.js";
import { ifStored } from "../common/if-stored.js";

export const place = new Place("mothlight/saves");
const store = createStore({ name: "mothlight/records", defaults: { kills: 0 } });

export const bestKills = (): number => Number(ifStored(() => store.load().kills)) || 0;

/** Only a whole night counts, and not one that began at a later wave. */
export function recordNight({ kills, firstWave }: { kills: number; firstWave: number }): void {
  if (firstWave === 0 && kills > bestKills()) ifStored(() => store.save({ kills }));
}
