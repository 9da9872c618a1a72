import { Raster } from "../raster.js";
import { PALETTE, pixels } from "./palette.js";

const { ink, night, dusk, violet, ember, amber, gold, cream } = PALETTE;
const symmetric = (text) => pixels(text, { mirror: true });
const glowing = (text) => pixels(text, { outline: false });

/** A nine-slice frame with cut corners and a lip below. */
function frame(fill, edge, lip) {
  return new Raster(12, 12)
    .rect(2, 1, 8, 10, edge)
    .rect(1, 2, 10, 8, edge)
    .rect(2, 2, 8, 8, lip)
    .rect(2, 2, 8, 6, fill)
    .outline(ink);
}

/** Pickups, weapons, icons and the menus' frames. */
export const things = () => ({
  gem: symmetric("..m .mc jmm .jm ..j"),
  "big gem": symmetric("...c ..mc .mcm mmmm jjmm .jjm ..jj ...j"),
  heart: symmetric(".eee. eccee eceee eeeee .weee ..wee ...we ....w"),
  magnet: symmetric("cc... cc... ee... ee... ee... eee.. weeee .wwww"),
  spark: glowing("....aagg. eeaaggccg eaaggcccc eeaaggccg ....aagg."),
  wisp: glowing("...aaa... .aagggaa. .agcccga. agcccccga agcccccga agcccccga .agcccga. .aagggaa. ...aaa..."),
  star: symmetric(".....c ....gc ....gc gggccc .agccc ..agcc ..gggg .agga. .aa..."),
  flare: symmetric(".....g .a...g ..a... ....gg ...gcc gg.gcc ...gcc ....gg ..a... .a...g .....g"),
  flame: pixels("....e.... ...ee.... ...eae.e. .e.eaaee. .eeagaae. eeaggcgae eagcccgae eagcccgae .eagcgae."),
  hourglass: symmetric("aaaaa .p... .pggg ..pgg ...pg ..p.g .p..g .pggg aaaaa"),
  boot: pixels("p.gggg... ppaaae... .paaae... ..aaae... ..aaaaa.. ..aaaaaae ..eeeeeee"),
  twinkle: glowing("...c... ...c... ..ccc.. ccccccc ..ccc.. ...c... ...c..."),
  panel: frame(night, dusk, night),
  button: frame(dusk, violet, night),
  "button hover": frame(violet, gold, dusk),
  "button pressed": frame(ember, cream, amber),
});
