import { expect } from "chai";
import { openExample } from "../../support/browser.js";

const topShared = "example.game.simulation.stack.state.running.at(-1)?.options.name";

/** Runs in the page: sets `isStored` once a write to IndexedDB is done. */
function noteWrites() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...given) {
    this.transaction.addEventListener("complete", () => (window.isStored = true));
    return put.apply(this, given);
  };
}

describe("Continue", function () {
  this.timeout(120_000);

  for (const [name, playing] of Object.entries({ platformer: "level", survivors: "night" })) {
    it(`goes on from where ${name} was paused, after the page has been loaded again`, async () => {
      const page = await openExample(name, { viewport: { width: 320, height: 180 }, init: noteWrites });
      page.setDefaultTimeout(60_000);
      await page.getByRole("button", { name: /^(Play|Light the lantern)$/ }).waitFor({ state: "attached" });
      await page.keyboard.press("Enter");
      await page.waitForFunction(`${topShared} === "${playing}" && !example.game.scenes.isChanging`);
      await page.getByRole("button", { name: /^(Play|Light the lantern)$/ }).waitFor({ state: "detached" });
      // It is the HUD that hears of Escape, and it has assets of its own to load.
      await page.evaluate("example.game.scenes.ready().then(() => example.game.step(40))");
      await page.keyboard.press("Escape");
      await page.getByRole("button", { name: "Resume" }).waitFor({ state: "attached" });
      const ticks = await page.evaluate("example.game.ticks");
      await page.waitForFunction("window.isStored");

      await page.reload();
      await page.getByRole("button", { name: "Continue" }).waitFor({ state: "attached" });
      await page.keyboard.press("Enter");
      await page.waitForFunction(`window.example && ${topShared} === "${playing}"`);
      expect(await page.evaluate("example.game.ticks")).to.be.at.least(ticks - 1);
    });
  }
});
