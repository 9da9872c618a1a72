/* global game, look */
import { expect } from "chai";
import { pack } from "../../../art/pack.js";
import { Raster } from "../../../art/raster.js";
import { compareFlips } from "../../../tools/corpus/flips.js";
import { fixture, png } from "../../host/resources/site.js";
import { openPage } from "../../support/browser.js";

/** Off center in its frame, with no two pixels alike, so that any turn, flip or shift shows. */
const PICTURE = new Raster(20, 14).paint(
  (x, y) => x >= 3 && x < 12 && y >= 1 && y < 6 && ((x * 20) << 24) | ((y * 40) << 16) | 0xff,
);

/** A game that shows one image at the top left, and `look(x, y)`, which gives the color there by name. */
async function show(url) {
  return page.evaluate(async (url) => {
    const { createGame, defineScene, image } = sprocket;
    const canvas = document.querySelector("canvas");
    const scene = defineScene({
      assets: { picture: image(url, { pivot: { x: 0, y: 0 } }) },
      setup: ({ world, assets }) => void world.addSprite({ image: assets.picture }),
    });
    globalThis.game?.destroy();
    globalThis.game = await createGame({
      canvas,
      config: { window: { width: 64, height: 64 }, graphics: { background: "#000" } },
      scene,
    });
    globalThis.look = (x, y) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      game.draw();
      context.drawImage(canvas, -x, -y);
      const [red, , blue] = context.getImageData(0, 0, 1, 1).data;
      return red > 200 ? "red" : blue > 200 ? "blue" : "black";
    };
    return [look(4, 8), look(21, 8), look(26, 8), look(4, 18)];
  }, url);
}

// Opening a page takes longer than any of these tests, so they share one, and each serves from a folder of its own.
let page;
let files;
let folders = 0;

function usePage() {
  before(async () => {
    const answer = (request, response) => {
      const file = files[request.params[0]];
      if (typeof file === "function") file(request, response);
      else response.type(request.path.split(".").at(-1)).send(Buffer.from(file));
    };
    page ??= await openPage({ viewport: { width: 64, height: 64 }, routes: { "/files/:folder/*": answer } });
  });
}

/** Each file is its contents or a handler. The page's relative URLs then lead to them. */
async function serveFiles(given) {
  files = given;
  await page.evaluate((folder) => history.replaceState(null, "", `/files/${folder}/`), ++folders);
}

describe("packed frames", () => {
  usePage();
  const pictures = {
    plain: { raster: PICTURE },
    trimmed: { raster: PICTURE, trim: true },
    rotated: { raster: PICTURE, rotate: true },
    both: { raster: PICTURE, trim: true, rotate: true },
    pivoted: { raster: PICTURE, trim: true, rotate: true, pivot: { x: 0.1, y: 1 } },
  };

  async function compare(scale, alter = (json) => json) {
    const { page: sheet, json } = pack(pictures, { image: "a.png", scale });
    const frames = Object.entries(json.frames).map(([filename, frame]) => ({
      filename,
      ...structuredClone(frame),
      scale,
      original: "original.png",
    }));
    await serveFiles({
      "a.json": JSON.stringify(alter(json)),
      "a.png": sheet.toPng(),
      "original.png": PICTURE.toPng(),
    });
    return page.evaluate(compareFlips, { url: "a.json", frames });
  }

  for (const scale of [1, 2]) {
    it(`equal their unpacked picture in all four flips, about the same pivot, at scale ${scale}`, async () => {
      expect(await compare(scale)).to.eql([]);
    });
  }

  it("are seen to differ when one is a pixel out", async () => {
    const faults = await compare(1, (json) => (json.frames.both.spriteSourceSize.x++, json));
    expect(faults.map((fault) => fault.split(" ")[0])).to.eql(Array(4).fill('"both"'));
  });
});

