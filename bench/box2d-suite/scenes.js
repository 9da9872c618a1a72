// The ten scenes of Box2D's benchmark program (August 2026), described afresh. Meters, y up, 60 steps a second.
//
// A scene's `build(world)` may return a function that is called with the step's number before each step. A world has:
//   add({ type, x, y, angle, vx, vy, spin, damping, bullet, sleepless, asleep, sleepSpeed, shapes })  gives a body
//   hinge({ a, b, x, y, min, max, rest, hertz, damping, speed, torque })  at a world point; no `a` means the ground
//   remove(body), setVelocity(body, vx, vy), pose(body), step(), dispose()
// A shape is one of the kinds below, with any of `density`, `friction`, `restitution`, `layer` and `meets` (layers).
//
// Two things differ from the original: a ragdoll's foot is a rounded box of the same area, not a rounded wedge, and
// layers stand in for collision groups, to the same effect. `sleepSpeed` is a hint that Sprocket lacks.

const { PI, sin, cos, hypot, abs, floor } = Math;
export const DT = 1 / 60;

// A convex shape is its `points` grown by `radius`.
export const disc = (radius, more) => ({ kind: "disc", points: [[0, 0]], radius, ...more });
export const pill = (from, to, radius, more) => ({ kind: "pill", points: [from, to], radius, ...more });
export const line = (from, to, more) => ({ kind: "line", points: [from, to], radius: 0, ...more });
export const hull = (points, more) => ({ kind: "hull", points, radius: 0, ...more });
/** A closed chain. A clockwise one keeps things in. */
export const fence = (points, more) => ({ kind: "fence", points, ...more });
export function slab(width, height, { x = 0, y = 0, radius = 0, ...more } = {}) {
  const points = [-1, 1, 1, -1].map((side, i) => [x + (side * width) / 2, y + (i < 2 ? -height : height) / 2]);
  return { kind: "slab", points, radius, width, height, x, y, ...more };
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const grid = (outer, inner, make) => times(outer, (i) => times(inner, (j) => make(i, j)));
const polar = (radius, angle) => [radius * cos(angle), radius * sin(angle)];
const scenery = (world, shapes) => world.add({ type: "static", shapes });

export function pyramid(world, base, left, bottom, size = 1) {
  const shapes = [slab(size, size)];
  for (let row = 0; row < base; row++) {
    times(base - row, (i) => world.add({ x: left + size * (row / 2 + i), y: bottom + size * (row + 0.5), shapes }));
  }
}

/** An open bin of overlapping one-meter blocks. */
const bin = (half, height) => [
  ...times(2 * half + 1, (i) => slab(1.1, 1, { x: i - half })),
  ...[-half, half].flatMap((x) => times(height, (i) => slab(1, 1.1, { x, y: i + 1 }))),
];

// A limb: parent, height, ends, radius, damping; then its hinge: height, limits and rest in half turns, friction.
const leg = (thigh) => [
  [0, 0.775, -0.125, 0.125, 0.06, 0, 0.9, -0.05, 0.4, 0, 1],
  [thigh, 0.475, -0.155, 0.125, 0.045, 0, 0.625, -0.5, -0.02, 0, 0.5, "foot"],
];
const arm = (upper) => [
  [1, 1.225, -0.125, 0.125, 0.035, 0, 1.35, -0.1, 0.8, 0, 0.5],
  [upper, 0.975, -0.125, 0.125, 0.03, 0.1, 1.1, 0.05, 0.55, 0.25, 0.1],
];
const LIMBS = [
  [-1, 0.95, -0.02, 0.02, 0.095, 0],
  [0, 1.2, -0.135, 0.135, 0.09, 0, 1, -0.25, 0, 0, 0.5],
  [1, 1.475, -0.038, 0.039, 0.075, 0.1, 1.4, -0.3, 0.1, 0, 0.25],
  ...[leg(3), leg(5), arm(7), arm(9)].flat(),
];
const FOOT = slab(0.14, 0.035, { x: 0.04, y: -0.1675, radius: 0.015, friction: 0.05, layer: 6, meets: [0] });

/** Gives a function that makes a ragdoll which passes through all those of its own `layer`, from 1 to 5. */
export function ragdolls(layer) {
  const skin = { friction: 0.2, layer, meets: [0, 1, 2, 3, 4, 5].filter((other) => other !== layer) };
  const shapes = LIMBS.map((limb) => [pill([0, limb[2]], [0, limb[3]], limb[4], skin), ...(limb[11] ? [FOOT] : [])]);
  return (world, x, y, more) => {
    const bodies = [];
    LIMBS.forEach(([parent, height, , , , damping, pivot, min, max, rest, friction], i) => {
      bodies.push(world.add({ x, y: y + height, damping, sleepSpeed: 0.1, shapes: shapes[i], ...more }));
      if (parent < 0) return;
      const play = { min: min * PI, max: max * PI, rest: rest * PI, hertz: 5, damping: 0.5, torque: 0.05 * friction };
      world.hinge({ a: bodies[parent], b: bodies[i], x, y: y + pivot, ...play });
    });
    return bodies;
  };
}

/** `holds(x, y, angle of the first moving body)` says where bodies belong. In a `still` scene none should move. */
export const scenes = {
  compounds: {
    steps: 500,
    holds: (x, y) => y > 0 && abs(x) < 40,
    build(world) {
      scenery(world, [...bin(40, 100), line([-800, -80], [800, -80])]);
      // prettier-ignore
      const shapes = [1, -1].map((side) => hull([[-side, 0], [side / 2, 1], [0, 2]], { friction: 0.5 }));
      grid(20, 150, (i, j) => world.add({ x: 2 * i - 19 + (j % 2 ? -0.25 : 0.25), y: 5.575 + 2.25 * j, shapes }));
    },
  },

  joint_grid: {
    steps: 500,
    sleep: false,
    build(world) {
      const shapes = [disc(0.4, { layer: 1, meets: [0] })];
      const knots = [];
      grid(100, 100, (x, depth) => {
        const b = world.add({ type: depth === 0 && abs(x - 50) <= 3 ? "static" : "dynamic", x, y: -depth, shapes });
        if (depth > 0) world.hinge({ a: knots.at(-1), b, x, y: 0.5 - depth });
        if (x > 0) world.hinge({ a: knots.at(-100), b, x: x - 0.5, y: -depth });
        knots.push(b);
      });
    },
  },

  junkyard: {
    steps: 800,
    holds: (x, y) => y > 0 && abs(x) < 80,
    build(world) {
      scenery(world, bin(80, 50));
      const shapes = [hull([0, 2, 4, 1, 3].map((i) => polar(0.25, i * PI * (Math.sqrt(5) - 1))))];
      grid(200, 40, (i, j) => world.add({ x: 0.75 * i - 75 + (j % 2 ? 0.1 : -0.1), y: 15 + j, shapes }));
      const plough = world.add({ type: "kinematic", shapes: [slab(4, 8, { y: 4 })] });
      return (step) => world.setVelocity(plough, (60 * sin(0.2 * step * DT) - world.pose(plough)[0]) / DT, 0);
    },
  },

  large_pyramid: {
    steps: 500,
    sleep: false,
    still: true,
    build(world) {
      scenery(world, [slab(200, 2, { y: -1 })]);
      pyramid(world, 100, -49.5, 0);
    },
  },

  many_pyramids: {
    steps: 200,
    sleep: false,
    still: true,
    build(world) {
      const shelves = times(20, (i) => line([-110, 11 * i], [110, 11 * i]));
      scenery(world, shelves);
      grid(20, 20, (i, j) => pyramid(world, 10, 11 * j - 109, 11 * i));
    },
  },

  rain: {
    steps: 1000,
    holds: (x, y) => y > 0,
    build(world) {
      scenery(world, grid(5, 501, (i, j) => slab(0.5, 0.5, { x: j / 2 - 125, y: 45 * i })).flat());
      const makers = times(5, (i) => ragdolls(i + 1));
      const columns = [];
      // Every eighth step, the next of 40 columns gets five new ragdolls above each floor, and loses its old ones.
      return (step) => {
        if (step % 8) return;
        const column = (step / 8) % 40;
        const x = 6.25 * (column + 0.5) - 125;
        for (const body of columns[column] ?? []) world.remove(body);
        columns[column] = grid(5, 5, (i, j) => makers[j](world, x + j / 2, 40 + 45 * i)).flat(2);
      };
    },
  },

  smash: {
    steps: 300,
    gravity: 0,
    build(world) {
      world.add({ x: -20, vx: 40, shapes: [slab(8, 8, { density: 8 })] });
      const shapes = [slab(0.4, 0.4)];
      grid(120, 80, (i, j) => world.add({ x: 30 + 0.4 * i, y: 0.4 * (j - 40), asleep: true, shapes }));
    },
  },

  spinner: {
    steps: 500,
    holds: (x, y) => hypot(x, y - 32) < 40,
    build(world) {
      const rim = times(360, (i) => polar(40, (-i * PI) / 180));
      world.add({ type: "static", y: 32, shapes: [fence(rim, { friction: 0.1 })] });
      const blade = world.add({ y: 12, sleepless: true, shapes: [slab(0.8, 40, { radius: 0.2, friction: 0 })] });
      world.hinge({ b: blade, x: 0, y: 12, speed: 5, torque: Infinity });
      const light = { density: 0.25, friction: 0.1, restitution: 0.1 };
      const kinds = [[pill([-0.25, 0], [0.25, 0], 0.25, light)], [disc(0.35, light)], [slab(0.7, 0.7, light)]];
      times(6076, (i) => world.add({ x: (i % 92) / 2 - 23, y: 2 + floor(i / 92) / 2, shapes: kinds[i % 3] }));
    },
  },

  tumbler: {
    steps: 750,
    holds: (x, y, a) => abs(x * cos(a) + (y - 10) * sin(a)) < 10 && abs((y - 10) * cos(a) - x * sin(a)) < 10,
    build(world) {
      const walls = [10, -10].flatMap((at) => [
        slab(1, 20, { x: at, density: 50 }),
        slab(20, 1, { y: at, density: 50 }),
      ]);
      world.hinge({ b: world.add({ y: 10, shapes: walls }), x: 0, y: 10, speed: (25 * PI) / 180, torque: 1e8 });
      const shapes = [slab(0.25, 0.25)];
      grid(45, 45, (i, j) => world.add({ x: 0.4 * j - 9, y: 0.4 * i + 1, shapes }));
    },
  },

  washer: {
    steps: 500,
    holds: (x, y) => hypot(x, y - 10) < 16.1,
    build(world) {
      const sector = (inner, outer, ...degrees) => {
        const [from, to] = degrees.map((each) => (each * PI) / 180);
        return hull([polar(inner, from), polar(outer, from), polar(outer, to), polar(inner, to)]);
      };
      const rim = times(36, (i) => sector(16, 18, 10 * i - 1, 10 * i + 11));
      const ribs = times(4, (i) => sector(14, 16, 90 * i, 90 * i + 10));
      world.add({ type: "kinematic", y: 10, vx: 0.001, vy: -0.002, spin: (25 * PI) / 180, shapes: [...rim, ...ribs] });
      const shapes = [slab(0.2, 0.2)];
      grid(90, 90, (i, j) => world.add({ x: 0.21 * j - 9.9, y: 0.21 * i + 0.1, shapes }));
    },
  },
};
