import { expect } from "chai";
import { box } from "sprocket2d";
import { destroyWorlds, unitBox, weightlessWorld } from "./support.js";

/** Where a ray from the left first meets something at a height. */
const leftEdgeAt = (world, y) => world.castRay({ x: -10, y, dx: 20, dy: 0 }).x;

describe("bodies of one outline", () => {
  afterEach(destroyWorlds);

  it("take less memory than bodies of many", async () => {
    const used = [];
    for (const growth of [0, 1e-4]) {
      const world = await weightlessWorld();
      for (let i = 0; i < 1000; i++) world.addBody({ y: 2 * i, shape: box({ width: 1 + i * growth, height: 1 }) });
      used.push(world.memoryUsed);
    }
    // Eight points with their normals and lengths are 160 bytes.
    expect(used[1] - used[0]).to.be.above(1000 * 160);
  });

  it("keep it when others that had it change or go", async () => {
    const world = await weightlessWorld();
    const [changed, gone] = [0, 2, 4].map((y) => world.addBody({ y, shape: unitBox }));
    changed.shape = box({ width: 3, height: 1 });
    gone.destroy();
    world.addBody({ y: 2, shape: box({ width: 5, height: 1 }) });
    [-1.5, -2.5, -0.5].forEach((x, i) => expect(leftEdgeAt(world, 2 * i)).to.be.closeTo(x, 1e-4));
  });

  it("keep it through a restore, after the last of them has gone", async () => {
    const world = await weightlessWorld();
    const bodies = [0, 2].map((y) => world.addBody({ y, shape: unitBox }));
    const snapshot = world.snapshot();
    for (const body of bodies) body.destroy();
    world.restore(snapshot);
    bodies[0].destroy();
    world.addBody({ shape: box({ width: 5, height: 1 }) });
    [-2.5, -0.5].forEach((x, i) => expect(leftEdgeAt(world, 2 * i)).to.be.closeTo(x, 1e-4));
  });
});
