// Random mechanisms, and the laws that each must keep. A law takes a seed and returns what was broken, if anything.

import { box, capsule, circle, createWorld, Random } from "sprocket2d";

const GRAVITY = 900;
const SECONDS = 3;
const TYPES = ["revolute", "revolute", "weld", "distance", "prismatic", "wheel"];

const between = (random, low, high) => low * (high / low) ** random.next();
const near = (random, { x, y }, reach) => ({ x: x + random.range(-reach, reach), y: y + random.range(-reach, reach) });
const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);
const speedOf = (body) => Math.hypot(body.vx, body.vy);
const isAngular = ({ type }) => type === "revolute" || type === "weld";

function addPart(world, random, place) {
  const [width, height] = [between(random, 6, 80), between(random, 6, 40)];
  const shape = random.pick([circle({ radius: height / 2 }), box({ width, height }), capsule({ width, height })]);
  const looks = { angle: random.range(-3, 3), density: between(random, 0.3, 3), fixedRotation: random.chance(0.05) };
  return world.addBody({ ...place, ...looks, shape, collidesWith: [] });
}

/** A joint that is at rest where its bodies are, with its anchor inside them or far outside. */
function addJoint(world, random, bodyA, bodyB) {
  const type = random.pick(TYPES);
  const reach = random.pick([5, 30, 200]);
  const anchors =
    type === "distance" && random.chance(0.8)
      ? { anchorA: near(random, { x: 0, y: 0 }, reach), anchorB: near(random, { x: 0, y: 0 }, reach) }
      : { anchor: near(random, bodyB, reach) };
  const joint = world.addJoint({ type, bodyA, bodyB, ...anchors, axis: near(random, { x: 0, y: 0 }, 1) });
  const play = isAngular(joint) ? 2 : 60;
  if (type === "prismatic" || random.chance(0.4)) {
    joint.min = joint.position - random.range(0, play);
    joint.max = joint.position + random.range(0, play);
  }
  if (random.chance(0.3)) Object.assign(joint, { frequency: between(random, 0.5, 20), damping: random.next() });
  if (random.chance(0.2)) joint.maxForce = bodyB.mass * between(random, 10, 1e5);
  return joint;
}

/** A tree or a chain of up to eight parts. */
async function addMechanism(seed, { isFree = false } = {}) {
  const random = new Random(seed);
  const world = await createWorld({ gravity: { x: 0, y: isFree ? 0 : GRAVITY }, sleep: false, maxMemory: 2 ** 24 });
  const [bodies, joints] = [[], []];
  const isChain = random.chance(0.5);
  for (let count = random.integer(isFree ? 2 : 1, 8); count > 0; count--) {
    const parent = isChain || bodies.length === 0 ? bodies.at(-1) : random.pick(bodies);
    bodies.push(addPart(world, random, near(random, parent ?? { x: 0, y: 0 }, 60)));
    if (parent || !isFree) joints.push(addJoint(world, random, parent, bodies.at(-1)));
  }
  const rate = random.pick([20, 30, 60, 60, 120, 240]);
  /** Steps until `look` finds a fault. */
  const watch = (look) => {
    let fault;
    for (let step = 0; step < SECONDS * rate && !fault; step++) {
      world.step(1 / rate);
      fault = look();
    }
    world.destroy();
    return fault;
  };
  return { random, world, bodies, joints, watch };
}

const kineticEnergy = (body) => (body.mass * speedOf(body) ** 2 + body.inertia * body.angularVelocity ** 2) / 2;

