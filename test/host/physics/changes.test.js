import { expect } from "chai";
import { box, capsule, chain, circle, polygon } from "sprocket2d";
import {
  addFloor,
  destroyWorlds,
  expectCode,
  GRAVITY,
  metricWorld,
  outline,
  run,
  seeded,
  unitBox,
  weightlessWorld,
} from "./support.js";

const ball = circle({ radius: 0.5 });
const LAYERS = ["hero", "ghost"];

function record(world, body, steps, beforeEach) {
  const log = [];
  for (let step = 0; step < steps; step++) {
    beforeEach?.(step);
    world.step();
    for (const { other } of world.contactsEnded(body)) log.push(`end ${other.data}`);
    for (const { other } of world.contactsBegun(body)) log.push(`begin ${other.data}`);
  }
  return log;
}

describe("a changed body", () => {
  afterEach(destroyWorlds);

  const SHAPES = [
    ball,
    unitBox,
    capsule({ width: 1.6, height: 0.6, x: 0.3 }),
    box({ width: 2, height: 0.4, friction: 0.1, density: 3 }),
    polygon({ points: outline(0, 0, 2, 0, 2, 2, 1, 0.8, 0, 2), radius: 0.05 }),
    circle({ radius: 1.5, y: 0.5, sensor: true }),
    box({ width: 0.5, height: 3, sensor: true, layer: "ghost" }),
  ];

  /** Changes a body at random, and returns the options that would make it as it then is. */
  function changeAtRandom(world, body, random) {
    const pick = (items) => items[Math.floor(random(0, items.length))];
    const values = {
      friction: () => random(0, 1),
      restitution: () => random(0, 0.8),
      density: () => random(0.2, 5),
      surfaceSpeed: () => random(-2, 2),
      rollingResistance: () => random(0, 0.3),
      sensor: () => random(0, 1) < 0.2,
      layer: () => pick(["default", ...LAYERS]),
      collidesWith: () => pick([undefined, ["default"], ["default", "hero"]]),
      group: () => pick([0, 1, 2]),
      mass: () => pick([undefined, random(0.5, 9)]),
      centerOfMass: () => pick([undefined, { x: random(-0.3, 0.3), y: random(-0.3, 0.3) }]),
      type: () => pick(["static", "kinematic", "dynamic"]),
      enabled: () => random(0, 1) < 0.7,
    };
    const options = {};
    const spare = () => pick(SHAPES.filter((shape) => !body.shapes.includes(shape))) ?? circle({ radius: 0.2 });
    for (let change = 0; change < 25; change++) {
      const name = pick(Object.keys(values));
      const own = pick(body.shapes);
      const action = pick([
        () => (body.shape = pick([spare(), SHAPES.filter(() => random(0, 1) < 0.3)])),
        () => body.addShape(spare()),
        () => own && body.removeShape(own),
        () => own && body.replaceShape(own, spare()),
        () => run(world, 3),
        ...Array(4),
      ]);
      // A value that every shape overrules changes those shapes, which no option can do.
      if (action) action();
      else if (body.shapes.some((shape) => shape[name] === undefined)) {
        body[name] = options[name] = values[name]();
        if (name === "density") delete options.mass;
      }
    }
    body.type = options.type = "dynamic";
    body.enabled = options.enabled = true;
    return { ...options, shape: body.shapes };
  }

  async function stage() {
    const world = await metricWorld({ layers: LAYERS });
    addFloor(world, { data: "floor", y: 4 });
    world.addBody({
      type: "static",
      x: 3,
      y: 2,
      shape: circle({ radius: 2 }),
      sensor: true,
      layer: "hero",
      group: 1,
      data: "zone",
    });
    return world;
  }

  it("weighs, falls, lands and senses as one that was made that way", async () => {
    let landings = 0;
    for (let seed = 1; seed <= 60; seed++) {
      const random = seeded(seed);
      const [changed, made] = [await stage(), await stage()];
      const body = changed.addBody({ x: 2, y: 3.5, shape: unitBox });
      const options = changeAtRandom(changed, body, random);
      body.teleport(-100, -100);
      run(changed, 2);
      const start = { x: 0, y: -2, angle: random(-3, 3), vx: 3, vy: 1, angularVelocity: random(-1, 1) };
      Object.assign(body, start);
      const twin = made.addBody({ ...options, ...start });

      for (const name of ["mass", "inertia"])
        expect(body[name], `${name}, seed ${seed}`).to.be.closeTo(twin[name], 1e-3);
      for (const name of Object.keys(options).filter((name) => !["mass", "centerOfMass"].includes(name))) {
        expect(body[name], name).to.deep.equal(twin[name]);
      }
      expect(body.shapes.map((shape) => body.settingsOf(shape))).to.deep.equal(
        twin.shapes.map((shape) => twin.settingsOf(shape)),
      );
      // Slots differ, and with them the order of solving, so they are followed only just past the first blow.
      for (let step = 0, left = 3; step < 80 && left > 0; step++) {
        const [log, twinLog] = [record(changed, body, 1), record(made, twin, 1)];
        expect(log.sort(), `seed ${seed}`).to.deep.equal(twinLog.sort());
        if (left < 3 || changed.contacts(body).some(({ sensor }) => !sensor)) left--;
        if (left === 0) landings++;
      }
      for (const name of ["x", "y", "angle", "vx", "vy", "angularVelocity"]) {
        expect(body[name], `${name}, seed ${seed}`).to.be.closeTo(twin[name], 0.02);
      }
      destroyWorlds();
    }
    expect(landings).to.be.above(25);
  });

  it("goes back with a snapshot, and gives the same hashes again", async () => {
    for (let seed = 1; seed <= 10; seed++) {
      const world = await stage();
      const body = world.addBody({ x: 2, y: 3.5, shape: unitBox });
      world.addBody({ x: 2, y: 2.4, shape: ball, ignore: seed % 2 ? body : [] });
      changeAtRandom(world, body, seeded(seed));
      const describe = () => [
        world.hash(),
        body.shapes,
        body.mass,
        body.friction,
        body.collidesWith,
        body.ignore.length,
      ];
      const play = () => {
        changeAtRandom(world, body, seeded(-seed));
        const changed = describe();
        body.destroy();
        run(world, 3);
        return changed;
      };
      const [before, snapshot, after] = [describe(), world.snapshot(), play()];
      expect(after[0]).to.not.equal(before[0]);
      world.restore(snapshot);
      expect(describe()).to.deep.equal(before);
      expect(play()).to.deep.equal(after);
    }
  });

  it("keeps the contacts that still touch, with no event, whatever shape it takes", async () => {
    const world = await metricWorld();
    addFloor(world, { data: "floor" });
    world.addBody({ type: "static", shape: box({ width: 9, height: 9 }), sensor: true, data: "trap" });
    const feet = [
      box({ width: 1, height: 2, y: -1 }),
      box({ width: 1, height: 1, y: -0.5 }),
      circle({ radius: 0.4, y: -0.4 }),
      [circle({ radius: 0.3, y: -0.3, x: -1 }), box({ width: 1, height: 1, y: -0.5, x: 1 })],
      polygon({ points: outline(-1, 0, 1, 0, 1, -2, 0, -1, -1, -2) }),
    ];
    const hero = world.addBody({ shape: feet[0], fixedRotation: true });
    const [sprite, joint] = [
      world.addSprite({ body: hero }),
      world.addJoint({ type: "distance", bodyB: hero, max: 9 }),
    ];
    const random = seeded(1);
    expect(record(world, hero, 20)).to.have.members(["begin floor", "begin trap"]);
    expect(record(world, hero, 200, () => (hero.shape = feet[Math.floor(random(0, feet.length))]))).to.be.empty;
    expect(hero.y).to.be.closeTo(0, 0.02);
    expect([sprite.body, joint.bodyB, joint.isDestroyed]).to.have.ordered.members([hero, hero, false]);
    hero.shape = feet[0];
    world.step();
    hero.shape = feet[1];
    expect(world.contacts(hero).map(({ other }) => other.data)).to.have.members(["floor", "trap"]);
  });

  it("ends what only a removed shape touched, and names that shape", async () => {
    const world = await weightlessWorld();
    world.addBody({ type: "static", x: 3, shape: unitBox });
    const [sword, shield] = [2, 2.1].map((x) => box({ x, width: 2, height: 0.2, sensor: true }));
    const hero = world.addBody({ shape: [sword, ball] });
    run(world, 60);
    hero.removeShape(sword);
    hero.addShape(shield);
    world.step();
    expect(world.contactsEnded(hero).map(({ shape }) => shape)).to.have.members([sword]);
    expect(world.contactsBegun(hero).map(({ shape }) => shape)).to.have.members([shield]);
    expect(world.castRay({ x: -5, y: 0, dx: 9, dy: 0 }).shape).to.equal(ball);
    expectCode("INVALID_ARGUMENT", () => hero.removeShape(sword));
  });

  it("turns one shape off and on, and leaves other bodies with that shape alone", async () => {
    const world = await weightlessWorld();
    const fist = box({ x: 2, width: 2, height: 1, enabled: false });
    const [hero, other] = [0, 9].map((y) => world.addBody({ y, shape: [unitBox, fist] }));
    const found = (y) => world.overlapPoint({ x: 2, y }).length;
    expect([hero.mass, found(0)]).to.deep.equal([1, 0]);
    hero.changeShape(fist, { enabled: true, density: 1.5 });
    expect([hero.mass, found(0), other.mass, found(9)]).to.deep.equal([4, 1, 1, 0]);
    expect(hero.settingsOf(fist)).to.include({ enabled: true, density: 1.5, friction: 0.6 });
  });

  const letGo = {
    sensor: [true, false],
    enabled: [false, true],
    collidesWith: [["hero"], undefined],
    layer: ["ghost", "default"],
    group: [7, 0],
    shape: [undefined, box({ width: 400, height: 2 })],
  };
  for (const [name, [off, on]] of Object.entries(letGo)) {
    it(`drops a sleeper, and holds it again, as the floor's ${name} changes`, async () => {
      const world = await metricWorld({ layers: LAYERS });
      const floor = addFloor(world, { data: "floor" });
      const crate = world.addBody({ y: -0.5, shape: unitBox, collidesWith: ["default"], group: 7 });
      run(world, 60);
      expect(crate.isAwake).to.equal(false);
      floor[name] = off;
      expect(record(world, crate, 15)[0]).to.equal("end floor");
      expect(crate.y + 0.5).to.be.closeTo((GRAVITY * 0.25 ** 2) / 2, 0.02);
      floor[name] = on;
      expect(record(world, crate, 90)).to.include("begin floor");
      expect(crate.y).to.be.closeTo(-0.5, 0.01);
    });
  }

  it("wakes only what lay on the shape that a static body loses", async () => {
    const world = await metricWorld();
    const blocks = [0, 3].map((x) => box({ x, y: 0.5, width: 2, height: 1 }));
    const wall = world.addBody({ type: "static", shape: blocks });
    const crates = [0, 3].map((x) => world.addBody({ x, y: -0.5, shape: unitBox }));
    run(world, 60);
    wall.removeShape(blocks[0]);
    run(world, 30, () => expect(crates.map(({ isAwake }) => isAwake)).to.deep.equal([true, false]));
    expect(crates[0].y).to.be.above(0.5);
  });

  it("slides at once when its friction goes", async () => {
    const world = await metricWorld({ gravity: { x: 2, y: GRAVITY } });
    addFloor(world);
    const crate = world.addBody({ y: -0.5, shape: box({ width: 1, height: 1, friction: 0.9 }) });
    run(world, 60, () => (crate.restitution = 0));
    expect([crate.isAwake, crate.friction]).to.deep.equal([false, 0.9]);
    crate.friction = 0;
    run(world, 60);
    expect(crate.vx).to.be.closeTo(2, 0.02);
  });

  it("does not leap when a resting or hanging weight becomes light", async () => {
    const world = await metricWorld({ sleep: false });
    addFloor(world);
    const bodies = [-0.5, -1.5, -2.5].map((y) => world.addBody({ y, shape: unitBox, mass: 1000 }));
    for (let link = 0; link < 4; link++) {
      bodies.push(world.addBody({ x: 9, y: link - 9, shape: ball, mass: 1000 }));
      world.addJoint({
        type: "revolute",
        bodyA: link ? bodies.at(-2) : undefined,
        bodyB: bodies.at(-1),
        anchorB: { x: 0, y: -0.5 },
      });
    }
    run(world, 60);
    for (const body of bodies) body.mass = 0.1;
    run(world, 30, () => expect(Math.max(...bodies.map(({ vx, vy }) => Math.hypot(vx, vy)))).to.be.below(0.3));
  });

  it("is unchanged by a change that is refused", async () => {
    const world = await metricWorld();
    const body = world.addBody({ shape: unitBox });
    const hash = world.hash();
    expectCode("UNKNOWN_NAME", () => (body.layer = "enemy"));
    expectCode("UNKNOWN_NAME", () => body.addShape(circle({ radius: 1, collidesWith: ["enemy"] })));
    expectCode("UNKNOWN_NAME", () => body.changeShape(unitBox, { fiction: 1 }));
    const bad = {
      friction: -1,
      density: undefined,
      mass: 0,
      group: 1.5,
      shape: [ball, {}],
      ignore: body,
      centerOfMass: {},
    };
    for (const [name, value] of Object.entries(bad)) expectCode("INVALID_ARGUMENT", () => (body[name] = value));
    expect(world.hash()).to.equal(hash);
    body.destroy();
    for (const name of ["shape", "friction", "mass", "enabled"]) {
      expectCode("DESTROYED", () => (body[name] = name === "shape" ? unitBox : 1));
    }
  });

  it("can be a chain, then a ball, with a body resting on it", async () => {
    const world = await metricWorld();
    const ground = world.addBody({ type: "static", shape: chain({ points: outline(-5, 0, 0.2, 0, 5, 0) }) });
    const crate = world.addBody({ y: -0.5, shape: unitBox, fixedRotation: true });
    run(world, 60);
    const shapes = [circle({ radius: 9, y: 9 }), box({ width: 9, height: 2, y: 1 }), ground.shape];
    expect(record(world, crate, 60, (step) => (ground.shape = shapes[step % 3]))).to.be.empty;
    expect(crate.y).to.be.closeTo(-0.5, 0.02);
  });
});

