/* global create, game, playBriefly */
import { expect } from "chai";
import { openPage } from "../support/browser.js";
import { censusOf, keepCensus } from "../support/census.js";
import { GAMES } from "../support/games.js";

async function openGamePage(entry) {
  const modules = [entry.file, "test/support/games.js"];
  const page = await openPage({ modules, init: keepCensus, viewport: { width: 80, height: 60 } });
  await page.evaluate(({ config, openings }) => {
    globalThis.create = () =>
      sprocket.createGame({ canvas: document.querySelector("canvas"), config, scene: sprocket.title, seed: 1 });
    globalThis.playBriefly = async (game) => {
      await sprocket.press(game, openings[0]);
      await sprocket.advance(game, 5);
      game.draw();
      if (game.scenes.stack.at(-1) === sprocket.title) throw new Error("The opening did not leave the title.");
    };
  }, entry);
  // Lets sound play.
  await page.mouse.click(1, 1);
  return page;
}

for (const entry of GAMES) {
  describe(`what ${entry.name} leaves behind`, function () {
    this.timeout(5 * 60_000);

    it("is the same after 300 trips from the title into play as after 100", async () => {
      const page = await openGamePage(entry);
      const restart = async (times) => {
        globalThis.game ??= await create();
        while (times-- > 0) {
          await playBriefly(game);
          game.scenes.replaceAll(sprocket.title);
          await game.scenes.ready();
        }
        game.draw();
        // Lets music fade and effects end.
        await new Promise((resolve) => setTimeout(resolve, 3000));
      };
      // Trips differ, and the heap takes some of them to reach its full size.
      await page.evaluate(restart, 100);
      const baseline = await censusOf(page);
      expect(baseline.glObjects * baseline.audioNodes * baseline.wasmBytes).to.be.above(0);
      await page.evaluate(restart, 200);
      expect(await censusOf(page)).to.eql(baseline);
    });

    it("is nothing after 50 games", async () => {
      const page = await openGamePage(entry);
      const before = await censusOf(page);
      await page.evaluate(async () => {
        for (let made = 0; made < 50; made++) {
          const game = await create();
          await playBriefly(game);
          game.destroy();
        }
      });
      expect(await censusOf(page)).to.eql(before);
    });
  });
}
