import { expect } from "chai";
import { box, circle } from "sprocket2d";
import { addFloor, destroyWorlds, expectCode, metricWorld, pixelWorld, run } from "./support.js";

const gravity = { x: 0, y: 900 };
const origin = { x: 0, y: 0 };
const plank = box({ width: 60, height: 10 });

describe("a hinge", () => {
  afterEach(destroyWorlds);

  for (const rest of [Math.PI, -5, 20]) {
    it(`is wound to a spring's rest of ${rest.toFixed(1)}`, async () => {
      const world = await pixelWorld();
      const hinge = world.addJoint({ type: "revolute", bodyB: world.addBody({ shape: plank }), frequency: 2, rest });
      run(world, 180);
      expect(hinge.position).to.be.closeTo(rest, 0.01);
    });
  }

  it("counts whole turns when free, at more than half a turn a step too", async () => {
    for (const angularVelocity of [-7, 250]) {
      const world = await pixelWorld();
      const hinge = world.addJoint({ type: "revolute", bodyB: world.addBody({ shape: plank, angularVelocity }) });
      run(world, 120);
      expect(hinge.position).to.be.closeTo(2 * angularVelocity, 0.01);
    }
  });

  it("is where it was put, when a teleport resets it within its limits", async () => {
    const world = await pixelWorld();
    const door = world.addBody({ shape: plank });
    const hinge = world.addJoint({ type: "revolute", bodyB: door, min: 0, max: 4, motorSpeed: 5 });
    run(world, 60);
    door.angle = 0;
    expect(hinge.position).to.equal(0);
  });

  it("swings at its spring's frequency, wherever the pin is", async () => {
    for (const x of [0, 30, 300]) {
      const world = await pixelWorld();
      const bodyB = world.addBody({ x, shape: plank });
      const hinge = world.addJoint({ type: "revolute", bodyB, anchor: origin, frequency: 1, damping: 0, rest: 0.5 });
      run(world, 15);
      expect(hinge.position).to.be.closeTo(0.5, 0.03);
    }
  });

  it("holds a small body out level from a far weld", async () => {
    const world = await pixelWorld({ gravity });
    const bodyB = world.addBody({ x: 400, shape: circle({ radius: 2 }) });
    world.addJoint({ type: "weld", bodyB, anchor: origin });
    run(world, 60);
    expect(bodyB.y).to.be.closeTo(0, 0.1);
  });

  it("sleeps once its motor has reached the stop, and not before", async () => {
    const world = await pixelWorld();
    const bodyB = world.addBody({ shape: plank });
    const hinge = world.addJoint({ type: "revolute", bodyB, max: 0.05, motorSpeed: 0.01 });
    run(world, 400);
    expect(hinge.position).to.be.closeTo(0.05, 0.002);
    expect(bodyB.isAwake).to.equal(false);
  });
});

describe("a chain of twenty links", () => {
  afterEach(destroyWorlds);

  for (const kind of ["hinges", "rods", "ropes"]) {
    for (const ratio of [100, 1000]) {
      it(`of ${kind} swings a weight of ${ratio} links with under 1% of stretch`, async () => {
        const world = await pixelWorld({ gravity });
        let bodyA;
        for (let link = 0; link <= 20; link++) {
          const load =
            link < 20
              ? { shape: box({ width: 16, height: 4 }) }
              : { shape: box({ width: 8, height: 8 }), density: ratio };
          const bodyB = world.addBody({ x: 16 * link + 8, collidesWith: [], ...load });
          if (kind === "hinges") world.addJoint({ type: "revolute", bodyA, bodyB, anchor: { x: 16 * link, y: 0 } });
          else world.addJoint({ type: "distance", bodyA, bodyB, max: kind === "rods" ? undefined : bodyA ? 16 : 8 });
          bodyA = bodyB;
        }
        let [farthest, leftmost] = [0, 0];
        run(world, 240, () => {
          farthest = Math.max(farthest, Math.hypot(bodyA.x, bodyA.y));
          leftmost = Math.min(leftmost, bodyA.x);
        });
        expect(farthest).to.be.within(327, 331);
        expect(leftmost).to.be.below(-300);
      });
    }
  }

  it("reports the weight as each joint's force, and sleeps", async () => {
    const world = await pixelWorld({ gravity });
    const bodies = Array.from({ length: 20 }, (_, i) =>
      world.addBody({ y: 10 * i + 5, shape: circle({ radius: 4 }), density: i === 19 ? 200 : 1 }),
    );
    const joints = bodies.map((bodyB, i) =>
      world.addJoint({ type: "revolute", bodyA: bodies[i - 1], bodyB, anchor: { x: 0, y: 10 * i } }),
    );
    run(world, 120);
    joints.forEach(({ force }, i) => expect(force / (900 * bodies[0].mass)).to.be.closeTo(219 - i, 1));
    expect(bodies[19].isAwake).to.equal(false);
  });
});

