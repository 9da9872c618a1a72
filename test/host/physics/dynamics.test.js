import { expect } from "chai";
import { box, capsule, circle, polygon, segment } from "sprocket2d";
import {
  addFloor,
  destroyWorlds,
  GRAVITY,
  metricWorld,
  pixelWorld,
  run,
  seeded,
  unitBox,
  weightlessWorld,
} from "./support.js";

describe("bodies in motion", () => {
  afterEach(destroyWorlds);

  it("fall by g t² / 2, scaled by their gravityScale", async () => {
    const world = await metricWorld();
    const plain = world.addBody();
    const light = world.addBody({ gravityScale: 0.25 });
    run(world, 120);
    expect(plain.vy).to.be.closeTo(2 * GRAVITY, 1e-3);
    expect(plain.y).to.be.closeTo(20, 0.05);
    expect(light.y).to.be.closeTo(5, 0.02);
  });

  it("lose speed to damping as e to the minus rate times time", async () => {
    const world = await weightlessWorld();
    const body = world.addBody({ shape: unitBox, vx: 10, angularVelocity: 4, linearDamping: 1, angularDamping: 2 });
    run(world, 60);
    expect(body.vx).to.be.closeTo(10 * Math.exp(-1), 0.02);
    expect(body.angularVelocity).to.be.closeTo(4 * Math.exp(-2), 0.01);
  });

  it("obey F = m a for one step, and take an impulse at a point as spin too", async () => {
    const world = await weightlessWorld();
    const body = world.addBody({ shape: box({ width: 2, height: 1 }), density: 3 });
    body.applyForce({ x: 360, y: 0 });
    body.applyTorque(150);
    run(world, 2);
    expect(body.vx).to.be.closeTo(1, 1e-5);
    expect(body.angularVelocity).to.be.closeTo(1, 1e-5);
    body.applyImpulse({ x: 0, y: 12 }, { x: body.x + 0.5, y: body.y });
    expect(body.vy).to.be.closeTo(2, 1e-5);
    expect(body.angularVelocity).to.be.closeTo(1 + 6 / 2.5, 1e-5);
  });

  it("turn about their center of mass, not their origin", async () => {
    const world = await weightlessWorld();
    const body = world.addBody({ shape: circle({ radius: 0.5, x: 2 }), angularVelocity: Math.PI / 2 });
    run(world, 60);
    expect(body.x).to.be.closeTo(2, 1e-3);
    expect(body.y).to.be.closeTo(-2, 1e-3);
  });

  it("have the mass and inertia of their shapes", async () => {
    const world = await weightlessWorld();
    const corner = [0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2];
    const points = corner.flatMap((x, i) => (i % 2 ? [] : { x, y: corner[i + 1] }));
    const cases = [
      [circle({ radius: 2 }), 4 * Math.PI, 8 * Math.PI],
      [box({ width: 4, height: 2, x: 30 }), 8, (8 * 20) / 12],
      // A 2 x 2 square, and two half discs whose centroids are 4 / 3π beyond its sides.
      [capsule({ width: 4, height: 2 }), 4 + Math.PI, 8 / 3 + Math.PI * (1.5 + 8 / (3 * Math.PI))],
      [polygon({ points }), 3, 3 / 6 + 4 / 3],
      [segment({ from: { x: 0, y: 0 }, to: { x: 1, y: 0 } }), 1, 0],
    ];
    for (const [shape, mass, inertia] of cases) {
      const body = world.addBody({ shape });
      expect(body.mass, shape.kind).to.be.closeTo(mass, 1e-4);
      expect(body.inertia, shape.kind).to.be.closeTo(inertia, 1e-3);
    }
  });

  for (const [share, slides] of [
    [0.95, false],
    [1.05, true],
  ]) {
    it(`${slides ? "slide" : "hold"} on a slope at ${share} of the friction angle`, async () => {
      const world = await metricWorld({ sleep: false });
      const angle = share * Math.atan(0.4);
      world.addBody({ type: "static", angle, shape: box({ width: 100, height: 1 }), friction: 0.8 });
      const body = world.addBody({ x: Math.sin(angle), y: -Math.cos(angle), angle, shape: unitBox, friction: 0.2 });
      run(world, 180);
      const speed = slides ? 3 * GRAVITY * (Math.sin(angle) - 0.4 * Math.cos(angle)) : 0;
      expect(Math.hypot(body.vx, body.vy)).to.be.closeTo(speed, 0.02);
    });
  }

  it("roll at two thirds of the speed that they slid in with, if they are discs", async () => {
    const world = await metricWorld();
    addFloor(world);
    const disc = world.addBody({ y: -0.5, vx: 6, shape: circle({ radius: 0.5 }) });
    run(world, 120);
    expect(disc.vx).to.be.closeTo(4, 0.02);
    expect(disc.angularVelocity).to.be.closeTo(8, 0.05);
  });

  for (const shape of [circle({ radius: 0.5 }), unitBox]) {
    it(`bounce to e² of their height, as a ${shape.kind}`, async () => {
      const world = await metricWorld();
      addFloor(world);
      const body = world.addBody({ y: -5.5, shape, restitution: 0.7 });
      let peak = 0;
      run(world, 140, (step) => step > 65 && (peak = Math.max(peak, -0.5 - body.y)));
      expect(peak).to.be.closeTo(0.49 * 5, 0.1);
      expect(body.angle).to.be.closeTo(0, 0.01);
      run(world, 600);
      expect(body.isAwake).to.equal(false);
    });
  }

  it("exchange velocity by the formula for an elastic collision", async () => {
    const world = await weightlessWorld();
    const ball = { shape: circle({ radius: 0.5 }), restitution: 1 };
    const light = world.addBody({ ...ball, vx: 4 });
    const heavy = world.addBody({ ...ball, x: 3, density: 3 });
    run(world, 60);
    expect(light.vx).to.be.closeTo(-2, 1e-3);
    expect(heavy.vx).to.be.closeTo(2, 1e-3);
  });

  it("keep their total momentum through a crowd's collisions", async () => {
    const world = await weightlessWorld({ sleep: false });
    const random = seeded(1);
    const shapes = [unitBox, circle({ radius: 0.5 }), capsule({ width: 1.2, height: 0.5 })];
    const bodies = Array.from({ length: 64 }, (_, i) => {
      const [x, y] = [2 * (i % 8) - 7, 2 * (i >> 3) - 7];
      return world.addBody({ x, y, vx: 1 - x, vy: -y, shape: shapes[i % 3], density: random(1, 5), restitution: 0.5 });
    });
    const momentum = (axis) => bodies.reduce((sum, body) => sum + body.mass * body[axis], 0);
    const before = [momentum("vx"), momentum("vy")];
    let hits = 0;
    run(world, 120, () => (hits += world.contactsBegun().length));
    expect(hits).to.be.above(64);
    expect(momentum("vx")).to.be.closeTo(before[0], 0.01);
    expect(momentum("vy")).to.be.closeTo(before[1], 0.01);
  });

  it("move alike in pixels and in meters", async () => {
    const [meters, pixels] = await Promise.all(
      [1, 50].map(async (meter) => {
        const world = await pixelWorld({ unitsPerMeter: meter, gravity: { x: 0, y: 10 * meter } });
        world.addBody({ type: "static", y: meter, shape: box({ width: 40 * meter, height: 2 * meter }) });
        const shape = box({ width: meter, height: meter });
        const bodies = [0.5, 1.6, 2.7].map((height) => world.addBody({ y: -height * meter, shape }));
        const ball = circle({ radius: 0.3 * meter });
        bodies.push(world.addBody({ x: -6 * meter, y: -2 * meter, vx: 4 * meter, shape: ball, restitution: 0.5 }));
        run(world, 240);
        return bodies.flatMap((body) => [body.x / meter, body.y / meter]);
      }),
    );
    meters.forEach((value, i) => expect(pixels[i]).to.be.closeTo(value, 0.01));
  });

  it("are carried by a kinematic platform, which nothing deflects", async () => {
    const world = await metricWorld();
    const platform = world.addBody({ type: "kinematic", vx: 1, vy: -0.5, shape: box({ width: 6, height: 1 }) });
    const rider = world.addBody({ y: -1, vx: 1, vy: -0.5, shape: unitBox, density: 50 });
    run(world, 240);
    expect([platform.vx, platform.vy]).to.deep.equal([1, -0.5]);
    expect(rider.x - platform.x).to.be.closeTo(0, 0.01);
    expect(rider.y - platform.y).to.be.closeTo(-1, 0.01);
  });

  it("are made and read in bulk, from a frozen array too, until one is destroyed", async () => {
    const world = await weightlessWorld();
    const bodies = Object.freeze(
      world.addBodies({ positions: [0, 1, 2, 3], velocities: [60, 0, 0, 0], angles: [0.5, 0.25] }),
    );
    const poses = new Float32Array(6);
    for (const x of [0, 1]) {
      world.readPoses(bodies, poses);
      expect([...poses]).to.deep.equal([x, 1, 0.5, 2, 3, 0.25]);
      world.step();
    }
    bodies[0].destroy();
    world.addBody();
    expect(() => world.readPoses(bodies, poses)).to.throw("destroyed");
  });

  it("start and stop with a change of type", async () => {
    const world = await metricWorld();
    const shelf = world.addBody({ type: "static", shape: unitBox });
    const crate = world.addBody({ y: -1, shape: unitBox });
    run(world, 90);
    expect(crate.isAwake).to.equal(false);
    shelf.type = "dynamic";
    run(world, 30);
    expect(crate.vy).to.be.closeTo(5, 0.05);
    shelf.type = "static";
    run(world, 90);
    expect(crate.y).to.be.closeTo(shelf.y - 1, 0.01);
  });
});
