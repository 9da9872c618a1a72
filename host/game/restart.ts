import type { Game } from "./game.js";
import type { Beginning, FrameSource } from "./simulation.js";

/**
 * Starts the shared scenes afresh, with `source` or the devices. `open` may bring a saved game in place of the first
 * scene. No tick runs until it resolves.
 */
export async function restartGame(
  game: Game,
  beginning: Beginning,
  source?: FrameSource,
  open = (): Promise<void> => game.simulation.open(),
): Promise<void> {
  const { simulation } = game;
  simulation.openings++;
  try {
    // Lets a tick that called this finish first.
    await Promise.resolve();
    if (game.status === "destroyed") game.checkUsable();
    game.revive();
    // Before the new source takes over, so that a player's scene can save as it ends.
    if (simulation.source !== source) simulation.useSource(undefined);
    simulation.endScenes();
    simulation.useSource(source);
    simulation.reset(beginning, source?.kind ?? "new");
    await open();
  } finally {
    simulation.openings--;
  }
}
