// Sprocket, through its public API and on its default settings. The interface is described in ../scenes.js.

import { box, capsule, chain, circle, createWorld, polygon, segment } from "sprocket2d";
import { DT } from "../scenes.js";

const LAYERS = ["default", "1", "2", "3", "4", "5", "6"];
const made = new WeakMap();

function make({ kind, points: pairs, radius, width, height, x, y, density, friction, restitution, layer, meets }) {
  const points = pairs.map(([x, y]) => ({ x, y }));
  const [from, to] = points;
  const material = { density, friction, restitution, layer: LAYERS[layer], collidesWith: meets?.map((i) => LAYERS[i]) };
  if (kind === "disc") return circle({ radius, ...material });
  if (kind === "line") return segment({ from, to, ...material });
  if (kind === "hull") return polygon({ points, ...material });
  if (kind === "fence") return chain({ points, loop: true, ...material });
  if (kind === "slab")
    return box({ width: width + 2 * radius, height: height + 2 * radius, radius, x, y, ...material });
  const size = { width: Math.abs(to.x - from.x) + 2 * radius, height: Math.abs(to.y - from.y) + 2 * radius };
  return capsule({ ...size, x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, ...material });
}

const shapeOf = (shape) => made.get(shape) ?? made.set(shape, make(shape)).get(shape);

export default async function create({ gravity = -10, sleep = true }) {
  const world = await createWorld({ gravity: { x: 0, y: gravity }, unitsPerMeter: 1, sleep, layers: LAYERS });
  world.profiling = true;
  return {
    add({ type, x, y, angle, vx, vy, spin, damping, bullet, sleepless, asleep, shapes }) {
      const motion = { x, y, angle, vx, vy, angularVelocity: spin, linearDamping: damping };
      return world.addBody({ type, ...motion, bullet, sleep: !sleepless, asleep, shape: shapes.map(shapeOf) });
    },
    hinge({ a, b, x, y, min, max, rest, hertz, damping, speed, torque }) {
      const play = { min, max, rest, frequency: hertz, damping, motorSpeed: speed, maxForce: torque };
      world.addJoint({ type: "revolute", bodyA: a, bodyB: b, anchor: { x, y }, ...play });
    },
    remove: (body) => body.destroy(),
    setVelocity: (body, vx, vy) => Object.assign(body, { vx, vy }),
    pose: (body) => [body.x, body.y, body.angle],
    step: () => world.step(DT),
    profile: () => world.profile(),
    dispose: () => world.destroy(),
    raw: world,
  };
}
