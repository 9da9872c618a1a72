import { expect } from "chai";
import { box, circle } from "sprocket2d";
import { addFloor, destroyWorlds, GRAVITY, metricWorld, run, unitBox, weightlessWorld } from "./support.js";

const bob = circle({ radius: 0.05 });

/** The mean time between upward crossings of zero. */
function periodOf(world, read, steps) {
  const crossings = [];
  let before = read();
  run(world, steps, (step) => {
    const now = read();
    if (before < 0 && now >= 0) crossings.push((step - now / (now - before)) / 60);
    before = now;
  });
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1);
}

describe("joints", () => {
  afterEach(destroyWorlds);

  for (const type of ["revolute", "distance"]) {
    it(`swing a ${type} pendulum with the period 2π √(L / g), and keep its height`, async () => {
      const world = await metricWorld();
      const shape = circle({ radius: 0.2 });
      const body = world.addBody({ x: 2 * Math.sin(0.1), y: 2 * Math.cos(0.1), shape });
      world.addJoint({ type, bodyB: body, anchorA: { x: 0, y: 0 } });
      const length = type === "revolute" ? 2 + 0.02 / 2 : 2;
      expect(periodOf(world, () => body.x, 900)).to.be.closeTo(2 * Math.PI * Math.sqrt(length / GRAVITY), 0.01);
      let swing = 0;
      run(world, 180, () => (swing = Math.max(swing, body.x)));
      expect(swing).to.be.closeTo(0.2, 0.01);
    });
  }

  it("oscillate a spring at its frequency", async () => {
    const world = await weightlessWorld();
    const body = world.addBody({ x: 3.5, shape: unitBox });
    world.addJoint({ type: "distance", bodyB: body, rest: 3, frequency: 1.5, damping: 0 });
    expect(periodOf(world, () => body.x - 3, 240)).to.be.closeTo(1 / 1.5, 0.005);
  });

  it("let a rope go slack, and then carry the weight", async () => {
    const world = await metricWorld({ sleep: false });
    const body = world.addBody({ y: 1, shape: unitBox, density: 2 });
    const rope = world.addJoint({ type: "distance", bodyB: body, max: 4 });
    run(world, 30);
    expect([body.vy, rope.force]).to.satisfy(([speed, force]) => Math.abs(speed - 5) < 0.01 && force === 0);
    run(world, 90);
    expect(rope.position).to.be.closeTo(4, 0.005);
    expect(rope.force).to.be.closeTo(2 * GRAVITY, 0.05);
  });

  it("drive a hinge at the motor's speed, with no more than its torque, up to the limit", async () => {
    const world = await weightlessWorld();
    const body = world.addBody({ shape: unitBox, density: 6 });
    const hinge = world.addJoint({ type: "revolute", bodyB: body, motorSpeed: 2, maxForce: 4, min: -1, max: 4 });
    run(world, 15);
    expect(body.angularVelocity).to.be.closeTo(1, 0.01);
    run(world, 45);
    expect(body.angularVelocity).to.be.closeTo(2, 0.01);
    run(world, 180);
    expect(hinge.position).to.be.closeTo(4, 0.01);
    hinge.motorSpeed = -5;
    run(world, 240);
    expect(hinge.position).to.be.closeTo(-1, 0.01);
  });

  it("slide a prismatic joint down its axis as on a smooth slope, up to the limit", async () => {
    const world = await metricWorld();
    const body = world.addBody({ shape: box({ width: 1, height: 1, x: 1 }), angle: 0.3 });
    const slider = world.addJoint({ type: "prismatic", bodyB: body, axis: { x: 4, y: 3 }, max: 5 });
    run(world, 60);
    expect(slider.position).to.be.closeTo(0.5 * 0.6 * GRAVITY, 0.03);
    run(world, 120);
    expect(Math.hypot(body.x - 4, body.y - 3)).to.be.below(0.01);
    expect(body.angle).to.be.closeTo(0.3, 0.005);
  });

  it("hold a welded beam out straight, and move welded bodies as one", async () => {
    const world = await metricWorld();
    const beam = world.addBody({ x: 1, shape: box({ width: 2, height: 0.5 }) });
    world.addJoint({ type: "weld", bodyB: beam, anchor: { x: 0, y: 0 } });
    const [a, b] = [10, 11].map((x) => world.addBody({ x, shape: unitBox, gravityScale: 0 }));
    world.addJoint({ type: "weld", bodyA: a, bodyB: b, anchor: { x: 10.5, y: 0 } });
    a.applyAngularImpulse(1);
    run(world, 60);
    expect(beam.angle).to.be.closeTo(0, 0.005);
    for (const body of [a, b]) expect(body.angularVelocity).to.be.closeTo(12 / (2 * 5), 0.02);
  });

  it("drive a car on sprung wheels at the speed of their rims", async () => {
    const world = await metricWorld();
    addFloor(world);
    const chassis = world.addBody({ y: -1, shape: box({ width: 3, height: 0.5 }) });
    const axles = [-1, 1].map((x) => {
      const wheel = world.addBody({ x, y: -0.4, shape: circle({ radius: 0.4 }), friction: 1 });
      return world.addJoint({ type: "wheel", bodyA: chassis, bodyB: wheel, motorSpeed: 10, maxForce: 2 });
    });
    run(world, 300);
    expect(chassis.vx).to.be.closeTo(4, 0.03);
    for (const axle of axles) expect(axle.position).to.be.within(-0.1, -0.01);
  });

  it("drag a body to the mouse, but not with more than maxForce", async () => {
    const world = await weightlessWorld();
    const [free, weak] = [0, 20].map((y) => world.addBody({ y, shape: unitBox }));
    world.addJoint({ type: "mouse", bodyB: free, anchor: { x: 0, y: 0 } }).target = { x: 3, y: -2 };
    world.addJoint({ type: "mouse", bodyB: weak, maxForce: 2 }).target = { x: 100, y: 20 };
    run(world, 60);
    expect(Math.hypot(free.x - 3, free.y + 2)).to.be.below(0.01);
    expect(weak.vx).to.be.closeTo(2, 0.01);
  });

  for (const type of ["revolute", "distance", "weld", "prismatic"]) {
    it(`break a ${type} joint above its force, and not below`, async () => {
      const world = await metricWorld();
      const [strong, weak] = [15, 8].map((breakForce) => {
        const bodyB = world.addBody({ x: breakForce, y: 1, shape: unitBox });
        return world.addJoint({ type, bodyB, anchorA: { x: breakForce, y: 0.5 }, breakForce });
      });
      const broken = [];
      run(world, 60, () => broken.push(...world.jointsBroken()));
      expect(broken).to.have.members([weak]);
      expect([strong.isDestroyed, weak.isDestroyed]).to.deep.equal([false, true]);
      expect(weak.bodyB.vy).to.be.above(9);
    });
  }

  it("keep their bodies from colliding until they are destroyed", async () => {
    const world = await weightlessWorld();
    const [a, b] = [0, 0.5].map((x) => world.addBody({ x, shape: unitBox }));
    const joint = world.addJoint({ type: "distance", bodyA: a, bodyB: b, max: 5 });
    run(world, 60);
    expect(b.x - a.x).to.equal(0.5);
    joint.destroy();
    run(world, 60);
    expect(b.x - a.x).to.be.above(0.99);
  });

  for (const type of ["revolute", "distance"]) {
    it(`sleep and wake as one island, and go with a destroyed body, if ${type}`, async () => {
      const world = await metricWorld();
      const upper = world.addBody({ y: 1, shape: bob });
      const lower = world.addBody({ y: 2, shape: bob });
      const joints = [world.addJoint({ type, bodyB: upper }), world.addJoint({ type, bodyA: upper, bodyB: lower })];
      run(world, 90);
      expect([upper.isAwake, lower.isAwake]).to.deep.equal([false, false]);
      lower.wake();
      expect(upper.isAwake).to.equal(true);
      upper.destroy();
      run(world, 30);
      expect(joints.map((joint) => joint.isDestroyed)).to.deep.equal([true, true]);
      expect(lower.vy).to.be.closeTo(5, 0.01);
    });
  }

  it("hold more spokes on one hub than the solver has colors", async () => {
    const world = await weightlessWorld();
    const hub = world.addBody({ shape: circle({ radius: 2 }), angularVelocity: 2 });
    const joints = Array.from({ length: 60 }, (_, i) => {
      const bodyB = world.addBody({
        x: 3 * Math.cos(i),
        y: 3 * Math.sin(i),
        shape: circle({ radius: 0.2 }),
        collidesWith: [],
      });
      return world.addJoint({ type: "revolute", bodyA: hub, bodyB });
    });
    run(world, 120);
    for (const {
      anchors: [a, b],
    } of joints)
      expect(Math.hypot(a.x - b.x, a.y - b.y)).to.be.below(0.005);
  });
});
