// Whatever moves: each clip is a list of pictures and the milliseconds that one shows.

import { Raster } from "../raster.js";
import { gear, inked, PALETTE, pixels } from "./palette.js";

const { ink, cream, gold, brass, rust, bark, iron, steel, silver, cyan, red, white } = PALETTE;

const HEAD = pixels(`
  ..cccccccc.. .cWWccccccc. ccccnnnnnnnc cccnnnnnnnnn wccnnnnnnnnn wccnnnnnnnnn wwccnnnnnnnw .wwwwwwwwww.`);
const HEAD_BEHIND = pixels(`
  ..cccccccc.. .cWWccccccc. cccccccccccc cccccccccccc wccwcwwcwccw wccwcwwcwccw wwccccccccww .wwwwwwwwww.`);
const EYES = {
  open: pixels("yy..yy Wy..Wy yy..yy"),
  shut: pixels("...... ...... yy..yy"),
  glad: pixels(".y...y. y.y.y.y ......."),
  hurt: pixels("r....r .r..r. r....r"),
};
const TRUNK = pixels("rrrrrrrr .swwwgw. .swwwww. .issss.. ");
const KEYS = ["gg.. gb.. .ggg gb.. bb..", ".... gg.. gggg bb.. ....", ".... .... gggg .... ...."].map(pixels);
const SCARVES = ["..rr .rr. .r..", "rr.r .rrr ....", ".rrr rr.. ...."].map(pixels);
const FOOT = pixels("ss. sww");

/** Tock, who is 16 high from the middle of the picture's height. `feet` are offsets for the far one, then the near. */
function tock({ bob = 0, eyes = "open", key = 0, scarf = 0, feet = [0, 0, 0, 0], hand = [0, 0] }) {
  return new Raster(24, 28)
    .stamp(KEYS[key % 3], 4, 15 + bob)
    .stamp(SCARVES[scarf % 3], 4, 14 + bob)
    .stamp(pixels("ii. iss"), 13 + feet[0], 19 + feet[1])
    .stamp(TRUNK, 8, 15 + bob)
    .stamp(FOOT, 9 + feet[2], 19 + feet[3])
    .rect(10, 5 + bob, 1, 2, steel)
    .rect(9, 3 + bob, 2, 2, gold)
    .stamp(HEAD, 6, 7 + bob)
    .stamp(EYES[eyes], 11, 10 + bob)
    .rect(10 + hand[0], 16 + bob + hand[1], 2, 2, cream)
    .outline(ink);
}

const climbing = new Raster(24, 28)
  .stamp(TRUNK, 8, 15)
  .stamp(HEAD_BEHIND, 6, 7)
  .rect(11, 4, 2, 3, gold)
  .rect(9, 17, 6, 1, gold)
  .rect(9, 19, 2, 3, steel)
  .rect(13, 18, 2, 2, steel)
  .rect(5, 15, 2, 2, cream)
  .rect(18, 11, 2, 2, cream)
  .outline(ink);

const STRIDE = [
  [2, -1, -2, 0],
  [1, 0, -2, -2],
  [-2, 0, 1, -1],
  [-5, 0, 5, -1],
  [-5, -2, 4, 0],
  [-2, -1, 1, 0],
];
const striding = (pose) =>
  STRIDE.map((feet, at) => tock({ feet, bob: at % 3 === 1 ? -1 : 0, key: at, scarf: 1 + (at % 2), ...pose(feet) }));

const SHELL = `....rrrrrr...... ..rrOOOrrrrr.... .rrOPOrrkkrrr... .rOOrrrrkkrrrn.g rrrkkrrrrrrrnnng
  rrrkkrrrrkkrnWWn BrrrrrrrrkkBnWkn .BBBBBBBBBBBnnn.`;
const beetle = (legs) => inked(pixels(`${SHELL} ${legs}`));

const MOTH_BODY = pixels("g....g .g..g. .pppp. pWppWp pkppkp .pppp. .cccc. ..PP..");
function moth(wing, top) {
  const picture = new Raster(20, 14).stamp(pixels(wing), 0, top).stamp(pixels(wing).mirrored(), 12, top);
  return inked(picture.stamp(MOTH_BODY, 7, 3));
}

const OWL = `.uu........uu. .uuuuuuuuuuuu. uucccuuuucccuu uc@@@cuuc@@@cu uc###cggc###cu uc@@@cggc@@@cu uucccubbucccuu
  BuuuuuuuuuuuuB BuuPPPPPPPPuuB BBuPuPPuPPuPBB BBuPPPPPPPPuBB BBuPPuPPuPPuBB .BuuPPPPPPuuB. ..BuuuuuuuuB.. ...gg....gg...`;
const owl = (lid, eye) => inked(pixels(OWL.replaceAll("@@@", lid).replaceAll("###", eye)));

/** A cog, turned about its upright so that it is `width` across. */
function cog(width) {
  const face = gear({ radius: 5, teeth: 8, depth: 1.4, hole: 1.3, colors: [cream, gold, brass] });
  const column = (x) => Math.floor(5 + ((x - 4.5) * 10) / width);
  return inked(new Raster(10, 10).paint((x, y) => face.contains(column(x), y) && face.get(column(x), y)));
}

const saw = (turn) =>
  inked(
    gear({ radius: 10, teeth: 8, depth: 3, hole: 0, turn, colors: [white, silver, steel] })
      .ellipse(10, 10, 4, 4, iron)
      .ellipse(10, 10, 2.5, 2.5, red),
  );

