import { expect } from "chai";
import fc from "fast-check";
import { loadGame, saveGame } from "sprocket2d";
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
});
