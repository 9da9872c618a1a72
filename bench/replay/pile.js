// The scene that the benchmarks of snapshots and saves share.

import R from "@dimforge/rapier2d-simd-compat";
import { box, circle } from "sprocket2d";

/** Long enough for the pile to land, so that the worlds hold their contacts too. */
export const WARMUP_TICKS = 180;
const UNITS_PER_METER = 50;
export const WORLD = { gravity: { x: 0, y: 10 * UNITS_PER_METER }, sleep: false };

/**
 * A pit of circles and boxes, 10 rows deep and never asleep. In meters, y down.
 *
 * @param {number} count
 */
function pile(count) {
  const columns = count / 10;
  const width = columns * 0.55;
  const walls = [
    { x: width / 2, y: 0.5, width: width + 2, height: 1 },
    { x: -0.5, y: -10, width: 1, height: 20 },
    { x: width + 0.5, y: -10, width: 1, height: 20 },
  ];
  const bodies = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    return {
      x: ((index % columns) + 0.48 + 0.04 * (row % 2)) * 0.55,
      y: -0.3 - 0.6 * row,
      isRound: (index + row) % 3 > 0,
    };
  });
  return { walls, bodies };
}

/**
 * Adds the pit's walls to a world, and gives the options of the bodies that are to fill it.
 *
 * @param {import("sprocket2d").World} world
 * @param {number} count
 */
export function digPit(world, count) {
  const { walls, bodies } = pile(count);
  const place = ({ x, y }) => ({ x: x * UNITS_PER_METER, y: y * UNITS_PER_METER });
  const rectangle = (width, height) => box({ width: width * UNITS_PER_METER, height: height * UNITS_PER_METER });
  for (const wall of walls)
    world.addBody({ type: "static", ...place(wall), shape: rectangle(wall.width, wall.height) });
  const [round, square] = [circle({ radius: 0.25 * UNITS_PER_METER }), rectangle(0.5, 0.5)];
  return bodies.map((body) => ({ ...place(body), shape: body.isRound ? round : square }));
}

/** @param {number} count */
export async function createRapierPile(count) {
  await R.init();
  const { walls, bodies } = pile(count);
  const world = new R.World({ x: 0, y: 10 });
  for (const { x, y, width, height } of walls) {
    world.createCollider(R.ColliderDesc.cuboid(width / 2, height / 2).setTranslation(x, y));
  }
  for (const { x, y, isRound } of bodies) {
    const body = world.createRigidBody(R.RigidBodyDesc.dynamic().setTranslation(x, y).setCanSleep(false));
    world.createCollider(isRound ? R.ColliderDesc.ball(0.25) : R.ColliderDesc.cuboid(0.25, 0.25), body);
  }
  for (let tick = 0; tick < WARMUP_TICKS; tick++) world.step();
  return world;
}
