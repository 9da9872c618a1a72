import { expect } from "chai";
import fc from "fast-check";
import { box, chain, character, polygon } from "sprocket2d";
import { GRAVITY, run, useLevels } from "./support.js";

const HILLS = [
  "#                              #",
  "#       /\\       ab#cd         #",
  "#      /##\\    ab#####\\  /\\/\\  #",
  "################################",
];
const feetOf = (hero) => hero.y + 10;
const speedToRise = (height) => -Math.sqrt(2 * GRAVITY * height);

for (const shape of ["box", "capsule"]) {
  describe(`a ${shape} character`, () => {
    const { stage, newWorld, load, hero: make } = useLevels();
    const hero = (world, x, feet, settings) => make(world, x, feet, { shape, ...settings });
    const block = (world, left, top, width, height, options) =>
      world.addBody({
        type: "static",
        x: left + width / 2,
        y: top + height / 2,
        shape: box({ width, height }),
        ...options,
      });

    it("lands with its feet on the floor, and reports the ground, a wall and a ceiling", async () => {
      const { world, level } = await stage(["####", "#  #", "#  #", "####"]);
      const one = await hero(world, 30, 42);
      run(world, 30, () => (one.vx = 200));
      expect([one.x, feetOf(one)].map((value) => +value.toFixed(2))).to.eql([42, 48]);
      expect(one.ground).to.eql({ body: level.collider("solid"), normalX: 0, normalY: -1 });
      expect([one.wall.normalX, one.isOnCeiling, one.vx, one.vy]).to.eql([-1, false, 0, 0]);
      one.vy = -2000;
      world.step();
      expect([one.ceiling.normalY, one.isGrounded, one.isOnWall, one.vy]).to.eql([1, false, true, 0]);
      expect(one.y).to.be.closeTo(26, 0.01);
    });

    it("runs over 1,000 floor tiles at full speed, and meets no wall", async () => {
      const { world } = await stage(["", "", "#".repeat(1002)]);
      const one = await hero(world, 8, 32, { stepHeight: 0 });
      one.vx = 600;
      run(world, 1600, undefined, () => expect(one.isGrounded && !one.isOnWall && one.vx === 600).to.equal(true));
      expect(one.x).to.be.closeTo(16008, 0.1);
    });

    it("falls down a tiled wall that it presses on as it would fall freely", async () => {
      const { world } = await stage(Array(200).fill("  #"));
      const one = await hero(world, 26, 20);
      run(world, 120, () => (one.vx = 100));
      expect(one.y).to.be.closeTo(10 + (GRAVITY * 2 * 2) / 2, 0.1);
    });

    it("stands still on a slope of 45 degrees", async () => {
      const { world } = await stage(HILLS);
      const one = await hero(world, 122, 20);
      run(world, 30);
      const { x, y } = one;
      run(world, 600);
      expect([one.x, one.ground.normalX.toFixed(4)]).to.eql([x, "-0.7071"]);
      expect(one.y).to.be.closeTo(y, 0.001);
    });

    it("stays grounded at full speed over half and full slopes, both ways", async () => {
      const { world } = await stage(HILLS);
      const one = await hero(world, 40, 48, { stepHeight: 0, snapDistance: 0 });
      for (const speed of [37, 60, 151, 420]) {
        for (const vx of [speed, -speed]) {
          const { x } = one;
          const ticks = Math.floor((440 / speed) * 60);
          run(
            world,
            ticks,
            () => (one.vx = vx),
            () => expect(one.isGrounded, `at ${one.x}, ${vx}`).to.equal(true),
          );
          expect(one.x - x).to.be.closeTo((vx * ticks) / 60, 0.1);
        }
      }
    });

    it("cannot climb a slope past its limit, and slides down one", async () => {
      const { world } = await stage(HILLS);
      const one = await hero(world, 90, 48, { maxSlope: 0.6, stepHeight: 0 });
      run(world, 90, () => (one.vx = 100));
      expect([one.isGrounded, one.isOnWall, +feetOf(one).toFixed(1)]).to.eql([true, true, 48]);
      one.teleport(126, 5);
      run(world, 90, () => (one.vx = 100));
      expect(feetOf(one)).to.be.closeTo(48, 0.1);
    });

    it("steps up and down a ledge within its step height, and not up a higher one", async () => {
      const world = await newWorld();
      block(world, 0, 100, 400, 20);
      block(world, 100, 95, 40, 5);
      block(world, 200, 93, 40, 7);
      const one = await hero(world, 50, 100, { stepHeight: 5, snapDistance: 6 });
      let highest = Infinity;
      run(
        world,
        240,
        () => (one.vx = 60),
        () => (highest = Math.min(highest, feetOf(one))),
      );
      expect(highest).to.be.closeTo(95, 0.01);
      expect([+one.x.toFixed(1), one.isGrounded]).to.eql([194, true]);
    });

    it("falls back from a one-way platform that it misses by a pixel, and lands on one that it clears", async () => {
      const { world } = await stage(["", "", " ".repeat(12) + "--------", "", "", "#".repeat(32)]);
      const one = await hero(world, 0, 80);
      // The outline is in two pieces that meet at 256.
      for (let x = 246; x <= 266; x += 1) {
        for (const [rise, feet] of [
          [47, 80],
          [49, 32],
        ]) {
          one.teleport(x, 70);
          one.vy = speedToRise(rise);
          run(world, 45);
          expect(feetOf(one), `at ${x}`).to.be.closeTo(feet, 0.01);
        }
      }
    });

    it("drops through one platform at a time, and never through the floor", async () => {
      const { world } = await stage(["", "", "---", "---", "###"]);
      const one = await hero(world, 24, 32);
      world.step();
      for (const feet of [48, 64, 64]) {
        one.dropThrough();
        run(world, 30);
        expect(feetOf(one)).to.be.closeTo(feet, 0.01);
      }
    });

    for (const oneWay of [false, true]) {
      it(`rides a ${oneWay ? "one-way" : "solid"} lift through 100 reversals without shifting`, async () => {
        const world = await newWorld();
        const lift = block(world, 1000, 500, 60, 8, { type: "kinematic", oneWay });
        const one = await hero(world, 1021.3, 500);
        world.step();
        const move = (tick) => ([lift.vx, lift.vy] = Math.floor(tick / 17) % 2 ? [-91.7, -433] : [91.7, 433]);
        run(world, 1700, move, () => {
          const drift = Math.abs(one.x - lift.x + 8.7) + Math.abs(one.y - lift.y + 14);
          if (one.ground?.body !== lift || drift > 0.01) expect.fail(`Adrift by ${drift}`);
        });
      });

      it(`is caught by a fast ${oneWay ? "one-way" : "solid"} lift from below`, async () => {
        const world = await newWorld();
        const lift = block(world, 0, 500, 60, 2, { type: "kinematic", oneWay, vy: -1500 });
        const one = await hero(world, 30, 300);
        run(world, 30);
        expect(feetOf(one)).to.be.closeTo(lift.y - 1, 0.01);
      });
    }

    it("is pushed by a moving wall, and crushed rather than forced through a fixed one", async () => {
      const { world } = await stage(["      #", "      #", "#######"]);
      block(world, 0, 0, 20, 31, { type: "kinematic", vx: 60 });
      const one = await hero(world, 40, 32);
      run(world, 40);
      expect([+one.x.toFixed(1), one.isCrushed]).to.eql([66, false]);
      run(world, 28);
      expect([+one.x.toFixed(1), one.isCrushed]).to.eql([90, true]);
    });

    it("pushes a crate up to a wall and no farther, and cannot shift a heavy one", async () => {
      for (const [density, end] of [
        [1, 152],
        [50, 60],
      ]) {
        const { world } = await stage(["          #", "          #", "###########"]);
        const crate = world.addBody({ x: 60, y: 24, shape: box({ width: 16, height: 16 }), density });
        const one = await hero(world, 30, 32);
        run(world, 240, () => (one.vx = 60));
        expect(crate.x).to.be.closeTo(end, 0.6);
        expect(one.x).to.be.closeTo(end - 14, 1);
      }
    });

    it("does not make a crate creep that friction is just able to hold, at a low tick rate", async () => {
      const { world } = await stage(["          #", "          #", "###########"]);
      const crate = world.addBody({ x: 60, y: 24, shape: box({ width: 16, height: 16 }), mass: 1000 });
      const one = await hero(world, 45, 32, { pushForce: 0.5 * crate.mass * GRAVITY });
      for (let step = 0; step < 60; step++) {
        one.vx = 60;
        world.step(1 / 20);
      }
      expect(crate.x).to.be.closeTo(60, 0.2);
    });

    it("and three more push a crate no faster than they walk", async () => {
      const world = await newWorld(0);
      const crate = world.addBody({
        x: 60,
        y: 50,
        fixedRotation: true,
        mass: 1000,
        shape: box({ width: 16, height: 120 }),
      });
      const team = await Promise.all(
        [20, 45, 70, 95].map((feet) => hero(world, 45, feet, { view: "top", pushForce: 5e6 })),
      );
      run(world, 30, () => {
        for (const one of team) one.vx = 130;
        expect(crate.vx).to.be.below(131);
      });
      expect(crate.vx).to.be.closeTo(130, 1);
    });

    it("tips a seesaw", async () => {
      const world = await newWorld();
      const plank = world.addBody({ shape: box({ width: 200, height: 6 }) });
      world.addJoint({ type: "revolute", bodyA: world.addBody({ type: "static" }), bodyB: plank });
      const one = await hero(world, 70, -3);
      run(world, 20);
      expect(plank.angle).to.be.above(0.05);
      expect(one.ground.body).to.equal(plank);
    });

    it("sets off a sensor once however many tiles it has, even in passing at great speed", async () => {
      for (const [row, speed] of [
        ["    " + "^".repeat(40), 300],
        ["    ^", 12000],
      ]) {
        const { world, level } = await stage(["", row, "#".repeat(60)]);
        const one = await hero(world, 10, 32);
        const events = [];
        run(
          world,
          170,
          () => (one.vx = one.x < 800 ? speed : 0),
          () => {
            for (const { other } of world.contactsBegun(one)) events.push(["begun", other]);
            for (const { other } of world.contactsEnded(one)) events.push(["ended", other]);
          },
        );
        expect(events).to.eql([
          ["begun", level.collider("hazard")],
          ["ended", level.collider("hazard")],
        ]);
      }
    });

    it("slides along walls as seen from the top, and fits a passage of its own width", async () => {
      const { world } = await stage(["#####", "#   #", "### #", "### #", "#####"]);
      const one = await hero(world, 24, 32, { view: "top", width: 16, height: 16 });
      run(world, 90, () => ([one.vx, one.vy] = [100, 100]));
      expect([one.x, one.y].map((value) => +value.toFixed(1))).to.eql([56, 56]);
      expect([one.isGrounded, one.isOnWall]).to.eql([false, true]);
    });

    it("passes through other characters unless they are solid", async () => {
      const { world } = await stage(["", "", "#".repeat(20)]);
      const [one] = [await hero(world, 20, 32), await hero(world, 60, 32), await hero(world, 120, 32, { solid: true })];
      run(world, 120, () => (one.vx = 100));
      expect(one.x).to.be.closeTo(108, 0.01);
    });

    it("never leaves a closed room or sinks into what is in it, however it is driven", async () => {
      const { world } = await stage([
        "#".repeat(32),
        "#" + " ".repeat(30) + "#",
        "#   --    #      -             #",
        ...HILLS,
      ]);
      world.addBody({
        type: "static",
        x: 70,
        y: 96,
        shape: polygon({
          points: [
            { x: -9, y: 0 },
            { x: 0, y: -30 },
            { x: 9, y: 0 },
          ],
        }),
      });
      const one = await hero(world, 30, 96);
      const probe = box({ width: 5, height: 15 });
      const speed = fc.integer({ min: -3000, max: 3000 });
      const property = fc.property(speed, speed, (vx, vy) => {
        one.vy = vy;
        run(world, 6, () => (one.vx = vx / 3));
        const inside = world.overlapShape({ x: one.x, y: one.y, shape: probe }).filter((body) => body !== one);
        expect(inside.filter(({ data }) => data?.collider !== "one-way")).to.have.length(0);
        expect([one.x > 21.9 && one.x < 490.1 && one.y > 25.9 && one.y < 86.1, one.isCrushed]).to.eql([true, false]);
      });
      fc.assert(property, { seed: 7, numRuns: 1500, endOnFailure: true });
    });

    it("comes up out of ground that it was put in, or that is built over it, while any of it sticks out", async () => {
      for (const depth of [2, 10, 11, 19]) {
        const { world } = await stage(["", "", "#####", "#####"]);
        const one = await hero(world, 40, 32 + depth);
        run(world, 30);
        expect([one.x, feetOf(one), one.isGrounded]).to.eql([40, 32, true], `${depth} deep`);
      }
      const { world, level } = await stage(["", "", "", "#####"]);
      const one = await hero(world, 40, 48);
      run(world, 3);
      level.fill("main", { x: 0, y: 2, width: 5, height: 1 }, 0);
      run(world, 30);
      expect([one.x, feetOf(one), one.isGrounded]).to.eql([40, 32, true]);
    });

    it("ends up on the ground wherever on the hills it is put in it", async () => {
      const { world } = await stage(["", ...HILLS]);
      const grounds = Array.from({ length: 230 }, (_, n) => world.castRay({ x: 26 + 2 * n, y: 0, dx: 0, dy: 200 }));
      const one = await hero(world, 0, 0);
      for (const { x, y } of grounds) {
        for (const depth of [5, 10, 14]) {
          one.teleport(x, y - 10 + depth);
          run(world, 10);
          expect(one.isGrounded && feetOf(one) < 64.01, `${depth} deep at ${x}`).to.equal(true);
        }
      }
    });

    it("falls back from a chain that it puts only its head through from behind", async () => {
      const { world } = await stage(["", "", "", "", "#####"]);
      world.addBody({ type: "static", shape: chain({ points: [0, 80].map((x) => ({ x, y: 30 })) }) });
      const one = await hero(world, 40, 64);
      run(world, 3);
      one.vy = speedToRise(20);
      run(world, 60);
      expect(feetOf(one)).to.be.closeTo(64, 0.01);
    });

    it("is knocked back by an impulse, in proportion to its mass", async () => {
      const one = await hero(await newWorld(), 0, 0, { mass: 4 });
      one.vx = 10;
      one.applyImpulse({ x: 100, y: -200 });
      expect([one.mass, one.vx, one.vy]).to.eql([4, 35, -50]);
    });

    it("comes back with a snapshot, and goes the same way again", async () => {
      const { world } = await stage(HILLS);
      const one = await hero(world, 40, 48);
      const drive = () => run(world, 200, (tick) => Object.assign(one, { vx: 90 }, tick % 50 ? {} : { vy: -200 }));
      const snapshot = world.snapshot();
      const start = world.hash();
      one.vx = 1;
      expect(world.hash()).to.not.equal(start);
      drive();
      const end = world.hash();
      one.destroy();
      run(world, 3);
      expect(() => one.vx).to.throw(/destroyed/);
      world.restore(snapshot);
      drive();
      expect(world.hash()).to.equal(end);
    });

    it("refuses what it cannot do", async () => {
      const world = await newWorld();
      const one = await hero(world, 0, 0);
      expect(() => character({ shape, width: 8, height: 8, maxSlope: 45 })).to.throw(/radians/);
      expect(() => character({ shape, width: 8, height: 8, stepHight: 1 })).to.throw(/"stepHeight"\?/);
      expect(() => (one.angle = 1)).to.throw(/upright/);
      expect(() => (one.vx = NaN)).to.throw(/finite/);
      const kind = await load(character({ width: 8, height: 8 }));
      expect(() => world.addCharacter({ character: kind, sensors: [box({ width: 1, height: 1 })] })).to.throw(/sensor/);
    });
  });
}
