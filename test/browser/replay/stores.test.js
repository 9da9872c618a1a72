/* global game, store, watch, warnings */
import { expect } from "chai";
import { openPage } from "../../support/browser.js";

/** A page whose game saves `promise` from a promise and `timer` from a timer in each tick, and has a replay of three. */
async function openViewer() {
  const page = await openPage();
  await page.evaluate(async () => {
    const store = sprocket.createStore({ name: "progress", defaults: {} });
    const scene = sprocket.defineScene({
      tick({ game: { ticks } }) {
        Promise.resolve().then(() => store.save({ promise: ticks }));
        setTimeout(() => store.save({ timer: ticks }));
      },
    });
    const warnings = [];
    const game = await sprocket.createGame({
      scene,
      logSink: (level, text) => level === "warn" && warnings.push(text),
    });
    const recording = sprocket.recordReplay(game);
    game.step(3);
    const replay = await sprocket.readReplay(await recording.save());
    game.step(7);
    await new Promise((resolve) => setTimeout(resolve));
    Object.assign(globalThis, { game, store, warnings, watch: () => sprocket.playReplay(game, replay) });
  });
  return page;
}

describe("a store, in a browser that plays a replay,", () => {
  it("takes nothing from the replay's promises and timers, even if a click plays it all at once", async () => {
    const page = await openViewer();
    await page.evaluate(() => (onclick = () => (globalThis.done = watch().then((playback) => playback.finish()))));
    await page.mouse.click(5, 5);
    const saved = await page.evaluate(async () => {
      await globalThis.done;
      store.save({ after: true });
      await new Promise((resolve) => setTimeout(resolve));
      return store.load();
    });
    expect(saved).to.eql({ promise: 10, timer: 10, after: true });
    expect(await page.evaluate(() => warnings)).to.have.length(1);
  });

  it("takes what a local scene, afterTick and the page's controls write", async () => {
    const page = await openViewer();
    await page.evaluate(async () => {
      await watch();
      game.scenes.push(sprocket.defineScene({ local: true, below: "tick", setup: () => store.save({ menu: true }) }));
      game.step();
      game.afterTick(() => store.save({ page: true }));
      onclick = () => store.save({ click: true });
    });
    await page.mouse.click(5, 5);
    expect(await page.evaluate(() => store.load())).to.eql({
      promise: 10,
      timer: 10,
      menu: true,
      page: true,
      click: true,
    });
  });
});
