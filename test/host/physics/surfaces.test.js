import { expect } from "chai";
import { box, chain, circle } from "sprocket2d";
import { addFloor, destroyWorlds, GRAVITY, metricWorld, outline, run, unitBox, weightlessWorld } from "./support.js";

const ball = circle({ radius: 0.5 });

describe("a conveyor", () => {
  afterEach(destroyWorlds);

  for (const [name, shape] of Object.entries({
    box: box({ width: 99, height: 2, y: 1 }),
    chain: chain({ points: outline(-50, 0, 1, 0, 50, 0) }),
  })) {
    it(`that is a ${name} brings a crate up to its speed by friction, however slow that is`, async () => {
      const world = await metricWorld();
      const belt = world.addBody({ type: "static", shape, friction: 0.4 });
      const crate = world.addBody({ y: -0.5, shape: unitBox, friction: 0.4 });
      run(world, 60);
      belt.surfaceSpeed = 3;
      run(world, 30);
      expect(crate.vx).to.be.closeTo(0.4 * GRAVITY * 0.5, 0.03);
      run(world, 60);
      expect(crate.vx).to.be.closeTo(3, 1e-3);
      belt.surfaceSpeed = -0.01;
      run(world, 200);
      expect(crate.vx).to.be.closeTo(-0.01, 1e-4);
    });
  }

  it("drives the body that has it, as tracks do", async () => {
    const world = await metricWorld();
    addFloor(world);
    const tank = world.addBody({ y: -0.25, shape: box({ width: 3, height: 0.5 }), surfaceSpeed: 2 });
    run(world, 60);
    expect(tank.vx).to.be.closeTo(2, 1e-3);
  });

  it("throws a ball that bounces on it as a moving floor does", async () => {
    const speeds = [];
    for (const motion of [{ surfaceSpeed: 3 }, { type: "kinematic", vx: 3 }]) {
      const world = await weightlessWorld();
      addFloor(world, motion);
      const body = world.addBody({ y: -1, vy: 9, shape: ball, restitution: 1 });
      run(world, 10);
      speeds.push(body.vx);
    }
    expect(speeds[0]).to.be.above(0.9).and.closeTo(speeds[1], 0.02);
  });
});

describe("rolling resistance", () => {
  afterEach(destroyWorlds);

  for (const radius of [0.2, 2]) {
    it(`slows a ball of radius ${radius} evenly, until it sleeps`, async () => {
      const world = await metricWorld();
      addFloor(world, { rollingResistance: radius > 1 ? 0.15 : 0 });
      const options = { y: -radius, vx: 3, angularVelocity: 3 / radius, rollingResistance: radius > 1 ? 0.1 : 0.15 };
      const body = world.addBody({ ...options, shape: circle({ radius }) });
      run(world, 90);
      // A third of a rolling disc's energy is in its spin.
      expect(body.vx).to.be.closeTo(3 - (2 / 3) * 0.15 * GRAVITY * 1.5, 0.03);
      run(world, 150);
      expect(body.isAwake).to.equal(false);
    });
  }

  it("holds a ball on a slope of up to its own rise", async () => {
    for (const [rise, isHeld] of [
      [0.18, true],
      [0.22, false],
    ]) {
      const world = await metricWorld({ gravity: { x: rise * GRAVITY, y: GRAVITY }, sleep: false });
      addFloor(world);
      const body = world.addBody({ y: -0.5, shape: ball, rollingResistance: 0.2 });
      run(world, 60);
      const { x, vx } = body;
      run(world, 240);
      if (isHeld) expect(body.x).to.be.closeTo(x, 1e-3);
      else expect(body.vx - vx).to.be.closeTo((2 / 3) * 0.02 * GRAVITY * 4, 0.02);
    }
  });
});

describe("a contact's impulse", () => {
  afterEach(destroyWorlds);

  for (const restitution of [0, 0.5, 1]) {
    it(`is the momentum that a hit passes on, with a restitution of ${restitution}`, async () => {
      for (const shape of [ball, unitBox]) {
        const world = await weightlessWorld();
        const target = world.addBody({ shape, mass: 3 });
        world.addBody({ x: -2, vx: 4, shape, mass: 1, restitution });
        while (world.contactsBegun(target).length === 0) world.step();
        expect(world.contactsBegun(target)[0].impulse).to.be.closeTo(3 * (1 + restitution), 0.05);
        expect(target.vx).to.be.closeTo(1 + restitution, 0.02);
      }
    });
  }

  it("is a resting load's weight for one step, and nothing for a sensor", async () => {
    const world = await metricWorld();
    const floor = addFloor(world);
    for (const y of [-0.5, -1.5])
      world.addBody({ y, shape: [unitBox, circle({ radius: 0.6, sensor: true })], mass: 3 });
    run(world, 90);
    const [solid, sensed] = world.contacts(floor);
    expect(solid.impulse).to.be.closeTo((6 * GRAVITY) / 60, 0.01);
    expect(sensed.impulse).to.equal(0);
  });
});