const GEM =
  "...yyyyy... ..yWWyyyGy. .yWWyyyyyGy yyyyyyyyyyy GyyyWWWyyGG .GyyWWyyGG. ..GyyyyGG.. ...GyyGG... ....GGG.... .....G.....";
const gem = (glint) => inked(pixels(GEM).paint((x, y) => x + y === glint && pixels(GEM).get(x, y) && white));
const HEART = ".rr.rr. rPrrrrr rrrrrrr rrrrrrB .rrrrB. ..rrB.. ...B...";

function spring(height) {
  const picture = new Raster(16, 16).paint((x, y) => y > 16 - height && x > 3 && x < 12 && (y % 2 ? silver : iron));
  return picture
    .rect(2, 14, 12, 2, steel)
    .rect(1, 15 - height, 14, 3, red)
    .rect(2, 15 - height, 12, 1, PALETTE.peach)
    .outline(ink);
}

const lamp = (glass, flame) =>
  inked(
    pixels(
      `...ii... .iissii. iissssii .i####i. .i#@@#i. .i#@@#i. .i####i. .iiiiii. ${"...si... ".repeat(14)}
      ..ssii.. .sssiii.`
        .replaceAll("#", glass)
        .replaceAll("@", flame),
    ),
  );

const crate = new Raster(16, 16)
  .rect(1, 1, 14, 14, brass)
  .rect(3, 3, 10, 10, bark)
  .paint((x, y) => x > 3 && x < 13 && y > 3 && y < 13 && (Math.abs(x + y - 16) < 2 ? brass : x % 3 ? rust : bark))
  .rect(1, 1, 14, 1, gold)
  .rect(1, 14, 14, 1, rust)
  .outline(ink);

const lift = inked(
  new Raster(46, 6)
    .rect(0, 0, 46, 4, brass)
    .rect(0, 0, 46, 1, cream)
    .rect(0, 1, 46, 1, gold)
    .rect(2, 4, 42, 2, rust)
    .paint((x, y) => y === 2 && x % 8 === 3 && bark)
    .rect(20, 3, 6, 2, cyan),
);

const sign = inked(
  pixels(`bbbbbbbbbbbb buuuucccuuuB buuuuuucuuuB buuuuccuuuuB buuuuuuuuuuB buuuucuuuuuB BBBBBBBBBBBB
    .....uB..... .....uB..... .....uB..... .....uB.....`),
);

function door() {
  const arch = (picture, inset, color) =>
    picture.ellipse(16, 16, 15 - inset, 15 - inset, color).rect(1 + inset, 16, 30 - 2 * inset, 24, color);
  const picture = arch(new Raster(32, 40), 0, steel).paint((x, y) => y > 15 && y % 6 === 0 && x > 0 && x < 31 && iron);
  [ink, brass, gold, cream].forEach((color, ring) => arch(picture, [4, 5, 7, 10][ring], color));
  return picture.rect(13, 0, 6, 6, silver).rect(15, 2, 2, 2, cyan).outline(ink);
}

export const clips = () => ({
  idle: [
    [0, 1, 2, 1, 0, 1, 2, 1].map((key, at) => tock({ key, bob: (at >> 1) % 2, eyes: at < 7 ? "open" : "shut" })),
    170,
  ],
  run: [striding((feet) => ({ hand: [-feet[2] >> 1, 0] })), 70],
  push: [striding(() => ({ hand: [7, -1], eyes: "shut" })), 120],
  jump: [[tock({ bob: -1, feet: [1, -2, -1, 0], hand: [5, -1] })], 100],
  fall: [[1, 2].map((scarf) => tock({ scarf, key: scarf, feet: [2, -1, -2, -1], hand: [-3, -1] })), 80],
  climb: [[climbing, climbing.mirrored()], 140],
  hurt: [[tock({ eyes: "hurt", scarf: 1, feet: [3, -2, 1, -1], hand: [-3, -1] })], 100],
  cheer: [[0, -1].map((bob) => tock({ bob, eyes: "glad", key: -bob, scarf: -bob, hand: [6, bob] })), 200],
  beetle: [[beetle("..n...n...n..... .n...n...n......"), beetle("..n...n...n..... ...n...n...n....")], 140],
  moth: [
    [
      moth("ccc..... cPPcc... cProPc.. .cooPPc. ..cPPPPc ....cPPc", 0),
      moth(".ccccc.. cProPPcc cPooPPPc .cccPPPc ....ccc.", 4),
      moth("....cPPc ..cPPPPc .cooPPc. cProPc.. cPPcc... ccc.....", 7),
    ],
    90,
  ],
  owl: [[...Array(7).fill(owl("WWW", "kkW")), owl("ccc", "BBB")], 250],
  cog: [[10, 10, 8, 4, 2, 4, 8].map(cog), 90],
  gem: [[-1, -1, -1, 5, 8, 11, 14].map(gem), 90],
  heart: [[inked(pixels(HEART))], 100],
  saw: [[0, 1, 2].map((step) => saw((step * Math.PI) / 12)), 40],
  spring: [[spring(13), spring(9), spring(12), spring(6)], 60],
  lamp: [[lamp("g", "c"), lamp("g", "W"), lamp("b", "c")], 130],
});

export const stills = () => ({
  "heart empty": inked(pixels(HEART.replace(/\w/g, "p"))),
  "gem empty": inked(pixels(GEM.replace(/\w/g, "p"))),
  "lamp unlit": lamp("p", "n"),
  rewind: inked(pixels("...y...y ..yy..yy .yyy.yyy yyyyyyyy .yyy.yyy ..yy..yy ...y...y")),
  more: inked(pixels("ggggg .ggg. ..g..")),
  crate,
  lift,
  sign,
  door: door(),
});
