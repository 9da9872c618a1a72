import { expect } from "chai";
import { openPage } from "../../support/browser.js";
import { ICON_FONT, ICONS } from "../../support/font.js";

/** In the page: a 400 x 200 game on black, and a 2D canvas of the same pixels to compare it with. */
async function install() {
  const canvas = document.querySelector("canvas");
  const scene = sprocket.defineScene({
    setup: (context) => void (window.context = context),
    draw: ({ screen }) => window.paint(screen),
  });
  const config = { window: { width: 400, height: 200 }, graphics: { background: "#000" } };
  window.game = await sprocket.createGame({ canvas, config, scene });
  const pixelsOf = (paint) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
    paint(copy);
    return copy.getImageData(0, 0, canvas.width, canvas.height).data;
  };
  window.ours = (paint) => {
    window.paint = paint;
    window.game.draw();
    return pixelsOf((copy) => copy.drawImage(canvas, 0, 0));
  };
  window.theirs = (paint) =>
    pixelsOf((copy) => {
      copy.scale(canvas.width / 400, canvas.width / 400);
      Object.assign(copy, { fillStyle: "#fff", textRendering: "geometricPrecision", lineJoin: "round" });
      paint(copy);
      Object.assign(copy, { globalCompositeOperation: "destination-over", fillStyle: "#000" });
      copy.fillRect(0, 0, 400, 200);
    });
  /** The difference between two pictures, as a share of the ink in them. */
  window.mismatch = (a, b) => {
    let [difference, ink] = [0, 0];
    for (let at = 0; at < a.length; at++) {
      if (at % 4 === 3) continue;
      difference += Math.abs(a[at] - b[at]);
      ink += a[at] + b[at];
    }
    return ink ? difference / ink : 1;
  };
  window.uploads = 0;
  for (const name of ["texImage2D", "texSubImage2D"]) {
    const upload = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...values) {
      if (values.at(-1) instanceof OffscreenCanvas) window.uploads++;
      return upload.apply(this, values);
    };
  }
}

/* global ours, theirs, mismatch, game */
async function open(deviceScaleFactor) {
  const page = await openPage({ viewport: { width: 400, height: 200 }, deviceScaleFactor });
  await page.evaluate(install);
  return page;
}

