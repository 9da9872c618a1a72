// Small scenes of every shape, joint, size, density and tick rate, each made from a seed alone.

import { box, capsule, chain, circle, createWorld, polygon, Random, segment } from "sprocket2d";

const RATES = [20, 30, 60, 60, 60, 120, 144, 240];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const ring = (count, radiusAt) =>
  times(count, (i) => {
    const angle = (2 * Math.PI * i) / count;
    return { x: radiusAt(i) * Math.cos(angle), y: radiusAt(i) * Math.sin(angle) };
  });

/** Each has its center of mass at `at`, and fits within `size` of that. */
const CONVEX_SHAPES = {
  ball: (size, at) => circle({ radius: size, ...at }),
  crate: (size, at) => box({ width: 1.4 * size, height: 1.4 * size, ...at }),
  plank: (size, at) => box({ width: 1.95 * size, height: Math.max(size / 8, 1), ...at }),
  pebble: (size, at) => box({ width: 1.6 * size, height: size, radius: size / 4, ...at }),
  pill: (size, at) => capsule({ width: 2 * size, height: 0.6 * size, ...at }),
  wedge: (size, at) => polygon({ points: ring(3, () => size), ...at }),
  nut: (size, at) => polygon({ points: ring(7, () => size), ...at }),
};
const SHAPES = {
  ...CONVEX_SHAPES,
  star: (size, at) => polygon({ points: ring(8, (i) => (i % 2 ? size / 2 : size)), ...at }),
  dumbbell: (size, { x, y }) => [
    box({ width: 1.4 * size, height: size / 4, x, y }),
    ...[-0.7, 0.7].map((side) => circle({ radius: 0.3 * size, x: x + side * size, y })),
  ],
};

/** Convex and clockwise, about the origin, with `reach` of clear space around that. */
const OUTLINES = {
  square: (reach) =>
    ring(4, () => reach * Math.SQRT2).map(({ x, y }) => ({ x: (x - y) / Math.SQRT2, y: (x + y) / Math.SQRT2 })),
  diamond: (reach) => ring(4, () => reach * Math.SQRT2),
  drum: (reach) => ring(12, () => 1.04 * reach),
  funnel: (reach) => [
    { x: -1.6 * reach, y: -reach },
    { x: 1.6 * reach, y: -reach },
    { x: 0, y: 3.5 * reach },
  ],
};

const sidesOf = (points) => points.map((from, i) => ({ from, to: points[(i + 1) % points.length] }));

/** Boxes along the outside of a side, which reach past its ends. */
function slabs({ from, to }, thickness, count) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [alongX, alongY] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const width = (length + 2 * thickness) / count;
  return times(count, (i) => {
    const along = (i + 0.5) * width - thickness;
    const x = from.x + along * alongX + (thickness / 2) * alongY;
    const y = from.y + along * alongY - (thickness / 2) * alongX;
    return box({ width, height: thickness, x, y, angle: Math.atan2(alongY, alongX) });
  });
}

/** The shapes of each body of a room. */
const WALLS = {
  thick: (points) => [sidesOf(points).flatMap((side) => slabs(side, 60, 1))],
  thin: (points) => sidesOf(points).map((side) => slabs(side, 1, 1)),
  bricks: (points) => sidesOf(points).flatMap((side) => slabs(side, 12, 6)),
  segments: (points) => [sidesOf(points).map(segment)],
  chain: (points) => [chain({ points: points.toReversed(), loop: true })],
};

/** Joints that neither store, give nor take energy. */
const RIGID_JOINTS = {
  hinge: ({ anchor }) => ({ type: "revolute", anchor }),
  weld: ({ anchor }) => ({ type: "weld", anchor }),
  rod: ({ centers }) => ({ type: "distance", ...centers }),
};
/** These may take some, at their limits. */
const PASSIVE_JOINTS = [
  RIGID_JOINTS.hinge,
  ({ anchor, random }) => ({ type: "revolute", anchor, min: random.range(-1.5, 0), max: random.range(0, 1.5) }),
  RIGID_JOINTS.weld,
  ({ anchor, axis }) => ({ type: "prismatic", anchor, axis, min: -10, max: 20 }),
  RIGID_JOINTS.rod,
  ({ centers, apart }) => ({ type: "distance", ...centers, max: 1.2 * apart }),
];
const DRIVEN_JOINTS = [
  ({ anchor, weight }) => ({ type: "revolute", anchor, min: -1, max: 1, motorSpeed: 8, maxForce: 1e3 * weight }),
  ({ anchor, axis, weight }) => ({
    type: "prismatic",
    anchor,
    axis,
    min: 0,
    max: 30,
    motorSpeed: 200,
    maxForce: 50 * weight,
  }),
  ({ anchor, axis, weight }) => ({ type: "wheel", anchor, axis, motorSpeed: 20, maxForce: 100 * weight }),
  ({ centers }) => ({ type: "distance", ...centers, frequency: 3, rest: 20 }),
  ({ anchor }) => ({ type: "weld", anchor, frequency: 5 }),
];

/**
 * - passive: nothing does work, in a closed room.
 * - elastic: nothing takes energy either. Its shapes are convex, as others can hook into each other and jam.
 * - adrift: no room and no gravity.
 * - forced: motors, springs, a piston or a tow rope try to get things out of the room.
 */
export const KINDS = ["passive", "elastic", "adrift", "forced"];

class RandomScene {
  /** `{ body, center, size }`, with the center of mass in the body's frame. */
  things = [];
  joints = [];