describe("a thin limb under a load", () => {
  afterEach(destroyWorlds);

  async function depthUnder(density) {
    const world = await metricWorld({ sleep: false });
    const add = (y, width, height, more) =>
      world.addBody({ y, fixedRotation: true, shape: box({ width, height }), ...more });
    addFloor(world, { y: 0.2 });
    add(0.1, 0.2, 0.2);
    const limb = add(0.02, 0.4, 0.06);
    world.addJoint({ type: "revolute", bodyA: add(-1, 1, 1, { density }), bodyB: limb, anchor: { x: 0, y: 0.02 } });
    run(world, 120);
    return limb.y + 0.03;
  }

  it("sinks into a crate in proportion to that load, and no faster once it is deep", async () => {
    expect((await depthUnder(8)) / (await depthUnder(1))).to.be.closeTo(8, 0.3);
  });
});

describe("a bridge", () => {
  afterEach(destroyWorlds);

  for (const sag of [0, 1]) {
    it(`comes to rest under a crate, ${sag ? "slack" : "taut"}`, async () => {
      const world = await pixelWorld({ gravity });
      const at = (i) => ({ x: 20 * i, y: sag * i * (12 - i) });
      let bodyA;
      for (let i = 0; i < 12; i++) {
        const [from, to] = [at(i), at(i + 1)];
        const place = { x: from.x + 10, y: (from.y + to.y) / 2, angle: Math.atan2(to.y - from.y, 20) };
        const bodyB = world.addBody({ ...place, shape: box({ width: 20, height: 5 }) });
        world.addJoint({ type: "revolute", bodyA, bodyB, anchor: from });
        bodyA = bodyB;
      }
      world.addJoint({ type: "revolute", bodyB: bodyA, anchor: at(12) });
      const crate = world.addBody({ x: 120, y: at(6).y - 22, shape: box({ width: 30, height: 30 }) });
      run(world, 1200);
      expect(crate.isAwake).to.equal(false);
    });
  }
});

describe("hanging balls", () => {
  afterEach(destroyWorlds);

  for (const type of ["distance", "revolute"]) {
    it(`on ${type} joints pass a blow along, as in Newton's cradle`, async () => {
      const world = await pixelWorld({ gravity });
      const balls = [0, 1, 2, 3, 4].map((i) => {
        const place = i > 0 ? { x: 20 * i, y: 200 } : { x: -120, y: 160 };
        const bodyB = world.addBody({ ...place, shape: circle({ radius: 10 }), restitution: 1, friction: 0 });
        world.addJoint({ type, bodyB, anchorA: { x: 20 * i, y: 0 } });
        return bodyB;
      });
      let highest = 0;
      run(world, 120, () => (highest = Math.max(highest, 200 - balls[4].y)));
      expect(highest).to.be.within(34, 40.5);
    });
  }
});