describe("text in a browser", () => {
  let page;
  before(async () => (page = await open(2)));

  const SAMPLES = {
    "kerned Latin": ["AVATAR To Wave, café", "ltr"],
    "Chinese and Japanese": ["你好，世界 こんにちは", "ltr"],
    "emoji in their own colors": ["👨‍👩‍👧🇯🇵👍🏽❤️", "ltr"],
    "joined Arabic": ["مرحبا بالعالم، لا شيء", "rtl"],
    "mixed directions": ["שלום (abc) 12.5 עולם!", "rtl"],
  };
  for (const [name, sample] of Object.entries(SAMPLES)) {
    it(`draws and measures ${name} as Canvas 2D does`, async () => {
      const [error, reversed, width, expected] = await page.evaluate(([text, direction]) => {
        const style = { font: "DejaVu Sans", size: 28, x: 10, y: 100, baseline: "alphabetic" };
        let expected;
        const reference = theirs((canvas) => {
          Object.assign(canvas, { font: "28px 'DejaVu Sans', sans-serif", direction, textAlign: "left" });
          canvas.fillText(text, 10, 100);
          expected = canvas.measureText(text).width;
        });
        const errorOf = (text) =>
          mismatch(
            ours((screen) => screen.text(text, style)),
            reference,
          );
        return [
          errorOf(text),
          errorOf([...text].reverse().join("")),
          context.screen.measureText(text, style).width,
          expected,
        ];
      }, sample);
      expect(error).to.be.below(0.06);
      expect(reversed, "the comparison must be able to fail").to.be.above(0.15);
      expect(width).to.be.closeTo(expected, 0.5);
    });
  }

  it("draws an outline under every letter's fill", async () => {
    const error = await page.evaluate(() => {
      const style = { font: "DejaVu Sans", size: 50, baseline: "alphabetic", outline: 6, outlineColor: "#f00" };
      const reference = theirs((canvas) => {
        Object.assign(canvas, { font: "50px 'DejaVu Sans'", lineWidth: 12, strokeStyle: "#f00" });
        canvas.strokeText("Outline", 20, 100);
        canvas.fillText("Outline", 20, 100);
      });
      return mismatch(
        ours((screen) => screen.text("Outline", { ...style, x: 20, y: 100 })),
        reference,
      );
    });
    expect(error).to.be.below(0.03);
  });

  for (const ratio of [1, 1.25, 3]) {
    it(`is as sharp as the browser's own at pixel ratio ${ratio}, even between pixels`, async () => {
      const error = await (
        await open(ratio)
      ).evaluate(() => {
        const style = { font: "DejaVu Sans", size: 40, baseline: "alphabetic" };
        const reference = theirs((canvas) =>
          Object.assign(canvas, { font: "40px 'DejaVu Sans'" }).fillText("H", 20, 100),
        );
        return mismatch(
          ours((screen) => screen.text("H", { ...style, x: 20.12, y: 100.12 })),
          reference,
        );
      });
      expect(error).to.be.below(0.01);
    });
  }

  it("uploads nothing for a score that changes in every frame, and shares the shapes' draw call", async () => {
    const [first, later, drawCalls] = await page.evaluate(() => {
      const show = (score) => {
        window.paint = (screen) => {
          screen.rect({ x: 0, y: 0, width: 9, height: 9 });
          for (const size of [13, 31]) screen.text(`Score ${score}`, { x: 200, size, align: "center", outline: 1 });
        };
        game.draw();
      };
      const before = window.uploads;
      show(0);
      const first = window.uploads;
      for (let score = 1; score < 1e9; score = Math.ceil(score * 1.7)) show(score);
      return [first - before, window.uploads - first, game.stats.drawCalls];
    });
    expect([first > 0, later, drawCalls]).to.eql([true, 0, 1]);
  });

  it("draws a world's text between its sprites, sharp under the camera's zoom", async () => {
    const error = await page.evaluate(() => {
      const { world, camera } = context;
      const style = { font: "DejaVu Sans", size: 30, align: "left", baseline: "alphabetic" };
      const added = [
        world.addSprite({ x: 200, y: 90, width: 200, height: 6, tint: "#f00", layer: 2 }),
        world.addText({ text: "old", style, x: 150, y: 100, layer: 1 }),
        world.addSprite({ x: 200, y: 100, width: 200, height: 100, tint: "#008" }),
      ];
      added[1].text = "W";
      camera.zoom = 2;
      game.step(2);
      const picture = ours(() => {});
      for (const sprite of added) sprite.destroy();
      camera.zoom = 1;
      const reference = theirs((canvas) => {
        Object.assign(canvas, { fillStyle: "#008" }).fillRect(0, 0, 400, 200);
        Object.assign(canvas, { fillStyle: "#fff", font: "60px 'DejaVu Sans'" }).fillText("W", 100, 100);
        Object.assign(canvas, { fillStyle: "#f00" }).fillRect(0, 74, 400, 12);
      });
      return mismatch(picture, reference);
    });
    expect(error).to.be.below(0.001);
  });

  it("keeps its cache to a few pages through endless new glyphs, and draws old text the same afterwards", async () => {
    const [pages, generations, error] = await page.evaluate(() => {
      const hello = (screen) => screen.text("Hello", { size: 44 });
      const before = ours(hello);
      for (let frame = 0; frame < 30; frame++) {
        const text = String.fromCodePoint(...Array.from({ length: 8 }, (_, index) => 0x4e00 + 8 * frame + index));
        window.paint = (screen) => screen.text(text, { size: 120, y: 500 });
        game.draw();
      }
      const { atlas } = context.screen.typesetter;
      return [atlas.pages.length, atlas.generation, mismatch(before, ours(hello))];
    });
    expect([pages, generations > 4, error]).to.eql([4, true, 0]);
  });

  it("draws few sizes of a text that zooms smoothly", async () => {
    const added = await page.evaluate(() => {
      const before = window.uploads;
      for (let scale = 1; scale < 2; scale += 0.0217) {
        window.paint = (screen) => screen.text("Zoom", { size: 19, scale });
        game.draw();
      }
      return window.uploads - before;
    });
    expect(added).to.be.within(1, 6);
  });

  it("draws a loaded web font as the browser does", async () => {
    await page.route("**/story.ttf", (route) => route.fulfill({ body: ICON_FONT }));
    const [same, other] = await page.evaluate(async (icons) => {
      document.fonts.add(await new FontFace("Installed", "url(story.ttf)").load());
      const fonts = [await game.assets.load(sprocket.webFont("story.ttf")), "Installed", "sans-serif"];
      const [loaded, ...installed] = fonts.map((font) => ours((screen) => screen.text(icons, { font, size: 50 })));
      return installed.map((picture) => mismatch(loaded, picture));
    }, ICONS);
    expect(same).to.be.below(0.01);
    expect(other).to.be.above(0.15);
  });

  it("takes up a font that arrives after its fallback was drawn", async () => {
    const [before, after] = await page.evaluate(
      async ([icons, file]) => {
        const width = () => context.screen.measureText(icons, { font: "Late Font", size: 100 }).width;
        const before = width();
        document.fonts.add(await new FontFace("Late Font", Uint8Array.fromBase64(file)).load());
        return [before, width()];
      },
      [ICONS, ICON_FONT.toString("base64")],
    );
    expect(before).not.to.be.closeTo(400, 0.5);
    expect(after).to.be.closeTo(400, 0.5);
  });

  it("is the same after each of three lost contexts", async () => {
    const errors = await page.evaluate(async () => {
      const canvas = document.querySelector("canvas");
      const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      const after = (type) =>
        new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
      const paint = (screen) => screen.text("Still 😀 here", { size: 40, outline: 2, outlineColor: "#0a0" });
      const [before, errors] = [ours(paint), []];
      for (let round = 0; round < 3; round++) {
        await Promise.all([after("webglcontextlost"), extension.loseContext()]);
        game.draw();
        await Promise.all([after("webglcontextrestored"), extension.restoreContext()]);
        errors.push(mismatch(before, ours(paint)));
      }
      return errors;
    });
    expect(errors).to.eql([0, 0, 0]);
  });
});
