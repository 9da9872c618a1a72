import { expect } from "chai";
import { box, createWorld, Random, SprocketError } from "sprocket2d";

export const GRAVITY = 10;
const worlds = [];

/** A world that is destroyed when the test ends. Call `destroyWorlds` after each. */
export async function pixelWorld(options) {
  worlds.push(await createWorld(options));
  return worlds.at(-1);
}

/** In meters, with y down. */
export const metricWorld = (options) => pixelWorld({ unitsPerMeter: 1, gravity: { x: 0, y: GRAVITY }, ...options });
export const weightlessWorld = (options) => metricWorld({ gravity: { x: 0, y: 0 }, ...options });

export function destroyWorlds() {
  for (const world of worlds.splice(0)) world.destroy();
}

export function run(world, steps, afterEach) {
  for (let step = 0; step < steps; step++) {
    world.step();
    afterEach?.(step);
  }
}

/** A floor whose top is at y = 0, or at the given `y`. */
export const addFloor = (world, { x = 0, y = 0, ...options } = {}) =>
  world.addBody({ type: "static", x, y: y + 1, shape: box({ width: 400, height: 2 }), ...options });

export const unitBox = box({ width: 1, height: 1 });

export function seeded(seed) {
  const random = new Random(seed);
  return (low, high) => random.range(low, high);
}

export function expectCode(code, action, message) {
  const error = expect(action).to.throw(SprocketError, message);
  error.with.property("code", code);
}

/** Points from x, y, x, y and so on. */
export const outline = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] }));
