// project/rally.ts is the engine's first sample game, kept exactly as it was written.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { buildSync } from "esbuild";
import { encodeWav } from "../../art/wav.js";
import { visit } from "../support/browser.js";
import { execTool, packedProject } from "../support/projects.js";
import { pageWith, SMALL } from "./play.js";

describe("the sample game, on the packed package,", function () {
  this.timeout(180_000);
  let project;
  before(async () => (project = await packedProject()));

  // The package's own declarations are checked too, and Node's types are not there to lean on.
  const tsc = (...args) =>
    execTool(
      project,
      "typescript/bin/tsc",
      "--strict",
      "--noEmit",
      "--skipDefaultLibCheck",
      "--target",
      "es2022",
      ...args,
    );

  it("compiles under a bundler's module resolution", () =>
    tsc("--module", "preserve", "--isolatedModules", "rally.ts"));

  it("compiles under Node's, where a mistaken use of its state or the engine does not", async () => {
    const mistakes = `
      import { circle, defineScene } from "sprocket2d";
      defineScene({ setup: () => ({ score: 0 }), tick: (_, state) => state.scores++ });
      circle({ radius: "8" });`;
    writeFileSync(join(project, "mistakes.ts"), mistakes);
    const output = await tsc("--module", "nodenext", "rally.ts", "mistakes.ts").catch((error) => error.message);
    expect(output.match(/^\S+\(\d+(?=,\d+\): error)/gm)).to.deep.equal(["mistakes.ts(3", "mistakes.ts(4"]);
  });

  it("runs in a page: the paddle returns the ball for a point, and moves by the config's keys", async () => {
    const contents = `${readFileSync(join(project, "rally.ts"), "utf8")}
      globalThis.state = game.scenes.stateOf(rally);`;
    const stdin = { contents, loader: "ts", resolveDir: project };
    const site = {
      "/": pageWith("main.js"),
      "/main.js": buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles[0].text,
      "/config.json": JSON.stringify({
        window: { width: 1024, height: 768 },
        input_mappings: { move_up: ["W"], move_down: ["S"] },
      }),
      "/audio/hit.wav": encodeWav([new Float32Array(2205)], 22050),
    };
    const page = await visit(site, { ready: "globalThis.state", viewport: SMALL });
    await page.waitForFunction("state.score === 1");
    expect(await page.evaluate("state.ball.vx")).to.be.closeTo(200, 1);
    await page.keyboard.down("KeyW");
    await page.waitForFunction("state.paddle.vy === -300 && state.paddle.y < 384");
  });
});
