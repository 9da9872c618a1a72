import { Raster } from "../raster.js";
import { PALETTE, silhouette } from "./palette.js";

const WHITE = 0xffffffff;
const HEIGHT = 6;

/** A character, then its six rows of five pixels, each as a digit in base 32. */
const GLYPHS = `Aehhvhh Buhuhhu Cehgghe Duhhhhu Evguggv Fvguggg Gfgjhhf Hhhvhhh Ie4444e J1111he Khisihh Lgggggv Mhrlhhh
  Nhpljhh Oehhhhe Puhhugg Qehhlid Ruhhuih Sfge11u Tv44444 Uhhhhhe Vhhhaa4 Whhhlrh Xha4ahh Yhha444 Zv248gv
  0ehhhhe 14c444e 2eh168v 3u1611u 46aiv22 5vgu11u 6eguhhe 7v12444 8ehehhe 9ehhf1e
  .000004 ,000048 :040040 !444404 ?eh2404 -000e00 +004e40 %pq48bj /12448g '440000 (244442 )844448 …00000l`.split(/\s+/);

function glyph(character) {
  const rows = GLYPHS.find((entry) => entry[0] === character).slice(1);
  const raster = new Raster(5, HEIGHT).paint((x, y) => parseInt(rows[y], 32) & (16 >> x) && WHITE);
  // Digits keep one width, so that a counter does not jitter.
  return /\d/.test(character) ? raster : raster.crop({ ...raster.bounds(), y: 0, h: HEIGHT });
}

/** A font of capitals, which small letters share. The outline is drawn in, so a tint colors the letters alone. */
export function font() {
  const CELL = 9;
  const page = new Raster(GLYPHS.length * CELL, HEIGHT + 2);
  const record = (character, x, width, advance) =>
    `char id=${character.codePointAt(0)} x=${x} y=0 width=${width} height=${page.height} xoffset=-1 yoffset=1 xadvance=${advance} page=0 chnl=15`;
  const records = GLYPHS.flatMap(([character], index) => {
    const raster = glyph(character);
    page.stamp(raster, index * CELL + 1, 1);
    const cases = new Set([character, character.toLowerCase()]);
    return [...cases].map((each) => record(each, index * CELL, raster.width + 2, raster.width + 1));
  });
  const lines = [
    'info face="Wick" size=8 unicode=1',
    `common lineHeight=10 base=8 scaleW=${page.width} scaleH=${page.height} pages=1`,
    'page id=0 file="font.png"',
    `chars count=${records.length + 1}`,
    record(" ", 0, 0, 4),
    ...records,
  ];
  return { "font.png": page.outline(PALETTE.ink).toPng(), "font.fnt": `${lines.join("\n")}\n` };
}

/** The letters made bold, colored like a flame, and raised. */
export function logo(text) {
  const { cream, gold, amber, ember, wine, ink } = PALETTE;
  const bands = [cream, cream, cream, gold, gold, gold, gold, gold, amber, amber, amber, amber, ember];
  const letters = [...text].map(glyph);
  const width = letters.reduce((sum, letter) => sum + 2 * letter.width + 3, 0);
  const face = new Raster(width, bands.length);
  let left = 0;
  for (const letter of letters) {
    const isInked = (x, y) => letter.contains(x >> 1, y >> 1) && letter.get(x >> 1, y >> 1);
    const isBold = (x, y) => isInked(x, y) || isInked(x - 1, y) || isInked(x, y - 1) || isInked(x - 1, y - 1);
    face.paint((x, y) => isBold(x - left, y) && bands[y]);
    left += 2 * letter.width + 3;
  }
  const side = silhouette(face, wine);
  return new Raster(width, face.height + 4).stamp(side, 1, 3).stamp(side, 1, 2).stamp(face, 1, 1).outline(ink);
}
