// Edits the starter's game under its dev server, as its author would.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { takeErrors } from "../support/browser.js";

const GREEN_SKY =
  '<svg xmlns="http://www.w3.org/2000/svg" width="960" height="540"><rect width="960" height="540" fill="#0f0"/></svg>';

/** Runs in the page: the color of the sky in the next frame. */
async function skyColor() {
  await new Promise(requestAnimationFrame);
  const copy = new OffscreenCanvas(100, 100).getContext("2d");
  copy.drawImage(document.querySelector("canvas"), 0, 0, 100, 100);
  return String(copy.getImageData(85, 35, 1, 1).data);
}

export async function editWhileRunning(folder, page) {
  function edit(file, from, to) {
    const path = join(folder, file);
    const text = readFileSync(path, "utf8");
    expect(text).to.include(from);
    writeFileSync(path, text.replace(from, to));
  }
  const hero = () => page.evaluate("({ x: state.player.x, ticks: game.ticks })");
  async function rollAt(speed) {
    await page.keyboard.down("ArrowRight");
    await page.waitForFunction(`Math.abs(state.player.vx - ${speed}) < 0.1 * ${speed}`);
    await page.keyboard.up("ArrowRight");
    await page.waitForFunction("Math.abs(state.player.vx) < 0.01");
  }

  // The module that makes the game is run again, and gets the game that is there.
  await page.evaluate("window.isSamePage = true");
  edit(
    "src/main.ts",
    "game.start();",
    "game.start();\nObject.assign(window, { game, state: game.scenes.stateOf(level) });",
  );
  await page.waitForFunction("window.game");
  await page.locator("canvas").click();
  await rollAt(320);
  const before = await hero();
  expect(before.x).to.be.above(122);

  edit("src/level.ts", "ROLL_SPEED = 320", "ROLL_SPEED = 20");
  edit("src/level.ts", "    player.vx =", "    document.title = `Speed ${ROLL_SPEED}`;\n    player.vx =");
  writeFileSync(join(folder, "public/art/sky.svg"), GREEN_SKY);
  await page.waitForFunction('document.title === "Speed 20"');
  for (const deadline = Date.now() + 60_000; (await page.evaluate(skyColor)) !== "0,255,0,255";) {
    expect(Date.now(), "the sky did not change").to.be.below(deadline);
  }
  expect((await hero()).x).to.be.closeTo(before.x, 0.5);
  await rollAt(20);
  expect(takeErrors(page)).to.deep.equal([]);

  // A tick that throws, after doing harm that the next good edit must undo.
  const spoil = '    if (Date.now()) { player.x = 900; throw new Error("Oops in a tick"); }\n';
  const { x } = await hero();
  edit("src/level.ts", "    player.vx =", `${spoil}    player.vx =`);
  await page.getByText("Oops in a tick").first().waitFor({ state: "attached" });
  edit("src/level.ts", spoil, "");
  await page.waitForFunction('game.status === "running"');
  expect((await hero()).x).to.be.closeTo(x, 0.5);

  // A module that throws as it runs.
  const early = 'if (Date.now()) throw new Error("Oops at the top");\n';
  edit("src/level.ts", "const GRAVITY", `${early}const GRAVITY`);
  await page.getByText("Oops at the top").first().waitFor({ state: "attached" });
  edit(
    "src/level.ts",
    `${early}const GRAVITY = 1600;\nconst ROLL_SPEED = 20`,
    "const GRAVITY = 1600;\nconst ROLL_SPEED = 30",
  );
  await page.waitForFunction('document.title === "Speed 30"');
  await page.getByText("Oops at the top").first().waitFor({ state: "detached" });
  expect(await page.evaluate("window.isSamePage")).to.equal(true);
  takeErrors(page);
}
