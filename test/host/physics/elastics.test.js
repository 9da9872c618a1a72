import { expect } from "chai";
import { box, capsule } from "sprocket2d";
import { ball, crate, ELASTIC, energyOf, play, RATES, sum, times, worldWithFloor } from "./pixel-scenes.js";
import { destroyWorlds, pixelWorld, seeded } from "./support.js";

const CENTERS = { anchorA: { x: 0, y: 0 }, anchorB: { x: 0, y: 0 } };

/** Balls 25 px apart, each joined to the last. */
function addRow(world, type, count, { x = 0, y = 0, ...options }) {
  const row = times(count, (i) => world.addBody({ x: x + 25 * i, y, shape: ball, ...options }));
  for (let i = 1; i < count; i++) {
    const anchors = type === "distance" ? CENTERS : { anchor: { x: row[i].x - 12.5, y } };
    world.addJoint({ type, bodyA: row[i - 1], bodyB: row[i], ...anchors });
  }
  return row;
}

function addWalls(world, halfWidth, halfHeight) {
  const shape = box({ width: 1000, height: 2 * halfHeight + 2000 });
  for (const side of [-1, 1]) world.addBody({ type: "static", x: side * (halfWidth + 500), shape });
}

describe("perfectly elastic bodies", () => {
  afterEach(destroyWorlds);

  for (const type of ["weld", "revolute", "distance"]) {
    it(`keep their energy as a gas of pairs with a ${type} joint`, async () => {
      for (const rate of RATES) {
        const world = await pixelWorld();
        const random = seeded(rate);
        addWalls(world, 180, 180);
        for (const y of [-230, 230]) world.addBody({ type: "static", y, shape: box({ width: 500, height: 100 }) });
        const bodies = times(10, (i) => {
          const motion = { vx: random(-300, 300), vy: random(-300, 300) };
          return addRow(world, type, 2, { x: 65 * (i % 5) - 150, y: i < 5 ? -50 : 50, ...motion, ...ELASTIC });
        }).flat();
        const first = energyOf(bodies, 0);
        play(world, rate, 10);
        expect(energyOf(bodies, 0) / first, `${rate} Hz`).to.be.closeTo(1, 0.01);
      }
    });

    it(`share a kick as other bodies do, through ${type} joints`, async () => {
      const energies = [];
      for (const material of [ELASTIC, {}]) {
        const world = await pixelWorld();
        const row = addRow(world, type, 4, material);
        Object.assign(row[0], { vx: 200, vy: 300 });
        play(world, 60, 0.3);
        energies.push(energyOf(row, 0));
      }
      expect(energies[0] / energies[1]).to.be.closeTo(1, 0.02);
    });
  }

  for (const [name, shape] of Object.entries({ balls: ball, crates: crate })) {
    it(`keep their energy for a minute as a pit of ${name}, at a low tick rate`, async () => {
      const world = await worldWithFloor();
      const random = seeded(3);
      addWalls(world, 125, 20_000);
      const bodies = times(60, (i) => {
        const place = { x: 23 * (i % 10) - 105 + random(0, 1), y: -14 - 24 * Math.floor(i / 10) };
        return world.addBody({ ...place, angle: random(0, 0.1), density: i % 3 ? 1 : 10, shape, ...ELASTIC });
      });
      const first = energyOf(bodies);
      play(world, 20, 60);
      expect(energyOf(bodies) / first).to.be.closeTo(1, 0.015);
    });
  }

  it("keep their energy as a rope that whips", async () => {
    for (const height of [200, 220]) {
      const world = await worldWithFloor();
      const at = (link) => ({ x: 12 * link * Math.cos(1.2), y: -height - 8 - 12 * link * Math.sin(1.2) });
      const shape = capsule({ width: 16, height: 4 });
      const links = times(40, (i) => world.addBody({ ...at(i), angle: -1.2, group: 1, shape, ...ELASTIC }));
      for (let i = 1; i < 40; i++) {
        world.addJoint({ type: "revolute", bodyA: links[i - 1], bodyB: links[i], anchor: at(i - 0.5) });
      }
      const first = energyOf(links);
      play(world, 60, 1.6);
      expect(energyOf(links) / first).to.be.closeTo(1, 0.02);
    }
  });

  it("lose what damping takes", async () => {
    const world = await pixelWorld();
    const row = addRow(world, "weld", 2, { vx: 100, linearDamping: 1, ...ELASTIC });
    play(world, 60, 1);
    expect(row[0].vx).to.be.closeTo(100 / Math.E, 0.5);
  });

  it("gain from a bumper just what it gives", async () => {
    const world = await worldWithFloor();
    world.addBody({ type: "static", y: -10, restitution: 1.5, shape: crate });
    const body = world.addBody({ y: -80, shape: ball, ...ELASTIC });
    let fastest = 0;
    play(world, 60, 0.6, () => (fastest = Math.max(fastest, -body.vy)));
    expect(fastest).to.be.closeTo(1.5 * 300, 20);
  });

  it("settle and fall asleep when they are stacked at rest", async () => {
    const world = await worldWithFloor();
    const tower = times(20, (i) => world.addBody({ y: -10 - 20 * i, shape: ball, ...ELASTIC }));
    play(world, 60, 5, () => expect(tower.at(-1).y).to.be.above(-390.1));
    expect(tower.filter(({ isAwake }) => isAwake)).to.have.length(0);
  });
});

describe("two bodies that are welded together", () => {
  afterEach(destroyWorlds);

  it("keep their angular momentum as they spin", async () => {
    const world = await pixelWorld();
    const pair = addRow(world, "weld", 2, { x: -12.5, angularVelocity: 20 });
    for (const body of pair) body.vy = 20 * body.x;
    const momentum = () => sum(pair, (b) => b.inertia * b.angularVelocity + b.mass * (b.x * b.vy - b.y * b.vx));
    const first = momentum();
    play(world, 60, 5);
    expect(momentum() / first).to.be.closeTo(1, 0.01);
  });
});
