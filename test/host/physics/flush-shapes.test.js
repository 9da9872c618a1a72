import { expect } from "chai";
import { box, capsule, chain, circle, polygon, segment } from "sprocket2d";
import { destroyWorlds, outline, pixelWorld, run } from "./support.js";

const WIDTH = 24;
const lefts = Array.from({ length: 40 }, (_, i) => WIDTH * (i - 10));
const brick = (left, y = 8) => box({ width: WIDTH, height: 16, x: left + WIDTH / 2, y });
const ends = (left) => [left, left + WIDTH].map((x) => ({ x, y: 0 }));
const line = (left) => segment({ from: ends(left)[0], to: ends(left)[1] });
const link = (left) => chain({ points: ends(left) });

/** The bodies of a floor whose top is y = 0 in their frame. */
const FLOORS = {
  "bricks of one body": [{ shape: lefts.map((left) => brick(left)) }],
  "two courses of bricks": lefts.flatMap((left) => [{ shape: brick(left) }, { shape: brick(left + 7, 24) }]),
  "kinematic bricks": lefts.map((left) => ({ type: "kinematic", shape: brick(left) })),
  "bricks that overlap": lefts.map((left) => ({ shape: box({ width: WIDTH + 5, height: 16, x: left, y: 8 }) })),
  segments: lefts.map((left) => ({ shape: line(left) })),
  "bricks, segments and chains in turn": lefts.map((left, i) => ({ shape: [brick, line, link, link][i % 4](left) })),
  triangles: lefts.map((left) => ({ shape: polygon({ points: [...ends(left), { x: left + 5, y: 20 }] }) })),
  "one heavy dynamic body": [
    { type: "dynamic", density: 1e5, gravityScale: 0, shape: lefts.map((left) => brick(left)) },
  ],
};

