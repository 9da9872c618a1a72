import { expect } from "chai";
import { box, chain, circle, polygon } from "sprocket2d";
import { ball, crate, ELASTIC, energyOf, GRAVITY, play, RATES, times, worldWithFloor } from "./pixel-scenes.js";
import { destroyWorlds, outline, pixelWorld, run } from "./support.js";

/** The share of a fall of 200 px, which has just begun, that a body rises again. */
function reboundOf(body, world, rate) {
  const bottom = body.y + 200;
  let highest = 0;
  play(world, rate, 1.6, (time) => (highest = Math.max(highest, time > 0.75 ? bottom - body.y : 0)));
  return highest / 200;
}

const addTower = (world, count, x = 0) => times(count, (i) => world.addBody({ x, y: -10 - 20 * i, shape: crate }));

function addCar(world, { ratio, height = 0, vx = 0, ...axle }) {
  const wheels = [-35, 35].map((x) => world.addBody({ x, y: -10 - height, vx, angularVelocity: vx / 10, shape: ball }));
  const mass = ratio * wheels[0].mass;
  const chassis = world.addBody({ y: -30 - height, vx, mass, shape: box({ width: 100, height: 20 }) });
  for (const bodyB of wheels) world.addJoint({ bodyA: chassis, bodyB, anchor: { x: bodyB.x, y: bodyB.y }, ...axle });
  return { chassis, wheels };
}

/** Crates welded to their neighbors, with the lowest corner 200 px above the floor. */
function addWelded(world, { columns, rows, angle = 0, x = 0, breakForce, ...material }) {
  const at = (across, up) => ({
    x: x - 20 * across * Math.cos(angle) + 20 * up * Math.sin(angle),
    y: -200 - 20 * across * Math.sin(angle) - 20 * up * Math.cos(angle),
  });
  const bodies = [];
  for (let up = 0.5; up < rows; up++) {
    for (let across = 0.5; across < columns; across++) {
      const bodyB = world.addBody({ ...at(across, up), angle, shape: crate, group: 1, ...material });
      if (across > 1)
        world.addJoint({ type: "weld", breakForce, bodyA: bodies.at(-1), bodyB, anchor: at(across - 0.5, up) });
      if (up > 1)
        world.addJoint({ type: "weld", breakForce, bodyA: bodies.at(-columns), bodyB, anchor: at(across, up - 0.5) });
      bodies.push(bodyB);
    }
  }
  return bodies;
}

