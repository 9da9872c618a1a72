import { Raster } from "../raster.js";
import { PALETTE, pixels, speckle } from "./palette.js";

const { ink, pitch, slate, stone, flag, dust, gold, amber, wine, white, pine, moss, grass, bark, wood } = PALETTE;
const symmetric = (text) => pixels(text, { mirror: true });

/** A nine-slice frame with rivets. */
function frame(fill, edge, rivet) {
  const raster = new Raster(12, 12).rect(1, 1, 10, 10, edge).rect(2, 2, 8, 8, fill).outline(ink);
  return raster.paint((x, y) => x % 9 === 1 && y % 9 === 1 && rivet);
}

function tree() {
  const raster = new Raster(32, 40).rect(13, 26, 6, 12, bark).rect(14, 26, 2, 11, wood);
  const clumps = [
    [16, 21, 14, 9],
    [10, 14, 8, 8],
    [22, 14, 8, 8],
    [16, 9, 9, 8],
  ];
  for (const [x, y, width, height] of clumps) {
    raster.ellipse(x, y, width, height, pine).ellipse(x - 1, y - 2, width - 2, height - 2.5, moss);
  }
  return raster.paint((x, y) => raster.get(x, y) === moss && speckle(x >> 1, y) > 0.55 + y / 70 && grass).outline(ink);
}

function stairs() {
  const raster = new Raster(24, 24).rect(0, 0, 24, 24, dust).rect(2, 2, 20, 20, ink);
  [flag, stone, slate, pitch].forEach((color, step) => raster.rect(2 + step, 18 - 4 * step, 20 - 2 * step, 3, color));
  return raster;
}

/** Runs to the right as `shift` rises. */
export const belt = (shift) =>
  new Raster(16, 16).paint((x, y) => {
    if (y < 2 || y > 13) return y % 15 === 0 ? ink : dust;
    return (x - shift + Math.floor(Math.abs(y - 7.5)) + 16) % 8 < 2 ? amber : pitch;
  });

/** Props, loot and the menus' frames. */
export const things = () => ({
  tree: tree(),
  stairs: stairs(),
  barrel: symmetric(".BBbb Bbttt .BBBB B4444 Rrrrr Rrryy Rrryk Rrrry B4444 .BBbb"),
  chest: symmetric(".ybbbbb yBtbbbb yBbbbbb yyyyyyy yBBBByk yBbbbyy yBbbbbb yyyyyyy"),
  "open chest": symmetric("yBBBBBB yBkkkkk ykkkkkk yyyyyyy yBBBByk yBbbbyy yBbbbbb yyyyyyy"),
  well: symmetric(
    "..RRRRRRRR .RrrrrrrrR RRRRRRRRRR ..B....... ..BBBBBBBt ..B......t ..B......t .4444444ss 44NNNNNNNN 42NnNNnNNN 4444444444 2322322322 2222222222 .111111111",
  ),
  spout: symmetric(".2222 24444 24k44 24444 244kk 244kk .2222"),
  dart: pixels("rr.....s. .rbbbbsww rr.....s."),
  fireball: pixels("..aaa.. .ayyya. aywwwya aywwwya aywwwya .ayyya. ..aaa..", { outline: false }),
  coin: symmetric(".yy yyw yay yay .aa"),
  heart: symmetric(".rr. rwrr rrrr Rrrr .Rrr ..Rr ...R"),
  potion: symmetric("...t ..ss ...s ..sr .srr srwr srrr sRrr .sRR"),
  bomb: pixels("......ya. .....t.y. ...44t... ..11111.. .1421110. .1211110. .1111100. .1111000. ..00000.."),
  blade: pixels("........yw .......yay ......yar. .....yar.. .t..yar... ..tyar.... ..ttr..... .B.tt..... BB...t...."),
  boots: pixels("w.tttt... wwbbbB... .wbbbB... ..bbbB... ..bbbbb.. ..bbbbbbB ..BBBBBBB"),
  charm: symmetric(".tt.. t.... t.... .t... ..ttt ...yy ..yvw ..yvv ...yV"),
  shadow: new Raster(12, 5).ellipse(6, 2.5, 6, 2.5, 0x00000060),
  panel: frame(pitch, stone, dust),
  cell: frame(ink, slate, slate),
  button: frame(slate, flag, dust),
  "button hover": frame(stone, gold, white),
  "button pressed": frame(wine, amber, white),
});
