import { expect } from "chai";
import { box, circle } from "sprocket2d";
import { destroyWorlds, pixelWorld, run } from "./support.js";

const GRAVITY = 900;

/** A chassis on two feet, whose soles are `height` above a floor at y = 0. */
async function addCart({ type, ratio, height = 0, foot = circle({ radius: 8 }), ...motion }) {
  const world = await pixelWorld({ gravity: { x: 0, y: GRAVITY }, sleep: false });
  world.addBody({ type: "static", y: 50, shape: box({ width: 4000, height: 100 }), friction: 0.5 });
  const chassis = world.addBody({ y: -48 - height, shape: box({ width: 200, height: 40 }), ...motion });
  const feet = [-90, 90].map((x) => {
    const body = world.addBody({ x, y: -8 - height, shape: foot, friction: 0.5, ...motion });
    body.mass = chassis.mass / ratio;
    const play = type === "prismatic" && { axis: { x: 0, y: 1 }, min: 0, max: 4 };
    world.addJoint({ type, bodyA: chassis, bodyB: body, anchor: { x, y: body.y }, ...play });
    return body;
  });
  return { world, chassis, feet };
}

describe("a heavy body on light feet", () => {
  afterEach(destroyWorlds);

  for (const type of ["weld", "revolute", "prismatic"]) {
    it(`lands dead on ${type} joints when nothing has restitution`, async () => {
      for (const ratio of [10, 100, 1000]) {
        for (const height of [15, 20, 25]) {
          const { world, chassis } = await addCart({ type, ratio, height, vy: 800 });
          run(world, 3);
          run(world, 60, () => expect(chassis.y, `at ${ratio} to 1`).to.be.above(-49));
          expect(chassis.y).to.be.closeTo(-48, 1);
        }
      }
    });
  }

  it("keeps its feet on when it lands at a low tick rate", async () => {
    for (const height of [15, 25, 35]) {
      const { world, chassis, feet } = await addCart({ type: "revolute", ratio: 5, height, vx: 900, vy: 800 });
      for (let step = 0; step < 10; step++) {
        world.step(1 / 20);
        const { x, y } = chassis.toLocal(feet[1]);
        expect(Math.hypot(x - 90, y - 40)).to.be.below(2);
      }
    }
  });

  for (const restitution of [0.5, 1]) {
    it(`bounces as high as a restitution of ${restitution} says`, async () => {
      for (const ratio of [1, 100]) {
        for (const rate of [30, 60, 240]) {
          const { world, chassis, feet } = await addCart({ type: "weld", ratio, height: 200 });
          for (const foot of feet) foot.restitution = restitution;
          let highest = 0;
          for (let step = 0; step < 1.5 * rate; step++) {
            world.step(1 / rate);
            if (step > 0.7 * rate) highest = Math.max(highest, -48 - chassis.y);
          }
          expect(highest / 200).to.be.closeTo(restitution ** 2, 0.03);
        }
      }
    });
  }

  it("stops as soon as friction says when its wheels are braked", async () => {
    const { world, chassis } = await addCart({ type: "revolute", ratio: 100, vx: 300 });
    for (const axle of world.joints()) axle.maxForce = 1e12;
    run(world, 120);
    expect(chassis.x).to.be.closeTo(300 ** 2 / (2 * 0.5 * GRAVITY), 8);
  });

  it("rolls without slipping when its motors are weaker than its tires", async () => {
    const { world, chassis, feet } = await addCart({ type: "revolute", ratio: 50, height: 100 });
    for (const axle of world.joints()) Object.assign(axle, { motorSpeed: 30, maxForce: 1e7 });
    run(world, 240, () => expect(feet[0].angularVelocity).to.be.within(-10, 40));
    expect(chassis.vx).to.be.closeTo(30 * 8, 3);
  });

  it("presses on the floor with its whole weight", async () => {
    const { world, chassis, feet } = await addCart({ type: "revolute", ratio: 1000 });
    run(world, 60);
    const impulse = world.contacts().reduce((total, contact) => total + contact.impulse, 0);
    expect(impulse / (((chassis.mass + 2 * feet[0].mass) * GRAVITY) / 60)).to.be.closeTo(1, 0.02);
  });

  it("skids as far as friction says", async () => {
    const foot = box({ width: 30, height: 16 });
    const { world, chassis } = await addCart({ type: "weld", ratio: 100, foot, vx: 300 });
    run(world, 120);
    expect(chassis.x).to.be.closeTo(300 ** 2 / (2 * 0.5 * GRAVITY), 8);
  });

  it("leaves the floor freely when it jumps", async () => {
    const { world, chassis, feet } = await addCart({ type: "weld", ratio: 1000 });
    run(world, 30);
    for (const body of [chassis, ...feet]) body.vy = -600;
    run(world, 40);
    expect(-48 - chassis.y).to.be.closeTo(600 ** 2 / (2 * GRAVITY), 3);
  });
});
