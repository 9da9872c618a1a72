// What each JavaScript engine is asked, so that their answers can be compared.

import { createGame, defineScene, playReplay, recordReplay } from "sprocket2d";
import { config, play, workshop } from "./workshop.js";

/** A game in which the window's shape decides where the pointer is in the world. */
export const gallery = {
  config: { window: { width: 800, height: 600, scaling: "expand" } },
  scene: defineScene({
    setup({ camera }) {
      camera.bounds = { x: 0, y: 0, width: 5000, height: 600 };
      return [];
    },
    tick: ({ input }, aims) => aims.push(input.pointer.worldX),
  }),
};

/** Plays the workshop, and gives the replay file as numbers with the hash after each tick. */
export async function recordWorkshop() {
  const game = await createGame({ config, scene: workshop, seed: 26 });
  const recording = recordReplay(game, { hashInterval: 1 });
  const hashes = await play(game, 700);
  const file = [...(await recording.save())];
  game.destroy();
  return { file, hashes };
}

/** Plays a replay, going back once from tick 700 to tick 100. Gives the hashes of both runs of those ticks. */
export async function replayWorkshop(file, canvas) {
  const game = await createGame({ canvas, config, scene: workshop });
  const playback = await playReplay(game, Uint8Array.from(file));
  async function runTo(end) {
    const hashes = [];
    while (game.ticks < end) {
      const { ticks } = game;
      game.step();
      if (game.ticks === ticks) await new Promise((resolve) => setTimeout(resolve));
      else hashes.push(game.hash());
      if (ticks % 100 === 0) game.draw();
    }
    return hashes;
  }
  await runTo(100);
  const snapshot = game.snapshot();
  const first = await runTo(playback.replay.ticks);
  game.restore(snapshot);
  const second = await runTo(playback.replay.ticks);
  game.destroy();
  return [first, second];
}
