// Quality figures computed from poses (x, y, angle per body) alone, so that no engine grades itself.
// Each takes the scene and { first, previous, last }: the poses at the start of the timed steps,
// one step before the end, and at the end.

import { overlaps } from "../box2d-suite/quality.js";
import { disc, hull, slab } from "../box2d-suite/scenes.js";
import { WORLD } from "./scenes/parts.js";

const sum = (items, term) => items.reduce((total, item, i) => total + term(item, i), 0);
const moved = (p, q, i) => Math.hypot(p[3 * i] - q[3 * i], p[3 * i + 1] - q[3 * i + 1]);

function escaped({ bodies, bounds }, poses) {
  return sum(bodies, ({ isOutlier }, i) => {
    if (isOutlier) return 0;
    const [x, y] = poses.subarray(3 * i);
    return x >= bounds.minX && x <= bounds.maxX && y >= bounds.minY && y <= bounds.maxY ? 0 : 1;
  });
}

/** As the other suite describes shapes. */
function shapeOf({ type, radius, hx, hy, points }) {
  return type === "circle" ? disc(radius) : type === "box" ? slab(2 * hx, 2 * hy) : hull(points);
}

/** Deepest overlap of any two bodies; exposes an engine that is fast by missing contacts. */
function worstOverlap({ bodies }, poses) {
  const placed = bodies.map(({ shape }, i) => ({
    isDynamic: true,
    shapes: [shapeOf(shape)],
    pose: poses.subarray(3 * i),
  }));
  return overlaps(placed).at(-1) ?? 0;
}

function worldPoint(poses, body, [lx, ly]) {
  if (body === WORLD) return [lx, ly];
  const [x, y, angle] = poses.subarray(3 * body);
  return [x + lx * Math.cos(angle) - ly * Math.sin(angle), y + lx * Math.sin(angle) + ly * Math.cos(angle)];
}

const pile = (scene, { previous, last }) => ({
  escaped: escaped(scene, last),
  worstOverlap: worstOverlap(scene, last),
  meanHeight: sum(scene.bodies, (_, i) => last[3 * i + 1]) / scene.bodies.length,
  meanSpeed: sum(scene.bodies, (_, i) => moved(previous, last, i)) / scene.dt / scene.bodies.length,
});

export const poseQuality = {
  pile,

  // Where bodies never come to rest, their height and speed say nothing.
  contained: (scene, { last }) => ({ escaped: escaped(scene, last), worstOverlap: worstOverlap(scene, last) }),

  pyramid({ bodies }, { last }) {
    const top = bodies.at(-1);
    return { topDrop: top.y - last.at(-2), topDrift: Math.abs(last.at(-3) - top.x) };
  },

  joints({ joints }, { last }) {
    const gaps = joints.map(({ a, b, anchorA, anchorB }) => {
      const [ax, ay] = worldPoint(last, a, anchorA);
      const [bx, by] = worldPoint(last, b, anchorB);
      return Math.hypot(ax - bx, ay - by);
    });
    return { worstJointGap: gaps.reduce((p, q) => Math.max(p, q)) };
  },

  // Velocity is a finite difference, so a body that bounces in mid-step reads a little slow.
  swarm(scene, { previous, last }) {
    const before = sum(scene.bodies, ({ vx, vy }) => vx * vx + vy * vy);
    const after = sum(scene.bodies, (_, i) => (moved(previous, last, i) / scene.dt) ** 2);
    return {
      escaped: escaped(scene, last),
      worstOverlap: worstOverlap(scene, last),
      energyChangePercent: 100 * (after / before - 1),
    };
  },

  settled: ({ bodies }, { first, last }) => ({
    stillMoving: sum(bodies, (_, i) => (moved(first, last, i) === 0 ? 0 : 1)),
  }),
};

/** Correct engines agree on both figures. */
export function rayQuality(fractions) {
  const hits = fractions.filter((fraction) => fraction >= 0);
  return { hits: hits.length, meanFraction: sum(hits, (fraction) => fraction) / hits.length };
}
