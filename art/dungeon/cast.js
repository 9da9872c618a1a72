import { Raster } from "../raster.js";
import { PALETTE, pixels } from "./palette.js";

const { ink, white, ice, steel, gold, amber, red, wine, sky, navy, grass, moss, violet, plum } = PALETTE;

/** Each seat's cloth, light and dark. */
const LIVERIES = [
  [red, wine],
  [sky, navy],
  [grass, moss],
  [violet, plum],
];

const KNIGHT = `
  ...ccc....
  ..cCcc....
  ..ssssss..
  .swsssss4.
  .ssffffff.
  .ssfkffkf.
  .4sffffff.
  ..Cccccc..
  .CcccyccC.
  .sCccccCs.
  ..BByyBB..`;
const LEGS = {
  stand: "..44..44.. ..BB..BB..",
  stride: ".44....44. .BB.....B.",
  pass: "...4444... ....BB....",
};

function knight([c, C], legs, drop = 0, lean = 0) {
  const [top, feet] = [KNIGHT, LEGS[legs]].map((text) => pixels(text, { outline: false, colors: { c, C } }));
  const figure = new Raster(16, 18).stamp(feet, 2, 13).stamp(top, 2 + lean, 2 + drop);
  return figure.outline(ink);
}

function crouching([c, C]) {
  const text = `...ccc.... ..cCcc.... ..ssssss.. .swsssss4. .ssfkffkf. CCcccccccC CBBC44CBBC`;
  return new Raster(16, 18).stamp(pixels(text, { colors: { c, C } }), 2, 8);
}

const knights = () =>
  LIVERIES.flatMap((livery, seat) => [
    [`stand ${seat}`, [420, [knight(livery, "stand"), knight(livery, "stand", 1)]]],
    [
      `run ${seat}`,
      [90, [knight(livery, "stride"), knight(livery, "pass", -1), knight(livery, "stand"), knight(livery, "pass", -1)]],
    ],
    [`dash ${seat}`, [100, [knight(livery, "stride", 1, 2)]]],
    [`crouch ${seat}`, [100, [crouching(livery)]]],
    [`down ${seat}`, [100, [knight(livery, "stand").turned()]]],
  ]);

/** A sword's sweep to the right of the picture's middle, between two angles. */
function sweep(from, to, thickness) {
  return new Raster(56, 56).paint((x, y) => {
    const [radius, angle] = [Math.hypot(x - 27.5, y - 27.5), Math.atan2(y - 27.5, x - 27.5)];
    const along = (angle - from) / (to - from);
    const depth = 25 - radius;
    if (along < 0 || along > 1 || depth < 0 || depth > 1 + thickness * along ** 1.5) return 0;
    return depth < 2.5 ? white : depth < 6 ? ice : steel;
  });
}

const SLIME = [
  "..lll .llgg lwggg lggkg gggkg Ggggg .GGGG",
  "..... ..... .llll lwggg lggkg gggkg GGGGG",
  "...ll ..llg .lwgg .lgkg .ggkg .Gggg ..GGG",
];
const BAT = ["v...V. vv..vv Vvvvyv .VV.vv ....V.", "....V. ....vv .vvvyv vvVVvv V...V."];
const SKULL = ".www wwww wkkw wkrw .wws ..sk .4ww s.4s s.ww ..44";

function skeleton(legs) {
  return pixels(`${SKULL} ${legs}`, { mirror: true });
}

const KING = `
  ....y...y..y.y
  ....yy.yyy.yyy
  ....yyyyryyyyr
  ....aaaaaaaaaa
  ....1000000000
  ...10000000000
  ...100yyw00000
  ...100aaya0000
  ...10000000000
  ....1000a0a0a0
  .222R100aaaaaa
  24442R10000000
  2442RRR1111111
  2222RrRR10a000
  .11RRrRR100a00
  .10RrrRR1000aa
  .10RrRRR100aay
  .aaRrRRR10a0aa
  ayyaRRRR100000
  ayyaRrRR1yyyyy
  .aaRRrRRR10000
  ...RrrRRR10000
  ..RRrRRRRR1000
  ..RrRRRRRRR100`;

function king(hem, rise) {
  return new Raster(30, 30).stamp(pixels(`${KING} ${hem}`, { mirror: true }), 0, 2 - rise);
}

const ELDER = "...VV ..VVv .VVvv .Vfff .Vfkf .Vwww VVvww VvvVw VvvVV fvvVy .vvVV .VVVV";
const SMITH = "..BBB .BBBB .ffff .ffkf .faaa ffbaa fbbba fbbbb 4bbbb .BBBB .11.. .BB..";
const bobbing = (text) => [0, 1].map((drop) => new Raster(12, 15).stamp(pixels(text, { mirror: true }), 0, drop));

function flame(lean) {
  const fire = new Raster(10, 18).ellipse(5, 7, 3, 3.5, amber).ellipse(5 + lean, 4, 1.5, 3, amber);
  return fire.ellipse(5, 7, 1.6, 2.4, gold).stamp(pixels("2442 .bb. .bb. .BB. .BB."), 2, 9);
}

/** By name, the milliseconds of a frame and the frames. */
export const cast = () => ({
  ...Object.fromEntries(knights()),
  slash: [45, [sweep(-1.5, -1, 3), sweep(-1.4, 0.3, 11), sweep(-0.9, 1.4, 13), sweep(0.5, 1.5, 5), sweep(1.1, 1.5, 1)]],
  slime: [140, [0, 1, 0, 2].map((frame) => pixels(SLIME[frame], { mirror: true }))],
  bat: [110, BAT.map((text) => pixels(text, { mirror: true }))],
  skeleton: [170, ["..s. .ww.", ".s.. ww.."].map(skeleton)],
  king: [260, [king(".RR.RRR.RRR.R0", 0), king("..RRR.RRR.RRR.", 1)]],
  elder: [700, bobbing(ELDER)],
  smith: [500, bobbing(SMITH)],
  torch: [120, [-1, 0, 1, 0].map(flame)],
});