describe("a disabled body", () => {
  afterEach(destroyWorlds);

  it("stays put, is found by nothing and holds nothing, until it goes on as it was", async () => {
    const world = await metricWorld();
    const zone = world.addBody({ type: "static", shape: circle({ radius: 2 }), sensor: true });
    const body = world.addBody({ vx: 1, shape: ball, gravityScale: 0, mass: 1e6, data: "body" });
    const weight = world.addBody({ y: 9, shape: ball });
    world.addJoint({ type: "distance", bodyA: body, bodyB: weight, max: 10, min: 0 });
    world.step();
    body.enabled = false;
    const { x } = body;
    body.applyForce({ x: 1e9, y: 0 });
    expect(record(world, zone, 60)).to.deep.equal(["end body"]);
    expect([body.x, body.isAwake, world.overlapPoint({ x: 0, y: 0 }).length]).to.deep.equal([x, false, 0]);
    expect(weight.y).to.be.above(13);
    Object.assign(weight, { y: 9, vy: 0 });
    body.enabled = true;
    expect(record(world, zone, 60)).to.deep.equal(["begin body"]);
    expect(body.x).to.be.closeTo(x + 1, 0.01);
    expect(weight.y).to.be.below(10.1);
  });
});

describe("bodies that ignore each other", () => {
  afterEach(destroyWorlds);

  it("pass through, sensors too, and still meet the rest", async () => {
    const world = await weightlessWorld();
    const shooter = world.addBody({ shape: [ball, circle({ radius: 2, sensor: true })], data: "shooter" });
    world.addBody({ x: 9, shape: ball, data: "target" });
    const shot = world.addBody({ x: -4, vx: 200, bullet: true, shape: circle({ radius: 0.1 }), ignore: shooter });
    expect([shot.ignore, shooter.ignore]).to.deep.equal([[shooter], [shot]]);
    expect(record(world, shot, 6)[0]).to.equal("begin target");
    expect(shooter.vx).to.equal(0);
    shot.destroy();
    expect(shooter.ignore).to.be.empty;
  });

  it("stop and start while they touch", async () => {
    const world = await metricWorld();
    const floor = addFloor(world);
    const [lower, upper] = [-0.5, -1.5].map((y) => world.addBody({ y, shape: unitBox, fixedRotation: true }));
    run(world, 60);
    upper.ignore = lower;
    run(world, 120);
    expect(upper.y).to.be.closeTo(lower.y, 0.01);
    lower.ignore = undefined;
    run(world, 120);
    expect(Math.hypot(upper.x - lower.x, upper.y - lower.y)).to.be.above(0.95);
    floor.ignore = [lower, upper, lower];
    expect(floor.ignore).to.have.ordered.members([lower, upper]);
    run(world, 90);
    expect(Math.min(lower.y, upper.y)).to.be.above(5);
  });
});
