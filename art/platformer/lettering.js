// The font, the logo and the menus' frames.

import { Raster } from "../raster.js";
import { gear, inked, PALETTE, pixels } from "./palette.js";

const { ink, night, plum, violet, cream, gold, brass, rust, bark, white, peach } = PALETTE;

/** A character, then its rows of five pixels from the top, each as a digit in base 32. The seventh is on the line. */
const GLYPHS = `Aehhvhhh Buhhuhhu Cehggghe Duhhhhhu Evgguggv Fvgguggg Gehgnhhf Hhhhvhhh Ie44444e J1111hhe Khikokih
  Lggggggv Mhrllhhh Nhpljhhh Oehhhhhe Puhhuggg Qehhhlid Ruhhukih Sehge1he Tv444444 Uhhhhhhe Vhhhhaa4 Whhhllrh
  Xhha4ahh Yhha4444 Zv1248gv a00c2eie bggsiiis c00eggge d22eiiie e00ciuge f68s8888 g00eiiie2c hggsiiii ig0ggggg
  j80888888g kggikoki lgggggg8 m00ullll n00siiii o00ciiic p00siiisgg q00eiiie22 r00moggg s00egc2s t88s8886
  u00iiiie v00hhaa4 w00hllla x00ha4ah y00iiiie2c z00u2cgu 0ehjlphe 14c4444e 2eh168gv 3eh161he 426aiv22 5vgu11he
  668guhhe 7v124888 8ehhehhe 9ehhf12c .000000g ,0000008g :00g000g ;0080008g !ggggg0g ?eh12404 -000s +044v44
  %pp248jj /11248gg 'gg (8ggggg8 )g88888g [ogggggo ]o88888o =00v0v \\gg84211 \`g8 …000000l`.split(/\s+/);
const HEIGHT = 9;

function glyph(entry) {
  const raster = new Raster(5, HEIGHT).paint((x, y) => parseInt(entry[y + 1] ?? "0", 32) & (16 >> x) && white);
  // Digits keep one width, so that a counter does not jitter.
  return /\d/.test(entry[0]) ? raster : raster.crop({ ...raster.bounds(), y: 0, h: HEIGHT });
}

/** A BMFont file and its page. */
export function font() {
  const page = new Raster(GLYPHS.length * 6, HEIGHT);
  const records = GLYPHS.map((entry, index) => {
    const raster = glyph(entry);
    page.stamp(raster, index * 6, 0);
    const place = `x=${index * 6} y=0 width=${raster.width} height=${HEIGHT} xoffset=0 yoffset=2`;
    return `char id=${entry.codePointAt(0)} ${place} xadvance=${raster.width + 1} page=0 chnl=15`;
  });
  const lines = [
    'info face="Tock" size=9 unicode=1',
    `common lineHeight=11 base=9 scaleW=${page.width} scaleH=${HEIGHT} pages=1`,
    'page id=0 file="font.png"',
    `chars count=${records.length + 1}`,
    "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15",
    ...records,
  ];
  return { "font.png": page.toPng(), "font.fnt": `${lines.join("\n")}\n` };
}

/** TOCK, with a gap for the O, which turns and so is a picture of its own. */
function logo() {
  const shape = new Raster(152, 40)
    .rect(0, 0, 34, 11, white)
    .rect(11, 0, 12, 40, white)
    .paint((x, y) => {
      const distance = Math.hypot(x - 98.5, y - 19.5);
      return distance < 20.3 && distance > 9 && x < 113 && (x < 99 || Math.abs(y - 19.5) > 6) && white;
    })
    .rect(117, 0, 11, 40, white)
    .paint((x, y) => x > 120 && Math.abs(x - 128 - 0.85 * Math.abs(y - 19.5)) < 7 && white);
  const has = (x, y) => shape.contains(x, y) && shape.get(x, y);
  const face = (x, y) => (!has(x, y - 1) ? white : y < 13 ? cream : y < 28 ? gold : brass);
  return inked(
    new Raster(152, 45).paint((x, y) => (has(x, y) ? face(x, y) : has(x, y - 2) ? rust : has(x, y - 5) && bark)),
  );
}

/** A nine-slice plate with cut corners, `sunk` pixels down on its lip. */
const plate = (light, fill, lip, sunk = 0) =>
  new Raster(16, 16)
    .rect(2, 1 + sunk, 12, 14 - sunk, lip)
    .rect(1, 2 + sunk, 14, 12 - sunk, lip)
    .rect(2, 1 + sunk, 12, 1, light)
    .rect(1, 2 + sunk, 14, 11, fill)
    .paint((x, y) => y === 3 + sunk && (x === 3 || x === 12) && light)
    .outline(ink);

export const furniture = () => ({
  logo: logo(),
  "logo gear": inked(gear({ radius: 22, teeth: 10, depth: 5, hole: 8, colors: [white, PALETTE.cyan, PALETTE.green] })),
  button: plate(PALETTE.mauve, violet, plum),
  "button hover": plate(peach, rust, bark),
  "button pressed": plate(rust, bark, bark, 1),
  panel: new Raster(16, 16)
    .rect(2, 1, 12, 14, brass)
    .rect(1, 2, 14, 12, brass)
    .rect(2, 2, 12, 12, ink)
    .rect(3, 3, 10, 10, night)
    .paint((x, y) => [2, 13].includes(x) && [2, 13].includes(y) && gold)
    .outline(ink),
  pause: inked(pixels("cc..cc ".repeat(7))),
});
