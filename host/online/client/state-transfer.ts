import { SprocketError } from "../../common/errors.js";
import type { Game } from "../../game/game.js";
import { rehearse } from "../../game/rehearse.js";
import { GameSnapshot } from "../../game/state/game-snapshot.js";
import { gzipSave } from "../../save/file/save-file.js";
import { applySave } from "../../save/load-game.js";
import { captureGame } from "../../save/save-game.js";

const warned = /* @__PURE__ */ new WeakSet<Game>();

/** Saves a moment of the past, and leaves the game as it is. Gives nothing if the state cannot be saved. */
export async function saveState(game: Game, moment: GameSnapshot): Promise<Uint8Array | undefined> {
  const { simulation } = game;
  if (game.status !== "running" && game.status !== "stopped") return undefined;
  const present = new GameSnapshot(simulation);
  try {
    const save = rehearse(simulation, () => {
      try {
        moment.restore();
        return captureGame(game);
      } finally {
        present.restore();
      }
    });
    return await gzipSave(save);
  } catch (error) {
    if (!warned.has(game)) game.log.warn(`Late joiners must run the match from its start. ${(error as Error).message}`);
    warned.add(game);
    return undefined;
  } finally {
    present.dispose();
  }
}

/** Loads a state from another machine. False if it is refused, or does not have the hash that the players agreed on. */
export async function loadState(
  game: Game,
  state: Uint8Array,
  hash: number,
  restart: (open: () => Promise<void>) => Promise<void>,
): Promise<boolean> {
  try {
    // The match's scene needs no entry in the registry, and a state that fails leaves an empty game, not the title.
    await restart(() => applySave(game, state));
    if (game.hash() === hash) return true;
    game.log.warn("The state that another player sent is not the one agreed on.");
  } catch (error) {
    if (!(error instanceof SprocketError) || error.code === "DESTROYED") throw error;
    game.log.warn(`The state that another player sent was refused. ${error.message}`);
  }
  return false;
}
