/* global game */
import { expect } from "chai";
import { Raster } from "../../../art/raster.js";
import { frames, openPage, takeErrors } from "../../support/browser.js";

const SMALL = { viewport: { width: 200, height: 150 } };

describe("a game's own error screen", () => {
  /** Runs a game whose second scene cannot load, and gives what it hears. */
  const fail = (page, isHidden) =>
    page.evaluate(async (isHidden) => {
      const heard = (globalThis.heard = []);
      const { promise, resolve } = Promise.withResolvers();
      const errorScreen = (error, retry) => {
        resolve(heard.push(error.code, typeof retry));
        return () => heard.push("hidden");
      };
      globalThis.game = await sprocket.createGame({
        canvas: document.querySelector("canvas"),
        errorScreen: !isHidden && errorScreen,
        onError: () => resolve(heard.push("onError")),
      });
      game.start();
      game.scenes.push(sprocket.defineScene({ assets: { hero: sprocket.image("gone.png") } }));
      await promise;
      return [...heard, game.status, document.querySelectorAll("[role=alert]").length];
    }, isHidden);

  it("gets the error and a retry in place of the default, or is left out so that the game stops", async () => {
    const page = await openPage(SMALL);
    expect(await fail(page, false)).to.eql(["LOAD_FAILED", "function", "running", 0]);
    expect(await page.evaluate(() => (game.destroy(), globalThis.heard.at(-1)))).to.equal("hidden");
    expect(await fail(page, true)).to.eql(["onError", "failed", 0]);
    takeErrors(page);
  });
});

describe("the default error screen", () => {
  it("takes a fresh press of a gamepad's button to try again, for every load that failed", async () => {
    const page = await openPage({ ...SMALL, routes: { "/dot.png": new Raster(1, 1).toPng() } });
    await page.route("**/dot.png*", (route) => route.fulfill({ status: 503 }), { times: 2 });
    await page.evaluate(async () => {
      globalThis.game = await sprocket.createGame({ canvas: document.querySelector("canvas") });
      globalThis.button = { pressed: true, value: 1 };
      navigator.getGamepads = () => [{ index: 0, id: "Pad", connected: true, axes: [], buttons: [globalThis.button] }];
      game.start();
      for (const local of [false, true]) {
        game.scenes.push(sprocket.defineScene({ local, assets: { dot: sprocket.image(`dot.png?${local}`) } }));
      }
    });
    await page.getByRole("button", { name: "Try again" }).waitFor();
    for (const pressed of [false, true]) {
      await page.waitForTimeout(300);
      expect(await page.evaluate(() => game.scenes.stack.length)).to.equal(0);
      await page.evaluate((pressed) => (globalThis.button.pressed = pressed), pressed);
    }
    await page.waitForFunction(() => game.scenes.stack.length === 2 && !document.querySelector("[role=alert]"));
    takeErrors(page);
  });
});

describe("the wheel", () => {
  it("scrolls a list and not the page, whether a widget or nothing has the focus", async () => {
    const page = await openPage({
      ...SMALL,
      body: '<canvas style="height: 150px"></canvas><div style="height: 3000px"></div>',
    });
    await page.evaluate(async () => {
      const { button, createGame, defineScene, scrollView } = sprocket;
      const children = Array.from({ length: 60 }, (_, index) => button({ text: `${index}` }));
      const setup = ({ ui }) =>
        void (globalThis.list = ui.add(scrollView({ width: "fill", height: "fill", children })));
      globalThis.game = await createGame({ canvas: document.querySelector("canvas"), scene: defineScene({ setup }) });
      game.start();
    });
    let before = 0;
    for (const arrive of ["move", "click"]) {
      await page.mouse[arrive](100, 70);
      await frames(page, 4);
      await page.mouse.wheel(0, 200);
      await page.waitForFunction((before) => globalThis.list.offset > before, before);
      await frames(page, 4);
      expect(await page.evaluate(() => scrollY)).to.equal(0);
      before = await page.evaluate(() => globalThis.list.offset);
    }
  });
});

describe("touch controls on an upright phone", () => {
  it("are drawn in their skins and pressed below the picture, at a thumb's size, above the home bar", async () => {
    const flat = (color) => new Raster(2, 2).paint(() => color).toPng();
    const routes = { "/red.png": flat(0xff0000ff), "/green.png": flat(0x00ff00ff) };
    const page = await openPage({ viewport: { width: 390, height: 750 }, hasTouch: true, routes });
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setSafeAreaInsetsOverride", { insets: { bottom: 34 } });
    await page.evaluate(async () => {
      const canvas = document.querySelector("canvas");
      const config = { window: { width: 960, height: 540 }, input_mappings: { jump: "TouchA" } };
      globalThis.game = await sprocket.createGame({ canvas, config });
      const [normal, pressed] = await Promise.all(
        ["red.png", "green.png"].map((url) => game.assets.load(sprocket.image(url))),
      );
      sprocket.addTouchControls(
        game.input,
        { TouchA: { x: 920, y: 500, skin: { normal, pressed } } },
        { show: "always" },
      );
      /** The box around the pixels in which a channel is full. */
      globalThis.boxOf = (channel) => {
        game.step();
        game.draw();
        const copy = new OffscreenCanvas(390, 750).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        const { data } = copy.getImageData(0, 0, 390, 750);
        const [first, last] = ["findIndex", "findLastIndex"].map(
          (find) => data[find]((value, at) => at % 4 === channel && value === 255) >> 2,
        );
        return [first % 390, Math.floor(first / 390), (last % 390) + 1, Math.floor(last / 390) + 1];
      };
    });
    const corner = [390 - 52, 750 - 34 - 52, 390, 750 - 34];
    expect(await page.evaluate(() => globalThis.boxOf(0))).to.eql(corner);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 364, y: 690 }] });
    expect(await page.evaluate(() => [globalThis.boxOf(1), game.input.isDown("jump")])).to.eql([corner, true]);
  });
});
