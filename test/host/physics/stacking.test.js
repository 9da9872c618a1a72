import { expect } from "chai";
import { box, capsule, chain, circle, polygon } from "sprocket2d";
import { addFloor, destroyWorlds, metricWorld, pixelWorld, run, unitBox, weightlessWorld } from "./support.js";

function addPyramid(world, base, x = 0, y = 0) {
  const bodies = [];
  for (let row = 0; row < base; row++) {
    for (let i = 0; i < base - row; i++) {
      bodies.push(world.addBody({ x: x + i - (base - row - 1) / 2, y: y - row - 0.5, shape: unitBox }));
    }
  }
  return bodies;
}

describe("bodies at rest", () => {
  afterEach(destroyWorlds);

  it("stand in a tower of twenty boxes", async () => {
    const world = await metricWorld({ sleep: false });
    addFloor(world);
    const top = Array.from({ length: 20 }, (_, i) => world.addBody({ y: -0.5 - i, shape: unitBox })).at(-1);
    run(world, 1200);
    expect(top.x).to.be.closeTo(0, 0.02);
    expect(top.y).to.be.closeTo(-19.5, 0.12);
  });

  for (const [count, size, rate] of [
    [20, 32, 60],
    [40, 32, 60],
    [20, 16, 20],
    [25, 32, 144],
    [20, 8, 240],
  ]) {
    it(`stand and sleep in a crooked tower of ${count} crates of ${size} px, at ${rate} Hz`, async () => {
      const world = await pixelWorld({ gravity: { x: 0, y: 900 } });
      world.addBody({ type: "static", y: 50, shape: box({ width: 800, height: 100 }) });
      const shape = box({ width: size, height: size });
      const add = (_, i) => world.addBody({ x: Math.sin(2.4 * i), y: -size * (i + 0.5), shape });
      const top = Array.from({ length: count }, add).at(-1);
      for (let step = 0; step < 6 * rate; step++) world.step(1 / rate);
      expect(top.isAwake).to.equal(false);
      expect(0.5 - top.y / size).to.be.above(count - 1);
    });
  }

  it("topple in a tower that overhangs too far", async () => {
    const world = await metricWorld();
    addFloor(world);
    const top = Array.from({ length: 20 }, (_, i) => world.addBody({ x: 0.06 * i, y: -0.5 - i, shape: unitBox })).at(
      -1,
    );
    run(world, 420);
    expect(top.y).to.be.above(-3);
  });

  it("sleep under a box thirty or a hundred times heavier", async () => {
    const world = await pixelWorld({ gravity: { x: 0, y: 900 } });
    world.addBody({ type: "static", y: 50, shape: box({ width: 800, height: 100 }) });
    const shape = box({ width: 32, height: 32 });
    for (const density of [30, 100]) {
      world.addBody({ x: density, y: -16, shape });
      world.addBody({ x: density + 5, y: -48, shape, density });
    }
    run(world, 180);
    expect(world.bodies().some((body) => body.isAwake)).to.equal(false);
  });

  it("bear a box a hundred times heavier", async () => {
    const world = await metricWorld({ sleep: false });
    addFloor(world);
    const light = world.addBody({ y: -0.5, shape: unitBox });
    const heavy = world.addBody({ y: -1.5, shape: unitBox, density: 100 });
    run(world, 600);
    expect(Math.abs(light.x) + Math.abs(heavy.x)).to.be.below(0.02);
    expect(heavy.y).to.be.closeTo(-1.5, 0.03);
    expect(Math.abs(heavy.vy)).to.be.below(0.01);
  });

  for (const distance of [0, 10_000]) {
    it(`stay in a pyramid, without leaning, ${distance} units from the origin`, async () => {
      const world = await metricWorld({ sleep: false });
      addFloor(world, { x: distance, y: distance });
      const top = addPyramid(world, 30, distance, distance).at(-1);
      run(world, 240);
      expect(top.x - distance).to.be.closeTo(0, 0.005);
      expect(top.y - distance).to.be.closeTo(-29.5, 0.08);
    });
  }

  it("keep their height when steps are a tenth of a second long", async () => {
    const world = await metricWorld({ sleep: false });
    addFloor(world);
    const top = addPyramid(world, 4).at(-1);
    for (let step = 0; step < 100; step++) world.step(0.1);
    expect(top.y).to.be.closeTo(-3.5, 0.005);
  });

  const wedge = polygon({
    points: [
      { x: -1, y: 0.25 },
      { x: 0, y: -0.5 },
      { x: 1, y: 0.25 },
    ],
  });
  const lying = [
    circle({ radius: 0.25 }),
    capsule({ width: 2, height: 0.5 }),
    box({ width: 1, height: 0.5, radius: 0.1 }),
    wedge,
  ];
  const floors = [
    box({ width: 10, height: 1, y: 0.5 }),
    capsule({ width: 10, height: 1, y: 0.5 }),
    chain({ points: [-5, -0.3, 0, 0.4, 5].map((x) => ({ x, y: 0 })) }),
  ];
  for (const floor of floors) {
    it(`lie at their own height on a ${floor.kind}`, async () => {
      for (const shape of lying) {
        const world = await metricWorld();
        world.addBody({ type: "static", shape: floor });
        const body = world.addBody({ y: -1, shape });
        run(world, 120);
        expect(body.y, shape.kind).to.be.closeTo(-0.25, 0.005);
        expect(body.x, shape.kind).to.be.closeTo(0, 0.01);
        expect(body.isAwake, shape.kind).to.equal(false);
      }
    });
  }

  it("settle inside a concave outline", async () => {
    const world = await metricWorld();
    const cup = [
      [-2, -3],
      [-1, -3],
      [-1, 0],
      [1, 0],
      [1, -3],
      [2, -3],
      [2, 1],
      [-2, 1],
    ];
    world.addBody({ type: "static", shape: polygon({ points: cup.map(([x, y]) => ({ x, y })) }) });
    const ball = world.addBody({ y: -5, shape: circle({ radius: 0.5 }) });
    run(world, 120);
    expect(ball.y).to.be.closeTo(-0.5, 0.005);
  });

  for (const shape of [unitBox, circle({ radius: 0.5 })]) {
    it(`come apart without an explosion when made on one point, as a ${shape.kind}`, async () => {
      const world = await weightlessWorld();
      const bodies = world.addBodies({ positions: new Float32Array(600), shape });
      run(world, 20);
      expect(Math.max(...bodies.map((body) => Math.hypot(body.vx, body.vy)))).to.be.below(100);
    });
  }

  it("spread out from one point, five thousand of them", async () => {
    const world = await weightlessWorld();
    const bodies = world.addBodies({ positions: new Float32Array(10_000), shape: circle({ radius: 0.5 }) });
    run(world, 6);
    expect(bodies.every((body) => Number.isFinite(body.x + body.y))).to.equal(true);
    expect(bodies.filter((body) => Math.hypot(body.x, body.y) > 0.02).length).to.be.above(4000);
    expect(world.memoryUsed).to.be.below(130e6);
  });
});

