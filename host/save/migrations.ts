import { refuse } from "../common/check.js";
import { SprocketError } from "../common/errors.js";
import type { LoadedSave, SaveOptions } from "../game/state/save-options.js";

/** Refuses a version that cannot be brought up to the game's, and gives the way to do so. */
export function migrationFrom(
  saved: number,
  { version = 1, migrations = {} }: SaveOptions = {},
): (save: LoadedSave) => void {
  if (!Number.isInteger(version) || version < 1) refuse("saves.version", "a whole number from 1", version);
  if (saved > version) {
    throw new SprocketError(
      "STORAGE_NEWER",
      `The save is of version ${saved}, but this game knows only up to ${version}.`,
    );
  }
  for (let next = saved + 1; next <= version; next++) {
    if (typeof migrations[next] === "function") continue;
    throw new SprocketError(
      "INVALID_ARGUMENT",
      `The game has no migration for saves from version ${next - 1} to ${next}.`,
    );
  }
  return (save) => {
    for (let next = saved + 1; next <= version; next++) {
      let result: unknown;
      try {
        result = migrations[next](save);
      } catch (cause) {
        throw new SprocketError("GAME_CODE_FAILED", `The save could not be migrated to version ${next}: ${cause}`, {
          cause,
        });
      }
      if (result instanceof Promise) refuse(`Migration ${next}`, "synchronous", "async");
    }
  };
}
