// Quality figures from poses alone, by the same code for every engine. Lower is better; lengths are in meters.

const { sin, cos, hypot, min, max, floor, atan2 } = Math;

/** By how much a figure may exceed one and a half times the peer's before it is clearly worse. */
const ALLOWANCE = { broken: 0, escaped: 2, overlap: 0.01, deepest: 0.05, moved: 0.01, gap: 0.01, pastLimit: 0.05 };
export const isClearlyWorse = (name, ours, theirs) => !(ours <= 1.5 * theirs + ALLOWANCE[name]);

const place = ([x, y, a], [px, py]) => [x + px * cos(a) - py * sin(a), y + px * sin(a) + py * cos(a)];
const meet = (a, b) => (a.meets?.includes(b.layer ?? 0) ?? true) && (b.meets?.includes(a.layer ?? 0) ?? true);

/** How deeply two placed convex shapes overlap: the least over every axis that could separate them. */
function depthOf(a, b) {
  const radii = a.radius + b.radius;
  const axes = [a, b].flatMap(({ points }) =>
    points.map(([x, y], i) => [y - points.at(i - 1)[1], points.at(i - 1)[0] - x]),
  );
  if (radii > 0) for (const p of a.points) for (const q of b.points) axes.push([q[0] - p[0], q[1] - p[1]]);
  let depth = Infinity;
  for (const [x, y] of axes) {
    const length = hypot(x, y);
    if (length === 0) continue;
    const [ps, qs] = [a, b].map(({ points }) => points.map((p) => (p[0] * x + p[1] * y) / length));
    depth = min(depth, radii + max(...ps) - min(...qs), radii + max(...qs) - min(...ps));
    if (depth <= 0) return 0;
  }
  return depth === Infinity ? radii : depth;
}

/** The depths of all overlaps that involve a dynamic body, in rising order. */
export function overlaps(bodies) {
  const pieces = bodies.flatMap((body) =>
    body.shapes.flatMap((shape) => {
      if (shape.kind === "fence") return [];
      const points = shape.points.map((point) => place(body.pose, point));
      const [[left, right], [low, high]] = [0, 1].map((axis) => {
        const along = points.map((point) => point[axis]);
        return [min(...along) - shape.radius, max(...along) + shape.radius];
      });
      return { body, shape, points, radius: shape.radius, left, right, low, high };
    }),
  );
  pieces.sort((a, b) => a.left - b.left);
  const depths = [];
  pieces.forEach((a, i) => {
    for (let j = i + 1, b; (b = pieces[j])?.left < a.right; j++) {
      if (a.low > b.high || b.low > a.high || a.body === b.body) continue;
      if ((a.body.isDynamic || b.body.isDynamic) && meet(a.shape, b.shape)) depths.push(depthOf(a, b));
    }
  });
  return depths.filter((depth) => depth > 0).sort((a, b) => a - b);
}

/** Wraps a world so as to know what is in it. `inspect()` then keeps the worst of each figure in `figures`. */
export function watch(world, { holds, still }) {
  const ground = { x: 0, y: 0, pose: [0, 0, 0] };
  const records = new Map();
  const figures = {};
  const motors = [];
  const note = (name, value) => (figures[name] = max(figures[name] ?? 0, value));

  function inspectHinge(b, { a = ground, x, y, min: lowest, max: highest }) {
    const [p, q] = [a, b].map((body) => place(body.pose, [x - body.x, y - body.y]));
    note("gap", hypot(p[0] - q[0], p[1] - q[1]));
    if (lowest === undefined) return;
    const offCenter = b.pose[2] - a.pose[2] - (lowest + highest) / 2;
    note("pastLimit", Math.abs(atan2(sin(offCenter), cos(offCenter))) - (highest - lowest) / 2);
  }

  return {
    ...world,
    figures,
    add(options) {
      const { type = "dynamic", x = 0, y = 0, shapes } = options;
      const body = world.add(options);
      records.set(body, { type, isDynamic: type === "dynamic", x, y, shapes, hinges: [] });
      return body;
    },
    hinge(options) {
      world.hinge(options);
      records.get(options.b).hinges.push({ ...options, a: records.get(options.a) });
      if (options.speed && !options.a) motors.push(options);
    },
    /** A driven axle's gap comes in spikes, which a few inspections would catch by luck. Call this after each step. */
    glance() {
      for (const hinge of motors) inspectHinge({ ...records.get(hinge.b), pose: world.pose(hinge.b) }, hinge);
    },
    remove(body) {
      world.remove(body);
      records.delete(body);
    },
    inspect() {
      for (const [body, record] of records) record.pose = world.pose(body);
      const bodies = [...records.values()].filter(({ pose }) => pose.every(Number.isFinite));
      note("broken", records.size - bodies.length);
      const angle = bodies.find(({ type }) => type !== "static")?.pose[2];
      if (holds)
        note("escaped", bodies.filter(({ isDynamic, pose: [x, y] }) => isDynamic && !holds(x, y, angle)).length);
      for (const body of bodies) {
        if (still) note("moved", hypot(body.pose[0] - body.x, body.pose[1] - body.y));
        for (const hinge of body.hinges) inspectHinge(body, hinge);
      }
      const depths = overlaps(bodies);
      if (depths.length === 0) return;
      note("overlap", depths[floor(0.95 * depths.length)]);
      note("deepest", depths.at(-1));
    },
  };
}
