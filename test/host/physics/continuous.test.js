import { expect } from "chai";
import { box, capsule, chain, circle, polygon, segment } from "sprocket2d";
import { destroyWorlds, outline, pixelWorld, run, seeded } from "./support.js";

const SHOTS = [
  circle({ radius: 1 }),
  circle({ radius: 8 }),
  box({ width: 12, height: 3 }),
  capsule({ width: 16, height: 4 }),
];
const apart = { layer: "shot", collidesWith: ["default"] };

describe("fast bodies", () => {
  afterEach(destroyWorlds);

  const walls = {
    "1 px wall": { type: "static", shape: box({ width: 1, height: 40_000 }) },
    "1 px kinematic wall that comes at them": { type: "kinematic", vx: -900, shape: box({ width: 1, height: 40_000 }) },
    segment: { type: "static", shape: segment({ from: { x: 0, y: -20_000 }, to: { x: 0, y: 20_000 } }) },
    chain: {
      type: "static",
      shape: chain({ points: Array.from({ length: 401 }, (_, i) => ({ x: 0, y: 20_000 - 100 * i })) }),
    },
  };
  for (const [name, options] of Object.entries(walls)) {
    it(`never pass a ${name}, in 10,000 shots at up to 20,000 px/s`, async () => {
      const world = await pixelWorld({ layers: ["shot"] });
      const wall = world.addBody(options);
      const random = seeded(2);
      const shots = Array.from({ length: 10_000 }, (_, i) => {
        const [speed, heading] = [random(500, 20_000), random(-1.5, 1.5)];
        const [vx, vy] = [speed * Math.cos(heading), speed * Math.sin(heading)];
        const pose = { x: -12 - random(0, vx / 30), y: random(-15_000, 15_000), angle: random(-3, 3) };
        return world.addBody({
          ...pose,
          vx,
          vy,
          angularVelocity: random(-30, 30),
          shape: SHOTS[i % 4],
          restitution: i % 3 ? 0 : 1,
          ...apart,
        });
      });
      let hits = 0;
      run(world, 10, () => (hits += world.contactsBegun(wall).length));
      expect(shots.filter((shot) => shot.x > wall.x).length).to.equal(0);
      expect(hits).to.be.above(9900);
    });
  }

  it("are batted by a fast kinematic body, even from sleep", async () => {
    const world = await pixelWorld();
    const ball = world.addBody({ x: 500, shape: circle({ radius: 4 }) });
    run(world, 60);
    expect(ball.isAwake).to.equal(false);
    const bat = world.addBody({ type: "kinematic", vx: 9000, shape: box({ width: 2, height: 50 }) });
    run(world, 10);
    expect(ball.x).to.be.above(bat.x);
  });

  for (const bullet of [true, false]) {
    it(`${bullet ? "hit" : "may miss"} a thin dynamic body ${bullet ? "as" : "unless they are"} bullets`, async () => {
      const world = await pixelWorld();
      const plank = world.addBody({ x: 500, shape: box({ width: 2, height: 100 }) });
      const shot = world.addBody({ vx: 18_000, shape: circle({ radius: 2 }), bullet });
      run(world, 5);
      expect(shot.x < plank.x).to.equal(bullet);
      expect(plank.vx > 0).to.equal(bullet);
    });
  }

  for (const [motorSpeed, vy] of [25, 40].flatMap((spin) => [0, 150, 800].map((speed) => [-spin, speed]))) {
    it(`stay above a flipper of ${-motorSpeed} rad/s as bullets that fall at ${vy} px/s`, async () => {
      for (let shot = 0; shot < 12; shot++) {
        const world = await pixelWorld();
        const flipper = world.addBody({ density: 5, shape: box({ x: 35, width: 70, height: 8 }) });
        const anchor = { x: 0, y: 0 };
        world.addJoint({ type: "revolute", bodyB: flipper, anchor, min: -0.8, max: 0, motorSpeed, maxForce: 1e11 });
        const start = { x: 25 + 2 * shot, y: -11 - 4 * (shot % 6), vy };
        const ball = world.addBody({ ...start, bullet: true, shape: circle({ radius: 7 }) });
        run(world, 3);
        expect(flipper.toLocal({ x: ball.x, y: ball.y }).y, `shot ${shot}`).to.be.below(0);
      }
    });
  }

  it("are not swung round a spinning body that they hit as bullets", async () => {
    for (const x of [-30, -35, -40, -45]) {
      const world = await pixelWorld();
      world.addBody({ shape: box({ width: 20, height: 20 }), angularVelocity: 120 });
      const bullet = world.addBody({ x, vx: 2400, shape: circle({ radius: 3 }), density: 100, bullet: true });
      world.step();
      expect(bullet.x).to.be.within(-18, -12);
      expect(bullet.y).to.be.closeTo(0, 0.5);
    }
  });

  it("do not hold up a rolling body that they hit as bullets", async () => {
    const world = await pixelWorld();
    const barrel = world.addBody({ vx: 300, angularVelocity: 30, shape: circle({ radius: 20 }) });
    run(world, 60, (step) => {
      const pellet = { x: barrel.x, y: -35, vx: 300, vy: 2000, shape: circle({ radius: 1 }), density: 1e-3 };
      if (step % 3 === 0) world.addBody({ ...pellet, bullet: true });
    });
    expect(barrel.x).to.be.closeTo(300, 1);
  });

  it("report the wedge that throws them up from a floor", async () => {
    for (let x = -100; x > -150; x -= 5) {
      const world = await pixelWorld({ gravity: { x: 0, y: 900 } });
      world.addBody({ type: "static", y: 50, shape: box({ width: 4000, height: 100 }) });
      const wedge = world.addBody({ type: "static", shape: polygon({ points: outline(0, 0, 10, -4, 10, 0) }) });
      world.addBody({ x, y: -8, vx: 1500, friction: 0, shape: circle({ radius: 8 }) });
      let hits = 0;
      run(world, 12, () => (hits += world.contactsBegun(wedge).length));
      expect(hits, `from ${x}`).to.equal(1);
    }
  });

  it("go round a loop as far as their speed says", async () => {
    const turns = Array.from({ length: 128 }, (_, i) => (-i * Math.PI) / 64);
    const points = turns.map((turn) => ({ x: 200 * Math.cos(turn), y: 200 * Math.sin(turn) }));
    for (const vx of [700, 1500]) {
      const world = await pixelWorld();
      world.addBody({ type: "static", shape: chain({ points, loop: true }) });
      const ball = world.addBody({ y: 191.5, vx, friction: 0, shape: circle({ radius: 8 }) });
      let [due, gone, x, y] = [0, 0, ball.x, ball.y];
      run(world, 30, () => {
        due += Math.hypot(ball.vx, ball.vy) / 60;
        gone += Math.hypot(ball.x - x, ball.y - y);
        ({ x, y } = ball);
      });
      expect(gone / due).to.be.closeTo(1, 0.02);
    }
  });

  it("set off a sensor that they cross within one step", async () => {
    const world = await pixelWorld();
    const gate = world.addBody({ type: "static", x: 150, shape: circle({ radius: 5 }), sensor: true });
    const shot = world.addBody({ vx: 18_000, shape: box({ width: 4, height: 4 }) });
    world.step();
    expect(world.contactsBegun(gate)).to.have.length(1);
    expect(world.contactsBegun(gate)[0].normalX).to.be.closeTo(-1, 0.01);
    expect(shot.x).to.be.closeTo(300, 0.01);
    world.step();
    expect(world.contactsEnded(gate)).to.have.length(1);
  });

  const points = Array.from({ length: 1001 }, (_, i) => ({ x: 16 * i - 100, y: 0 }));
  const floors = {
    "a chain": chain({ points }),
    "a row of boxes": points.map(({ x }) => box({ width: 16, height: 16, x, y: 8 })),
  };
  for (const shape of [box({ width: 14, height: 14 }), circle({ radius: 7 }), capsule({ width: 10, height: 14 })]) {
    for (const [floor, speed] of Object.keys(floors).flatMap((name) => [
      [name, 40],
      [name, 900],
    ])) {
      it(`slide over the joins of ${floor} as a ${shape.kind} at ${speed} px/s`, async () => {
        const world = await pixelWorld({ gravity: { x: 0, y: 1000 } });
        world.addBody({ type: "static", shape: floors[floor] });
        const body = world.addBody({ y: -7, vx: speed, shape, friction: 0, fixedRotation: true });
        run(world, 600, () => expect(Math.abs(body.vy)).to.be.below(1));
        expect(body.x).to.be.closeTo(10 * speed, 0.5);
      });
    }
  }
});

describe("a one-way shape", () => {
  afterEach(destroyWorlds);

  const platforms = [box({ width: 100, height: 8, y: 4 }), chain({ points: [-50, 0, 50].map((x) => ({ x, y: 0 })) })];
  for (const shape of platforms) {
    for (const [clearance, lands] of [
      [-1, false],
      [2, true],
      [60, true],
      [900, true],
    ]) {
      it(`${lands ? "catches" : "drops"} a jump that clears a ${shape.kind} by ${clearance} px`, async () => {
        const world = await pixelWorld({ gravity: { x: 0, y: 1000 } });
        world.addBody({ type: "static", shape, oneWay: true });
        const vy = -Math.sqrt(2000 * (50 + clearance)) - 1000 / 480;
        const body = world.addBody({ y: 40, vy, shape: box({ width: 20, height: 20 }) });
        run(world, 200);
        if (lands) expect(body.y).to.be.closeTo(-10, 0.1);
        else expect(body.y).to.be.above(100);
      });
    }
  }
});
