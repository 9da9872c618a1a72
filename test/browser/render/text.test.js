import { expect } from "chai";
import { sharedRig } from "./support.js";

/** In the page: a font of one letter, "A", whose picture is all of `image`. */
const FONT_OF = `(sprocket, image, distanceField = null) => {
  const glyphs = new Map([[65, { image, offsetX: 0, offsetY: 0, advance: image.width }]]);
  const { height } = image;
  return new sprocket.BitmapFont("font", { size: height, lineHeight: height, base: height, distanceField, glyphs });
}`;

describe("text's pixels", () => {
  const run = sharedRig();

  it("follow a distance field's edge and sharp corners at any size, with an outline, and after a lost context", async () => {
    const counts = await run(async (sprocket, source) => {
      const { openStage, reference, mismatches, loseContext } = sprocket;
      const { canvas, hooks, load, shoot } = await openStage();
      // A square from 4 to 12. Only the median of the three channels has its corners.
      const inside = (at) => 255 * ((4 - Math.abs(at + 0.5 - 8)) / 8 + 0.5);
      const texels = Array.from({ length: 256 }, (_, at) => [inside(at % 16), inside(at >> 4), 0, 255]);
      const image = await load({ width: 16, height: 16, data: Uint8ClampedArray.from(texels.flat()) });
      const font = eval(source)(sprocket, image, { range: 8 });
      hooks.draw = (screen) => {
        screen.text("A", { font, size: 80, color: "#fc0", outline: 5, outlineColor: "#00f" });
        screen.text("A", { font, size: 16, x: 76, y: 76 });
      };
      const expected = reference((context) => {
        for (const [fillStyle, at, side] of [
          ["#00f", 15, 50],
          ["#fc0", 20, 40],
          ["#fff", 80, 8],
        ]) {
          Object.assign(context, { fillStyle }).fillRect(at, at, side, side);
        }
      });
      // At this size, one step of the field's eight bits moves the edge by a sixth of a pixel.
      const first = mismatches(shoot(), expected, { tolerance: 48 });
      await loseContext(canvas);
      return [first, mismatches(shoot(), expected, { tolerance: 48 })];
    }, FONT_OF);
    expect(counts).to.eql([0, 0]);
  });

  it("keep every stroke of a pixel font, at any scale", async () => {
    const inks = await run(async (sprocket, source) => {
      const { hooks, load, shoot } = await sprocket.openStage({ graphics: { pixel_art: true } });
      const inks = [];
      for (let stroke = 0; stroke < 8; stroke++) {
        const data = new Uint8Array(256).map((_, at) => 255 * ((at >> 2) % 8 === stroke));
        const font = eval(source)(sprocket, await load({ width: 8, height: 8, data }));
        for (const scale of [0.6, 0.9, 1.25, 2]) {
          hooks.draw = (screen) => screen.text("A", { font, x: 10, y: 10, size: 8 * scale });
          const ink = shoot().data.reduce((sum, value, at) => sum + (at % 4 ? 0 : value), 0);
          inks.push(ink / (255 * 8 * scale * scale));
        }
      }
      return inks;
    }, FONT_OF);
    for (const ink of inks) expect(ink).to.be.closeTo(1, 0.02);
  });

  it("show spans and images as Canvas 2D draws each in turn", async () => {
    const share = await run(async ({ openStage, richText, flag, reference }) => {
      const { hooks, load, shoot } = await openStage();
      const text = richText([
        "H",
        { text: "E", color: "#f00", weight: "bold", size: 30 },
        { image: await load(flag()) },
        "unseen",
      ]);
      hooks.draw = (screen) =>
        screen.text(text, { x: 2, y: 50, size: 20, font: "monospace", baseline: "alphabetic", reveal: 3 });
      const expected = reference((context) => {
        let x = 2;
        for (const [font, fillStyle, letter] of [
          ["20px monospace", "#fff", "H"],
          ["bold 30px monospace", "#f00", "E"],
        ]) {
          Object.assign(context, { font, fillStyle }).fillText(letter, x, 50);
          x += context.measureText(letter).width;
        }
        const { fontBoundingBoxAscent, fontBoundingBoxDescent } = Object.assign(context, {
          font: "20px monospace",
        }).measureText("x");
        context.drawImage(flag(), Math.round(x), Math.round(42 - (fontBoundingBoxAscent - fontBoundingBoxDescent) / 2));
      });
      const { data } = shoot();
      const sum = (of) => data.reduce((total, _, at) => total + (at % 4 < 3 ? of(at) : 0), 0);
      return sum((at) => Math.abs(data[at] - expected.data[at])) / sum((at) => expected.data[at]);
    });
    expect(share).to.be.below(0.03);
  });
});
