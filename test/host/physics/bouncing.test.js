import { expect } from "chai";
import { box, capsule, chain, circle } from "sprocket2d";
import { destroyWorlds, pixelWorld, run } from "./support.js";

const GRAVITY = 900;
const ELASTIC = { restitution: 1, friction: 0 };
const ball = circle({ radius: 10 });
const degrees = ({ vx, vy }) => (Math.atan2(vy, vx) * 180) / Math.PI;
const energyOf = (bodies) => bodies.reduce((sum, { mass, vx, vy }) => sum + 0.5 * mass * (vx * vx + vy * vy), 0);

async function worldWithFloor() {
  const world = await pixelWorld({ gravity: { x: 0, y: GRAVITY } });
  world.addBody({ type: "static", y: 50, shape: box({ width: 4000, height: 100 }) });
  return world;
}

/** The height that a body whose underside is 10 below its middle would rise to. */
const apexOf = ({ y, vy }) => -10 - y + (vy * vy) / (2 * GRAVITY);

describe("a perfectly elastic bounce", () => {
  afterEach(destroyWorlds);

  for (const rate of [20, 30, 60, 144, 240]) {
    it(`keeps its height for half a minute at ${rate} Hz, however low`, async () => {
      const world = await worldWithFloor();
      const shapes = [ball, box({ width: 20, height: 20 }), capsule({ width: 40, height: 20 })];
      const drops = shapes.flatMap((shape) => [1, 4, 30, 400].map((height) => ({ shape, height })));
      const bodies = drops.map(({ shape, height }, i) =>
        world.addBody({ x: 60 * i, y: -10 - height, shape, restitution: 1 }),
      );
      const apexes = drops.map(() => 0);
      for (let step = 0; step < 30 * rate; step++) {
        world.step(1 / rate);
        // The velocity is that of the last substep's middle, a 480th of a second behind the pose.
        if (step > 29 * rate) bodies.forEach(({ y, vy }, i) => (apexes[i] = apexOf({ y, vy: vy + GRAVITY / 480 })));
      }
      drops.forEach(({ shape, height }, i) =>
        expect(apexes[i], `${shape.kind} from ${height}`).to.be.closeTo(height, 0.02 * height + 0.1),
      );
    });
  }

  it("makes no energy in a deep pit at a low tick rate", async () => {
    for (const shape of [circle({ radius: 7 }), box({ width: 14, height: 14 })]) {
      const world = await worldWithFloor();
      for (const x of [-600, 600]) world.addBody({ type: "static", x, shape: box({ width: 1020, height: 20_000 }) });
      const bodies = Array.from({ length: 100 }, (_, i) =>
        world.addBody({ x: (i % 10) * 16 - 75 + Math.sin(i), y: -10 - 17 * Math.floor(i / 10), shape, ...ELASTIC }),
      );
      const stored = ({ mass, inertia, y, angularVelocity }) =>
        0.5 * inertia * angularVelocity ** 2 - mass * GRAVITY * y;
      const total = () => bodies.reduce((sum, body) => sum + stored(body), energyOf(bodies));
      const first = total();
      for (let step = 0; step < 600; step++) world.step(1 / 20);
      expect(total() / first).to.be.within(0.9, 1.01);
    }
  });

  it("makes no energy as it goes round a loop at a low tick rate", async () => {
    const world = await pixelWorld({ gravity: { x: 0, y: GRAVITY } });
    const at = (angle) => ({ x: 80 * Math.cos(angle), y: -80 - 80 * Math.sin(angle) });
    const points = Array.from({ length: 64 }, (_, i) => at((i * Math.PI) / 32));
    world.addBody({ type: "static", shape: chain({ points, loop: true }) });
    const body = world.addBody({ y: -8.3, vx: 700, shape: circle({ radius: 8 }), ...ELASTIC });
    const total = () => energyOf([body]) - body.mass * GRAVITY * body.y;
    const first = total();
    for (let step = 0; step < 400; step++) world.step(1 / 20);
    expect(total() / first).to.be.within(0.85, 1.01);
  });

  it("does not stir a stack at rest", async () => {
    const world = await worldWithFloor();
    const stack = [0, 1, 2, 3].map((i) =>
      world.addBody({ y: -10 - 20 * i, shape: box({ width: 20, height: 20 }), restitution: 1 }),
    );
    run(world, 120);
    expect(stack.some((body) => body.isAwake)).to.equal(false);
  });

  for (const [struck, gap] of [
    [1, 0],
    [2, 0],
    [1, -0.1],
    [3, 0.3],
  ]) {
    it(`passes ${struck} down a row of twelve balls ${gap} px apart`, async () => {
      const world = await pixelWorld();
      const add = (x, vx) => world.addBody({ x, vx, shape: ball, ...ELASTIC });
      const cues = Array.from({ length: struck }, (_, i) => add(-103 - 20 * i, 600)).reverse();
      const balls = [...cues, ...Array.from({ length: 12 }, (_, i) => add(i * (20 + gap), 0))];
      run(world, 30);
      balls.forEach(({ vx }, i) => expect(vx).to.be.closeTo(i < 12 ? 0 : 600, 6));
    });
  }

  for (const gap of [0, 0.2]) {
    it(`keeps Newton's cradle swinging, with its balls ${gap} px apart`, async () => {
      const world = await pixelWorld({ gravity: { x: 0, y: GRAVITY } });
      const balls = [0.7, 0, 0, 0, 0].map((angle, i) => {
        const anchor = { x: i * (20 + gap), y: 0 };
        const at = { x: anchor.x - 200 * Math.sin(angle), y: 200 * Math.cos(angle) };
        const bodyB = world.addBody({ ...at, shape: ball, ...ELASTIC });
        world.addJoint({ type: "distance", bodyB, anchorA: anchor, anchorB: { x: 0, y: 0 } });
        return bodyB;
      });
      const total = () => balls.reduce((sum, { mass, y }) => sum + mass * GRAVITY * (200 - y), energyOf(balls));
      const first = total();
      run(world, 600, () => expect(balls[2].x).to.be.closeTo(2 * (20 + gap), 10));
      expect(total() / first).to.be.closeTo(1, 0.005);
    });
  }

  it("keeps its energy and momentum in a pool break, from any side", async () => {
    for (const speed of [100, 600, 3000]) {
      for (const y of [0, 3, 14]) {
        const world = await pixelWorld({ sleep: false });
        const add = (options) => world.addBody({ shape: ball, ...ELASTIC, ...options });
        const balls = [add({ x: -43, y, vx: speed, bullet: true })];
        for (let row = 0; row < 5; row++) {
          for (let i = 0; i <= row; i++) balls.push(add({ x: row * Math.sqrt(300), y: (i - row / 2) * 20 }));
        }
        const first = energyOf(balls);
        run(world, 60);
        expect(energyOf(balls) / first).to.be.closeTo(1, 0.01);
        expect(balls.reduce((sum, { vx }) => sum + vx, 0)).to.be.closeTo(speed, 0.001 * speed);
      }
    }
  });

  for (const [rate, speed, bullet] of [
    [60, 100, false],
    [60, 600, false],
    [30, 400, false],
    [60, 5000, true],
    [240, 900, false],
  ]) {
    it(`sends a ball off along the line of centers, at ${speed} px/s and ${rate} Hz`, async () => {
      const world = await pixelWorld();
      for (const offset of [2, 10, 16, 19]) {
        for (let shot = 0; shot < 10; shot++) {
          const cue = world.addBody({
            x: -30 - (shot * speed) / rate / 10,
            y: offset,
            vx: speed,
            shape: ball,
            bullet,
            ...ELASTIC,
          });
          const struck = world.addBody({ shape: ball, ...ELASTIC });
          for (let step = 0; step < rate / 2; step++) world.step(1 / rate);
          expect(degrees(struck), `${offset} px off center`).to.be.closeTo(
            (-Math.asin(offset / 20) * 180) / Math.PI,
            0.5,
          );
          expect(Math.abs(cue.angularVelocity) + Math.abs(struck.angularVelocity)).to.be.below(0.01);
          for (const body of [cue, struck]) body.destroy();
        }
      }
    });

    it(`glances off a corner at its true angle, at ${speed} px/s and ${rate} Hz`, async () => {
      const world = await pixelWorld();
      world.addBody({ type: "static", x: 50, y: 50, shape: box({ width: 100, height: 100 }) });
      for (const offset of [-3, 1, 5, 8]) {
        for (let shot = 0; shot < 10; shot++) {
          const body = world.addBody({
            x: -20 - (shot * speed) / rate / 10,
            y: -offset,
            vx: speed,
            shape: ball,
            ...ELASTIC,
          });
          for (let step = 0; step < rate / 2; step++) world.step(1 / rate);
          const turn = 180 - (2 * Math.asin(Math.max(offset, 0) / 10) * 180) / Math.PI;
          expect(Math.abs(degrees(body)), `${offset} px above`).to.be.closeTo(turn, 1);
          body.destroy();
        }
      }
    });
  }
});

