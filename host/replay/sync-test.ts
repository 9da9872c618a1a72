import { SprocketError } from "../common/errors.js";
import { missedFieldOf } from "../core/state/missed-fields.js";
import { pathTo } from "../core/state/paths.js";
import type { Version } from "../core/state/tracker.js";
import { Walk } from "../core/state/walk.js";
import type { Game } from "../game/game.js";
import type { InputFrame } from "../game/input-frame.js";
import { rehearse } from "../game/rehearse.js";
import { GameSnapshot } from "../game/state/game-snapshot.js";
import { rootOf } from "../game/state/root.js";
import { DesyncError } from "./desync.js";
import { codeIn, firstDifference, outcomeOf } from "./difference.js";

const ADVICE = "Look for Math.random(), Date, or a variable outside the scene's state.";

function refuseMissedFields(versions: readonly Version[]): void {
  for (const version of versions) {
    const field = missedFieldOf(version);
    if (field === undefined) continue;
    const advice = version.contents.bytes
      ? "Keep it in an object beside the bytes."
      : "Make it an ordinary field of a plain object, or set it before its object enters the state.";
    const path = pathTo(version.tracker.object, versions);
    throw new SprocketError(
      "UNCAPTURABLE_STATE",
      `${path} has the field ${String(field)}, which snapshots miss. ${advice}`,
    );
  }
}

/**
 * Makes the game run every tick twice, from the same snapshot and input. If the two runs differ, the game fails
 * with a {@link DesyncError} that names the first difference. Returns the way to stop.
 */
export function syncTest(game: Game): () => void {
  game.checkUsable();
  const { simulation } = game;
  let before: GameSnapshot | undefined;

  function discard(): void {
    before?.dispose();
    before = undefined;
  }

  function rerun(frame: InputFrame): void {
    const expected = game.hash();
    const { versions } = new Walk(rootOf(simulation));
    refuseMissedFields(versions);
    const code = codeIn(versions);
    const after = new GameSnapshot(simulation);
    rehearse(simulation, () => {
      try {
        before!.restore();
        simulation.tick(frame, "rerun");
        if (game.hash() === expected && codeIn(new Walk(rootOf(simulation)).versions) === code) return;
        const second = outcomeOf(simulation);
        after.restore();
        throw new DesyncError(game.ticks, `${firstDifference(outcomeOf(simulation), second)}. ${ADVICE}`);
      } finally {
        // The game goes on from its first run, whose scenes own the sounds that are playing.
        after.restore();
        after.dispose();
        discard();
      }
    });
  }

  function prepare(): void {
    discard();
    before = new GameSnapshot(simulation);
  }

  // First, so that other observers see only a tick that has passed.
  return simulation.observe({ beforeTick: prepare, afterTick: rerun, destroy: discard }, "first");
}