describe("a ball", () => {
  afterEach(destroyWorlds);

  /** Each returns its top body, whose face is 10 px above its middle. */
  const TARGETS = {
    "a crate": (world) => addTower(world, 1)[0],
    "a tower": (world) => addTower(world, 10).at(-1),
    "a parked car": (world) => addCar(world, { type: "revolute", ratio: 3 }).chassis,
    "a pyramid": (world) =>
      times(7, (row) =>
        times(7 - row, (i) => world.addBody({ x: 21 * (i + row / 2 - 3), y: -10 - 20 * row, shape: crate })),
      ).at(-1)[0],
  };
  for (const [name, addTarget] of Object.entries(TARGETS)) {
    it(`bounces as high off ${name} as off the ground`, async () => {
      for (const rate of RATES) {
        for (const ratio of [0.2, 1, 10]) {
          const world = await worldWithFloor();
          const top = addTarget(world);
          play(world, rate, 1);
          const body = world.addBody({ y: top.y - 220, mass: ratio * top.mass, shape: ball, restitution: 0.8 });
          expect(reboundOf(body, world, rate), `${ratio} times as heavy at ${rate} Hz`).to.be.closeTo(0.64, 0.03);
        }
      }
    });
  }

  it("keeps its own restitution, when another lands on the same plank with it", async () => {
    for (const density of [1, 20]) {
      const world = await worldWithFloor();
      world.addBody({ y: -5, shape: box({ width: 200, height: 10 }) });
      const dead = world.addBody({ x: -40, y: -220, density, shape: ball });
      const lively = world.addBody({ x: 40, y: -220, shape: ball, restitution: 0.8 });
      run(world, 70);
      expect(dead.y).to.be.closeTo(-20, 0.5);
      expect(lively.y).to.be.closeTo(-20 - 0.64 * 200, 3);
    }
  });

  for (const restitution of [0, 0.3]) {
    it(`is not stopped by a weld that it breaks, with restitution ${restitution}`, async () => {
      const world = await pixelWorld();
      const target = world.addBody({ shape: crate });
      const weld = world.addJoint({ type: "weld", bodyB: target, breakForce: 1e4 });
      const body = world.addBody({ x: -105, vx: 600, mass: 9 * target.mass, shape: ball, restitution });
      run(world, 20);
      expect(weld.isDestroyed).to.equal(true);
      expect(body.vx).to.be.closeTo(600 - 60 * (1 + restitution), 1);
    });
  }

  it("shares its speed with a like body whose weld it breaks, wherever in a step it hits", async () => {
    for (let x = -100; x > -110; x--) {
      const world = await pixelWorld();
      const target = world.addBody({ shape: crate });
      world.addJoint({ type: "weld", bodyB: target, breakForce: 1e4 });
      const body = world.addBody({ x, vx: 600, mass: target.mass, shape: ball });
      run(world, 20);
      for (const { vx } of [body, target]) expect(vx).to.be.closeTo(300, 1);
    }
  });

  it("that is put partly in the floor keeps its speed along it", async () => {
    const world = await worldWithFloor();
    const body = world.addBody({ y: -5, vx: 30, shape: ball, ...ELASTIC });
    run(world, 60);
    expect(body.vx).to.be.closeTo(30, 0.01);
  });

  it("is not stopped by a thread that it breaks", async () => {
    const world = await pixelWorld();
    const bodyB = world.addBody({ x: 20, vx: 600, shape: ball });
    const thread = world.addJoint({ type: "distance", bodyB, anchorA: { x: 0, y: 0 }, max: 105, breakForce: 1e4 });
    run(world, 20);
    expect([thread.isDestroyed, Math.round(bodyB.vx)]).to.deep.equal([true, 600]);
  });

  it("sticks in a narrow wedge, though it has no friction", async () => {
    for (const vx of [200, 500, 1000]) {
      const world = await pixelWorld();
      for (const side of [-1, 1]) {
        const points = outline(0, 30 * side, 300, 0, 300, 60 * side, 0, 60 * side);
        world.addBody({ type: "static", shape: polygon({ points }) });
      }
      const body = world.addBody({ y: 3, vx, friction: 0, shape: circle({ radius: 8 }) });
      run(world, 120, () => expect(body.vx).to.be.above(-2));
      expect(body.x).to.be.closeTo(220, 2);
    }
  });

  it("that meets two at once sends both off alike", async () => {
    const world = await pixelWorld();
    const cue = world.addBody({ x: -80, vx: 600, shape: ball, ...ELASTIC });
    const pair = [-10, 10].map((y) => world.addBody({ y, shape: ball, ...ELASTIC }));
    run(world, 20);
    expect(cue.vx).to.be.closeTo(-600 / 5, 1);
    for (const { vx } of pair) expect(vx).to.be.closeTo((3 * 600) / 5, 1);
  });

  it("that meets one wall of a shallow corner just before the other does not come straight back", async () => {
    const world = await pixelWorld();
    world.addBody({ type: "static", shape: chain({ points: outline(-400, -35, 0, 0, 400, -35) }) });
    const body = world.addBody({ x: 4, y: -100, vy: 900, shape: ball, ...ELASTIC });
    run(world, 12);
    expect(Math.atan2(-body.vx, -body.vy)).to.be.closeTo(2 * Math.atan(35 / 400), 0.01);
  });
});

describe("a heavy weight", () => {
  afterEach(destroyWorlds);

  it("lands dead on light crates", async () => {
    for (const rate of [30, 60, 144]) {
      for (const [count, ratio] of [
        [1, 10],
        [1, 100],
        [3, 10],
      ]) {
        const world = await worldWithFloor();
        const top = addTower(world, count).at(-1);
        play(world, rate, 1);
        const weight = world.addBody({ y: top.y - 220, mass: ratio * top.mass, shape: crate });
        expect(reboundOf(weight, world, rate), `${ratio} to 1 at ${rate} Hz`).to.be.below(0.01);
      }
    }
  });

  it("lands dead beside a crush that never ends", async () => {
    const world = await worldWithFloor();
    const victim = addTower(world, 1, 1000)[0];
    const hook = world.addBody({ type: "kinematic", x: 1000, y: 20, vy: 600 });
    world.addJoint({ type: "distance", bodyA: hook, bodyB: victim });
    const [top] = addTower(world, 1);
    run(world, 120);
    expect(reboundOf(world.addBody({ y: -230, mass: 30 * top.mass, shape: crate }), world, 60)).to.be.below(0.01);
  });

  it("bottoms out on light wheels without lifting them", async () => {
    for (const rate of [20, 60, 144, 240]) {
      for (let height = 200; height < 400; height += 33) {
        const world = await worldWithFloor();
        const { wheels } = addCar(world, { type: "wheel", ratio: 50, height, axis: { x: 0, y: 1 }, min: -5, max: 5 });
        play(world, rate, 2, (time) => time > 1.05 && expect(wheels[0].y, `${rate} Hz`).to.be.above(-12));
      }
    }
  });
});

