import { expect } from "chai";
import { defineScene, keepHistory, loadGame, playReplay, readReplay, recordReplay, saveGame } from "sprocket2d";
import { open } from "../game/helpers.js";
import { fairWith, play } from "./fair.js";

/** Plays the recording in a fresh game, which must end as the recorded one is now. Gives its first and last tick. */
async function spanOf(recording, game) {
  const replay = await readReplay(await recording.save());
  const viewer = await open({ ...fairWith(), seed: "other" });
  await (await playReplay(viewer, replay)).finish();
  expect(viewer.hash()).to.equal(game.hash());
  return [replay.firstTick, replay.ticks];
}

describe("a recording that starts from a save", function () {
  this.timeout(30_000);

  it("can begin at any tick", async () => {
    const game = await open(fairWith());
    play(game, 47);
    const recording = recordReplay(game, { hashInterval: 1 });
    play(game, 40);
    expect(await spanOf(recording, game)).to.eql([47, 87]);
  });

  it("can keep only the last seconds, also across a rewind", async () => {
    const game = await open(fairWith());
    const [recording, history] = [recordReplay(game, { seconds: 0.5 }), keepHistory(game)];
    play(game, 100);
    expect(await spanOf(recording, game)).to.eql([60, 100]);
    history.seek(75);
    play(game, 10, 1);
    expect(await spanOf(recording, game)).to.eql([30, 85]);
  });

  it("keeps more while the game cannot be saved, and no longer than that", async () => {
    const scene = defineScene({
      setup: () => ({}),
      tick: ({ game }, state) => void (state.onEnd = game.ticks < 40 ? () => {} : undefined),
    });
    const game = await open({ scene, logLevel: "silent" });
    const recording = recordReplay(game, { seconds: 0.5 });
    game.step(130);
    expect((await readReplay(await recording.save())).firstTick).to.equal(90);
  });

  it("starts again after a load, or a rewind to before it began", async () => {
    const game = await open(fairWith());
    const history = keepHistory(game);
    play(game, 20);
    const save = await saveGame(game);
    const recording = recordReplay(game);
    play(game, 20);
    history.seek(5);
    play(game, 5, 1);
    const [first, last] = await spanOf(recording, game);
    expect([first <= 5, last]).to.eql([true, 10]);
    await loadGame(game, save);
    play(game, 10, 2);
    expect(await spanOf(recording, game)).to.eql([20, 30]);
  });
});
