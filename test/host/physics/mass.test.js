import { expect } from "chai";
import { box, capsule, chain, circle, polygon, segment } from "sprocket2d";
import { addFloor, destroyWorlds, expectCode, metricWorld, outline, run, unitBox, weightlessWorld } from "./support.js";

const ball = circle({ radius: 0.5 });

/** Area, centroid and polar moment, by asking the world about evenly scattered points. */
function sample(world, size) {
  const count = 30_000;
  const points = Array.from({ length: count }, (_, i) => ({
    x: (size * (i + 0.5)) / count,
    y: size * ((i * 0.6180339887) % 1),
  })).filter((point) => world.overlapPoint(point).length > 0);
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [x, y, area] = [mean((point) => point.x), mean((point) => point.y), (points.length * size * size) / count];
  return { area, x, y, inertia: area * mean((point) => (point.x - x) ** 2 + (point.y - y) ** 2) };
}

describe("a shape", () => {
  afterEach(destroyWorlds);

  it("shows its geometry, its area and the settings that it was given", () => {
    expect(circle({ radius: 2, x: 1, friction: 0.2 })).to.deep.include({
      ...{ x: 1, y: 0, radius: 2, width: 4, height: 4, friction: 0.2 },
      ...{ points: [{ x: 1, y: 0 }], area: 4 * Math.PI },
    });
    expect(box({ width: 4, height: 2, angle: 1 })).to.include({ width: 4, height: 2, angle: 1, radius: 0 });
    expect(box({ width: 4, height: 2, radius: 0.5 }).area).to.be.closeTo(8 - 0.25 * (4 - Math.PI), 1e-6);
    expect(capsule({ width: 2, height: 5 }).area).to.be.closeTo(6 + Math.PI, 1e-6);
    expect(polygon({ points: outline(0, 0, 0, 2, 1, 1, 2, 2, 2, 0) })).to.include({ area: 3, width: 2, height: 2 });
    expect(segment({ from: { x: 0, y: 0 }, to: { x: 3, y: 4 } }).area).to.be.closeTo(0, 1e-9);
    expect(chain({ points: outline(0, 0, 2, 0, 2, 2), loop: true }).area).to.equal(0);
  });

  const outlines = {
    triangle: outline(0, 0, 4, 0.5, 1, 3),
    "concave polygon": outline(0, 0, 4, 0, 4, 4, 2, 2, 0, 4),
  };
  for (const [name, points] of Object.entries(outlines)) {
    it(`that is a rounded ${name} keeps its edges, and weighs what it covers`, async () => {
      const world = await weightlessWorld();
      const shape = polygon({ points, radius: 0.4 });
      const body = world.addBody({ shape });
      const { area, x, y, inertia } = sample(world, 4.1);
      expect(shape.area).to.be.closeTo(area, 0.005 * area);
      expect(body.mass).to.be.closeTo(shape.area, 1e-4);
      expect(Math.hypot(body.centerOfMass.x - x, body.centerOfMass.y - y)).to.be.below(0.003);
      expect(body.inertia).to.be.closeTo(inertia, 0.01 * inertia);
      expect(world.castRay({ x: 2, y: -1, dx: 0, dy: 3 }).y).to.be.closeTo(points[1].y / 2, 1e-4);
      expect(world.overlapPoint({ x: 0.05, y: 0.05 })).to.be.empty;
      expectCode("INVALID_SHAPE", () => polygon({ points, radius: 1.5 }));
    });
  }
});

describe("a body's mass", () => {
  afterEach(destroyWorlds);

  it("can be set, scales its inertia, and lasts until a density is", async () => {
    const world = await weightlessWorld();
    const body = world.addBody({ shape: unitBox, mass: 12 });
    expect(body.inertia).to.be.closeTo(2, 1e-5);
    body.shape = ball;
    body.applyImpulse({ x: 6, y: 0 });
    expect([body.mass, body.vx]).to.deep.equal([12, 0.5]);
    body.density = 4;
    expect(body.mass).to.be.closeTo(Math.PI, 1e-5);
  });

  it("has a center that it turns about, and a velocity at each point", async () => {
    const world = await weightlessWorld();
    const body = world.addBody({ shape: unitBox, centerOfMass: { x: 2, y: 0 }, angularVelocity: Math.PI, vx: 1 });
    expect(body.velocityAt({ x: 2, y: 0 })).to.deep.equal({ x: 1, y: 0 });
    expect(body.velocityAt({ x: 2, y: -1 }).x).to.be.closeTo(1 + Math.PI, 1e-6);
    run(world, 60);
    expect(body.x).to.be.closeTo(5, 1e-3);
    body.centerOfMass = undefined;
    expect(body.centerOfMass).to.deep.equal({ x: 0, y: 0 });
  });

  it("rights a ball whose center is low", async () => {
    const world = await metricWorld();
    addFloor(world);
    const toy = world.addBody({ y: -0.5, angle: 2, shape: ball, centerOfMass: { x: 0, y: 0.3 }, angularDamping: 3 });
    run(world, 900);
    expect(toy.angle).to.be.closeTo(0, 0.05);
  });
});

