import { expect } from "chai";
import { label, richText } from "sprocket2d";
import { BitmapFont } from "../../../host/text/fonts/font.js";
import { Image } from "../../../host/resources/images/image.js";
import { Texture } from "../../../host/resources/images/texture.js";
import { headlessFace } from "../../../host/text/face.js";
import { layOut } from "../../../host/text/layout.js";
import { resolveStyle } from "../../../host/text/style.js";
import { Typesetter } from "../../../host/text/typesetter.js";
import { codeOf } from "../render/support.js";

const picture = (name, width, height) => new Image(name, new Texture(name, { width, height, source: null }));

/** At size 20, the stand-in font's letters are 10 wide, and its lines 25 high with the baseline 19.5 down. */
function piecesOf(spans, style) {
  const text = richText(spans);
  const resolved = resolveStyle({ size: 20, ...style });
  const base = headlessFace(20);
  return layOut(
    text.characters,
    base,
    resolved,
    text.dress(resolved, base, ({ size }) => headlessFace(size)),
  ).pieces;
}

describe("rich text", () => {
  it("wraps across its spans, and makes room in a line for a larger span or an image", () => {
    const spans = ["ab c", { text: "d", size: 40 }, " e", { image: picture("icon", 10, 20), size: 60 }, "f"];
    const places = piecesOf(spans, { maxWidth: 55 }).map(({ text, x, y }) => [text, x, y]);
    const [second, third] = [25 + 25 + 14, 25 + 50 + 30 + 7];
    // prettier-ignore
    expect(places).to.eql([
      ["a", 0, 19.5], ["b", 10, 19.5], ["c", 0, second], ["d", 10, second], ["e", 0, third], ["\ufffc", 10, third], ["f", 40, third],
    ]);
  });

  it("keeps right-to-left order across spans, and Arabic letters joined", () => {
    const order = (spans) => piecesOf(spans).map(({ text }) => text);
    expect(order(["אב ", { text: "גד", color: "#f00" }, "ה 12!"])).to.eql(["!", "1", "2", "ה", "גד", "אב"]);
    expect(order(["ب", { text: "يدا", color: "#f00" }, "ن"])).to.eql(["ن", "\u200dيدا", "ب\u200d"]);
  });

  it("follows isolates and overrides, and takes an emoji as neutral", () => {
    const order = (...spans) =>
      piecesOf(spans)
        .map(({ text }) => text)
        .join("|");
    expect(order("a ", "אב", " 1")).to.equal("a|1|אב");
    expect(order("a ", "\u2068אב\u2069", " 1")).to.equal("a|אב|1");
    expect(order("\u202eab(\u202ccd")).to.equal(")|b|a|c|d");
    expect(order("a אב 😀 גד")).to.equal("a|גד|😀|אב");
  });

  it("reveals characters in reading order, in their spans' colors, and moves none", () => {
    const glyph = (letter) => [
      letter.codePointAt(0),
      { image: picture(letter, 8, 8), offsetX: 0, offsetY: 0, advance: 9 },
    ];
    const font = new BitmapFont("font", {
      size: 10,
      lineHeight: 10,
      base: 8,
      distanceField: null,
      glyphs: new Map([..."AV"].map(glyph)),
    });
    const text = richText(["A\r\n", { text: "V", color: "#f00" }, { image: picture("icon", 8, 8) }]);
    const shown = (reveal) => {
      const quads = [];
      const image = ({ name }, u, v, uWidth, vHeight, x, y, width, height, color) => quads.push([name, x, color >>> 0]);
      new Typesetter(true).draw(
        { pixelScale: 1, snapX: Number, snapY: Number, image },
        text,
        { font, reveal, color: "#0f0" },
        0,
        0,
      );
      return quads;
    };
    const all = [
      ["A", 0, 0xff00ff00],
      ["V", 0, 0xffff0000],
      ["icon", 9, 0xffffffff],
    ];
    expect(text.length).to.equal(4);
    expect([0, 1, 2.9, 3, 4, undefined].map(shown)).to.eql([0, 1, 1, 2, 3, 3].map((count) => all.slice(0, count)));
  });

  it("reads as its words, whatever they hold, and is laid out once however often it is made", () => {
    const icon = picture("icon", 8, 8);
    const make = () => richText(["<b>[color=red]", { text: "\ufffc", weight: "bold" }, { image: icon, alt: "a key" }]);
    const typesetter = new Typesetter(true);
    expect(label({ text: make(), reveal: 1 }).describe().name).to.equal("<b>[color=red]\ufffca key");
    expect(typesetter.measure(make(), {})).to.equal(typesetter.measure(make(), {}));
    expect(typesetter.measure(make().key, {}).width).to.equal(new Typesetter(true).measure(make().key, {}).width);
  });

  it("refuses a bad span where it is made", () => {
    const codes = [
      "a",
      [5],
      [{ text: 5 }],
      [{ text: "", size: 0 }],
      [{ image: "a.png" }],
      [{ text: "", colour: 0 }],
    ].map((spans) => codeOf(() => richText(spans)));
    expect(codes).to.eql([...Array(5).fill("INVALID_ARGUMENT"), "UNKNOWN_NAME"]);
  });
});
