/* global start, pixelAt, stage */
import { crc32 } from "node:zlib";
import { expect } from "chai";
import { Raster } from "../../art/raster.js";
import { encodeWav } from "../../art/wav.js";
import { bundle } from "../../tools/browser/bundle.js";
import { serve } from "../../tools/browser/server.js";
import { recordWorkshop } from "../host/replay/across-engines.js";
import { ICON_FONT, ICONS } from "../support/font.js";
import { launchWebKit } from "../support/webkit.js";

const PAGE = `<!doctype html><style>@font-face { font-family: Late; src: url(late.ttf) }</style>
  <body style="margin: 0"><canvas></canvas><script type="module" src="engine.js"></script>`;

const ENGINE = `import * as engine from "sprocket2d";
  import { texture } from "./host/resources/images/load-image.js";
  import * as replays from "./test/host/replay/across-engines.js";
  globalThis.sprocket = { ...engine, ...replays, texture };`;

/** A gray of 100 in a file that claims to be linear, which a browser that obeys the claim shows as 167. */
function grayWithGamma() {
  const png = new Raster(1, 1).paint(() => 0x646464ff).toPng();
  const chunk = Buffer.from("\0\0\0\x04gAMA\0\x01\x86\xa0----", "latin1");
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 12)), 12);
  const AFTER_HEADER = 33;
  return Buffer.concat([png.subarray(0, AFTER_HEADER), chunk, png.subarray(AFTER_HEADER)]);
}

const withPolicy = (policy) => (_, response) => response.set("Content-Security-Policy", policy).send(PAGE);

function installHelpers() {
  const canvas = document.querySelector("canvas");
  globalThis.start = async ({ setup, ...scene } = {}) => {
    const config = { window: { width: 200, height: 100 }, input_mappings: { jump: "Space" } };
    const options = { ...scene, setup: (context) => ((globalThis.stage = context), setup?.(context)) };
    return sprocket.createGame({ canvas, config, scene: sprocket.defineScene(options) });
  };
  globalThis.pixelAt = (x, y) => {
    stage.game.draw();
    const gl = canvas.getContext("webgl2");
    const pixel = new Uint8Array(4);
    gl.readPixels(x, canvas.height - 1 - y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel].slice(0, 3);
  };
}