describe("an explosion", () => {
  afterEach(destroyWorlds);

  it("strikes each body once, where it is nearest, and less the farther that is", async () => {
    const world = await weightlessWorld({ layers: ["ghost"] });
    const near = world.addBody({ x: 2.5, shape: [unitBox, box({ x: 1, width: 1, height: 1 })], asleep: true });
    const plank = world.addBody({ x: 1.5, y: -5.5, shape: box({ width: 4, height: 1 }) });
    const spared = [{ x: -11 }, { layer: "ghost" }, { sensor: true }, { type: "static" }].map((options) =>
      world.addBody({ x: -3, shape: ball, ...options }),
    );
    const hits = world.explode({ x: 0, y: 0, radius: 10, impulse: 20, layers: ["default"] });
    expect(hits.map(({ body }) => body)).to.have.ordered.members([near, plank]);
    expect(hits[1]).to.include({ x: 0, y: -5, fraction: 0.5 });
    expect(near.vx).to.be.closeTo((20 * 0.8) / 2, 1e-5);
    expect(plank.vy).to.be.closeTo((-20 * 0.5) / 4, 1e-5);
    expect(plank.angularVelocity).to.be.closeTo((1.5 * 10) / plank.inertia, 1e-5);
    expect([near.isAwake, ...spared.map(({ vx }) => vx)]).to.deep.equal([true, 0, 0, 0, 0]);
  });

  it("throws a body that it is inside away from its center", async () => {
    const world = await weightlessWorld();
    const bodies = [ball, unitBox].map((shape) => world.addBody({ x: 0.2, shape, mass: 1 }));
    world.explode({ x: 0, y: 0, radius: 1, impulse: 3 });
    for (const { vx } of bodies) expect(vx).to.be.closeTo(3, 1e-5);
  });
});

describe("bodies that start asleep", () => {
  afterEach(destroyWorlds);

  it("stay exactly where they are put, know what they touch, and wake as one", async () => {
    const world = await metricWorld();
    addFloor(world);
    const tower = world.addBodies({ positions: [0, -0.5, 0, -1.5, 0, -2.5], shape: unitBox, asleep: true });
    const [hanging, bob] = [8, 10].map((x) => world.addBody({ x, y: -5, shape: ball, asleep: true }));
    world.addJoint({ type: "distance", bodyA: hanging, bodyB: bob });
    const zone = world.addBody({ type: "static", x: 8, y: -5, shape: ball, sensor: true });
    world.addBody({ x: -9, y: -5, shape: ball });
    const all = [...tower, hanging, bob];
    expect(all.filter((body) => body.isAwake)).to.be.empty;
    run(world, 30, () => expect(all.filter((body) => body.isAwake)).to.be.empty);
    expect(all.map(({ y }) => y)).to.deep.equal([-0.5, -1.5, -2.5, -5, -5]);
    expect([world.contacts(tower[1]).length, world.contacts(zone).length]).to.deep.equal([2, 1]);

    tower[0].destroy();
    bob.wake();
    run(world, 90);
    expect(tower[2].y).to.be.closeTo(-1.5, 0.02);
    expect(hanging.y).to.be.closeTo(-0.5, 0.02);
  });

  it("are woken by a push before the first step, and refuse a velocity", async () => {
    const world = await weightlessWorld();
    const body = world.addBody({ shape: unitBox, asleep: true });
    body.vx = 6;
    world.step();
    expect(body.x).to.be.closeTo(0.1, 1e-6);
    expectCode("INVALID_ARGUMENT", () => world.addBody({ asleep: true, vx: 1 }));
  });
});
