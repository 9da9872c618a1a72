import { expect } from "chai";
import { box, circle, polygon } from "sprocket2d";
import { destroyWorlds, metricWorld, run, seeded, unitBox, weightlessWorld } from "./support.js";

const ball = circle({ radius: 0.5 });
const sight = circle({ radius: 3, sensor: true });

/** An upright box grown by a radius, which a circle is too. The gap between two has a closed form. */
const outlines = new Map();
function rounded(random, options) {
  const [x, y, size] = [random(-1, 1), random(-1, 1), options.sensor ? 3 : 0.5];
  const [halfX, halfY, radius] =
    random(0, 1) < 0.5 ? [0, 0, random(0.2, size)] : [random(0.2, size), random(0.2, size), random(0, 0.1)];
  const shape = halfX
    ? box({ x, y, width: 2 * (halfX + radius), height: 2 * (halfY + radius), radius, ...options })
    : circle({ x, y, radius, ...options });
  outlines.set(shape, { id: outlines.size, x, y, halfX, halfY, radius, isSensor: Boolean(options.sensor) });
  return shape;
}

function gapBetween(a, b) {
  const [dx, dy] = [Math.abs(a.x - b.x) - a.halfX - b.halfX, Math.abs(a.y - b.y) - a.halfY - b.halfY];
  return Math.hypot(Math.max(dx, 0), Math.max(dy, 0)) + Math.min(Math.max(dx, dy), 0) - a.radius - b.radius;
}

const placedShapes = (world) =>
  world.bodies().flatMap((body) =>
    body.shapes.map((shape) => {
      const outline = outlines.get(shape);
      return { ...outline, x: body.x + outline.x, y: body.y + outline.y, body, isStatic: body.type === "static" };
    }),
  );

const shapesKey = ({ shape, otherShape }) => [outlines.get(shape).id, outlines.get(otherShape).id].sort().join();
const sideOf = (body, shape) => (outlines.get(shape).isSensor ? `sensor ${outlines.get(shape).id}` : body.data);
const eventKey = ({ body, shape, other, otherShape }) => [sideOf(body, shape), sideOf(other, otherShape)].sort().join();
const sensed = (contacts) => contacts.filter(({ sensor }) => sensor);

