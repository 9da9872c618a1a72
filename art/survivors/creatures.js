import { Raster } from "../raster.js";
import { PALETTE, pixels } from "./palette.js";

const { ink, violet, lilac, pale, wine, rose, gold } = PALETTE;

const LAMPLIGHTER = `
  ...ee.........
  ....eee.......
  ....eeae......
  ...eeeeae.....
  ...gggggg.....
  .eeeeeeeeee...
  ...acccccc....
  ...acckcck..a.
  ....ccccc..aaa
  ...eaggaaccgcg
  ..eeaaaaa..gcg
  ..eeaagaa..aaa
  .eeeaaaaa.....`;
const LEGS = ["....c..c...... ....e..e......", "...cc...c..... ...e....ee....", ".....cc....... .....ee......."];

function lamplighter(legs, bob) {
  const [top, feet] = [pixels(LAMPLIGHTER, { outline: false }), pixels(LEGS[legs], { outline: false })];
  return new Raster(20, 18).stamp(feet, 3, 13).stamp(top, 3, bob).outline(ink);
}

const MOTH = [
  `ll.p.
   lpl.v
   lllcv
   .vlvv
   .lv.v
   .v...`,
  `...p.
   ....v
   .llcv
   lplvv
   llv.v
   .v...`,
];

const BAT = [
  `r..w.
   rr.rr
   wrrcr
   .w.rr
   ....w`,
  `...w.
   ...rr
   .rrcr
   rrwrr
   r...w`,
];

const BEETLE = [
  `...ssN
   N.spsN
   .NsssN
   ..sssN
   NNNssN
   ..NNNN
   .N.cNN
   ...NNN
   ...p..
   ....p.`,
  `...ssN
   ..spsN
   NNsssN
   ..sssN
   .NNssN
   N.NNNN
   ..NcNN
   ...NNN
   ...p..
   ...p..`,
];

function queen(spread) {
  const wing = 19 - 10 * spread;
  const half = new Raster(41, 34)
    .ellipse(wing + 3, 24, 7 * spread, 7, wine)
    .ellipse(wing + 3, 24, 5 * spread, 5, rose)
    .ellipse(wing + 2, 25, 2 * spread, 2, pale)
    .ellipse(wing + 1, 12, 9 * spread, 9, violet)
    .ellipse(wing + 1, 11, 7.5 * spread, 7, lilac)
    .ellipse(wing, 11, 4 * spread, 4, ink)
    .ellipse(wing, 11, 3 * spread, 3, gold)
    .ellipse(wing, 11, 1.2, 2, ink)
    .ellipse(20.5, 21, 3.5, 9, violet)
    .rect(18, 21, 3, 1, pale)
    .rect(18, 24, 3, 1, pale)
    .ellipse(20.5, 13, 4.5, 5, pale)
    .rect(18, 12, 2, 2, wine)
    .rect(17, 7, 4, 2, gold)
    .rect(17, 5, 1, 2, gold)
    .rect(20, 4, 1, 3, gold);
  return half.paint((x, y) => x > 20 && half.get(40 - x, y)).outline(ink);
}

const mirrored = (frames) => frames.map((frame) => pixels(frame, { mirror: true }));

/** Each animation's milliseconds a frame, and its frames. */
export const creatures = () => ({
  stand: [450, [lamplighter(0, 0), lamplighter(0, 1)]],
  walk: [130, [lamplighter(1, 1), lamplighter(2, 0)]],
  moth: [170, mirrored(MOTH)],
  bat: [110, mirrored(BAT)],
  beetle: [220, mirrored(BEETLE)],
  queen: [120, [1, 0.8, 0.6, 0.8].map(queen)],
});
