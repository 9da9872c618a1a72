/* global create, pair */
import { expect } from "chai";
import { openPage } from "../../support/browser.js";
import { GAMES } from "../../support/games.js";

const body = `<canvas style="display: inline; width: 160px; height: 90px"></canvas>`.repeat(2);

for (const entry of GAMES) {
  describe(`two games of ${entry.name} on one page`, () => {
    let page;

    before(async () => {
      page = await openPage({
        body,
        modules: [entry.file, "test/support/games.js"],
        viewport: { width: 400, height: 200 },
      });
      await page.evaluate((entry) => {
        const { createGame, Random, randomPlayer, title } = sprocket;
        globalThis.create = async (seed) => {
          const canvas = document.querySelectorAll("canvas")[seed];
          const game = await createGame({ canvas, config: entry.config, scene: title, seed });
          return { game, canvas, player: randomPlayer(game, entry, new Random(seed)) };
        };
      }, entry);
    });

    it("play and draw as each does alone, even when the other is destroyed", async () => {
      const [alone, beside] = await page.evaluate(async ({ openings }) => {
        const { advance, press } = sprocket;
        async function play(hasNeighbor) {
          const games = [await create(0), ...(hasNeighbor ? [await create(1)] : [])];
          for (const { game } of games) await press(game, openings[0]);
          for (let turn = 0; turn < 6; turn++) {
            if (turn === 4) games.splice(1)[0]?.game.destroy();
            for (const { game, player } of games) await advance(game, 30, player).then(() => game.draw());
          }
          const [{ game, canvas }] = games;
          game.draw();
          const result = { hash: game.hash(), picture: canvas.toDataURL() };
          game.destroy();
          return result;
        }
        return [await play(false), await play(true)];
      }, entry);
      expect(alone.picture.length, "a picture with something in it").to.be.above(2000);
      expect(beside).to.eql(alone);
    });

    it("give real keys only to the one with the focus", async () => {
      await page.evaluate(async () => void (globalThis.pair = [await create(0), await create(1)]));
      await page.locator("canvas").nth(1).focus();
      for (const code of entry.openings[0]) await page.keyboard.press(code);
      const isOnTitle = await page.evaluate(async () => {
        for (const { game } of pair) await sprocket.advance(game, 10);
        return pair.map(({ game }) => game.scenes.stack.includes(sprocket.title));
      });
      expect(isOnTitle).to.eql([true, false]);
    });
  });
}