describe("sensors", () => {
  afterEach(destroyWorlds);

  for (const seed of [1, 2, 3]) {
    it(`overlap what brute force finds, as bodies move, sleep, jump, come and go (seed ${seed})`, async () => {
      const world = await weightlessWorld();
      const random = seeded(seed);
      const pick = (items) => items[Math.floor(random(0, items.length))];
      const types = ["dynamic", "dynamic", "kinematic", "static"];
      let made = 0;
      const add = () =>
        world.addBody({
          ...{ type: pick(types), x: random(-12, 12), y: random(-12, 12), fixedRotation: true, linearDamping: 8 },
          shape: pick([[false], [true], [false, true], [true, true], [false, false]]).map((sensor) =>
            rounded(random, { sensor }),
          ),
          data: `body ${made++}`,
        });
      while (made < 40) add();

      const open = new Set();
      let [overlaps, sleepers] = [0, 0];
      for (let step = 0; step < 300; step++) {
        const body = pick(world.bodies());
        if (step % 100 < 20 || step % 100 > 90) {
          pick([
            add,
            () => body.destroy(),
            () => body.teleport(random(-12, 12), random(-12, 12)),
            () => (body.type = pick(types)),
            () => body.type === "dynamic" && (body.vx = random(-5, 5)),
          ])();
        }
        const shapes = placedShapes(world);
        world.step();

        for (const end of sensed(world.contactsEnded())) expect(open.delete(eventKey(end))).to.equal(true);
        for (const key of sensed(world.contactsBegun()).map(eventKey)) {
          expect(open.has(key)).to.equal(false);
          open.add(key);
        }
        const now = sensed(world.contacts());
        expect([...new Set(now.map(eventKey))].sort().join()).to.equal([...open].sort().join());
        const found = new Set(now.map(shapesKey));
        expect(found.size).to.equal(now.length);
        shapes.forEach((a, i) => {
          for (const b of shapes.slice(0, i)) {
            const maySense = a.body !== b.body && (a.isSensor || b.isSensor) && !(a.isStatic && b.isStatic);
            const [gap, isFound] = [gapBetween(a, b), found.has([a.id, b.id].sort().join())];
            // A fast body also sets off what it reaches during the step.
            const travel = 0.01 + 2 * Math.max(...[a, b].map(({ body }) => Math.hypot(body.vx, body.vy) / 60));
            if (isFound ? !maySense || gap > 0.1 + travel : maySense && gap < -0.01) expect.fail(`a gap of ${gap}`);
          }
        });
        overlaps += now.length;
        sleepers += now.filter(({ body, other }) => !body.isAwake && !other.isAwake).length;
      }
      expect(sleepers).to.be.within(1000, overlaps - 1000);
    });
  }

  it("are all reported in a crowd, where they change no collision", async () => {
    const crowd = async (shape) => {
      const world = await weightlessWorld({ sleep: false });
      const random = seeded(1);
      const bodies = Array.from({ length: 600 }, (_, i) =>
        world.addBody({ x: 1.1 * (i % 25), y: 1.1 * Math.floor(i / 25), vx: random(-2, 2), shape, friction: 0 }),
      );
      run(world, 10);
      const places = bodies.map(({ x, y }) => ({ x, y }));
      world.step();
      const distances = places.flatMap((a, i) => places.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
      return { world, closerThan: (limit) => distances.filter((distance) => distance < limit).length };
    };
    const { world, closerThan } = await crowd([ball, circle({ radius: 5, sensor: true })]);
    expect(sensed(world.contacts()).length).to.be.closeTo(closerThan(10) + 2 * closerThan(5.5), 2);
    expect(closerThan(10)).to.be.above(50_000);
    expect(closerThan(0.95)).to.equal(0);
    expect(world.droppedPairs).to.equal(0);
  });

  it("begin once, however many pieces overlap", async () => {
    const world = await weightlessWorld();
    const points = [0, 0, 4, 0, 4, 4, 2, 1, 0, 4].flatMap((x, i, all) => (i % 2 ? [] : { x, y: all[i + 1] }));
    const zone = world.addBody({ type: "static", shape: polygon({ points }), sensor: true });
    const body = world.addBody({ x: -3, y: 0.5, vx: 5, shape: [ball, circle({ x: 1, radius: 0.5 })] });
    const counts = [0, 0];
    run(world, 120, () => {
      counts[0] += world.contactsBegun(zone).length;
      counts[1] += world.contactsEnded(body).length;
    });
    expect(counts).to.deep.equal([1, 1]);
  });

  it("end when a body goes, even in a step of no length", async () => {
    const world = await weightlessWorld();
    const zone = world.addBody({ type: "static", shape: sight });
    const body = world.addBody({ shape: ball });
    run(world, 60);
    body.destroy();
    expect(world.contacts(zone)).to.be.empty;
    world.step(0);
    expect(world.contactsEnded(zone).map(({ other }) => other)).to.have.members([body]);
  });

  it("add no mass to a body with solid shapes, unless given a density of their own", async () => {
    const world = await metricWorld();
    const bare = world.addBody({ shape: unitBox, density: 2 });
    const guard = world.addBody({ shape: [unitBox, box({ x: 3, width: 5, height: 1, sensor: true })], density: 2 });
    expect([guard.mass, guard.inertia]).to.deep.equal([bare.mass, bare.inertia]);
    const laden = world.addBody({ shape: [unitBox, box({ width: 5, height: 1, sensor: true, density: 3 })] });
    expect(laden.mass).to.be.closeTo(16, 1e-4);
    expect(world.addBody({ shape: sight }).mass).to.be.closeTo(9 * Math.PI, 1e-3);
  });
});

describe("a vast heap", () => {
  afterEach(destroyWorlds);

  it("is counted and warned of once, and costs no other pair its contact", async () => {
    const world = await weightlessWorld();
    const warnings = [];
    world.simulation.core.log.warn = (message) => warnings.push(message);
    world.addBodies({ positions: new Float32Array(1200), shape: ball });
    // Two planks, each with many neighbors, that meet only when the heap has used up the contacts.
    const plank = (x, vx) => {
      for (let y = -7; y <= 7; y++) world.addBody({ x: x - Math.sign(vx), y, vx, shape: ball });
      return world.addBody({ x, vx, shape: box({ width: 1, height: 16 }) });
    };
    const [left, right] = [plank(49.4, 2), plank(50.6, -2)];
    run(world, 10, () => expect(world.droppedPairs).to.be.above(1000));
    expect(right.x - left.x).to.be.above(0.97);
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include("buried");
  });
});

describe("a fast sensor", () => {
  afterEach(destroyWorlds);

  for (const type of ["static", "dynamic"]) {
    it(`finds every ${type} body that it crosses within a step`, async () => {
      const world = await weightlessWorld({ sleep: false });
      const targets = Array.from({ length: 20 }, (_, i) => world.addBody({ type, x: 5 + 3.73 * i, shape: ball }));
      const shot = world.addBody({ vx: 300, sensor: true, shape: circle({ radius: 0.1 }) });
      const hit = [];
      run(world, 20, () => hit.push(...world.contactsBegun(shot).map(({ other }) => targets.indexOf(other))));
      expect(hit.sort((a, b) => a - b)).to.eql(targets.map((_, i) => i));
    });
  }

  it("finds every wire that it crosses, though it is thin and on a thick body that is not fast", async () => {
    for (const type of ["static", "kinematic", "dynamic"]) {
      const world = await weightlessWorld({ sleep: false });
      const wire = box({ width: 0.02, height: 0.2 });
      for (let i = 0; i < 20; i++) world.addBody({ type, x: 1 + 0.373 * i, y: -1, shape: wire });
      const carrier = world.addBody({ vx: 12, shape: [ball, box({ width: 0.02, height: 0.5, y: -1, sensor: true })] });
      let count = 0;
      run(world, 60, () => (count += world.contactsBegun(carrier).length));
      expect(count, type).to.equal(20);
    }
  });

  it("finds what it crosses from a hair's breadth away", async () => {
    const world = await weightlessWorld();
    world.addBody({ type: "static", x: 1.0005, shape: ball });
    const shot = world.addBody({ vx: 300, sensor: true, shape: ball });
    world.step();
    expect(world.contactsBegun(shot)).to.have.length(1);
  });
});

describe("a fast body", () => {
  afterEach(destroyWorlds);

  it("sets off a thin sensor on a large body, though many fly at once", async () => {
    const world = await weightlessWorld();
    const wire = box({ y: 6, width: 0.04, height: 6, sensor: true });
    const ship = world.addBody({ shape: [circle({ radius: 2 }), wire], sleep: false });
    const shape = circle({ radius: 0.04 });
    for (let i = 0; i < 10; i++) world.addBody({ x: -5 - 0.047 * i, y: 3.5 + 0.5 * i, vx: 30, shape });
    let begun = 0;
    run(world, 30, () => (begun += world.contactsBegun(ship).length));
    expect(begun).to.equal(10);
  });

  const CROSSINGS = {
    "stands still": { speed: 0 },
    "is asleep": { speed: 0, asleep: true },
    "flies across its way": { speed: 30 },
    "is one of many": { speed: 0, others: 3 },
  };
  for (const type of ["dynamic", "kinematic"]) {
    for (const [name, { speed, asleep, others = 0 }] of Object.entries(CROSSINGS)) {
      it(`that is ${type} sets off the sensor of a dynamic one that ${name}`, async () => {
        for (let time = 0.3; time < 0.32; time += 0.002) {
          const world = await weightlessWorld();
          const shape = circle({ radius: 0.05 });
          const coin = world.addBody({
            y: -speed * time,
            vy: speed,
            shape,
            sensor: true,
            sleep: Boolean(asleep),
            asleep,
          });
          for (let i = 1; i <= others; i++) world.addBody({ y: 5 * i, shape, sensor: true, sleep: false });
          world.addBody({ type, x: -60 * time, vx: 60, shape });
          let begun = 0;
          run(world, 30, () => (begun += world.contactsBegun(coin).length));
          expect(begun).to.equal(1);
        }
      });
    }
  }
});