describe("WebKit", function () {
  this.timeout(120_000);
  let page;
  let server;
  const open = async (path) => (await page.goto(server.origin + path), page.evaluate(installHelpers));

  before(async () => {
    server = await serve({
      "/": PAGE,
      "/strict": withPolicy("default-src 'self'; style-src 'unsafe-inline'"),
      "/enough": withPolicy("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"),
      "/engine.js": await bundle(ENGINE),
      "/assets": { folder: "assets" },
      "/gray.png": grayWithGamma(),
      "/faint.png": new Raster(1, 1).paint(() => 0xc8643203).toPng(),
      "/green.svg":
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9h-9" fill="#0f0"/></svg>',
      "/late.ttf": ICON_FONT,
      "/hum.wav": encodeWav([Array(2205).fill(0.75)], 22_050),
    });
    page = await launchWebKit();
  });
  beforeEach(() => open("/"));
  after(async () => {
    await page?.close();
    server?.close();
  });

  it("starts a game on an unstyled canvas, and draws shapes, SVG and an image's exact values", async () => {
    const seen = await page.evaluate(async () => {
      await start({
        assets: { gray: sprocket.image("gray.png"), green: sprocket.image("green.svg") },
        draw({ screen, assets }) {
          screen.rect({ x: 0, y: 0, width: 20, height: 20, color: "#f80" });
          screen.image(assets.gray, { x: 20, width: 20, height: 20 });
          screen.image(assets.green, { x: 40, width: 20, height: 20 });
        },
      });
      const canvas = document.querySelector("canvas");
      return [
        canvas.clientWidth,
        getComputedStyle(canvas).webkitUserSelect,
        ...[10, 30, 50].map((x) => pixelAt(x, 10)),
      ];
    });
    expect(seen).to.eql([200, "none", [255, 136, 0], [100, 100, 100], [0, 255, 0]]);
  });

  it("keeps the color of a nearly clear pixel, which a distance field needs", async () => {
    const pixel = await page.evaluate(async () => {
      const { assets } = await start();
      const { source } = await assets.load(sprocket.texture("faint.png", { premultiplied: false }));
      const gl = document.createElement("canvas").getContext("webgl2");
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, source);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      const pixel = new Uint8Array(4);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return [...pixel];
    });
    expect(pixel).to.eql([200, 100, 50, 3]);
  });

  it("hears real keys and clicks, in actions and in widgets", async () => {
    await page.evaluate(async () => {
      const heard = (globalThis.heard = []);
      const game = await start({
        setup: ({ ui }) => void ui.add(sprocket.button({ text: "Go", onClick: () => heard.push("click") })),
        tick: ({ input }) => void (input.isPressed("jump") && heard.push("jump")),
      });
      game.start();
    });
    await page.click(20, 20);
    await page.press(" ");
    const heard = await page.evaluate(async () => {
      while (globalThis.heard.length < 2) await new Promise(requestAnimationFrame);
      return globalThis.heard;
    });
    expect(heard).to.have.members(["click", "jump"]);
  });

  it("draws text, and takes up a CSS font that arrives after its fallback was measured", async () => {
    const { ink, widths } = await page.evaluate(async (icons) => {
      const game = await start({ draw: ({ screen }) => screen.text("H", { size: 80 }) });
      const ink = Math.max(...Array.from({ length: 60 }, (_, x) => pixelAt(x, 40)[0]));
      const width = () => (game.draw(), stage.screen.measureText(icons, { font: "Late", size: 100 }).width);
      const before = width();
      await document.fonts.load("100px Late", icons);
      await new Promise(requestAnimationFrame);
      return { ink, widths: [before, width()] };
    }, ICONS);
    expect(ink).to.equal(255);
    expect(widths[0]).not.to.be.closeTo(400, 1);
    expect(widths[1]).to.be.closeTo(400, 1);
  });

  it("resamples, loops and limits sound", async () => {
    const [least, most] = await page.evaluate(async () => {
      const context = new OfflineAudioContext(2, 24_000, 48_000);
      globalThis.AudioContext = function () {
        return context;
      };
      await start({
        assets: { hum: sprocket.sound("hum.wav") },
        setup: ({ audio, assets }) => [1, 2].map(() => audio.play(assets.hum, { loop: true })),
      });
      const wave = (await context.startRendering()).getChannelData(0).subarray(12_000);
      return [Math.min(...wave), Math.max(...wave)];
    });
    expect(least).to.be.above(0.97);
    expect(most).to.be.at.most(1);
  });

  it("names what a content security policy lacks, and runs under one that has it", async () => {
    await open("/strict");
    const refusal = await page.evaluate(() => start().catch(({ code, message }) => `${code} ${message}`));
    expect(refusal).to.match(/^UNSUPPORTED_PLATFORM.*wasm-unsafe-eval/);
    await open("/enough");
    const [width, message] = await page.evaluate(async () => {
      const { assets } = await start();
      return [
        (await assets.load(sprocket.image("gray.png"))).width,
        await assets.load(sprocket.image("green.svg")).catch(String),
      ];
    });
    expect(width).to.equal(1);
    expect(message).to.include("img-src blob:");
  });

  it("gives Node's hashes, before and after a restore", async () => {
    const { file, hashes } = await recordWorkshop();
    const runs = await page.evaluate((file) => sprocket.replayWorkshop(file, document.querySelector("canvas")), file);
    expect(runs).to.eql([hashes.slice(100), hashes.slice(100)]);
  });
});
