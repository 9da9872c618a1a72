import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { Raster } from "../../../art/raster.js";
import { fromRoot } from "../../../tools/paths.js";
import { level, project, sampler } from "../../host/levels/ldtk-files.js";
import { frames, openExample } from "../../support/browser.js";

describe("the map viewer", () => {
  let page;
  before(async () => (page = await openExample("map-viewer")));
  const running = "example.game.simulation.stack.state.running[0]";
  const captionWith = (text) => page.waitForFunction(`${running}.state.caption.includes(${JSON.stringify(text)})`);
  const colliders = () => page.evaluate(`${running}.context.world.bodies().map(({ data }) => data.collider)`);

  it("shows a map from a dropped folder, and names a file that the folder lacks", async () => {
    const session = await page.context().newCDPSession(page);
    const drop = async (path) => {
      const data = { items: [], files: [fromRoot(path)], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await session.send("Input.dispatchDragEvent", { type, x: 99, y: 99, data });
    };
    await drop("assets/levels");
    await captionWith("levels/meadow.tmj (1 of 1)");
    expect(await colliders()).to.have.members(["solid", "one-way", "ladder", "hazard"]);
    await drop("assets/levels/meadow.tmj");
    await captionWith('Could not load meadow.tmj: "hills.png" is not among the files');
    expect(await page.evaluate(`${running}.state.caption`)).not.to.include("blob:");
    expect(await page.evaluate(() => document.activeElement.tagName)).to.equal("CANVAS");
  });

  it("opens LDtk projects from a picked folder, takes keys, zooms about the pointer, and explains no colliders", async () => {
    const folder = mkdtempSync(join(tmpdir(), "picked-"));
    const files = { "a.ldtk": JSON.stringify(sampler()), "b.ldtk": JSON.stringify(project([level("Empty", 0, 0)])) };
    for (const [name, contents] of Object.entries({ ...files, "sheet.png": new Raster(64, 32).toPng() })) {
      writeFileSync(join(folder, name), contents);
    }
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("text=Open a folder")]);
    await chooser.setFiles(folder);
    await captionWith("a.ldtk (1 of 2)");
    await page.keyboard.press("KeyC");
    await page.waitForFunction(`!${running}.state.showsColliders`);

    await page.mouse.move(200, 300);
    await frames(page, 3);
    const look = () =>
      page.evaluate(
        `(({ camera, input }) => [camera.zoom, camera.screenToWorld(input.pointer).x])(${running}.context)`,
      );
    const [zoom, x] = await look();
    await page.mouse.wheel(0, -100);
    await page.waitForFunction(`${running}.context.camera.zoom > ${zoom}`);
    expect((await look())[1]).to.be.closeTo(x, 0.01);

    await page.keyboard.press("ArrowRight");
    await captionWith("b.ldtk (2 of 2)");
    expect(await page.evaluate(`${running}.state.view.note`)).to.match(/^No colliders/);
    rmSync(folder, { recursive: true });
  });
});
