import { expect } from "chai";
import { box, capsule, chain, circle, segment } from "sprocket2d";
import { destroyWorlds, pixelWorld, run, seeded } from "./support.js";

const gravity = { x: 0, y: 900 };
const points = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] }));
const FLOORS = {
  "a thin box": box({ width: 4000, height: 2, y: 1 }),
  "a segment": segment({ from: { x: -2000, y: 0 }, to: { x: 2000, y: 0 } }),
  "a chain": chain({ points: Array.from({ length: 251 }, (_, i) => ({ x: 16 * i - 2000, y: 0 })) }),
};
const LOADS = [box({ width: 16, height: 16 }), circle({ radius: 8 }), capsule({ width: 40, height: 16 })];

describe("static ground", () => {
  afterEach(destroyWorlds);

  for (const [name, floor] of Object.entries(FLOORS)) {
    async function loadedFloor() {
      const world = await pixelWorld({ gravity });
      world.addBody({ type: "static", shape: floor });
      return { world, loads: LOADS.map((shape, i) => world.addBody({ x: 100 * i, y: -8, shape })) };
    }

    for (const vy of [10, 300, 3000]) {
      it(`holds as ${name} what a lift crushes at ${vy} px/s`, async () => {
        const { world, loads } = await loadedFloor();
        const lift = world.addBody({ type: "kinematic", y: -36, vy, shape: box({ width: 1000, height: 40 }) });
        run(world, 180, () => loads.forEach((load) => expect(load.y).to.be.below(-6)));
        lift.destroy();
        run(world, 120);
        for (const load of loads) expect(load.y).to.be.closeTo(-8, 0.1);
      });
    }

    it(`lets a rope drag things along ${name}, and not through it`, async () => {
      const { world, loads } = await loadedFloor();
      for (const load of loads) {
        const hook = world.addBody({ type: "kinematic", x: load.x, y: 20, vx: 200, vy: 100 });
        world.addJoint({ type: "distance", bodyA: hook, bodyB: load, max: 60 });
      }
      // An overstretched rope swings its load to and fro above the hook, which ends 600 px on.
      const farthest = loads.map(() => 0);
      run(world, 180, () =>
        loads.forEach((load, i) => {
          expect(load.y).to.be.below(-5);
          farthest[i] = Math.max(farthest[i], load.x - 100 * i);
        }),
      );
      expect(Math.min(...farthest)).to.be.above(400);
    });
  }

  it("holds a deep and heavy pile in a funnel of chains", async () => {
    const world = await pixelWorld({ gravity: { x: 0, y: 3000 } });
    world.addBody({ type: "static", shape: chain({ points: points(-120, -3000, -120, -300, 0, 0) }) });
    world.addBody({ type: "static", shape: chain({ points: points(0, 0, 120, -300, 120, -3000) }) });
    const random = seeded(4);
    const pile = Array.from({ length: 300 }, (_, i) => {
      const size = i < 100 ? random(2, 4) : random(6, 9);
      const shape = i % 2 ? circle({ radius: size }) : box({ width: 2 * size, height: size });
      return world.addBody({
        x: 20 * (i % 10) - 90,
        y: -320 - 20 * Math.floor(i / 10),
        shape,
        density: i < 100 ? 1 : 30,
      });
    });
    run(world, 240);
    expect(pile.filter(({ x, y }) => Math.abs(x) > Math.min(120, -0.4 * y))).to.have.length(0);
  });

  for (const rate of [20, 60]) {
    it(`neither passes nor catches thin spinning planks on a corner, at ${rate} Hz`, async () => {
      const world = await pixelWorld({ gravity });
      world.addBody({
        type: "static",
        shape: [box({ width: 2, height: 400, y: 200 }), box({ width: 1e5, height: 2, y: 401 })],
      });
      const random = seeded(rate);
      for (let shot = 0; shot < 60; shot++) {
        const plank = world.addBody({
          x: random(-50, 50),
          y: -110,
          angle: random(0, 3),
          vx: random(-100, 100),
          vy: random(0, 2000),
          angularVelocity: random(-60, 60),
          shape: box({ width: random(60, 200), height: random(1, 4) }),
        });
        let stalled = 0;
        for (let step = 0; step < 2 * rate; step++) {
          const { x, y } = plank;
          world.step(1 / rate);
          stalled =
            Math.hypot(plank.x - x, plank.y - y) < 0.2 && Math.hypot(plank.vx, plank.vy) > 100 ? stalled + 1 : 0;
          expect(stalled).to.be.below(5);
          expect(plank.y).to.be.below(400);
          if (Math.min(y, plank.y) > 100) expect(Math.sign(plank.x), "its side of the wall").to.equal(Math.sign(x));
        }
        plank.destroy();
      }
    });
  }
});
