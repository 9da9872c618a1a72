import { expect } from "chai";
import { openExample } from "../../support/browser.js";

const topShared = "example.game.simulation.stack.state.running.at(-1)?.options.name";

describe("Continue", function () {
  this.timeout(120_000);

  for (const [name, playing] of Object.entries({ platformer: "level", survivors: "night" })) {
    it(`goes on from where ${name} was paused, after the page has been loaded again`, async () => {
      const page = await openExample(name, { viewport: { width: 640, height: 360 } });
      page.setDefaultTimeout(60_000);
      await page.getByRole("button", { name: /^(Play|Light the lantern)$/ }).waitFor({ state: "attached" });
      await page.keyboard.press("Enter");
      await page.waitForFunction(`${topShared} === "${playing}" && !example.game.scenes.isChanging`);
      await page.getByRole("button", { name: /^(Play|Light the lantern)$/ }).waitFor({ state: "detached" });
      await page.evaluate("example.game.step(40)");
      await page.keyboard.press("Escape");
      await page.getByRole("button", { name: "Resume" }).waitFor({ state: "attached" });
      const ticks = await page.evaluate("example.game.ticks");
      // Saving takes a moment, and a database is there only once it has begun to write.
      while ((await page.evaluate("indexedDB.databases()")).length === 0) await page.waitForTimeout(50);
      await page.waitForTimeout(1500);

      await page.reload();
      await page.getByRole("button", { name: "Continue" }).waitFor({ state: "attached" });
      await page.screenshot({ path: `build/screenshots/continue-${name}.png` });
      await page.keyboard.press("Enter");
      await page.waitForFunction(`window.example && ${topShared} === "${playing}"`);
      expect(await page.evaluate("example.game.ticks")).to.be.at.least(ticks - 1);
    });
  }
});
