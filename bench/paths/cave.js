import { Random } from "sprocket2d";

/** Rows of 1 for rock and 0 for floor: noise, smoothed by the usual cellular rule, with a solid rim. */
export function makeCave(size, seed) {
  const random = new Random(seed);
  const grid = (cell) => Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => cell(x, y)));
  let rock = grid(() => Number(random.chance(0.45)));
  for (let pass = 0; pass < 4; pass++) {
    rock = grid((x, y) => {
      let around = 0;
      for (let way = 0; way < 9; way++) around += rock[y + Math.floor(way / 3) - 1]?.[x + (way % 3) - 1] ?? 9;
      return Number(around >= 5);
    });
  }
  return rock;
}
