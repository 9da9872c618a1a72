/* global state */
import { expect } from "chai";
import { frames, openExample } from "../../support/browser.js";

/** The red, green and blue that the canvas shows at each point. */
const colorsAt = (page, ...points) =>
  page.evaluate((points) => {
    const canvas = document.querySelector("canvas");
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    example.game.draw();
    copy.drawImage(canvas, 0, 0);
    return points.map(([x, y]) => [...copy.getImageData(x, y, 1, 1).data.slice(0, 3)]);
  }, points);

/** Stops the example's game before its first frame, so that a slow machine cannot lose the ball meanwhile. */
function holdGame() {
  let exports;
  Object.defineProperty(globalThis, "example", {
    get: () => exports,
    set(value) {
      exports = value;
      value.game.stop();
    },
  });
  globalThis.state = () => example.game.scenes.stateOf(example.game.scenes.stack[0]);
}

describe("Pong in a page", function () {
  this.timeout(90_000);
  const [FIELD, INK] = [
    [129, 216, 209],
    [20, 40, 90],
  ];
  const says = (page, text) => page.getByText(text).waitFor({ state: "attached" });

  it("draws the field, three walls and the paddle", async () => {
    const page = await openExample("pong", { init: holdGame });
    const walls = [
      [512, 14],
      [512, 753],
      [1009, 384],
      [23, 329],
      [36, 438],
    ];
    const field = [
      [300, 15],
      [512, 752],
      [1008, 384],
      [21, 384],
      [38, 334],
      [30, 328],
      [30, 439],
    ];
    expect(await colorsAt(page, ...walls)).to.eql(walls.map(() => INK));
    expect(await colorsAt(page, ...field)).to.eql(field.map(() => FIELD));
    expect(await page.title()).to.equal("Pong");
  });

  it("is played with real keys, and has its banners as text", async () => {
    const page = await openExample("pong", { init: holdGame, viewport: { width: 400, height: 300 } });
    await page.evaluate(() => example.game.start());
    await says(page, "tap to serve");
    await page.keyboard.down("ArrowDown");
    await page.waitForFunction(() => state().paddle.y > 500);
    await page.keyboard.press("Space");
    await page.waitForFunction(() => state().ball.vx !== 0);
    await page.keyboard.press("p");
    await says(page, "Paused");
    const x = await page.evaluate(() => state().ball.x);
    await frames(page, 5);
    expect(await page.evaluate(() => state().ball.x)).to.equal(x);

    await page.evaluate(() => void Object.assign(state(), { lives: 1, score: 7 }).ball.teleport(-50, 300));
    await page.keyboard.press("p");
    await says(page, "You scored 7");
    await page.keyboard.press("Space");
    await page.waitForFunction(() => state().score === 0 && state().lives === 3);
    await page.keyboard.press("2");
    await says(page, "First to 5");
  });

  it("is served, and changed to two players, by touch alone", async () => {
    const page = await openExample("pong", { init: holdGame, viewport: { width: 390, height: 750 }, hasTouch: true });
    await page.evaluate(() => example.game.start());
    await page.touchscreen.tap(100, 450);
    await page.waitForFunction(() => state().ball.vx !== 0);
    const { x, y, width, height } = await page.getByRole("button", { name: "2 players" }).boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await says(page, "First to 5");
  });
});

describe("the swarm in a page", () => {
  it("moves its queen by a real key, and times the step and the batch", async () => {
    const page = await openExample("swarm", {
      init: holdGame,
      viewport: { width: 320, height: 180 },
      isolated: true,
    });
    await page.evaluate(() => example.game.start());
    await page.keyboard.down("d");
    await page.waitForFunction(
      () => state().queen.x > 30 && example.game.stats.ticks > 0 && (example.game.stop(), true),
    );
    const { stepTime, batchTime, frameTime } = await page.evaluate(() => example.game.stats);
    expect(Math.min(stepTime, batchTime, frameTime)).to.be.above(0);
  });
});
