/* global game */
import { readFileSync } from "node:fs";
import { expect } from "chai";
import { createGame } from "sprocket2d";
import { title } from "../../../examples/platformer/scenes/title.ts";
import { fromRoot } from "../../../tools/paths.js";
import { openPage } from "../../support/browser.js";
import { playScript } from "../../support/platformer/keyboard.js";

const CONFIG = "assets/platformer/config.json";
const walkthrough = JSON.parse(readFileSync(fromRoot("test/support/platformer/walkthrough.json"), "utf8"));
const modules = [
  ...["title", "level", "ending"].map((scene) => `examples/platformer/scenes/${scene}.ts`),
  "test/support/platformer/keyboard.js",
];

/** The game at its logical size, and stopped, so that the test decides when it ticks. */
async function openGame(options) {
  const page = await openPage({ modules, viewport: { width: 384, height: 216 }, ...options });
  await page.evaluate(async (config) => {
    const canvas = document.querySelector("canvas");
    globalThis.game = await sprocket.createGame({ canvas, config, scene: sprocket.title, seed: 0 });
  }, CONFIG);
  return page;
}

const run = (page, ticks) =>
  page.evaluate((count) => sprocket.playScript(game, [[count, ""]]).then(() => game.draw()), ticks);

describe("the platformer in a browser", () => {
  it("is finished by the recorded script, in the same state as in Node", async () => {
    const page = await openGame();
    const playing = page.evaluate(async (script) => {
      await sprocket.playScript(game, script, () => game.ticks % 200 === 0 && game.draw());
      return { gems: game.scenes.stateOf(sprocket.ending).gems, hash: game.hash() };
    }, walkthrough);
    const headless = await createGame({ config: fromRoot(CONFIG), scene: title });
    await playScript(headless, walkthrough);
    expect(await playing).to.eql({ gems: 6, hash: headless.hash() });
    headless.destroy();
  });

  it("changes to Chinese, starts, runs and jumps by touch alone", async () => {
    const page = await openGame({ hasTouch: true, viewport: { width: 768, height: 432 } });
    const tap = async (name) => {
      await run(page, 2);
      const { x, y, width, height } = await page.getByRole("button", { name }).boundingBox();
      await page.touchscreen.tap(x + width / 2, y + height / 2);
      await run(page, 10);
    };
    await tap("中文");
    await tap("开始游戏");
    const place = () =>
      page.evaluate(() => {
        const { x, y } = game.scenes.stateOf(sprocket.level).body;
        return { x, y };
      });
    const start = await place();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x: 2 * x, y: 2 * y, id })),
      });
    await touch("touchStart", [74, 172]);
    await run(page, 10);
    await touch("touchStart", [74, 172], [350, 180]);
    await run(page, 15);
    const { x, y } = await place();
    expect(Math.min(x - start.x, start.y - y)).to.be.above(30);
  });
});
