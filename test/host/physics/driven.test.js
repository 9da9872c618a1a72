import { expect } from "chai";
import { box, character, circle, createGame, defineScene } from "sprocket2d";
import { destroyWorlds, expectCode, pixelWorld, run } from "./support.js";

const gravity = { x: 0, y: 900 };
const ball = circle({ radius: 8 });
const deck = box({ width: 80, height: 10 });

describe("a slow body", () => {
  afterEach(destroyWorlds);

  for (const gravityScale of [4e-3, 1e-5]) {
    it(`falls on under ${gravityScale} of gravity, alone or joined`, async () => {
      const world = await pixelWorld({ gravity });
      const [alone, bodyA, bodyB] = [0, 100, 130].map((x) => world.addBody({ x, shape: ball, gravityScale }));
      world.addJoint({ type: "distance", bodyA, bodyB });
      run(world, 600);
      for (const body of [alone, bodyB]) expect(body.y / (450 * gravityScale * 100)).to.be.closeTo(1, 0.01);
    });
  }

  it("sinks on at its terminal speed", async () => {
    const world = await pixelWorld({ gravity: { x: 0, y: 5 } });
    const feather = world.addBody({ shape: ball, linearDamping: 5 });
    run(world, 600);
    expect(feather.vy).to.be.closeTo(1, 0.03);
  });

  it("rolls down a slope of a fifth of a degree", async () => {
    const world = await pixelWorld({ gravity });
    const angle = Math.PI / 900;
    world.addBody({ type: "static", y: 13, angle, shape: box({ width: 2000, height: 10 }) });
    const roller = world.addBody({ shape: ball });
    run(world, 300);
    const before = roller.vx;
    run(world, 300);
    expect(roller.vx - before).to.be.closeTo((2 / 3) * 900 * angle * 5, 0.2);
  });

  it("keeps no force from a step of no length", async () => {
    const world = await pixelWorld();
    const ship = world.addBody({});
    for (const dt of [0, 0, 0.5]) {
      ship.applyForce({ x: 2, y: 0 });
      world.step(dt);
    }
    expect(ship.vx).to.be.closeTo(1, 1e-4);
  });
});

describe("moveTo", () => {
  afterEach(destroyWorlds);

  it("takes a kinematic body there exactly, in the next step that has a length, and stops it", async () => {
    const world = await pixelWorld();
    const body = world.addBody({ type: "kinematic", shape: deck, angle: 3, vx: 5 });
    body.moveTo({ x: 10, y: -4, angle: -3 });
    world.step(0);
    expect(body.x).to.equal(0);
    world.step(0.1);
    expect([body.x, body.y, body.angle]).to.deep.equal([10, -4, -3]);
    expect(body.vx).to.be.closeTo(100, 1e-3);
    expect(body.angularVelocity).to.be.closeTo(10 * (2 * Math.PI - 6), 1e-3);
    run(world, 60);
    expect([body.x, body.y, body.angle, body.isAwake]).to.deep.equal([10, -4, -3, false]);
  });

  it("allows for a dynamic body's gravity, damping and center of mass", async () => {
    const world = await pixelWorld({ gravity });
    const body = world.addBody({ shape: circle({ radius: 5, x: 20 }), linearDamping: 3, angularDamping: 2 });
    body.moveTo({ x: 6, y: -3, angle: 1 });
    world.step();
    [6, -3, 1, 0].forEach((value, i) => expect([body.x, body.y, body.angle, body.vx][i]).to.be.closeTo(value, 1e-3));
  });

  it("gives way to a later teleport, and hands over to a later velocity", async () => {
    const world = await pixelWorld();
    const body = world.addBody({ type: "kinematic" });
    body.moveTo({ x: 10, y: 10 });
    body.y = -5;
    body.vx = 60;
    run(world, 3);
    expect(body.x).to.be.closeTo(12, 1e-4);
    expect(body.y).to.equal(-5);
  });

  it("is forgotten with its body, and comes back with a snapshot", async () => {
    const world = await pixelWorld();
    const body = world.addBody({ type: "kinematic" });
    body.moveTo({ x: 10, y: 0 });
    const snapshot = world.snapshot();
    body.destroy();
    const heir = world.addBody({ type: "kinematic" });
    world.step();
    expect(heir.x).to.equal(0);
    world.restore(snapshot);
    world.step();
    expect(body.x).to.equal(10);
  });

  it("refuses a static body, and a pose that is not one", async () => {
    const world = await pixelWorld();
    expectCode("INVALID_STATE", () => world.addBody({ type: "static" }).moveTo({ x: 1, y: 1 }), "kinematic");
    expectCode("INVALID_ARGUMENT", () => world.addBody({}).moveTo({ x: 1 }), "y");
  });
});