  constructor(seed) {
    const random = (this.random = new Random(seed));
    this.kind = KINDS[seed % KINDS.length];
    this.rate = this.pick(RATES);
    this.gravity = this.kind === "adrift" ? 0 : this.pick([0, 500, 900, 900, 2000]);
    this.reach = random.range(80, 200);
    this.speed = this.pick([30, 200, 600, 600, 3000]);
    this.description = `seed ${seed}, ${this.kind}, ${this.rate} Hz, gravity ${this.gravity}, speed ${this.speed}`;
  }

  pick(choices) {
    return choices[this.random.integer(0, choices.length - 1)];
  }

  name(table) {
    const name = this.pick(Object.keys(table));
    this.description += `, ${name}`;
    return table[name];
  }

  material() {
    if (this.kind === "elastic") return { friction: 0, restitution: 1 };
    return { friction: this.pick([0, 0.2, 0.6, 1]), restitution: this.pick([0, 0, 0.5, 0.9, 1]) };
  }

  centerOf = ({ body, center }) => body.toWorld(center);

  addRoom() {
    this.outline = this.name(OUTLINES)(this.reach);
    const material = this.material();
    for (const shape of this.name(WALLS)(this.outline)) this.world.addBody({ type: "static", shape, ...material });
  }

  /** Clear of the walls and of the others, if a place can be found. */
  addThing() {
    const { random, reach, speed } = this;
    const size = 3 * 10 ** random.range(0, 1);
    const [place] = ring(1, () => random.range(0, reach - size - 2));
    const heading = random.range(0, 2 * Math.PI);
    const at = { x: place.x * Math.cos(heading), y: place.x * Math.sin(heading) };
    const isClear = (thing) =>
      Math.hypot(this.centerOf(thing).x - at.x, this.centerOf(thing).y - at.y) > size + thing.size + 1;
    if (!this.things.every(isClear)) return;

    const center = this.pick([0, 0, 1]) ? { x: random.range(-20, 20), y: random.range(-20, 20) } : { x: 0, y: 0 };
    const angle = random.range(-3, 3);
    const inward = this.kind === "adrift" ? speed / reach : 0;
    const body = this.world.addBody({
      x: at.x - center.x * Math.cos(angle) + center.y * Math.sin(angle),
      y: at.y - center.x * Math.sin(angle) - center.y * Math.cos(angle),
      angle,
      vx: random.range(-speed, speed) / (inward ? 5 : 1) - inward * at.x,
      vy: random.range(-speed, speed) / (inward ? 5 : 1) - inward * at.y,
      angularVelocity: random.range(-speed, speed) / 50,
      shape: this.name(this.kind === "elastic" ? CONVEX_SHAPES : SHAPES)(size, center),
      density: 10 ** random.range(-0.5, 0.5),
      bullet: random.range(0, 1) < 0.1,
      ...this.material(),
    });
    this.things.push({ body, center, size });
  }

  /** The joints form a forest, so that none contradicts another. */
  join(index, kinds) {
    const thing = this.things[index];
    const here = this.centerOf(thing);
    const distanceTo = (other) => Math.hypot(this.centerOf(other).x - here.x, this.centerOf(other).y - here.y);
    const [other] = this.things.slice(0, index).sort((a, b) => distanceTo(a) - distanceTo(b));
    const there = this.centerOf(other);
    const heading = this.random.range(0, 7);
    const options = this.pick(kinds)({
      random: this.random,
      anchor: { x: (here.x + there.x) / 2, y: (here.y + there.y) / 2 },
      axis: { x: Math.cos(heading), y: Math.sin(heading) },
      centers: { anchorA: other.center, anchorB: thing.center },
      apart: distanceTo(other),
      weight: 900 * Math.min(thing.body.mass, other.body.mass),
    });
    this.description += `, ${options.type}`;
    this.joints.push(this.world.addJoint({ bodyA: other.body, bodyB: thing.body, ...options }));
  }

  addBully() {
    const { world, reach } = this;
    const vy = this.pick([200, 600, 2000]);
    this.name({
      piston: () =>
        world.addBody({ type: "kinematic", y: -reach - 50, vy, shape: box({ width: 4 * reach, height: 80 }) }),
      "tow rope": () => {
        const hook = world.addBody({ type: "kinematic", vx: vy / 3, vy });
        const { body, center } = this.things.at(-1);
        world.addJoint({ type: "distance", bodyA: hook, bodyB: body, anchorB: center, max: reach });
      },
      "great weight": () => this.things.forEach(({ body }) => (body.gravityScale = 40)),
    })();
  }

  async build() {
    this.world = await createWorld({ gravity: { x: 0, y: this.gravity }, sleep: this.gravity > 0 });
    if (this.kind !== "adrift") this.addRoom();
    for (let count = this.random.integer(1, 9); count > 0; count--) this.addThing();
    const jointsByKind = { forced: [...PASSIVE_JOINTS, ...DRIVEN_JOINTS], elastic: Object.values(RIGID_JOINTS) };
    const kinds = jointsByKind[this.kind] ?? PASSIVE_JOINTS;
    const share = this.pick([0, 0.3, 0.8]);
    for (let i = 1; i < this.things.length; i++) if (this.random.range(0, 1) < share) this.join(i, kinds);
    if (this.kind === "forced") this.addBully();
    return this;
  }

  /** How far a point is outside the room, or negative. */
  outside({ x, y }) {
    const beyond = ({ from, to }) =>
      ((to.y - from.y) * (x - from.x) - (to.x - from.x) * (y - from.y)) / Math.hypot(to.x - from.x, to.y - from.y);
    return Math.max(...sidesOf(this.outline).map(beyond));
  }
}

export const randomScene = (seed) => new RandomScene(seed).build();
