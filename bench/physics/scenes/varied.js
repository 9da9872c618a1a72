// Scenes that break the assumptions an engine could otherwise tune itself to.

import { anyShape, box, circle, container, place, random, scaled, scene, TAU, times, WALL } from "./parts.js";
import { standardScenes } from "./standard.js";

const slab = (minX, minY, maxX, maxY) => ({
  type: "polygon",
  points: [
    [minX, minY],
    [maxX, minY],
    [maxX, maxY],
    [minX, maxY],
  ],
});

export const variedScenes = {
  /** Radii from 0.1 to 10, so that no one cell size suits a grid. Bands of ever smaller circles fall on larger ones. */
  sizes(size) {
    const rand = random(5);
    const width = 130 * Math.sqrt(size);
    const bodies = [];
    let floor = 0;
    for (const [radius, count] of [
      [10, 5],
      [3, 36],
      [1, 220],
      [0.3, 1500],
      [0.1, 4500],
    ]) {
      const pitch = 2.3 * radius;
      const columns = Math.max(1, Math.floor(width / pitch));
      const band = times(Math.ceil(count * size), (i) => {
        const x = ((i % columns) + 0.5 - columns / 2) * pitch + rand(-0.1, 0.1) * radius;
        return place(circle(radius), x, floor + (Math.floor(i / columns) + 0.5) * pitch);
      });
      bodies.push(...band);
      floor = band.at(-1).y + pitch / 2;
    }
    return scene({ quality: "pile", bodies, ...container(Math.max(width, 23), floor + 50, true) });
  },

  /** The swarm, and a few bodies so far away that it is a dot in the bounds of the whole. */
  outliers(size) {
    const swarm = standardScenes.swarm(size);
    const outliers = times(12, (i) => {
      const distance = 10 ** (3 + (i % 3));
      const [x, y] = [Math.cos((TAU * i) / 12), Math.sin((TAU * i) / 12)];
      return place(circle(0.25), distance * x, distance * y, { vx: 4 * x, vy: 4 * y, isOutlier: true });
    });
    return { ...swarm, bodies: [...swarm.bodies, ...outliers] };
  },

  /** The swarm, of circles, boxes and polygons that turn, with a fiftieth of them five times the size of the least. */
  motley(size) {
    const rand = random(9);
    const swarm = standardScenes.swarm(size);
    const grown = ({ type, radius, hx, hy, points }, by) =>
      type === "circle"
        ? circle(by * radius)
        : type === "box"
          ? box(by * hx, by * hy)
          : { type, points: points.map(([x, y]) => [by * x, by * y]) };
    const bodies = swarm.bodies.map((body, i) => ({
      ...body,
      shape: grown(anyShape(rand), i % 50 ? rand(0.22, 0.55) : 1.1),
    }));
    return { ...swarm, bodies, quality: "contained", fixedRotation: false };
  },

  /** Rain into a tray. Every step the oldest hundredth of the bodies is destroyed, and as many are made. */
  churn(size) {
    const rand = random(6);
    const perStep = scaled(40, size);
    // A spout is used every tenth step, by when its last drop is out of the way.
    const spouts = 10 * perStep;
    const pitch = 1.1;
    const drop = (i, y) => {
      const spout = (i % perStep) * 10 + (Math.floor(i / perStep) % 10);
      return place(anyShape(rand), (spout + 0.5 - spouts / 2) * pitch, y, { vy: -8, angle: rand(0, TAU) });
    };
    const bodies = times(100 * perStep, (i) => drop(i, (Math.floor(i / spouts) + 0.5) * pitch));
    const respawn = (step) =>
      times(perStep, (i) => step * perStep + i).map((i) => ({ index: i % bodies.length, body: drop(i, 13) }));
    return scene({ quality: "contained", bodies, respawn, ...container(spouts * pitch, 20, true) });
  },

  /** A turning kinematic drum, whose load never rests. */
  tumbler(size) {
    const rand = random(7);
    const columns = scaled(50, Math.sqrt(size));
    const pitch = 1.05;
    const inner = (columns * pitch) / 2;
    const outer = inner + WALL;
    const along = (i) => (i + 0.5) * pitch - inner;
    const bodies = times(columns ** 2, (i) =>
      place(anyShape(rand), along(i % columns), along(Math.floor(i / columns))),
    );
    const movers = [
      slab(-outer, -outer, outer, -inner),
      slab(-outer, inner, outer, outer),
      slab(-outer, -inner, -inner, inner),
      slab(inner, -inner, outer, inner),
    ].map((shape) => place(shape, 0, 0, { angularVelocity: 0.4 }));
    const reach = Math.SQRT2 * inner;
    const bounds = { minX: -reach, maxX: reach, minY: -reach, maxY: reach };
    return scene({ quality: "contained", bodies, movers, bounds });
  },

  /** The swarm among thousands of static obstacles, which stand where a fifth of its bodies did. */
  obstacles(size) {
    const rand = random(8);
    const swarm = standardScenes.swarm(1.25 * size);
    const bodies = swarm.bodies.filter((_, i) => i % 5 > 0);
    const obstacles = swarm.bodies
      .filter((_, i) => i % 5 === 0)
      .map(({ x, y }, i) => place(i % 2 ? circle(0.25) : box(0.17, 0.17), x, y, { angle: rand(0, TAU) }));
    return { ...swarm, bodies, statics: [...swarm.statics, ...obstacles] };
  },
};
