// Both games' menus, with real events, on a desktop and on a phone either way up.

import { expect } from "chai";
import { openExample, takeErrors } from "../../support/browser.js";

const PHONES = {
  upright: { viewport: { width: 390, height: 750 }, insets: { top: 47, bottom: 34 } },
  turned: { viewport: { width: 750, height: 390 }, insets: { left: 47, right: 47, bottom: 21 } },
};

/**
 * These tests look at no pixels, which are most of a software renderer's time. Nor do they keep saves: Continue would come
 * at a moment of its own, and take the focus.
 */
function init() {
  WebGL2RenderingContext.prototype.drawElements = WebGL2RenderingContext.prototype.clear = () => {};
  delete globalThis.indexedDB;
}

/** Stopped, so that the test decides when it ticks. */
async function open(name, options) {
  const page = await openExample(name, { viewport: { width: 512, height: 460 }, init, ...options });
  await page.evaluate(() => {
    const { game } = example;
    game.stop();
    globalThis.run = async (ticks = 50) => {
      for (let tick = 0; tick < ticks; tick++) {
        game.step();
        if (game.scenes.isChanging) await game.scenes.ready();
      }
      game.draw();
      return game.scenes.stack.at(-1).options.name;
    };
    return globalThis.run(2);
  });
  return page;
}

const run = (page, ticks) => page.evaluate((ticks) => globalThis.run(ticks), ticks);

async function middleOf(page, name) {
  const { x, y, width, height } = await page.getByRole("button", { name }).boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Each step is a button, and the scene that is then on top. */
const TOURS = {
  platformer: [
    ["Options", "options"],
    ["Back", "title menu"],
    ["Play", "hud"],
    ["Paused", "pause"],
    ["Quit to title", "title menu"],
  ],
  survivors: [
    ["Options", "options"],
    ["Back", "title menu"],
    ["Light the lantern", "hud"],
    ["Pause", "pause"],
    ["Give up", "title menu"],
  ],
};

for (const [name, tour] of Object.entries(TOURS)) {
  describe(`the menus of ${name}`, function () {
    this.timeout(90_000);
    it("have targets of 44 CSS pixels, clear of the notch, on a phone that is then turned", async () => {
      const page = await open(name, { hasTouch: true });
      const session = await page.context().newCDPSession(page);
      for (const { viewport, insets } of Object.values(PHONES)) {
        const { top = 0, right = 0, bottom = 0, left = 0 } = insets;
        await session.send("Emulation.setSafeAreaInsetsOverride", { insets: { top, right, bottom, left } });
        await page.setViewportSize(viewport);
        await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
        await run(page, 1);
        for (const [button, scene] of tour) {
          const boxes = await page.evaluate(() =>
            [...document.querySelectorAll("[role=button], [role=slider], [role=switch]")].map((each) =>
              each.getBoundingClientRect().toJSON(),
            ),
          );
          expect(Math.min(...boxes.flatMap(({ width, height }) => [width, height])), button).to.be.at.least(43.9);
          const { x, y, width, height } = await page.getByRole("button", { name: button }).boundingBox();
          const margins = [
            x - left,
            y - top,
            viewport.width - right - x - width,
            viewport.height - bottom - y - height,
          ];
          expect(Math.min(...margins), button).to.be.at.least(0);
          await page.touchscreen.tap(x + width / 2, y + height / 2);
          expect(await run(page), button).to.equal(scene);
        }
      }
    });

    it("take a double click as one, and are then worked by a gamepad alone", async () => {
      const page = await open(name);
      const settings = () => page.evaluate(() => JSON.stringify({ ...localStorage }));
      for (const [button, scene] of tour) {
        const point = await middleOf(page, button);
        for (const ticks of [8, 50]) {
          await page.mouse.click(...point);
          await run(page, ticks);
        }
        expect([await run(page, 1), await settings()], button).to.eql([scene, "{}"]);
      }

      const press = (buttons) =>
        page.evaluate(async (buttons) => {
          for (const button of buttons) {
            for (const value of [1, 0]) example.game.dispatch({ type: "gamepadbutton", gamepad: 0, button, value });
            for (let tick = 0; tick < 3; tick++) example.game.step();
          }
          return globalThis.run();
        }, buttons);
      const [A, B, START, UP, DOWN, LEFT] = [0, 1, 9, 12, 13, 14];
      expect([await press([A]), await press([START]), await press([DOWN, A])]).to.eql(["hud", "pause", "options"]);
      expect([await press([LEFT, B]), await press([UP, UP, A])]).to.eql(["pause", "title menu"]);
      expect(await settings()).to.include("0.95");
    });
  });
}

describe("Tock", function () {
  this.timeout(90_000);
  it("warns from its title that Rewind has R, and in Chinese names keys and sets the page's language", async () => {
    const page = await open("platformer", { viewport: { width: 800, height: 500 } });
    for (const name of ["中文", "设置", /^跳跃, 键盘: 空格/]) {
      await page.mouse.click(...(await middleOf(page, name)));
      await run(page);
      expect(await page.locator("[aria-invalid]").count()).to.equal(0);
    }
    await page.keyboard.press("KeyR");
    await run(page, 2);
    expect(await page.locator("[aria-live]").textContent()).to.equal("R 也用于：时光倒流。");
    expect(await page.locator("html").getAttribute("lang")).to.equal("zh");
  });

  it("offers to try a failed load again, with no stack trace in sight, and then plays", async () => {
    const page = await open("platformer", { viewport: { width: 384, height: 216 } });
    await page.route("**/jump.wav", (route) => route.fulfill({ status: 404 }), { times: 2 });
    await page.evaluate(() => example.game.start());
    await page.keyboard.press("Enter");
    const retry = page.getByRole("button", { name: "Try again" });
    await retry.waitFor();
    expect(await page.getByRole("alert").innerText()).not.to.match(/jump\.wav|at /);
    await Promise.all([page.waitForResponse("**/jump.wav"), retry.click()]);
    await retry.waitFor();
    await page.keyboard.press("Enter");
    await page.waitForFunction(() => example.game.scenes.stack.at(-1).options.name === "hud");
    expect([await page.getByRole("alert").count(), await page.evaluate(() => example.game.status)]).to.eql([
      0,
      "running",
    ]);
    expect(takeErrors(page).filter((error) => !error.includes("jump.wav"))).to.eql([]);
  });
});

describe("a logo that is wider than an upright phone", () => {
  it("shrinks to fit, and keeps its shape", async () => {
    const page = await open("dungeon", { hasTouch: true, viewport: PHONES.upright.viewport });
    await run(page);
    const { x, width, height } = await page.getByRole("img", { name: "Embervault" }).boundingBox();
    const wide = await open("dungeon");
    await run(wide);
    const logo = await wide.getByRole("img", { name: "Embervault" }).boundingBox();
    expect([x >= 0, x + width <= 390]).to.eql([true, true]);
    expect(width / height).to.be.closeTo(logo.width / logo.height, 0.2);
  }).timeout(90_000);
});
