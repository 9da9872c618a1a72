import { expect } from "chai";
import { box, circle } from "sprocket2d";
import { expectCode } from "../physics/support.js";
import { run, useLevels } from "./support.js";

const TUNNEL = ["#            #", "#     ####   #", "#            #", "##############"];

for (const shape of ["box", "capsule"]) {
  describe(`a ${shape} character that changes`, () => {
    const { stage, newWorld, hero: make } = useLevels();
    const hero = (world, x, feet, settings) => make(world, x, feet, { shape, ...settings });
    const feetOf = ({ y, height }) => y + height / 2;

    it("crouches into a tunnel, cannot stand up in it, and sets off a trap once", async () => {
      const { world } = await stage(TUNNEL);
      const trap = world.addBody({
        type: "static",
        x: 110,
        y: 40,
        shape: box({ width: 200, height: 20 }),
        sensor: true,
      });
      const one = await hero(world, 40, 48);
      let begun = 0;
      const walk = (steps) =>
        run(
          world,
          steps,
          () => (one.vx = 120),
          () => (begun += world.contactsBegun(trap).length),
        );
      walk(40);
      expect(one.x).to.be.within(88, 92);
      expect(one.resize({ height: 12 })).to.equal(true);
      expect(one.isGrounded).to.equal(true);
      walk(15);
      const hash = world.hash();
      expect(one.resize({ height: 20 })).to.equal(false);
      expect([one.height, world.hash()]).to.deep.equal([12, hash]);
      one.shape = box({ width: 12, height: 17 });
      expect(one.height).to.equal(12);
      expect(one.resize({ height: 16 })).to.equal(true);
      walk(30);
      expect(one.resize({ height: 20 })).to.equal(true);
      walk(1);
      expect(feetOf(one)).to.be.closeTo(48, 0.01);
      expect([begun, one.isCrushed, one.isGrounded]).to.deep.equal([1, false, true]);
    });

    it("grows away from a wall, up a slope and through a platform", async () => {
      const { world } = await stage(["#       ", "#--     ", "#    /##", "########"]);
      const [atWall, onSlope] = [await hero(world, 22, 48), await hero(world, 88, 30)];
      run(world, 30);
      expect([atWall.resize({ width: 20, height: 40 }), onSlope.resize({ width: 18 })]).to.deep.equal([true, true]);
      expect(atWall.x).to.be.closeTo(26, 0.01);
      run(world, 10);
      for (const one of [atWall, onSlope]) expect([one.isGrounded, one.isCrushed]).to.deep.equal([true, false]);
    });

    it("stays on a moving lift as it crouches, and goes back with a snapshot", async () => {
      const world = await newWorld();
      const lift = world.addBody({ type: "kinematic", y: 5, vx: 60, shape: box({ width: 60, height: 10 }) });
      const one = await hero(world, 0, 0);
      run(world, 10);
      const [offset, snapshot] = [one.x - lift.x, world.snapshot()];
      run(world, 21, () => one.resize({ height: one.height === 20 ? 12 : 20 }));
      expect(one.x - lift.x).to.be.closeTo(offset, 0.01);
      world.restore(snapshot);
      expect(one.height).to.equal(20);
    });

    for (const [name, change] of Object.entries({
      "its filter": (one) => (one.collidesWith = []),
      "a group": (one, wall) => (one.group = wall.group = 3),
      ignoring: (one, wall) => (one.ignore = wall),
      "the wall's being disabled": (_, wall) => (wall.enabled = false),
    })) {
      it(`passes a wall by ${name}`, async () => {
        const world = await newWorld(0);
        const wall = world.addBody({ type: "static", x: 30, shape: box({ width: 8, height: 99 }) });
        const one = await hero(world, 0, 0, { view: "top" });
        run(world, 30, () => (one.vx = 120));
        expect(one.x).to.be.closeTo(20, 0.01);
        change(one, wall);
        run(world, 30, () => (one.vx = 120));
        expect(one.x).to.be.closeTo(80, 0.01);
      });
    }

    it("stays put while disabled, takes new sensors, and refuses another solid shape", async () => {
      const { world, level } = await stage(TUNNEL);
      const one = await hero(world, 40, 30);
      one.enabled = false;
      run(world, 30);
      expect(feetOf(one)).to.equal(30);
      one.enabled = true;
      one.sensors = [circle({ radius: 3, y: 10, sensor: true })];
      run(world, 30);
      expect(one.isTouching(level.collider("solid"))).to.equal(true);
      expectCode("INVALID_STATE", () => (one.shape = circle({ radius: 3, x: 1 })));
      expectCode("INVALID_STATE", () => one.addShape(circle({ radius: 3 })));
      expectCode("INVALID_STATE", () => (one.sensor = true));
    });
  });
}

describe("a level's collider", () => {
  const { stage } = useLevels();

  it("takes a new material, for later tiles too, can be disabled, and keeps its shape", async () => {
    const { world, level } = await stage(["", "", "####  ##########"]);
    const ground = level.collider("solid");
    ground.friction = 0;
    for (const column of [4, 5]) level.setTile("main", column, 2, level.getTile("main", 0, 2));
    const puck = world.addBody({ x: 10, y: 28, vx: 120, shape: box({ width: 8, height: 8 }) });
    run(world, 60);
    expect(puck.x).to.be.closeTo(130, 0.1);
    expectCode("INVALID_STATE", () => (ground.shape = undefined));
    ground.enabled = false;
    expect(world.castRay({ x: 20, y: 0, dx: 0, dy: 99 })).to.equal(null);
    run(world, 30);
    expect(puck.y).to.be.above(100);
  });
});