export const jointLaws = {
  async "make no energy"(seed) {
    const { bodies, watch } = await addMechanism(seed);
    const energy = () => sum(bodies, (body) => kineticEnergy(body) - body.mass * GRAVITY * body.y);
    const [start, weight] = [energy(), sum(bodies, (body) => body.mass * GRAVITY)];
    return watch(() => !((energy() - start) / weight < 2) && `rose by ${(energy() - start) / weight} px`);
  },

  async "keep the momentum and energy of a free mechanism from growing"(seed) {
    const { random, bodies, watch } = await addMechanism(seed, { isFree: true });
    for (const body of bodies) Object.assign(body, { vx: random.range(-300, 300), vy: random.range(-300, 300) });
    const momentum = () => ["vx", "vy"].map((axis) => sum(bodies, (body) => body.mass * body[axis]));
    const [[x, y], energy, mass] = [momentum(), sum(bodies, kineticEnergy), sum(bodies, (body) => body.mass)];
    return watch(() => {
      const drift = Math.hypot(momentum()[0] - x, momentum()[1] - y) / mass;
      const gain = sum(bodies, kineticEnergy) / energy;
      return !(drift < 0.5 && gain < 1.01) && `drifted by ${drift} px/s, with ${gain} times the energy`;
    });
  },

  async "keep a motor of any strength within its limits"(seed) {
    const random = new Random(seed);
    const world = await createWorld({ gravity: { x: 0, y: GRAVITY }, maxMemory: 2 ** 24 });
    const bodyA = random.chance(0.5) ? addPart(world, random, { x: 30, y: 0 }) : undefined;
    const joint = addJoint(world, random, bodyA, addPart(world, random, { x: 0, y: 0 }));
    const [play, slack] = isAngular(joint) ? [random.pick([1, 10]), 0.02] : [100, 1];
    joint.max = joint.position + play * random.next() + 60 * !isAngular(joint);
    joint.min = joint.position - play * random.next();
    joint.maxForce = random.pick([Infinity, between(random, 1e3, 1e14)]);
    const rate = random.pick([20, 60, 240]);
    // A sudden start at a far anchor may overshoot for a moment.
    let [worst, stepsPast, longest] = [0, 0, 0];
    for (let step = 0; step < SECONDS * rate; step++) {
      if (step % rate === 0)
        joint.motorSpeed = random.range(-1, 1) * (isAngular(joint) || joint.type === "wheel" ? 15 : 600);
      world.step(1 / rate);
      // A whirling body stretches its joint like any load, and a line that snaps straight overshoots for a moment.
      const speeds = world.bodies().map((body) => speedOf(body) + 200 * Math.abs(body.angularVelocity));
      const give = isAngular(joint) ? 0 : Math.max(...speeds) / 1000 + (joint.type === "distance" ? joint.max / 50 : 0);
      const past = Math.max(joint.position - joint.max, joint.min - joint.position) - give;
      stepsPast = past < slack ? 0 : stepsPast + 1;
      [worst, longest] = [Math.max(worst, past), Math.max(longest, stepsPast / rate)];
    }
    world.destroy();
    return (
      !(worst < 25 * slack && longest <= 0.2) && `a ${joint.type} joint was ${worst} past its limit for ${longest} s`
    );
  },

  async "trouble only their own bodies when they contradict each other"(seed) {
    const { random, world, bodies, watch } = await addMechanism(seed);
    world.addBody({ type: "static", x: 1e4, y: 60, shape: box({ width: 200, height: 100 }) });
    const crate = world.addBody({ x: 1e4, shape: box({ width: 20, height: 20 }) });
    const bob = world.addBody({ x: -1e4, y: 100, shape: circle({ radius: 5 }) });
    world.addJoint({ type: random.pick(TYPES), bodyB: bob, anchorA: { x: -1e4, y: 0 }, min: 0, max: 0 });
    for (let count = random.integer(1, 5); count > 0; count--) {
      const [bodyA, bodyB] = [random.pick([undefined, ...bodies]), random.pick(bodies)];
      bodyB.teleport(bodyB.x + random.range(-150, 150), bodyB.y + random.range(-150, 150), random.range(-3, 3));
      if (bodyA === bodyB) continue;
      const joint = addJoint(world, random, bodyA, bodyB);
      if (random.chance(0.2)) Object.assign(joint, { motorSpeed: random.range(-20, 20), maxForce: Infinity });
    }
    return watch(() => {
      if (!(Math.hypot(crate.x - 1e4, crate.y) < 1 && Math.abs(bob.x + 1e4) < 1)) return "a bystander moved";
      const numbers = [...world.joints().map(({ force, position }) => force + position), ...bodies.map(speedOf)];
      return !numbers.every(Number.isFinite) && "a number overflowed";
    });
  },
};

/** What a law finds in the scenes of the first `count` seeds. */
export async function breaches(law, count) {
  const found = [];
  for (let seed = 0; seed < count; seed++) {
    const fault = await law(seed);
    if (fault) found.push(`Seed ${seed}: ${fault}`);
  }
  return found;
}
