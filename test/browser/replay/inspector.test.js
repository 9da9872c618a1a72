/* global game, ball */
import { readFile } from "node:fs/promises";
import { expect } from "chai";
import { createGame, defineScene, readReplay, recordReplay } from "sprocket2d";
import { frames, openPage, takeErrors } from "../../support/browser.js";

/** A ball that rolls one pixel a tick while D is held, and starts at (100, 150) of the page. */
async function openInspected(extraState = "{}") {
  const page = await openPage({ modules: ["host/inspector/index.ts"], viewport: { width: 700, height: 600 } });
  await page.evaluate(async (extraState) => {
    const { circle, createGame, defineScene, openInspector } = sprocket;
    const scene = defineScene({
      name: "lane",
      actions: { roll: "D" },
      setup({ world }) {
        globalThis.ball = world.addBody({ x: 100, y: 150, shape: circle({ radius: 30 }), data: { name: "<b>Bob" } });
        return { ball, ...eval(`(${extraState})`) };
      },
      tick: ({ input }) => void (ball.vx = input.isDown("roll") ? 60 : 0),
    });
    const config = { window: { width: 700, height: 600 } };
    globalThis.game = await createGame({ canvas: document.querySelector("canvas"), config, scene });
    globalThis.inspector = openInspector(game);
    game.start();
  }, extraState);
  return page;
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const shown = (page, name, value) => page.locator(`dt:text-is("${name}") + dd:text-is("${value}")`).waitFor();
const now = (page) => page.evaluate(() => ({ ticks: game.ticks, x: ball.x, hash: game.hash() }));

async function rollAndPause(page) {
  await page.keyboard.down("d");
  await shown(page, "roll", "held");
  await page.waitForFunction(() => ball.x > 120);
  await press(page, "Pause");
  return now(page);
}

describe("the inspector", () => {
  it("pauses, steps, and scrubs back and forth without losing the future", async () => {
    const page = await openInspected();
    const paused = await rollAndPause(page);
    await frames(page, 5);
    expect(await now(page)).to.eql(paused);
    await press(page, "Step");
    const stepped = await now(page);
    expect([stepped.ticks, Math.round(stepped.x - paused.x)]).to.eql([paused.ticks + 1, 1]);

    const timeline = page.getByRole("slider", { name: "Timeline" });
    await timeline.fill("0");
    expect(await now(page)).to.include({ ticks: 0, x: 100 });
    await timeline.fill(`${paused.ticks}`);
    expect(await now(page)).to.eql(paused);
    await press(page, "Step");
    expect(await now(page)).to.eql(stepped);
  });

  it("slows the ticks and not the simulation", async () => {
    const page = await openInspected();
    await page.getByRole("combobox", { name: "Speed" }).selectOption("0.25");
    const ticks = await page.evaluate(() => {
      const start = game.ticks;
      for (let frame = 0; frame < 40; frame++) game.frame(1 / 60);
      return game.ticks - start;
    });
    expect(ticks).to.equal(10);
    expect(await page.evaluate(() => document.activeElement.tagName)).to.equal("CANVAS");

    // As when the list is opened, and closed unchanged.
    await page.getByRole("combobox", { name: "Speed" }).focus();
    await page.keyboard.down("d");
    await shown(page, "roll", "held");
  });

  it("outlines colliders, and shows a clicked body's values without the game seeing the click", async () => {
    const page = await openInspected();
    const redAt = (x, y) =>
      page.evaluate(
        ([x, y]) => {
          const copy = new OffscreenCanvas(700, 600).getContext("2d");
          game.draw();
          copy.drawImage(document.querySelector("canvas"), 0, 0);
          return copy.getImageData(x, y, 1, 1).data[0];
        },
        [x, y],
      );
    const rim = () => redAt(100, 120);
    const background = await rim();
    await page.getByLabel("Colliders").check();
    expect(await rim()).to.be.above(background + 60);

    await page.evaluate(() => game.onEvent(({ type }) => void (globalThis.wasClicked ||= type === "pointerdown")));
    await page.getByLabel("Pick by clicking").check();
    await page.mouse.click(110, 160);
    for (const [name, value] of Object.entries({ y: "150", data: "name: <b>Bob", bodies: "1", contexts: "Gameplay" })) {
      await shown(page, name, value);
    }
    await frames(page, 3);
    expect(await page.evaluate(() => globalThis.wasClicked)).not.to.equal(true);
    expect([await redAt(100, 150), await redAt(107, 150)], "the marker").to.eql([255, 0]);
    // Playwright refuses to click what is covered.
    await page.getByLabel("Pick by clicking").uncheck({ timeout: 10_000 });
  });

  it("saves a replay, plays it back, and says why it refuses another file", async () => {
    const page = await openInspected();
    const paused = await rollAndPause(page);
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save replay")]);
    const buffer = await readFile(await download.path());
    expect((await readReplay(buffer)).ticks).to.equal(paused.ticks);

    const load = (buffer) => page.locator("input[type=file]").setInputFiles({ name: "a", mimeType: "a/b", buffer });
    await load(Buffer.from("hello"));
    await page.getByText("not a usable replay").waitFor();
    await press(page, "Restart");
    await page.getByText("not a usable replay").waitFor({ state: "hidden" });
    await page.waitForFunction(() => game.ticks > 0);
    await page.evaluate(() => (globalThis.firstBall = ball));
    await load(buffer);
    await page.getByText(`replay: tick ${paused.ticks} of ${paused.ticks}`).waitFor();
    expect(await now(page)).to.eql(paused);
    expect(await page.evaluate(() => globalThis.firstBall.isDestroyed)).to.equal(true);
  });

  it("says that another game's replay is that, and shows no error after Restart", async () => {
    const other = await createGame({ scene: defineScene({ setup: () => ({ name: "other" }) }) });
    const recording = recordReplay(other);
    other.step(5);
    const buffer = Buffer.from(await recording.save());
    other.destroy();

    const page = await openInspected();
    await page.locator("input[type=file]").setInputFiles({ name: "a", mimeType: "a/b", buffer });
    const alert = page.getByRole("alert");
    expect(await alert.textContent())
      .to.include("of another game")
      .and.not.include("syncTest");
    await press(page, "Restart");
    await alert.waitFor({ state: "detached" });
    await page.waitForFunction(() => game.ticks > 5 && game.status === "running");
    takeErrors(page);
  });

  it("does without its timeline when state cannot be captured, and goes away with the game", async () => {
    const page = await openInspected("{ seen: new WeakMap() }");
    await page.getByText(/The timeline is off.*lane\.state\.seen/).waitFor();
    await page.waitForFunction(() => game.ticks > 15 && game.status === "running");
    await page.evaluate(() => game.destroy());
    expect(await page.getByRole("complementary").count()).to.equal(0);
  });
});