describe("a motor joint", () => {
  afterEach(destroyWorlds);

  it("takes a body to a pose in another's frame", async () => {
    const world = await pixelWorld();
    const bodyA = world.addBody({ type: "kinematic", x: 100, angle: Math.PI / 2 });
    const bodyB = world.addBody({ shape: plank });
    world.addJoint({ type: "motor", bodyA, bodyB, rest: 4 }).target = { x: 50, y: 0 };
    run(world, 60);
    expect(Math.hypot(bodyB.x - 100, bodyB.y - 50)).to.be.below(0.01);
    expect(bodyB.angle).to.be.closeTo(4 - 2 * Math.PI, 0.001);
  });

  it("brakes as friction does, in a straight line", async () => {
    const world = await pixelWorld();
    const bodyB = world.addBody({ shape: plank, vx: 300, vy: 400, angularVelocity: 8 });
    world.addJoint({
      type: "motor",
      bodyB,
      velocity: origin,
      maxForce: 250 * bodyB.mass,
      maxTorque: 2 * bodyB.inertia,
    });
    run(world, 60);
    [150, 200, 6].forEach((speed, i) =>
      expect([bodyB.vx, bodyB.vy, bodyB.angularVelocity][i]).to.be.closeTo(speed, 0.1),
    );
  });

  it("is held back by a floor", async () => {
    const world = await pixelWorld();
    addFloor(world, { y: 50 });
    const bodyB = world.addBody({ shape: plank });
    world.addJoint({ type: "motor", bodyB, velocity: { x: 0, y: 100 }, maxForce: 1000 * bodyB.mass });
    run(world, 120);
    expect(bodyB.y).to.be.closeTo(45, 0.3);
  });

  it("has settings that other joints refuse", async () => {
    const world = await pixelWorld();
    const bodyB = world.addBody({});
    expectCode("INVALID_ARGUMENT", () => world.addJoint({ type: "wheel", bodyB, maxTorque: 1 }), "maxTorque");
    expectCode("INVALID_ARGUMENT", () => world.addJoint({ type: "motor", bodyB, max: 1 }), "max");
    expectCode("INVALID_STATE", () => (world.addJoint({ type: "weld", bodyB }).velocity = origin), "motor");
  });
});

describe("a rope", () => {
  afterEach(destroyWorlds);

  it("keeps its length when it is whirled at 4,000 px/s", async () => {
    const world = await pixelWorld();
    const bodyA = world.addBody({ shape: circle({ radius: 20 }) });
    const bodyB = world.addBody({ x: 80, vy: 4000, shape: circle({ radius: 3 }) });
    const rope = world.addJoint({ type: "distance", bodyA, bodyB, max: 80 });
    run(world, 10);
    run(world, 30, () => expect(rope.position).to.be.closeTo(80, 1));
  });
});

describe("a loaded chain that is cut loose", () => {
  afterEach(destroyWorlds);

  it("replays alike among any number of crates, whatever room the joints' lists have", async () => {
    for (let crates = 20; crates <= 200; crates += 20) {
      const world = await pixelWorld({ gravity, sleep: false });
      addFloor(world, { shape: box({ width: 12000, height: 2 }) });
      world.addJoint({ type: "revolute", bodyB: world.addBody({ x: -500, y: -300, shape: plank }), motorSpeed: 1 });
      for (let i = 0; i < crates; i++)
        world.addBody({ x: 300 + 25 * i, y: -10, shape: box({ width: 20, height: 20 }) });
      const links = [0, 1, 2, 3, 4, 5].map((i) =>
        world.addBody({ y: 20 * i - 190, shape: box({ width: 4, height: 20 }) }),
      );
      links.push(world.addBody({ y: -60, mass: 24000, shape: circle({ radius: 20 }) }));
      const pins = links.map((bodyB, i) =>
        world.addJoint({ type: "revolute", bodyA: links[i - 1], bodyB, anchor: { x: 0, y: 20 * i - 200 } }),
      );
      run(world, 60);
      for (const pin of pins) pin.destroy();
      const snapshot = world.snapshot();
      run(world, 60);
      const hash = world.hash();
      for (let i = 0; i < 300; i++) world.addJoint({ type: "revolute", bodyB: world.addBody({ x: i, y: -2000 }) });
      world.step();
      world.restore(snapshot);
      run(world, 60);
      expect(world.hash()).to.equal(hash);
    }
  });
});

