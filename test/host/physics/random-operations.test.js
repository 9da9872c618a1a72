import { expect } from "chai";
import { box, capsule, chain, circle, polygon, segment } from "sprocket2d";
import { addFloor, destroyWorlds, metricWorld, seeded, unitBox } from "./support.js";

const SEEDS = Number(process.env.PHYSICS_SEEDS ?? 12);
const TICKS = 300;

const points = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] }));
/** Each holds its body's origin well inside it. */
const SOLIDS = [unitBox, circle({ radius: 0.5 }), capsule({ width: 1.5, height: 0.6 }), box({ width: 4, height: 0.4 })];
const ODDITIES = [
  [],
  [unitBox, circle({ x: 1, radius: 0.4, sensor: true }), circle({ y: 1, radius: 0.3 })],
  polygon({ points: points(0, 0, 2, 0, 2, 2, 1, 0.5, 0, 2) }),
  segment({ from: { x: -1, y: 0 }, to: { x: 1, y: 0 } }),
  chain({ points: points(-2, 0, -1, 0.3, 1, 0.3, 2, 0) }),
  box({ width: 3, height: 0.2, oneWay: true }),
];
const TYPES = ["dynamic", "dynamic", "dynamic", "kinematic", "static"];
const JOINTS = ["revolute", "prismatic", "distance", "weld", "wheel", "mouse"];

/** One legal call, chosen by `random` alone, so that a tick can be played again. */
function operate(world, random) {
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const chance = (share) => random(0, 1) < share;
  const place = () => ({ x: random(-12, 12), y: random(-5, 0) });
  const [body, other] = [pick(world.bodies().slice(1)), pick(world.bodies())];
  const add = () =>
    world.addBody({
      ...place(),
      type: pick(TYPES),
      shape: pick(chance(0.7) ? SOLIDS : ODDITIES),
      sensor: chance(0.1),
      bullet: chance(0.2),
      asleep: chance(0.2),
      linearDamping: 2,
      angularDamping: 2,
    });
  const join = () => {
    const type = pick(JOINTS);
    const bodyA = type === "mouse" || other === body || chance(0.2) ? undefined : other;
    const extra = pick([{}, { min: 0, max: 1 }, { frequency: 3 }, { motorSpeed: 1 }, { breakForce: 20 }]);
    world.addJoint({ type, bodyA, bodyB: body, collide: chance(0.3), ...extra });
  };
  if (!body) return add();
  pick([
    add,
    add,
    add,
    join,
    () => body.destroy(),
    () => pick(world.joints())?.destroy(),
    () => (body.type = pick(TYPES)),
    () => body.teleport(place().x, place().y, random(-9, 9)),
    () => body.teleport(other.x, other.y),
    () => body.type !== "static" && (body.vx = pick([0, 0, 2, -300])),
    () => body.applyForce({ x: random(-99, 99), y: 0 }, place()),
    () => (body.fixedRotation = !body.fixedRotation),
    () => (body.shape = pick(chance(0.7) ? SOLIDS : ODDITIES)),
    () => (body.sensor = chance(0.3)),
    () => (body.enabled = chance(0.7)),
    () => (body.ignore = other === body || chance(0.5) ? [] : other),
    () => (body[pick(["friction", "mass", "surfaceSpeed", "rollingResistance"])] = random(0.1, 2)),
    () => world.explode({ ...place(), radius: 3, impulse: 5 }),
  ])();
}

/** Bursts of calls, with lulls in which things fall asleep. Returns the step's length. */
function playTick(world, seed, tick) {
  const random = seeded(seed * TICKS + tick);
  if (tick % 100 < 30) for (let calls = random(0, 5); calls > 1; calls--) operate(world, random);
  const dt = [0, 1e-4, 0.1][Math.floor(random(0, 20))] ?? 1 / 60;
  world.step(dt);
  return dt;
}

/** Holds a world to what the manual promises after every step. */
class Auditor {
  ids = new Map();
  touching = new Set();
  buried = new Set();

  id(body) {
    if (!this.ids.has(body)) this.ids.set(body, this.ids.size);
    return this.ids.get(body);
  }

  pair = ({ body, other }) => [this.id(body), this.id(other)].sort().join();

  /** The solid parts of two bodies begin and end as one. */
  checkEvents(world) {
    const solid = (events) => events.filter(({ sensor }) => !sensor).map(this.pair);
    for (const pair of solid(world.contactsEnded()))
      expect(this.touching.delete(pair), "an end has a beginning").to.equal(true);
    for (const pair of solid(world.contactsBegun())) {
      expect(this.touching.has(pair), "a beginning is not repeated").to.equal(false);
      this.touching.add(pair);
    }
  }

  check(world, dt) {
    this.checkEvents(world);
    const contacts = world.contacts();
    const now = new Set(contacts.filter(({ sensor }) => !sensor).map(this.pair));
    expect([...now].sort()).to.deep.equal([...this.touching].sort());
    const numbers = [
      ...world.bodies().flatMap((body) => [body.x, body.y, body.angle, body.vx, body.vy, body.angularVelocity]),
      ...world.joints().flatMap((joint) => [joint.position, joint.force]),
      ...contacts.flatMap((contact) => [contact.x, contact.y, contact.normalX, contact.normalY, contact.speed]),
    ];
    expect(numbers.every(Number.isFinite), "every number is finite").to.equal(true);
    if (dt > 0) this.checkOverlaps(world, new Set(contacts.map(this.pair)));
  }

  /** Queries find every body, and two that stay one inside the other have a contact. */
  checkOverlaps(world, touching) {
    const isSolid = (body) => body.enabled && SOLIDS.includes(body.shapes[0]) && body.shapes.length === 1;
    const joined = new Set(world.joints().map((joint) => this.pair({ body: joint.bodyA, other: joint.bodyB })));
    const buried = new Set();
    for (const body of world.bodies().filter(isSolid)) {
      const found = world.overlapPoint({ x: body.x, y: body.y, sensors: true });
      expect(found.includes(body), "a body is found where it is").to.equal(true);
      if (body.type !== "dynamic") continue;
      for (const other of found.filter((each) => each !== body && isSolid(each))) {
        const pair = this.pair({ body, other });
        if (!joined.has(pair) && !body.ignore.includes(other) && !touching.has(pair)) buried.add(pair);
      }
    }
    expect([...buried].filter((pair) => this.buried.has(pair))).to.deep.equal([]);
    this.buried = buried;
  }
}

describe("a world under random calls", () => {
  afterEach(destroyWorlds);

  for (let seed = 1; seed <= SEEDS; seed++) {
    it(`keeps its promises, and replays from any snapshot (seed ${seed})`, async () => {
      const world = await metricWorld();
      const empty = world.snapshot();
      addFloor(world);
      const auditor = new Auditor();
      const snapshots = new Map();
      const hashes = [];
      for (let tick = 0; tick < TICKS; tick++) {
        if (tick % 97 === seed % 97) snapshots.set(tick, world.snapshot());
        auditor.check(world, playTick(world, seed, tick));
        hashes.push(world.hash());
      }

      const replay = (from) => hashes.slice(from).map((_, i) => (playTick(world, seed, from + i), world.hash()));
      for (const [tick, snapshot] of snapshots) {
        world.restore(snapshot);
        expect(replay(tick)).to.deep.equal(hashes.slice(tick));
      }
      world.restore(empty);
      addFloor(world);
      expect(replay(0)).to.deep.equal(hashes);
    });
  }
});
