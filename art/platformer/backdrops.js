// The pictures behind the levels. All but the skies and the tower repeat from side to side.

import { Raster } from "../raster.js";
import { gear, PALETTE, scatter } from "./palette.js";

const { ink, night, shade, plum, violet, mauve, rose, coral, peach, cream, gold, brass } = PALETTE;
const [WIDTH, HEIGHT] = [384, 216];

/** Bands of color from the top to `horizon`, each dithered into the next. */
const bands = (colors, horizon) =>
  new Raster(WIDTH, HEIGHT).paint((x, y) => {
    const dither = [0, 0.5, 0.75, 0.25][(x % 2) + 2 * (y % 2)];
    return colors[Math.min(Math.floor((y / horizon) * colors.length + 0.3 * dither), colors.length - 1)];
  });

const starry = (sky, reach) =>
  sky.paint((x, y) => scatter(x, y) < 0.005 * (1 - y / reach) && (scatter(y, x) < 0.4 ? cream : rose));

const dusk = () =>
  starry(bands([plum, violet, mauve, rose, coral, peach], 160), 60)
    .paint((x, y) => Math.hypot(x - 96, y - 112) < 33 && (x + y) % 2 && peach)
    .ellipse(96, 112, 27, 27, gold)
    .ellipse(96, 112, 24, 24, cream);

function midnight() {
  const isMoon = (x, y) => Math.hypot(x - 46, y - 38) < 15 && Math.hypot(x - 53, y - 33) > 13;
  return starry(bands([ink, ink, night, shade, plum], 170), 240).paint((x, y) => isMoon(x, y) && cream);
}

function clouds() {
  const picture = new Raster(512, 110);
  for (const [x, y, size] of [
    [70, 44, 1],
    [215, 84, 0.7],
    [330, 30, 0.8],
    [440, 68, 1.1],
  ]) {
    const cloud = new Raster(512, y);
    for (const [dx, radius] of [
      [-34, 7],
      [-17, 13],
      [3, 18],
      [24, 11],
      [42, 6],
    ]) {
      cloud.ellipse(x + dx * size, y, 1.5 * radius * size, radius * size, rose);
    }
    picture.paint(
      (px, py) => py < y && cloud.get(px, py) && (py > y - 3 ? peach : py > y - 7 + Math.sin(px / 5) ? coral : rose),
    );
  }
  return picture;
}

/** A sum of waves that fit the width a whole number of times. */
const ridge = (x, waves) =>
  waves.reduce((sum, [count, height]) => sum + height * Math.sin((2 * Math.PI * count * x) / WIDTH + count), 0);

function mountains() {
  const peak = (x, count, height) => height * Math.abs(((((x + 40 * count) * count) / WIDTH) % 1) * 2 - 1);
  const top = (x) =>
    152 -
    peak(x, 3, 38) -
    peak(x, 7, 12) +
    ridge(x, [
      [1, 7],
      [31, 0.8],
    ]);
  const isRising = (x) => peak(x + 1, 3, 1) > peak(x, 3, 1);
  const isLit = (x, y) => isRising(x + Math.abs((y % 12) - 6) - 3 + (y - 105) / 4);
  return new Raster(WIDTH, HEIGHT).paint((x, y) => y > top(x) && (isLit(x, y) ? rose : mauve));
}

function woods(level, color, tallest, seed) {
  const ground = (x) =>
    level +
    ridge(x, [
      [2 + seed, 7],
      [5, 3],
    ]);
  const picture = new Raster(WIDTH, HEIGHT).paint((x, y) => y > ground(x) && color);
  for (let trunk = 8; trunk < WIDTH - 8; trunk += 7) {
    if (scatter(trunk, seed) < 0.45) continue;
    const tip = Math.round(ground(trunk) - tallest * (0.5 + 0.5 * scatter(seed, trunk)));
    const reach = (drop) => Math.min(drop / 5 + (drop % 5) / 2.2, 8);
    picture.paint((x, y) => y >= tip && Math.abs(x - trunk) <= reach(y - tip) && color);
  }
  return picture;
}

/** The clock tower from afar. The game draws its hands, about (32, 56). */
function tower() {
  const wall = (x, y) => (x < 19 ? violet : y % 6 === 0 && scatter(x >> 2, y) < 0.4 ? night : shade);
  return new Raster(64, 180)
    .paint((x, y) => y > 72 && Math.abs(x - 31.5) < 16 + (y > 150 ? 4 : 0) && wall(x, y))
    .paint((x, y) => y > 34 && y < 78 && Math.abs(x - 31.5) < 21 && (x < 14 ? violet : shade))
    .paint((x, y) => y < 36 && Math.abs(x - 31.5) < 0.6 + y ** 2 / 48 && (x < 30 - y / 4 ? mauve : night))
    .rect(8, 77, 48, 3, night)
    .ellipse(32, 56, 17, 17, brass)
    .ellipse(32, 56, 15, 15, cream)
    .paint((x, y) => {
      const [distance, angle] = [Math.hypot(x - 31.5, y - 55.5), Math.atan2(y - 55.5, x - 31.5)];
      return distance > 11.5 && distance < 13.6 && Math.cos(12 * angle) > 0.5 && plum;
    })
    .paint((x, y) => y > 90 && y % 24 < 8 && Math.abs(x - 32.5) < (y % 24 ? 2 : 1) && gold);
}

/** The inside of the tower's wall, with a window for the sky to show through. */
function hall() {
  const outside = (x, y) => (y < 64 ? Math.hypot(x - 95.5, y - 64) - 22 : Math.max(Math.abs(x - 95.5) - 22, y - 122));
  return new Raster(192, 176).paint((x, y) => {
    const distance = outside(x, y);
    if (distance < 0) return (Math.abs(x - 95.5) < 1 || y === 66 || y === 94) && night;
    if (distance < 4) return distance < 1.2 ? mauve : plum;
    const along = x + 12 * ((y >> 3) % 2);
    if (y % 8 === 0 || along % 24 === 0) return night;
    return scatter(Math.floor(along / 24) % 8, y >> 3) < 0.4 ? shade : night;
  });
}

const works = () =>
  [
    [52, 16, 10, 20],
    [28, 9, 103, 70],
    [38, 12, 250, 150],
    [20, 7, 318, 138],
  ].reduce(
    (picture, [radius, teeth, x, y]) =>
      picture.stamp(gear({ radius, teeth, depth: 6, hole: 4, spokes: 5, colors: [violet, plum, ink] }), x, y),
    new Raster(WIDTH, 256).paint((x, y) => [61, 62, 287, 288].includes(x) && (y % 6 < 4 ? plum : ink)),
  );

export const backdrops = () => ({
  dusk: dusk(),
  midnight: midnight(),
  clouds: clouds(),
  mountains: mountains(),
  hills: woods(160, violet, 16, 0),
  woods: woods(182, plum, 36, 1),
  tower: tower(),
  hall: hall(),
  works: works(),
});
