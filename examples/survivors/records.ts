import { createStore, SprocketError } from "sprocket2d";

const store = createStore({ name: "mothlight/records", defaults: { kills: 0 } });

/** Where storage is blocked, full or corrupt, the game goes on with no record. */
function ifStored<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof SprocketError)) throw error;
    return undefined;
  }
}

export const bestKills = (): number => Number(ifStored(() => store.load().kills)) || 0;

/** Only a whole night counts, and not one that began at a later wave. */
export function recordNight({ kills, firstWave }: { kills: number; firstWave: number }): void {
  if (firstWave === 0 && kills > bestKills()) ifStored(() => store.save({ kills }));
}
