import { SprocketError } from "sprocket2d";

/** Uses a store. Where storage is blocked, full or corrupt it gives nothing, and the game goes on. */
export function ifStored<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch (error) {
    if (!(error instanceof SprocketError)) throw error;
  }
}