describe("a large mechanism", () => {
  afterEach(destroyWorlds);

  const FORMS = {
    column: { columns: 1, rows: 40 },
    block: { columns: 5, rows: 5 },
    "block of 400": { columns: 20, rows: 20 },
    "block of 400 that could break": { columns: 20, rows: 20, breakForce: 1e14 },
    "tilted block": { columns: 5, rows: 5, angle: 0.3 },
    "tilted beam": { columns: 20, rows: 1, angle: 0.5 },
  };
  for (const [name, form] of Object.entries(FORMS)) {
    it(`keeps its energy in an elastic bounce, as a ${name}`, async () => {
      for (const rate of RATES) {
        const world = await worldWithFloor();
        const bodies = addWelded(world, { ...form, ...ELASTIC });
        const first = energyOf(bodies);
        play(world, rate, 1.5);
        expect(energyOf(bodies) / first, `${rate} Hz`).to.be.within(0.985, 1.015);
      }
    });
  }

  for (const name of ["column", "block", "block of 400", "block of 400 that could break"]) {
    it(`lands dead and whole, as a ${name}`, async () => {
      for (const rate of RATES) {
        const world = await worldWithFloor();
        const bodies = addWelded(world, FORMS[name]);
        const [foot, head] = [bodies[0], bodies.at(-1)];
        const span = () => Math.hypot(head.x - foot.x, head.y - foot.y);
        const first = span();
        play(world, rate, 0.8, () => expect(span(), `${rate} Hz`).to.be.closeTo(first, 0.01 * first));
        play(world, rate, 0.7, () => expect(foot.y, `${rate} Hz`).to.be.above(-20));
      }
    });
  }

  it("regains its height, though three hundred small ones land with it", async () => {
    const world = await worldWithFloor();
    const columns = times(300, (i) => addWelded(world, { columns: 1, rows: i ? 2 : 20, x: 30 * i, ...ELASTIC }));
    run(world, 80);
    for (const [foot] of columns) expect(foot.y).to.be.closeTo(-210, 5);
  });
});

describe("a fast car", () => {
  afterEach(destroyWorlds);

  it("keeps its wheels on their axles over hills, at a low tick rate", async () => {
    const points = times(700, (i) => ({ x: 10 * i - 200, y: i < 40 ? 0 : 20 * Math.cos((i - 40) / 15) - 20 }));
    for (const vx of [450, 800, 1200]) {
      const world = await pixelWorld({ gravity: { x: 0, y: GRAVITY } });
      world.addBody({ type: "static", shape: chain({ points }) });
      const { chassis, wheels } = addCar(world, { type: "revolute", ratio: 5, vx });
      play(world, 20, 5, () => expect(chassis.toLocal(wheels[1]).x).to.be.closeTo(35, 2));
    }
  });
});

describe("fast bodies that are joined to disabled ones", () => {
  afterEach(destroyWorlds);

  it("move as if they had no joints", async () => {
    const placesWith = async (hasJoints) => {
      const world = await worldWithFloor();
      const bodyA = world.addBody({ y: -500, shape: ball, enabled: false });
      const bodies = times(20, (i) => world.addBody({ x: 200 * i, y: -10, vx: 2000, shape: crate, group: 1 }));
      for (const { x } of bodies) world.addBody({ type: "static", x: x + 120, shape: box({ width: 4, height: 200 }) });
      if (hasJoints) for (const bodyB of bodies) world.addJoint({ type: "weld", bodyA, bodyB });
      run(world, 30);
      return bodies.map(({ x }) => Math.round(x));
    };
    expect(await placesWith(true)).to.deep.equal(await placesWith(false));
  });
});

describe("a weak joint", () => {
  afterEach(destroyWorlds);

  it("is broken by a blast, though a pebble hits in the same step", async () => {
    const world = await pixelWorld();
    const [bodyA, bodyB] = [0, 20].map((x) => world.addBody({ x, shape: crate }));
    world.addJoint({ type: "weld", bodyA, bodyB, anchor: { x: 10, y: 0 }, breakForce: 2e6 });
    world.addBody({ y: -12.1, vy: 100, shape: circle({ radius: 2 }) });
    bodyB.vx = 1000;
    world.step();
    expect(bodyB.vx - bodyA.vx).to.be.above(900);
  });

  for (const type of ["weld", "revolute", "prismatic"]) {
    it(`of type ${type} lets a body go on as it was kicked`, async () => {
      const world = await pixelWorld();
      const bodyB = world.addBody({ shape: crate });
      const joint = world.addJoint({ type, bodyB, axis: { x: 0, y: 1 }, breakForce: 1e4 });
      bodyB.vx = 500;
      run(world, 3);
      expect([joint.isDestroyed, Math.round(bodyB.vx)]).to.deep.equal([true, 500]);
    });
  }
});
