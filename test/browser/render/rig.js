// Runs in the page, where its exports join the global `sprocket`.

import { createGame, defineScene, image } from "sprocket2d";

export const SIZE = 96;
let last;

export function paint(width, height, draw) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  draw(canvas.getContext("2d", { willReadFrequently: true }));
  return canvas;
}

export function solid(color, width = 8, height = width) {
  return paint(width, height, (context) => Object.assign(context, { fillStyle: color }).fillRect(0, 0, width, height));
}

/** Rows of colors, each a square of `cell` pixels. */
export function grid(rows, cell) {
  return paint(rows[0].length * cell, rows.length * cell, (context) => {
    rows.forEach((row, y) => row.forEach((color, x) => context.drawImage(solid(color, cell), x * cell, y * cell)));
  });
}

/** 32 x 16, and different under every turn and flip. */
export const flag = () =>
  grid(
    [
      ["#f00", "#f00", "#0f0", "#00f"],
      ["#ff0", "#fff", "#fff", "#0ff"],
    ],
    8,
  );

export function pixelsOf(canvas) {
  const { width, height } = canvas;
  const copy = paint(width, height, (context) => context.drawImage(canvas, 0, 0));
  const { data } = copy.getContext("2d").getImageData(0, 0, width, height);
  const at = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  return { width, height, data, at };
}

/** What Canvas 2D draws on black. */
export const reference = (draw, width = SIZE, height = SIZE) =>
  pixelsOf(paint(width, height, (context) => (context.fillRect(0, 0, width, height), draw(context))));

/**
 * How many pixels of `actual` differ from `expected` by more than `tolerance`. With `slack`, a pixel passes if it lies
 * between the reference's neighbors, since the two rasterizers treat edges differently.
 */
export function mismatches(actual, expected, { tolerance = 2, slack = 0 } = {}) {
  const { width, height } = expected;
  if (actual.width !== width || actual.height !== height) throw new Error("The pictures differ in size.");
  if (!expected.data.some((value, at) => at % 4 < 3 && value > 0)) throw new Error("The reference is blank.");
  const near = (value, limit) => [value - slack, value, value + slack].filter((other) => other >= 0 && other < limit);
  let count = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const around = near(y, height).flatMap((row) => near(x, width).map((column) => 4 * (row * width + column)));
      const isOff = [0, 1, 2].some((channel) => {
        const value = actual.data[4 * (y * width + x) + channel];
        const values = around.map((at) => expected.data[at + channel]);
        return value < Math.min(...values) - tolerance || value > Math.max(...values) + tolerance;
      });
      if (isOff) count++;
    }
  }
  return count;
}

/** A game, on the page's canvas, that a test draws by hand. It replaces the one before. */
export async function openStage({ window, graphics, style } = {}) {
  last?.destroy();
  const canvas = document.querySelector("canvas");
  canvas.style.cssText = style ?? `width: ${SIZE}px; height: ${SIZE}px`;
  const hooks = {};
  let context;
  const scene = defineScene({
    setup: (given) => void (context = given),
    tick: (given) => hooks.tick?.(given),
    draw: ({ screen }) => hooks.draw?.(screen),
  });
  const game = (last = await createGame({
    canvas,
    scene,
    config: { window: { width: SIZE, height: SIZE, ...window }, graphics },
  }));
  const load = (source, options) => game.assets.load(image(source, options));
  /** Draws a frame, `elapsed` seconds on if that is given. */
  const shoot = (elapsed) => (elapsed ? game.frame(elapsed) : game.draw(), pixelsOf(canvas));
  return { game, canvas, hooks, load, shoot, world: context.world, camera: context.camera, screen: context.screen };
}

/** Takes a canvas's WebGL context away, and gives it back. */
export async function loseContext(canvas) {
  const switcher = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
  const heard = (type) =>
    new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
  await Promise.all([heard("webglcontextlost"), switcher.loseContext()]);
  await Promise.all([heard("webglcontextrestored"), switcher.restoreContext()]);
}
