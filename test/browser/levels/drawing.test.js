/* global draw */

import { expect } from "chai";
import { openPage } from "../../support/browser.js";

/** Runs in the page: a 64 by 64 game on magenta. The tileset is a green tile and a blue one, among magenta ones. */
function install() {
  globalThis.draw = async (size, pixelArt, tiles) => {
    const sheet = new OffscreenCanvas(24, 24).getContext("2d");
    for (const [color, ...box] of [
      ["#f0f", 0, 0, 24, 24],
      ["#0f0", 8, 8, 8, 8],
      ["#00f", 0, 0, 8, 8],
    ]) {
      sheet.fillStyle = color;
      sheet.fillRect(...box);
    }
    const layers = [{ name: "main", rows: Array(size).fill(Array(size).fill(4)) }];
    let camera;
    const scene = sprocket.defineScene({
      assets: {
        map: sprocket.buildTilemap({ tileWidth: 8, tileHeight: 8, tileset: { image: sheet.canvas, tiles }, layers }),
      },
      setup(context) {
        context.world.addTilemap({ map: context.assets.map, x: 0.3 }).layer("main").parallax = { x: 0.93, y: 1 };
        ({ camera } = context);
      },
    });
    const canvas = document.body.appendChild(document.createElement("canvas"));
    canvas.style.cssText = "position: fixed; width: 64px; height: 64px";
    const config = { window: { width: 64, height: 64 }, graphics: { background: "#f0f", pixel_art: pixelArt } };
    const game = await sprocket.createGame({ canvas, config, scene });
    const copy = new OffscreenCanvas(64, 64).getContext("2d", { willReadFrequently: true });
    const colors = () => {
      game.draw();
      copy.drawImage(canvas, 0, 0);
      return [...new Set(new Uint32Array(copy.getImageData(0, 0, 64, 64).data.buffer))].map((word) => word & 0xffffff);
    };
    return { game, camera, colors };
  };
}

const [GREEN, BLUE] = [0x00ff00, 0xff0000];

describe("drawing tiles", () => {
  let page;
  before(async () => {
    page = await openPage();
    await page.evaluate(install);
  });

  it("shows no seam between unpadded tiles, over 1,000 offsets and zooms", async () => {
    const seen = await page.evaluate(async () => {
      const all = new Set();
      for (const pixelArt of [true, false]) {
        const { game, camera, colors } = await draw(100, pixelArt);
        for (let n = 0; n < 500; n++) {
          camera.teleport(230 + n * 0.6180339, 230 + n * 0.4142135);
          camera.zoom = 0.3 + ((n * 0.7548776) % 4);
          for (const color of colors()) all.add(color);
        }
        game.destroy();
      }
      return [...all];
    });
    expect(seen).to.eql([GREEN]);
  }).timeout(30_000);

  it("changes an animated tile's frame on time", async () => {
    const seen = await page.evaluate(async () => {
      const { game, colors } = await draw(20, true, {
        4: {
          frames: [
            { id: 4, duration: 0.5 },
            { id: 0, duration: 0.1 },
          ],
        },
      });
      game.step();
      const frames = [28, 1, 5, 1].map((ticks) => (game.step(ticks), colors().at(-1)));
      game.destroy();
      return frames;
    });
    expect(seen).to.eql([GREEN, BLUE, BLUE, GREEN]);
  });

  it("makes as many quads for a map of 1000 by 1000 as for one of 50 by 50", async () => {
    const [small, large] = await page.evaluate(async () => {
      const counts = [];
      for (const size of [50, 1000]) {
        const { game } = await draw(size, true);
        game.draw();
        counts.push(game.simulation.services.renderer.stats.quads);
        game.destroy();
      }
      return counts;
    });
    expect(small).to.be.within(64, 110);
    expect(large).to.equal(small);
  });
});
