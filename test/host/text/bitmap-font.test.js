import { expect } from "chai";
import { BitmapFont } from "../../../host/text/fonts/font.js";
import { Image } from "../../../host/resources/images/image.js";
import { Texture } from "../../../host/resources/images/texture.js";
import { Typesetter } from "../../../host/text/typesetter.js";

/** A on one page and V on another, each 8 by 10 and advancing by 9, with a kerning of -2 between them. */
function makeFont(distanceField = null) {
  const glyphs = new Map();
  const font = new BitmapFont("test", { size: 10, lineHeight: 14, base: 11, distanceField, glyphs });
  for (const letter of "AV?") {
    const page = new Texture(letter, { width: 64, height: 64, source: null });
    const image = new Image(letter, page, { region: { x: 16, y: 0, width: 8, height: 10 } });
    glyphs.set(letter.codePointAt(0), { image, offsetX: 1, offsetY: 2, advance: 9 });
  }
  font.setKerning(65, 86, -2);
  return font;
}

function quadsOf(text, style) {
  const quads = [];
  const add = (texture, u, v, uWidth, vHeight, ...rest) =>
    quads.push([texture.name, ...rest.slice(0, style.font.distanceField ? 7 : 5)]);
  const batch = { pixelScale: 1, snapX: Math.round, snapY: Math.round, image: add };
  new Typesetter(true).draw(batch, text, style, 100, 50);
  return quads;
}

describe("bitmap-font text", () => {
  it("places glyphs from several pages by their offsets and kerning", () => {
    expect(quadsOf("AV\nVA", { font: makeFont() })).to.eql([
      ["A", 101, 52, 8, 10, -1],
      ["V", 108, 52, 8, 10, -1],
      ["V", 101, 66, 8, 10, -1],
      ["A", 110, 66, 8, 10, -1],
    ]);
  });

  it("scales to a size, and measures the same headless", () => {
    expect(quadsOf("AV", { font: makeFont(), size: 30 })[1]).to.eql(["V", 124, 56, 24, 30, -1]);
    expect(new Typesetter(true).measure("AV", { font: makeFont(), size: 30 })).to.include({ width: 48, height: 42 });
  });

  it("finds an accented letter however the text and the font spell it", () => {
    const [composed, decomposed] = [makeFont(), makeFont()];
    composed.glyphs.set(0xc1, composed.glyphs.get(86));
    decomposed.glyphs.set(0x301, decomposed.glyphs.get(86));
    const pagesOf = (text, font) => quadsOf(text, { font }).map(([page]) => page);
    for (const text of ["\u00c1", "A\u0301"]) {
      expect([pagesOf(text, composed), pagesOf(text, decomposed), pagesOf(text, makeFont())]).to.eql([
        ["V"],
        ["A", "V"],
        ["?"],
      ]);
    }
  });

  it("shows a question mark for a missing character, and nothing for a missing space", () => {
    expect(quadsOf("é A", { font: makeFont() }).map(([page]) => page)).to.eql(["?", "A"]);
  });

  it("outlines a distance field by growing it, under the fill", () => {
    const style = { font: makeFont({ type: "msdf", range: 4 }), size: 20, outline: 2, outlineColor: "#00f" };
    expect(quadsOf("A", style).map((quad) => quad.slice(5))).to.eql([
      [0xff0000ff | 0, 4, 1],
      [-1, 4, 0],
    ]);
  });
});