describe("flush shapes", () => {
  afterEach(destroyWorlds);

  for (const [name, parts] of Object.entries(FLOORS)) {
    /** Everything is turned by `angle`, and `turn` gives a vector of the floor's frame in the world's. */
    async function build(angle, gravity) {
      const turn = (x, y) => ({
        x: x * Math.cos(angle) - y * Math.sin(angle),
        y: x * Math.sin(angle) + y * Math.cos(angle),
      });
      const world = await pixelWorld({ gravity: turn(0, gravity) });
      for (const part of parts) world.addBody({ type: "static", angle, ...part });
      const launch = (x, y, vx, vy, options) =>
        world.addBody({ ...turn(x, y), angle, vx: turn(vx, vy).x, vy: turn(vx, vy).y, friction: 0, ...options });
      return { world, turn, launch };
    }

    it(`bounce a ball as one wall would: ${name}`, async () => {
      const { world, turn, launch } = await build(0.3, 0);
      for (const [vx, vy] of [
        [250, 250],
        [-600, 90],
        [40, 900],
        [1500, 1500],
        [0, 120],
      ]) {
        for (let shot = 0; shot < 24; shot++) {
          const bullet = name.includes("dynamic");
          const body = launch(100 + 1.01 * shot, -12 - 0.37 * shot, vx, vy, {
            shape: circle({ radius: 6 }),
            restitution: 1,
            bullet,
          });
          run(world, 15);
          const wanted = turn(vx, -vy);
          expect(Math.hypot(body.vx - wanted.x, body.vy - wanted.y), `at ${vx}, ${vy}`).to.be.below(
            0.01 * Math.hypot(vx, vy),
          );
          body.destroy();
        }
      }
    });

    it(`bounce what lands flat across a join straight back: ${name}`, async () => {
      const { world, launch } = await build(0, 0);
      const legs = [-15, 15].map((x) => circle({ radius: 5, x, y: 2 }));
      for (const shape of [box({ width: 20, height: 14 }), capsule({ width: 70, height: 14 }), legs]) {
        for (const x of [96, 99, 103.5]) {
          const body = launch(x, -20, 0, 230, { shape, restitution: 1, friction: 0.6 });
          run(world, 10);
          expect(Math.hypot(body.vx, body.vy + 230, 10 * body.angularVelocity), `at ${x}`).to.be.below(2);
          body.destroy();
        }
      }
    });

    it(`let things slide along: ${name}`, async () => {
      const { world, turn, launch } = await build(-0.2, 2000);
      const shapes = [box({ width: 14, height: 14 }), circle({ radius: 7 }), capsule({ width: 30, height: 14 })];
      for (const shape of shapes) {
        for (const [speed, fixedRotation] of [
          [35, true],
          [130, false],
          [500, true],
        ]) {
          const body = launch(1.3, -7, speed, 0, { shape, fixedRotation });
          run(world, 60);
          const wanted = turn(speed, 0);
          expect(Math.hypot(body.vx - wanted.x, body.vy - wanted.y), `${shape.kind} at ${speed}`).to.be.below(1);
          body.destroy();
        }
      }
    });
  }

  it("report a touch only with the brick that a ball hits", async () => {
    const world = await pixelWorld();
    for (const left of lefts) world.addBody({ type: "static", shape: brick(left), data: left });
    for (let x = 0.7; x < WIDTH - 0.5; x += 0.5) {
      for (const [vx, vy] of [
        [0, 300],
        [300, 300],
        [-500, 200],
      ]) {
        const body = world.addBody({
          x: x - (vx * 23) / vy,
          y: -31,
          vx,
          vy,
          shape: circle({ radius: 8 }),
          restitution: 1,
          friction: 0,
        });
        const hit = [];
        run(world, 20, () => hit.push(...world.contactsBegun(body).map(({ other }) => other.data)));
        expect(hit, `at ${x}, going ${vx}`).to.deep.equal([0]);
        body.destroy();
      }
    }
  });

  it("let a concave body slide over bricks without catching on its own cuts", async () => {
    const cup = polygon({ points: outline(-20, -20, -15, -20, -15, 15, 15, 15, 15, -20, 20, -20, 20, 20, -20, 20) });
    for (let x = 0; x < WIDTH; x += 0.4) {
      const world = await pixelWorld({ gravity: { x: 0, y: 900 } });
      for (const left of lefts) world.addBody({ type: "static", shape: brick(left) });
      const body = world.addBody({ x, y: -20.04, angle: 0.002, vx: 800, friction: 0, shape: cup });
      run(world, 3);
      expect(body.vx, `from ${x}`).to.be.closeTo(800, 1);
    }
  });

  it("let a box slide from a platform onto solid ground", async () => {
    for (let start = 0; start < 20; start++) {
      const world = await pixelWorld({ gravity: { x: 0, y: 900 } });
      world.addBody({ type: "static", x: 80, y: 8, shape: box({ width: 160, height: 16, oneWay: true }) });
      world.addBody({ type: "static", x: 240, y: 8, shape: box({ width: 160, height: 16 }) });
      const body = world.addBody({ x: 110 + start, y: -6, vx: 60, friction: 0, shape: box({ width: 16, height: 12 }) });
      run(world, 90);
      expect(body.vx).to.be.closeTo(60, 1);
    }
  });

  it("keep their real corners and steps", async () => {
    const world = await pixelWorld({ gravity: { x: 0, y: 900 } });
    for (const left of lefts) world.addBody({ type: "static", shape: brick(left, left < 48 ? 8 : 6) });
    const crate = world.addBody({
      y: -7,
      vx: 100,
      shape: box({ width: 14, height: 14 }),
      friction: 0,
      fixedRotation: true,
    });
    run(world, 60);
    expect(crate.x).to.be.closeTo(41, 0.3);
  });

  it("hold the tip of a leaning wedge in the corner of a room", async () => {
    const world = await pixelWorld({ gravity: { x: 0, y: 900 } });
    const walls = [
      box({ width: 400, height: 40, y: 20 }),
      box({ width: 40, height: 400, x: -20 }),
      box({ width: 40, height: 400, x: 60 }),
    ];
    world.addBody({ type: "static", shape: walls, friction: 0 });
    const wedge = world.addBody({
      shape: polygon({
        points: [
          { x: 0, y: 0 },
          { x: 40, y: -50 },
          { x: 30, y: -55 },
        ],
      }),
    });
    run(world, 120);
    expect(Math.hypot(wedge.x, wedge.y)).to.be.below(0.3);
  });
});

describe("a body that tumbles on a floor with no friction", () => {
  afterEach(destroyWorlds);

  it("keeps its speed along it, at a low tick rate", async () => {
    for (let angle = 0.1; angle < 3; angle += 0.25) {
      const world = await pixelWorld({ gravity: { x: 0, y: 900 } });
      world.addBody({ type: "static", y: 50, shape: box({ width: 4000, height: 100 }) });
      const body = world.addBody({ y: -80, angle, vx: 300, friction: 0, shape: box({ width: 40, height: 10 }) });
      for (let step = 0; step < 40; step++) world.step(1 / 20);
      expect(body.vx).to.be.closeTo(300, 1);
    }
  });
});

describe("a thin plank that is put partly in a floor of bricks", () => {
  afterEach(destroyWorlds);

  it("slides over the joins as it comes out", async () => {
    for (let x = 0; x < 16; x += 2) {
      const world = await pixelWorld({ gravity: { x: 0, y: 900 } });
      const brick = box({ width: 16, height: 16 });
      for (let i = -5; i < 20; i++) world.addBody({ type: "static", x: 16 * i, y: 8, shape: brick });
      const plank = world.addBody({ x, y: -1, vx: 300, friction: 0, shape: box({ width: 90, height: 4 }) });
      run(world, 30);
      expect(plank.vx).to.be.closeTo(300, 1);
    }
  });
});