describe("a tweened kinematic body", () => {
  let game;
  afterEach(() => game.destroy());

  /** Plays a scene for some ticks, and gives its state. */
  async function play(view, ticks, setup) {
    const assets = { hero: character({ width: 12, height: 20, view }) };
    const scene = defineScene({ assets, world: view === "side" ? { gravity } : {}, setup });
    game = await createGame({ scene });
    game.step(ticks);
    return game.scenes.stateOf(scene);
  }

  it("carries a crate and a character, and stops at its end", async () => {
    const { platform, crate, hero } = await play("side", 200, ({ world, time, assets }) => {
      const platform = world.addBody({ type: "kinematic", shape: deck });
      time.tween(platform, { x: 200, y: 100 }, { duration: 2, delay: 0.5, ease: "sineInOut" });
      const crate = world.addBody({ x: -20, y: -10, shape: box({ width: 10, height: 10 }) });
      return { platform, crate, hero: world.addCharacter({ character: assets.hero, x: 20, y: -15 }) };
    });
    expect([platform.x, platform.y, platform.vx]).to.deep.equal([200, 100, 0]);
    expect(crate.x).to.be.closeTo(180, 1);
    expect(hero.x).to.be.closeTo(220, 1);
  });

  it("starts a repeat with a jump, which sweeps nothing away", async () => {
    const { bystander } = await play("top", 70, ({ world, time }) => {
      time.tween(world.addBody({ type: "kinematic", shape: ball }), { x: 300 }, { duration: 1, repeat: 1 });
      const bystander = world.addBody({ x: 150, y: 200, shape: ball });
      time.after(0.8, () => (bystander.y = 0));
      return { bystander };
    });
    expect([bystander.x, bystander.y]).to.deep.equal([150, 0]);
  });

  it("pushes a character seen from above", async () => {
    const { hero } = await play("top", 90, ({ world, time, assets }) => {
      time.tween(world.addBody({ type: "kinematic", shape: deck }), { y: 100 }, { duration: 1 });
      return { hero: world.addCharacter({ character: assets.hero, y: 40 }) };
    });
    expect(hero.y).to.be.closeTo(115, 0.5);
  });

  const floor = box({ width: 80, height: 80, sensor: true });
  for (const [name, options, x] of [
    ["carries one as a raft", { shape: floor }, 200],
    ["does not as a floor with no friction", { shape: floor, friction: 0 }, 10],
    ["does not as a shot", { shape: circle({ radius: 3, sensor: true }) }, 10],
    ["does not as a guard who sees it", { shape: [floor, circle({ radius: 4, y: -35 })] }, 10],
  ]) {
    it(name, async () => {
      const { hero } = await play("top", 90, ({ world, time, assets }) => {
        time.tween(world.addBody({ type: "kinematic", ...options }), { x: 200, angle: Math.PI / 2 }, { duration: 1 });
        return { hero: world.addCharacter({ character: assets.hero, x: 10 }) };
      });
      expect(hero.x).to.be.closeTo(x, 0.1);
    });
  }
});