describe("sleep", () => {
  afterEach(destroyWorlds);

  async function sleepingPyramids() {
    const world = await metricWorld();
    const floor = addFloor(world);
    const [near, far] = [addPyramid(world, 3), addPyramid(world, 3, 20)];
    run(world, 90);
    expect([...near, ...far].some((body) => body.isAwake)).to.equal(false);
    return { world, floor, near, far };
  }

  const disturbances = {
    "a velocity": ({ near }) => (near[0].vx = 0.1),
    "a teleport": ({ near }) => (near[0].x -= 0.01),
    "an impulse": ({ near }) => near[0].applyImpulse({ x: 0.1, y: 0 }),
    "the loss of one of its bodies": ({ near }) => near.shift().destroy(),
    "a falling body": ({ world }) => world.addBody({ y: -3.6, shape: unitBox }),
    "a kinematic body": ({ world }) => world.addBody({ type: "kinematic", x: -2.1, y: -0.5, vx: 1, shape: unitBox }),
    "a new static body": ({ world }) => world.addBody({ type: "static", x: -1.95, y: -0.5, shape: unitBox }),
  };
  for (const [name, disturb] of Object.entries(disturbances)) {
    it(`ends for one whole island, and no other, on ${name}`, async () => {
      const scene = await sleepingPyramids();
      disturb(scene);
      run(scene.world, 15);
      expect(scene.near.every((body) => body.isAwake)).to.equal(true);
      expect(scene.far.some((body) => body.isAwake)).to.equal(false);
    });
  }

  for (const [name, remove] of [
    ["destroyed", (floor) => floor.destroy()],
    ["moved away", (floor) => (floor.y = 100)],
  ]) {
    it(`ends when the floor is ${name}`, async () => {
      const { world, floor, far } = await sleepingPyramids();
      remove(floor);
      run(world, 30);
      expect(far[0].vy).to.be.closeTo(5, 0.05);
    });
  }

  it("never comes to an island with a body that may not sleep", async () => {
    const world = await metricWorld();
    addFloor(world);
    const below = world.addBody({ y: -0.5, shape: unitBox });
    world.addBody({ y: -1.5, shape: unitBox, sleep: false });
    run(world, 120);
    expect(below.isAwake).to.equal(true);
  });
});