describe("files in a browser", () => {
  usePage();

  it("draw upright and at their size, in every image format", async () => {
    const names = ["card.jpg", "card-turned.jpg", "card.gif", "card.webp", "card.avif", "card.bmp"];
    const routes = Object.fromEntries(names.map((name) => [name, fixture(name)]));
    routes["card.svg"] = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 16">
      <path d="M0 0h16v16H0z" fill="red"/><path d="M16 0h8v16h-8z" fill="blue"/></svg>`;
    await serveFiles(routes);
    for (const url of Object.keys(routes)) expect(await show(url), url).to.eql(["red", "blue", "black", "black"]);
  });

  it("are refused when they cannot be decoded, though their headers are sound", async () => {
    const routes = { "a.png": png(8, 8).fill(7, 41, 55), "a.ttf": fixture("block.ttf").fill(0, 200) };
    await serveFiles(routes);
    const errors = await page.evaluate(async () => {
      const { assets } = await sprocket.createGame();
      const loads = [sprocket.image("a.png"), sprocket.webFont("a.ttf")].map((asset) => assets.load(asset));
      return Promise.all(loads.map((load) => load.catch(({ code, message }) => `${code} ${message}`)));
    });
    for (const error of errors)
      expect(error).to.match(/^INVALID_FILE Could not load http.*\/a\.\w+: The browser cannot decode it/);
  });

  it("are asked for afresh on a retry, though the bad answer was to be cached for a year", async () => {
    const answers = ["<!doctype html><p>Home", png(3, 3)];
    await serveFiles({
      "a.png": (_, response) => response.set("Cache-Control", "max-age=31536000").send(answers.shift()),
    });
    const results = await page.evaluate(async () => {
      const { assets } = await sprocket.createGame();
      const load = () =>
        assets.load(sprocket.image("a.png")).then(
          ({ width }) => width,
          ({ code }) => code,
        );
      return [await load(), await load()];
    });
    expect(results).to.eql(["INVALID_FILE", 3]);
  });

  it("give a font's gray-on-black page an alpha channel, and leave a colored one alone", async () => {
    const font = (file) =>
      `common lineHeight=2\npage id=0 file=${file}\nchar id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=2`;
    const routes = {
      "gray.png": png(2, 2, 0x404040ff),
      "red.png": png(2, 2),
      "gray.fnt": font("gray.png"),
      "red.fnt": font("red.png"),
    };
    await serveFiles(routes);
    const pixels = await page.evaluate(async () => {
      const { assets } = await sprocket.createGame();
      const read = async (url) => {
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context.drawImage((await assets.load(sprocket.bitmapFont(url))).glyphs.get(65).image.texture.source, 0, 0);
        return [...context.getImageData(0, 0, 1, 1).data];
      };
      return [await read("gray.fnt"), await read("red.fnt")];
    });
    expect(pixels).to.eql([
      [255, 255, 255, 0x40],
      [255, 0, 0, 255],
    ]);
  });

  it("register a web font for as long as it is held", async () => {
    await serveFiles({ "block.woff2": fixture("block.woff2") });
    const [held, released] = await page.evaluate(async () => {
      const { assets } = await sprocket.createGame();
      const { family } = await assets.load(sprocket.webFont("block.woff2"));
      const width = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: `10px ${family}` }).measureText(
        "AA",
      ).width;
      assets.release(sprocket.webFont("block.woff2"));
      return [Math.round(width), document.fonts.size];
    });
    expect([held, released]).to.eql([40, 0]);
  });

  it("show a changed image in the running game when the dev server says so", async () => {
    let file = png(8, 16);
    await serveFiles({ "a.png": (_, response) => response.set("Cache-Control", "max-age=600").send(file) });
    expect(await show("a.png")).to.eql(["red", "black", "black", "black"]);
    file = png(32, 16, 0x0000ffff);
    await page.evaluate(() => dispatchEvent(new CustomEvent("sprocket:change", { detail: { url: "a.png" } })));
    await page.waitForFunction(() => look(4, 8) === "blue" && look(26, 8) === "blue", null, {
      polling: 20,
      timeout: 5000,
    });
  });

  it("take a changed config's volumes and keys into the running game", async () => {
    let config = { audio: { music_volume: 0.2 }, input_mappings: { jump: ["W"] } };
    await serveFiles({ "config.json": (_, response) => response.send(config) });
    await page.evaluate(async () => void (globalThis.game = await sprocket.createGame({ config: "config.json" })));
    config = { audio: { music_volume: 0.7 }, input_mappings: { jump: ["K"] } };
    await page.evaluate(() => dispatchEvent(new CustomEvent("sprocket:change", { detail: { url: "config.json" } })));
    await page.waitForFunction(() => game.audio.musicVolume === 0.7, null, { polling: 20, timeout: 5000 });
    const jumps = () => (
      game.step(),
      game.dispatch({ type: "keydown", code: "KeyK" }),
      game.step(),
      game.input.isDown("jump")
    );
    expect(await page.evaluate(jumps)).to.equal(true);
  });
});
