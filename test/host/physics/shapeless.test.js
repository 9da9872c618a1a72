import { expect } from "chai";
import { circle, createWorld } from "sprocket2d";

describe("a world that has not seen a shape", () => {
  let world;
  beforeEach(async () => {
    world = await createWorld({ gravity: { x: 0, y: 100 } });
    world.addBody({ x: 5, y: 0, vx: 9000 });
  });
  afterEach(() => world.destroy());

  const hashAfter = (steps) => {
    for (let step = 0; step < steps; step++) world.step();
    return world.hash();
  };

  it("finds nothing", () => {
    const ray = { x: 0, y: 0, dx: 10, dy: 0 };
    const fractions = Float32Array.of(7, 7);
    world.castRays(Float32Array.of(0, 0, 10, 0), fractions);
    expect([...fractions]).to.deep.equal([-1, 7]);
    expect(world.castRay(ray)).to.equal(null);
    expect([world.castRayAll(ray), world.overlapPoint({ x: 5, y: 0 }), world.contacts()]).to.deep.equal([[], [], []]);
    expect(world.castShape({ ...ray, shape: circle({ radius: 1 }) })).to.equal(null);
  });

  it("still refuses a bad query, and any once it is destroyed", () => {
    expect(() => world.castRay({ x: NaN, y: 0, dx: 1, dy: 0 })).to.throw("x");
    expect(() => world.overlapPoint({ x: 0, y: 0, layers: ["nowhere"] })).to.throw("nowhere");
    world.destroy();
    expect(() => world.castRay({ x: 0, y: 0, dx: 1, dy: 0 })).to.throw("destroyed");
    expect(() => world.castRays(new Float32Array(4), new Float32Array(1))).to.throw("destroyed");
    expect(() => world.contacts()).to.throw("destroyed");
  });

  it("steps as it did before, when restored after shapes have come", () => {
    const snapshot = world.snapshot();
    const expected = hashAfter(10);
    world.addBody({ shape: circle({ radius: 1 }) });
    hashAfter(3);
    world.restore(snapshot);
    expect(hashAfter(10)).to.equal(expected);
  });
});
