// What tests of bodies falling in a world of pixels share.

import { box, circle } from "sprocket2d";
import { pixelWorld } from "./support.js";

export const GRAVITY = 900;
export const RATES = [20, 60, 240];
export const ELASTIC = { restitution: 1, friction: 0 };
export const ball = circle({ radius: 10 });
export const crate = box({ width: 20, height: 20 });
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);

export async function worldWithFloor() {
  const world = await pixelWorld({ gravity: { x: 0, y: GRAVITY } });
  world.addBody({ type: "static", y: 50, shape: box({ width: 40_000, height: 100 }) });
  return world;
}

export function play(world, rate, seconds, afterEach) {
  for (let step = 1; step <= rate * seconds; step++) {
    world.step(1 / rate);
    afterEach?.(step / rate);
  }
}

export const energyOf = (bodies, gravity = GRAVITY) =>
  sum(bodies, ({ mass, inertia, y, vx, vy, angularVelocity }) => {
    return 0.5 * mass * (vx ** 2 + vy ** 2) + 0.5 * inertia * angularVelocity ** 2 - mass * gravity * y;
  });
