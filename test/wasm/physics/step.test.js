import { expect } from "chai";
import { Core } from "../../../host/core/core.js";
import physicsModule from "../../../host/core/generated/physics.binary.js";
import * as layout from "../../../host/core/generated/physics.js";

const { BodyField, BodyFlag, MaterialField, MeetingField, WorldField } = layout;

/** A world in meters, driven through the module's exports alone. */
async function openWorld() {
  const core = await Core.create();
  await core.load(physicsModule);
  const wasm = core.exportsOf(physicsModule);
  const world = wasm.createWorld(core.heap.createArena(), 1);
  const list = (field) => core.u32[(world >> 2) + field];
  const record = (slot) => core.itemsOf(list(WorldField.bodies)) + slot * BodyField.STRIDE;
  return {
    core,
    list,
    read: (slot, name) => core.f32[record(slot) + BodyField[name]],
    destroy: (slot) => wasm.destroyBody(world, slot),
    addBall(x, y, vx) {
      wasm.reserveBodies(world, 1, 1, 0);
      const slot = wasm.createBody(world, BodyFlag.Dynamic, x, y, 0);
      core.f32.fill(0, core.itemsOf(list(WorldField.draftPoints)), core.itemsOf(list(WorldField.draftPoints)) + 16);
      wasm.draftHull(world, 1, 0.5, 0);
      core.heap.reserveList(list(WorldField.materials), 1);
      const material = core.itemsOf(list(WorldField.materials));
      core.i32.fill(0, material, material + MaterialField.STRIDE);
      core.f32[material + MaterialField.density] = core.f32[material + MaterialField.restitution] = 1;
      core.i32[material + MaterialField.mask] = core.i32[material + MaterialField.spares] = -1;
      wasm.addToPart(world, slot, 0);
      wasm.updateMass(world, slot);
      core.f32[record(slot) + BodyField.vx] = vx;
      return slot;
    },
    step() {
      wasm.beginStep(world, 1 / 60);
      for (const phase of ["findPairs", "collide", "prepare", "solve", "move", "sweep", "finish"]) wasm[phase](world);
    },
  };
}

describe("the physics module's exports", () => {
  it("swap the velocities of two equal balls, and write one event", async () => {
    const { core, list, read, addBall, step } = await openWorld();
    const [a, b] = [addBall(0, 0, 6), addBall(1.05, 0, 0)];
    step();
    expect(read(a, "vx")).to.be.closeTo(0, 1e-4);
    expect(read(b, "vx")).to.be.closeTo(6, 1e-4);
    expect(core.lengthOf(list(WorldField.begun))).to.equal(1);
    expect(core.f32[core.itemsOf(list(WorldField.begun)) + MeetingField.speed]).to.be.closeTo(6, 1e-4);
  });

  it("keep the pose before the step, for drawing to blend from", async () => {
    const { read, addBall, step } = await openWorld();
    const ball = addBall(2, 0, 30);
    step();
    expect([read(ball, "previousX"), read(ball, "x")]).to.deep.equal([2, 2.5]);
  });

  it("reuse a slot at once, unless an event may still name it", async () => {
    const { addBall, destroy, step } = await openWorld();
    const [touched, , alone] = [addBall(0, 0, 0), addBall(0.99, 0, 0), addBall(9, 0, 0)];
    step();
    destroy(alone);
    destroy(touched);
    expect(addBall(20, 0, 0)).to.equal(alone);
    step();
    expect(addBall(30, 0, 0)).to.not.equal(touched);
    step();
    expect(addBall(40, 0, 0)).to.equal(touched);
  });

  it("grow their pools on demand, and allocate nothing in a steady step", async () => {
    const { core, read, addBall, step } = await openWorld();
    const balls = Array.from({ length: 5000 }, (_, i) => addBall(i % 100, Math.floor(i / 100), 1));
    for (let i = 0; i < 30; i++) step();
    const settled = core.heap.usedBytes();
    for (let i = 0; i < 30; i++) step();
    expect(core.heap.usedBytes()).to.equal(settled);
    expect(read(balls[0], "x")).to.be.closeTo(1, 0.01);
  });
});
