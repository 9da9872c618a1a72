// Engine-neutral scenes as plain data. Meters, seconds, y up, density 1, no damping.
//
// scene = {
//   dt, gravity,             gravity is the y component
//   sleep,                   whether bodies may fall asleep
//   friction, restitution,   the same for every shape, so mixing rules do not matter
//   fixedRotation,
//   bodies:  [{ shape, x, y, angle, vx, vy }]   dynamic; poses are reported in this order
//   statics: [{ shape, x, y, angle }]
//   movers:  [{ shape, x, y, angularVelocity }] kinematic
//   respawn(step): [{ index, body }]            bodies to destroy and replace before that step, if any
//   joints:  [{ a, b, anchorA, anchorB }]       revolute, local anchors; a = WORLD pins b to the world
//   rays:    Float32Array of x, y, dx, dy       ray scenes only
//   bounds:  { minX, maxX, minY, maxY }         containers only
//   quality,                 which of quality.js's poseQuality judges it
//   warmup, steps,           untimed steps, then timed steps
// }
// shape = { type: 'circle', radius } | { type: 'box', hx, hy }
//       | { type: 'polygon', points: [[x, y], ...] }   convex, anticlockwise

export const WORLD = -1;

export const TAU = 2 * Math.PI;
export const WALL = 2; // half thickness

/** Returns a seeded generator of uniform numbers in [lo, hi). */
export function random(seed) {
  let state = seed;
  return (lo, hi) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x45d9f3b);
    return lo + (((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32) * (hi - lo);
  };
}

export const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
export const scaled = (n, factor) => Math.max(2, Math.round(n * factor));
export const circle = (radius) => ({ type: "circle", radius });
export const box = (hx, hy) => ({ type: "box", hx, hy });
const regular = (sides, radius) => ({
  type: "polygon",
  points: times(sides, (i) => [radius * Math.cos((TAU * i) / sides), radius * Math.sin((TAU * i) / sides)]),
});
export const place = (shape, x, y, extra) => ({ shape, x, y, angle: 0, vx: 0, vy: 0, ...extra });

export const scene = (fields) => ({
  dt: 1 / 60,
  gravity: -10,
  sleep: false,
  friction: 0.6,
  restitution: 0,
  fixedRotation: false,
  bodies: [],
  statics: [],
  movers: [],
  joints: [],
  warmup: 180,
  steps: 120,
  ...fields,
});

/** A circle, box or 5- to 8-gon that fits in a circle of radius 0.5. */
export function anyShape(rand) {
  const kind = rand(0, 3);
  if (kind < 1) return circle(rand(0.25, 0.5));
  if (kind < 2) return box(rand(0.2, 0.35), rand(0.2, 0.35));
  return regular(Math.floor(rand(5, 9)), rand(0.3, 0.5));
}

/** Floor, side walls and optionally a lid around x in [-width/2, width/2], y in [0, height]. */
export function container(width, height, lid) {
  const slab = box(width / 2 + 2 * WALL, WALL);
  const side = box(WALL, height / 2);
  const statics = [
    place(slab, 0, -WALL),
    place(side, -width / 2 - WALL, height / 2),
    place(side, width / 2 + WALL, height / 2),
  ];
  if (lid) statics.push(place(slab, 0, height + WALL));
  return { statics, bounds: { minX: -width / 2, maxX: width / 2, minY: 0, maxY: height } };
}

/** Touching unit boxes, bottom row first, so the top box is last. */
export function stack(base, x, y) {
  return times(base, (row) =>
    times(base - row, (i) => place(box(0.5, 0.5), x + i - (base - row - 1) / 2, y + row + 0.5)),
  ).flat();
}

/** A loose block of bodies that collapses into a bin; timed once it has become a pile. */
export function poured(count, rand, makeShape) {
  const pitch = 1.1;
  const columns = Math.ceil(2 * Math.sqrt(count));
  const bodies = times(count, (i) => {
    const x = ((i % columns) + 0.5 - columns / 2) * pitch + rand(-0.04, 0.04);
    const y = (Math.floor(i / columns) + 0.5) * pitch;
    return place(makeShape(), x, y, { angle: rand(-Math.PI, Math.PI) });
  });
  return scene({ quality: "pile", bodies, ...container(columns * pitch, bodies.at(-1).y + 10, false) });
}
