import { expect } from "chai";
import { box, circle } from "sprocket2d";
import { crate, GRAVITY, play, RATES, times, worldWithFloor } from "./pixel-scenes.js";
import { destroyWorlds, pixelWorld } from "./support.js";

const safe = box({ width: 40, height: 40 });

async function worldWithPlank() {
  const world = await pixelWorld({ gravity: { x: 0, y: GRAVITY } });
  return { world, plank: world.addBody({ shape: box({ width: 100, height: 6 }) }) };
}

describe("a light plank", () => {
  afterEach(destroyWorlds);

  const MOUNTS = {
    "a lift at the end of its travel": { type: "prismatic", axis: { x: 0, y: -1 }, min: 0, max: 200, motorSpeed: 100 },
    "a bracket": { type: "weld", anchor: { x: -50, y: 0 } },
    "a flap": { type: "revolute", anchor: { x: -50, y: 0 }, min: -1, max: 0 },
  };
  for (const [name, mount] of Object.entries(MOUNTS)) {
    it(`bears a heavy load and falls asleep, as ${name}`, async () => {
      for (const rate of RATES) {
        for (const ratio of [10, 100, 1000]) {
          const { world, plank } = await worldWithPlank();
          world.addJoint({ bodyB: plank, ...mount });
          const load = world.addBody({ x: 25, y: -23, mass: ratio * plank.mass, shape: safe });
          play(world, rate, 8);
          expect(plank.toLocal(load).y, `${ratio} to 1, ${rate} Hz`).to.be.closeTo(-23, 1);
          expect(load.isAwake, `${ratio} to 1, ${rate} Hz`).to.equal(false);
        }
      }
    });
  }

  it("stops what falls on it between two posts, however heavy", async () => {
    for (const rate of RATES) {
      for (const shape of [safe, circle({ radius: 20 })]) {
        for (const ratio of [100, 1000, 10_000]) {
          const { world, plank } = await worldWithPlank();
          for (const x of [-40, 40]) world.addBody({ type: "static", x, y: 13, shape: crate });
          const load = world.addBody({ x: 10, y: -223, mass: ratio * plank.mass, shape });
          play(world, rate, 2);
          expect(load.y, `${ratio} to 1, ${rate} Hz`).to.be.closeTo(-23, 1);
        }
      }
    }
  });

  it("on a spring sinks as far as its load and the spring's frequency call for", async () => {
    const { world, plank } = await worldWithPlank();
    world.addJoint({ type: "prismatic", bodyB: plank, axis: { x: 0, y: 1 }, frequency: 15, damping: 5 });
    world.addBody({ y: -23, mass: 100 * plank.mass, shape: safe });
    play(world, 60, 10);
    expect(plank.y).to.be.closeTo((101 * GRAVITY) / (2 * Math.PI * 15) ** 2, 0.3);
  });
});

describe("a deep heap", () => {
  afterEach(destroyWorlds);

  it("throws nothing about under a slab that crushes it", async () => {
    const world = await worldWithFloor();
    for (const x of [-120, 120]) world.addBody({ type: "static", x, y: -500, shape: box({ width: 40, height: 1200 }) });
    const pieces = times(190, (i) => {
      const row = Math.floor(i / 19);
      const shape = i % 3 ? circle({ radius: 5 }) : box({ width: 9, height: 9 });
      return world.addBody({ x: 10 * (i % 19) + 4 * (row % 2) - 92, y: -5 - 10 * row, shape });
    });
    world.addBody({ y: -200, mass: 30_000 * pieces[1].mass, shape: box({ width: 150, height: 60 }) });
    play(world, 60, 10, () => expect(Math.max(...pieces.map(({ vx, vy }) => Math.hypot(vx, vy)))).to.be.below(1000));
  });
});

describe("a stack of light crates", () => {
  afterEach(destroyWorlds);

  it("is not crushed by a thousand times the weight of one", async () => {
    for (const rate of RATES) {
      const world = await worldWithFloor();
      const [foot] = times(3, (i) => world.addBody({ y: -10 - 20 * i, shape: box({ width: 30, height: 20 }) }));
      const load = world.addBody({ x: 2, y: -70, mass: 1000 * foot.mass, shape: crate });
      play(world, rate, 5);
      expect(load.y, `${rate} Hz`).to.be.closeTo(-70, 2);
    }
  });
});