describe("a bounce", () => {
  afterEach(destroyWorlds);

  it("leaves a rough ball rolling, wherever in a step it falls", async () => {
    for (let y = -50; y > -57; y--) {
      const world = await pixelWorld();
      world.addBody({ type: "static", y: 50, shape: box({ width: 4000, height: 100 }) });
      const body = world.addBody({ y, vx: 300, vy: 400, shape: ball, restitution: 0.8 });
      run(world, 20);
      expect(body.vx).to.be.closeTo(200, 2);
      expect(body.angularVelocity).to.be.closeTo(20, 0.3);
    }
  });

  it("dies away, and the body sleeps", async () => {
    const world = await worldWithFloor();
    const bodies = [0.3, 0.6, 0.9].map((restitution, i) =>
      world.addBody({ x: 50 * i, y: -60, shape: ball, restitution }),
    );
    run(world, 600);
    for (const body of bodies) expect([body.isAwake, Math.round(body.y)]).to.deep.equal([false, -10]);
  });
});

describe("a rolling ball", () => {
  afterEach(destroyWorlds);

  for (const rate of [20, 60, 240]) {
    it(`keeps its speed at ${rate} Hz, however many turns it makes in a step`, async () => {
      const world = await worldWithFloor();
      const body = world.addBody({ x: -1900, y: -2, vx: 1800, angularVelocity: 900, shape: circle({ radius: 2 }) });
      for (let step = 0; step < 2 * rate; step++) world.step(1 / rate);
      expect(body.vx).to.be.closeTo(1800, 5);
      expect(body.x).to.be.closeTo(1700, 10);
    });
  }
});
