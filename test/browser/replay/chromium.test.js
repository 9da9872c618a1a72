/* global game, recording */
import { expect } from "chai";
import { createGame, playReplay } from "sprocket2d";
import { gallery, recordWorkshop, replayWorkshop } from "../../host/replay/across-engines.js";
import { openPage } from "../../support/browser.js";

describe("a replay between Node and Chromium", () => {
  const modules = ["test/host/replay/across-engines.js"];

  it("gives Node's hashes in a game that draws, before and after a restore", async () => {
    const { file, hashes } = await recordWorkshop();
    const page = await openPage({ modules });
    const runs = await page.evaluate((file) => sprocket.replayWorkshop(file, document.querySelector("canvas")), file);
    expect(runs).to.eql([hashes.slice(100), hashes.slice(100)]);
  });

  it("verifies in Node what a wide, expanding window saw under the pointer", async () => {
    const page = await openPage({ modules, viewport: { width: 1400, height: 500 } });
    await page.evaluate(async () => {
      const canvas = document.querySelector("canvas");
      globalThis.game = await sprocket.createGame({ canvas, ...sprocket.gallery });
      globalThis.recording = sprocket.recordReplay(game, { hashInterval: 1 });
    });
    for (const width of [1400, 1000]) {
      await page.setViewportSize({ width, height: 500 });
      await page.waitForFunction(`game.draw(), document.querySelector("canvas").width === ${width}`);
      await page.mouse.move(0, 250);
      await page.evaluate(() => (game.draw(), game.step(2)));
      await page.mouse.click(width / 2, 100);
      await page.evaluate(() => game.step(2));
    }
    const [file, aims] = await page.evaluate(async () => [
      [...(await recording.save())],
      game.scenes.stateOf(sprocket.gallery.scene),
    ]);
    // The bounds hold the view's left edge at 0, and the window shows 600 / 500 logical pixels in each of its own.
    for (const [index, x] of [0, 840, 0, 600].entries()) expect(aims[2 * index]).to.be.closeTo(x, 1);

    const viewer = await createGame(gallery);
    await (await playReplay(viewer, Uint8Array.from(file))).finish();
    expect(viewer.scenes.stateOf(gallery.scene)).to.eql(aims);
    viewer.destroy();
  });

  it("gives Chromium's hashes in Node", async () => {
    const page = await openPage({ modules });
    const { file, hashes } = await page.evaluate(() => sprocket.recordWorkshop());
    expect((await replayWorkshop(file))[0]).to.eql(hashes.slice(100));
  });
});
