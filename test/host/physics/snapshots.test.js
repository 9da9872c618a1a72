import { expect } from "chai";
import { box, capsule, circle, createWorld } from "sprocket2d";
import { poisonScratch } from "../../support/poison.js";
import { addFloor, destroyWorlds, expectCode, metricWorld, run, seeded, unitBox } from "./support.js";

const SHAPES = [unitBox, circle({ radius: 0.5 }), capsule({ width: 1.5, height: 0.6 })];

/** Spawns, joins, destroys and steps. Returns the hashes, and what queries saw if `queries` is set. */
function play(world, from, to, queries = false) {
  const hashes = [];
  for (let tick = from; tick < to; tick++) {
    const random = seeded(tick);
    const type = tick % 13 === 0 ? "static" : "dynamic";
    const [x, y, vx] = [random(-30, 30), random(-6, -1), type === "static" ? 0 : random(-3, 3) ** 3];
    const body = world.addBody({ type, x, y, vx, shape: SHAPES[tick % 3], bullet: tick % 4 === 0 });
    if (tick % 9 === 0)
      world.addJoint({ type: "distance", bodyA: body, bodyB: world.addBody({ x, y: y - 2, shape: unitBox }) });
    if (tick % 3 === 0) world.bodies()[Math.floor(random(1, world.bodyCount))].destroy();
    if (queries) world.castRay({ x, y: -10, dx: 3, dy: 20 });
    world.step();
    hashes.push(world.hash());
  }
  return hashes;
}

describe("a world's snapshot", () => {
  afterEach(destroyWorlds);

  it("replays to equal hashes, across growth of the memory and whatever was queried", async () => {
    const world = await metricWorld();
    addFloor(world);
    play(world, 0, 150);
    const snapshot = world.snapshot();
    const memory = world.memoryUsed;
    const first = play(world, 150, 750);
    expect(world.memoryUsed).to.be.above(1.5 * memory);
    expect(new Set(first).size).to.equal(600);
    world.restore(snapshot);
    expect(play(world, 150, 750, true)).to.deep.equal(first);

    const fresh = await metricWorld();
    addFloor(fresh);
    expect(play(fresh, 0, 750).slice(150)).to.deep.equal(first);
  });

  it("revives what was destroyed since, and strands what was made since", async () => {
    const world = await metricWorld();
    const old = world.addBody({ type: "static", x: 1, shape: unitBox });
    const snapshot = world.snapshot();
    old.destroy();
    const future = world.addBody({ type: "static", x: 5, shape: unitBox });
    expect(world.overlapPoint({ x: 5, y: 0 })).to.have.members([future]);
    world.restore(snapshot);
    world.addBody({ x: 9 });
    expect([old.x, future.isDestroyed]).to.deep.equal([1, true]);
    expectCode("DESTROYED", () => future.x);
    expect(world.overlapPoint({ x: 5, y: 0 })).to.be.empty;
    expect(world.overlapPoint({ x: 1, y: 0 })).to.have.members([old]);
  });

  it("brings back the last step's events", async () => {
    const world = await metricWorld();
    const floor = addFloor(world);
    const body = world.addBody({ y: -0.5, shape: unitBox });
    world.step();
    const snapshot = world.snapshot();
    floor.destroy();
    run(world, 5);
    world.restore(snapshot);
    expect(world.contactsBegun(body).map(({ other }) => other)).to.have.members([floor]);
  });

  it("is refused by another world, and once disposed", async () => {
    const [world, other] = [await metricWorld(), await metricWorld()];
    const snapshot = world.snapshot();
    expectCode("FOREIGN_HANDLE", () => other.restore(snapshot));
    snapshot.dispose();
    expectCode("DESTROYED", () => world.restore(snapshot));
  });

  it("steps alike when its scratch memory is poisoned between steps", async () => {
    const hashes = [];
    for (const between of [() => {}, poisonScratch]) {
      const world = await createWorld({ gravity: { x: 0, y: 900 } });
      world.addBody({ type: "static", y: 100, shape: box({ width: 400, height: 20 }) });
      world.addBody({ type: "static", y: 60, shape: circle({ radius: 30 }), sensor: true });
      const bodies = Array.from({ length: 30 }, (_, n) => {
        const shape = n % 2 ? circle({ radius: 7 }) : box({ width: 14, height: 14 });
        return world.addBody({ x: 15 * (n % 5) + n / 9, y: -3 * n, vy: n === 29 ? 4000 : 0, shape });
      });
      world.addJoint({ type: "distance", bodyA: bodies[0], bodyB: bodies[4] });
      for (let step = 0; step < 90; step++) {
        between(world, step);
        world.step();
      }
      hashes.push(world.hash());
      world.destroy();
    }
    expect(hashes[1]).to.equal(hashes[0]);
  });
});
