import { expect } from "chai";
import fc from "fast-check";
import { compareLdtk } from "../../../tools/corpus/ldtk-picture.js";
import { entity, FLOOR, level, project, SHEET, tile } from "../../host/levels/ldtk-files.js";
import { openPage } from "../../support/browser.js";

/** Eight tiles of their own colors, each with a clear corner, so that order and flips show. */
const tiles = Array.from(
  { length: 8 },
  (_, n) =>
    `<path transform="translate(${16 * (n % 4)} ${16 * (n >> 2)})" d="M6 0H16V16H0V4H6" fill="hsl(${45 * n} 90% 50%)"/>`,
);
const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="32">${tiles.join("")}</svg>`;

function heaps() {
  const nudge = fc.constantFrom(0, 0, 0, -5, 3, 9);
  const one = fc.tuple(fc.nat(3), fc.nat(2), nudge, nudge, fc.nat(7), fc.nat(3), fc.constantFrom(1, 1, 0.6));
  const heap = (seed) =>
    fc
      .sample(fc.noBias(one), { seed, numRuns: 40 })
      .map(([column, row, dx, dy, t, f, a]) => tile(16 * column + dx, 16 * row + dy, t, { f, a }));
  const fine = { intGridCsv: Array.from({ length: 48 }, (_, at) => Number(at % 5 === 0)), __opacity: 0.5 };
  return project([
    level("A", 0, 0, { Fine: fine, Decor: { gridTiles: heap(1), __pxTotalOffsetX: 3 }, Ground: FLOOR }),
    level("B", 69, 7, { Fine: { ...fine, visible: false }, Decor: {}, Ground: { ...FLOOR, autoLayerTiles: heap(2) } }),
  ]);
}

/** An entity 40 by 32 for each way of filling it with the first tile, with its pivot at the top left. */
function entities() {
  const modes = ["Stretch", "FitInside", "Cover", "FullSizeUncropped", "Repeat", "NineSlice"];
  const look = { __tile: { tilesetUid: SHEET, x: 0, y: 0, w: 16, h: 16 }, width: 40, height: 32, __pivot: [0, 0] };
  const entityInstances = modes.map((mode, at) => entity(mode, 0, 32 * at, [], { ...look, defUid: at }));
  const contents = project([level("A", 0, 0, { Things: { entityInstances } })]);
  contents.defs.entities = modes.map((tileRenderMode, uid) => ({
    uid,
    tileRenderMode,
    nineSliceBorders: [2, 2, 2, 2],
  }));
  return contents;
}

describe("an LDtk project", () => {
  let page;
  before(async () => {
    const row = project(
      [0, 1, 2].map((n) =>
        level(`L${n}`, 64 * n, 0, { Fine: { intGridCsv: Array(48).fill(n % 2) } }, { __bgColor: "#00ff00" }),
      ),
    );
    const files = { "/heaps.ldtk": heaps(), "/row.ldtk": row, "/entities.ldtk": entities() };
    page = await openPage({
      routes: Object.fromEntries(Object.entries(files).map(([path, contents]) => [path, JSON.stringify(contents)])),
    });
    const png = await page.evaluate(async (svg) => {
      const picture = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
      await picture.decode();
      const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 32 });
      canvas.getContext("2d").drawImage(picture, 0, 0);
      return canvas.toDataURL().split(",")[1];
    }, SVG);
    await page.route("**/sheet.png", (route) => route.fulfill({ body: Buffer.from(png, "base64") }));
    await page.evaluate(() => {
      /** Draws a project on black at each of some camera poses, and gives the pixels' red and green. */
      globalThis.shoot = async (url, width, height, poses) => {
        const canvas = document.body.appendChild(document.createElement("canvas"));
        canvas.style.cssText = `position: fixed; width: ${width}px; height: ${height}px`;
        let camera;
        const setup = (context) => {
          context.world.addTilemap({ map: context.assets.map });
          ({ camera } = context);
        };
        const scene = sprocket.defineScene({ assets: { map: sprocket.tilemap(url) }, setup });
        const config = { window: { width, height }, graphics: { background: "#000", pixel_art: poses.length === 1 } };
        const game = await sprocket.createGame({ canvas, config, scene });
        const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
        const shots = poses.map(([x, y, zoom]) => {
          camera.zoom = zoom;
          camera.teleport(x, y);
          game.draw();
          copy.drawImage(canvas, 0, 0);
          return Array.from(
            new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer),
            (word) => word & 0xffff,
          );
        });
        game.destroy();
        return shots;
      };
    });
  });

  it("draws stacked, flipped, shifted and translucent tiles as Canvas 2D does in the file's order", async () => {
    expect(await page.evaluate(compareLdtk, "/heaps.ldtk")).to.include({ pixels: 133 * 55, wrong: 0 });
  });

  it("shows no seam between levels at any zoom", async () => {
    const poses = [0.77, 1, 1.31, 2.5].flatMap((zoom) => [64.37, 127.5].map((x) => [x, 24.2, zoom]));
    const shots = await page.evaluate((all) => globalThis.shoot("/row.ldtk", 32, 16, all), poses);
    expect([...new Set(shots.flat())]).to.eql([0xff00]);
  });

  it("fills each entity's box in the way that its definition says", async () => {
    const [shot] = await page.evaluate(() => globalThis.shoot("/entities.ldtk", 40, 192, [[20, 96, 1]]));
    // The tile is red, but for 6 by 4 at its top left.
    const redIn = (at) => shot.slice(1280 * at, 1280 * at + 1280).filter((color) => (color & 0xff) > 200).length;
    const [stretched, fitted, covering, whole, repeated] = [
      1280 - 15 * 8,
      1024 - 12 * 8,
      1280 - 15 * 10,
      256 - 24,
      1280 - 6 * 24,
    ];
    // Sliced, the middle of 12 comes three times each way, and brings 4 by 2 of the gap with it.
    expect([0, 1, 2, 3, 4, 5].map(redIn)).to.eql([
      stretched,
      fitted,
      covering,
      whole,
      repeated,
      1280 - (2 + 3 * 4) * (2 + 3 * 2),
    ]);
  });
});
