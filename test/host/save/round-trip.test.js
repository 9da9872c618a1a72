import { expect } from "chai";
import fc from "fast-check";
import { defineScene, loadGame, saveGame } from "sprocket2d";
import { compileKernel } from "../../../loader/compiler.js";
import { fromRoot } from "../../../tools/paths.js";
import { open } from "../game/helpers.js";
import { fairWith, play } from "./fair.js";

describe("a saved game", function () {
  this.timeout(120_000);

  it("goes on in a fresh game with equal hashes, from any tick of any game", async () => {
    const kernel = await compileKernel(fromRoot("test/host/kernels/probe.as.ts"));
    const property = fc.asyncProperty(fc.nat(), fc.nat(300), fc.nat(20), async (seed, savedAt, busyFor) => {
      const [game, other] = [
        await open({ ...fairWith(kernel), seed }),
        await open({ ...fairWith(kernel), seed: "other" }),
      ];
      play(game, savedAt, seed);
      play(other, busyFor);
      const hash = game.hash();
      await loadGame(other, await saveGame(game));
      expect([other.hash(), other.ticks, other.seed]).to.eql([hash, savedAt, seed]);
      expect(play(other, 100, seed)).to.eql(play(game, 100, seed));
      game.destroy();
      other.destroy();
    });
    await fc.assert(property, { seed: 19, numRuns: 12, endOnFailure: true });
  });

  it("has an equal hash while a change of scene is pending", async () => {
    const scene = defineScene({
      tick: ({ scenes, time }) => time.ticks === 1 && (scenes.push(scene, { door: 2 }, { fade: 1 }), scenes.pop()),
    });
    const [game, other] = [await open({ scene }), await open({ scene })];
    game.step(2);
    await loadGame(other, await saveGame(game));
    expect([other.scenes.isChanging, other.hash()]).to.eql([true, game.hash()]);
  });

  it("keeps the holes of an array apart from undefined", async () => {
    const scene = defineScene({ setup: () => Object.assign(Array(6), { 1: undefined, 3: "rat", cursor: 1 }) });
    const game = await open({ scene });
    await loadGame(game, await saveGame(game));
    const byId = game.scenes.stateOf(scene);
    expect([Object.keys(byId), byId.length, byId[3]]).to.eql([["1", "3", "cursor"], 6, "rat"]);
  });
});