describe("two welded elastic balls", () => {
  afterEach(destroyWorlds);

  const ball = { shape: circle({ radius: 10 }), restitution: 1, friction: 0 };
  function addPair(world, first, second) {
    const [bodyA, bodyB] = [first, second].map((options) => world.addBody({ ...ball, ...options }));
    world.addJoint({ type: "weld", bodyA, bodyB, anchor: bodyA });
    return bodyA;
  }

  for (const other of ["ball", "pair"]) {
    it(`hand all their speed to a ${other} of the same mass`, async () => {
      const world = await pixelWorld();
      const striker = addPair(world, { x: -60, vx: 300 }, { x: -80, vx: 300 });
      const struck = other === "pair" ? addPair(world, { x: 0 }, { x: 20 }) : world.addBody({ ...ball, density: 2 });
      run(world, 30);
      expect(striker.vx).to.be.closeTo(0, 1);
      expect(struck.vx).to.be.closeTo(300, 1);
    });
  }

  it("regain their height, though fifty land at once", async () => {
    const world = await pixelWorld({ gravity });
    addFloor(world, { shape: box({ width: 6000, height: 2 }) });
    const feet = Array.from({ length: 50 }, (_, i) => addPair(world, { x: 50 * i, y: -210 }, { x: 50 * i, y: -230 }));
    run(world, 80);
    for (const foot of feet) expect(foot.y).to.be.closeTo(-210, 4);
  });
});

describe("a joint that can break", () => {
  afterEach(destroyWorlds);

  for (const restitution of [0, 0.5]) {
    it(`breaks under a hit with restitution ${restitution}, wherever in a step that falls`, async () => {
      for (let x = -100; x > -120; x -= 2) {
        const world = await pixelWorld();
        const bodyB = world.addBody({ shape: box({ width: 20, height: 20 }) });
        const weld = world.addJoint({ type: "weld", bodyB, breakForce: 9000 * bodyB.mass });
        world.addBody({ x, vx: 600, restitution, shape: circle({ radius: 16 }) });
        for (let step = 0; step < 10; step++) world.step(1 / 30);
        expect(weld.isDestroyed, `from ${x}`).to.equal(true);
      }
    });
  }
});

describe("what joints hold", () => {
  afterEach(destroyWorlds);

  const ball = { shape: circle({ radius: 10 }), restitution: 0.8, friction: 0 };

  it("is knocked up when it hangs by a rope", async () => {
    const world = await pixelWorld({ gravity });
    const bodyB = world.addBody({ ...ball, y: 200 });
    world.addJoint({ type: "distance", bodyB, anchorA: origin, max: 200 });
    run(world, 10);
    world.addBody({ ...ball, y: 221, vy: -400 });
    run(world, 24);
    expect(200 - bodyB.y).to.be.closeTo(360 ** 2 / (2 * 900), 3);
  });

  it("bats a heavy ball as a wall would, when a motor drives it", async () => {
    const world = await pixelWorld();
    const bodyB = world.addBody({ shape: box({ width: 200, height: 6 }), angularVelocity: 5 });
    world.addJoint({ type: "revolute", bodyB, motorSpeed: 5 });
    const struck = world.addBody({ ...ball, x: 80, y: 16, mass: bodyB.mass });
    run(world, 4);
    expect(Math.hypot(struck.vx, struck.vy)).to.be.closeTo(1.8 * 5 * 80, 15);
  });
});
