import { expect } from "chai";
import { addNavGrid, box, character, circle, defineScene, label, particles, syncTest } from "sprocket2d";
import { expectCode, open } from "./helpers.js";

const BALL = circle({ radius: 5 });

describe("entities", () => {
  let game, context, entities, world, log;

  beforeEach(async () => {
    log = [];
    const scene = defineScene({
      assets: { smoke: particles(), walker: character({ width: 4, height: 4 }) },
      setup: (given) => void ({ entities, world } = context = given),
    });
    game = await open({ scene, logLevel: "silent" });
  });

  /** An entity whose hooks write their names in the log, and then do what `hooks` says. */
  function logger(name, hooks = {}) {
    const entity = { name };
    for (const hook of ["setup", "tick", "onContact", "draw", "teardown"]) {
      entity[hook] = (...args) => (log.push(`${name}.${hook}`), hooks[hook]?.apply(entity, args));
    }
    return entity;
  }
  const heard = (hook) =>
    log
      .filter((line) => line.endsWith(hook))
      .map((line) => line.split(".")[0])
      .join("");

  it("run their hooks in the order of adding, and are torn down with their scene", () => {
    entities.add(logger("a"));
    entities.add({});
    entities.add(logger("b"));
    game.step();
    game.draw();
    game.destroy();
    expect(log.join(" ")).to.equal("a.setup b.setup a.tick b.tick a.draw b.draw a.teardown b.teardown");
  });

  it("take along all that their setup has made, and nothing else", () => {
    const post = world.addBody();
    let made, timer, widget, child, later;
    const owner = entities.add({
      setup({ world, time, ui, assets, entities }) {
        const bodies = [
          world.addBody(),
          ...world.addBodies({ positions: [0, 0] }),
          world.addCharacter({ character: assets.walker }),
        ];
        const looks = [world.addSprite(), world.addText({ text: "a" }), world.addEmitter({ particles: assets.smoke })];
        const grid = addNavGrid(world, { columns: 1, rows: 1, cellSize: 1 });
        made = [...bodies, ...looks, world.addJoint({ type: "revolute", bodyB: post }), grid];
        world.addSprites({ count: 3 });
        world.addCamera();
        timer = time.every(1, () => {});
        widget = ui.add(label({ text: "a" }));
        child = entities.add(logger("c", { teardown: () => (later = world.addBody()) }));
      },
    });
    expect([entities.of(made[0]), entities.of(post)]).to.eql([owner, undefined]);
    entities.remove(owner);
    expect(made.map((thing) => thing.isDestroyed)).to.eql(made.map(() => true));
    expect([timer.isActive, context.ui.children.includes(widget), entities.has(child)]).to.eql([false, false, false]);
    expect([world.bodies(), world.spriteCount, world.cameras.length]).to.eql([[post, later], 0, 1]);
  });

  it("may be added and removed in any hook: the new wait for the next tick, and the removed get no more", () => {
    const tick = () => {
      entities.remove(b);
      entities.remove(a);
      entities.add(logger("d"));
      a.body.vx = 1;
    };
    const a = entities.add(logger("a", { tick, setup: () => {} }));
    a.body = world.addBody();
    const b = entities.add(logger("b", { teardown: () => entities.remove(b) }));
    entities.add(logger("c"));
    game.step(2);
    expect([heard("tick"), heard("teardown")]).to.eql(["accd", "ba"]);
  });

  it("keep their bodies to the end of the hook in which they remove themselves, and can come back", () => {
    const phoenix = entities.add({
      lives: 0,
      setup() {
        this.body = world.addBody({ x: ++this.lives });
      },
      tick() {
        entities.remove(this);
        log.push(this.body.x);
        if (this.lives < 3) entities.add(this);
      },
    });
    game.step(5);
    expect([log, world.bodies(), entities.has(phoenix)]).to.eql([[1, 2, 3], [], false]);
  });

  it("are found by their bodies already in their setup, also from that of a part", () => {
    const found = [];
    const owner = entities.add({
      setup() {
        const body = world.addBody({});
        found.push(entities.of(body));
        entities.add({ setup: () => void found.push(entities.of(body)) });
      },
    });
    expect(found).to.have.ordered.members([owner, owner]);
  });

  it("leave nothing behind when their setup throws, and cannot be added twice", () => {
    const broken = logger("a", { setup: () => (world.addBody(), world.addBody({ x: NaN })) });
    expectCode(() => entities.add(broken), "INVALID_ARGUMENT");
    expect([world.bodies(), entities.has(broken), log]).to.eql([[], false, ["a.setup"]]);
    const once = entities.add({});
    expectCode(() => entities.add(once), "INVALID_STATE");
    expectCode(() => entities.add(class Rat {}), "INVALID_ARGUMENT", "new Rat()");
    expectCode(() => entities.add({ async tick() {} }), "INVALID_ARGUMENT", "synchronous");
  });

  it("end the timers that call them or tween them, whenever those began", () => {
    const rat = entities.add({ x: 0, hop: () => log.push("hop") });
    context.time.every(0.1, [rat, "hop"]);
    context.time.tween(rat, { x: 60 }, { duration: 1 });
    game.step(6);
    entities.remove(rat);
    context.time.after(0.5, [entities, "add", rat]);
    game.step(60);
    expect([log, Math.round(rat.x), entities.has(rat)]).to.eql([["hop"], 6, true]);
  });

  it("are listed by class, with subclasses, safely while the list changes", () => {
    class Foe {}
    class Bat extends Foe {}
    const [bat, foe] = [new Bat(), new Foe(), new Bat(), {}].map((each) => entities.add(each));
    const foes = entities.all(Foe);
    const met = [];
    for (const each of foes) {
      met.push(each.constructor.name);
      entities.remove(foe);
      entities.add(new Bat());
    }
    expect([met, foes.size, [...entities.all(Bat)][0]]).to.eql([["Bat", "Bat"], 4, bat]);
  });

  describe("in contact", () => {
    const placed = (name, options, onContact) =>
      entities.add(
        logger(name, {
          onContact,
          setup() {
            this.body = world.addBody({ shape: BALL, ...options });
          },
        }),
      );

    it("hear once of each beginning, from their own body's side, sensors too", () => {
      const seen = [];
      const see = function (_, { body, other, normalX, sensor }) {
        seen.push([body === this.body, entities.of(other)?.name, sensor || Math.sign(normalX)]);
      };
      placed("a", { x: 30 }, see);
      placed("b", { vx: 200 }, see);
      world.addBody({ type: "static", x: 80, shape: BALL, sensor: true });
      game.step(33);
      expect(seen).to.eql([
        [true, "b", -1],
        [true, "a", 1],
        [true, undefined, true],
      ]);
    });

    it("are felt by what they hit even if they remove themselves, and by nothing else", () => {
      placed("s", { sensor: true, shape: box({ width: 50, height: 4 }) }, function () {
        entities.remove(this);
      });
      const struck = [];
      for (const x of [-15, 15]) placed("f", { x }, (_, { other }) => struck.push([entities.of(other).name, other.x]));
      game.step(3);
      expect([heard("onContact"), struck, world.bodies().length]).to.eql(["sf", [["s", 0]], 2]);
    });

    it("hear nothing again while time is paused", () => {
      for (const name of "ab") placed(name, {}, () => (context.time.paused = true));
      game.step(5);
      expect(heard("onContact")).to.equal("ab");
    });
  });

  it("close their scene once when several ask in the same tick", async () => {
    for (const hook of ["tick", "onContact"]) {
      const quitter = () => ({
        setup: ({ world }) => world.addBody({ shape: BALL }),
        [hook]: ({ scenes }) => scenes.pop(),
      });
      game.scenes.push(defineScene({ setup: ({ entities }) => [entities.add(quitter()), entities.add(quitter())] }));
      await game.scenes.ready();
      game.step(2);
      expect(game.scenes.stack, hook).to.have.length(1);
    }
  });

  it("hash, rewind and pass the sync test as they breed and die", () => {
    class Rat {
      bites = 0;
      setup(context) {
        const { random, time } = (this.context = context);
        this.kin = entities.all(Rat);
        this.body = world.addBody({ x: random.range(0, 60), y: random.range(0, 60), shape: BALL });
        time.sequence([{ repeat: [{ wait: random.range(0.1, 0.3) }, { call: [this, "breed"] }] }]);
        time.tween(world.addSprite({ body: this.body }), { alpha: 0 }, { duration: 1, ease: "quadIn" });
      }
      breed() {
        if (this.kin.size < 25) this.context.entities.add(new Rat());
      }
      tick() {
        this.body.vx += 30 - this.body.x;
      }
      onContact() {
        if (++this.bites === 3) entities.remove(this);
      }
    }
    const first = entities.add(new Rat());
    game.step(20);
    const [snapshot, hash] = [game.snapshot(), game.hash()];
    first.bites++;
    expect(game.hash()).not.to.equal(hash);
    const rerun = () => (game.restore(snapshot), game.step(200), [game.hash(), entities.all(Rat).size]);
    expect(rerun()).to.eql(rerun());
    expect([entities.has(first), entities.added > 30]).to.eql([false, true]);
    game.restore(snapshot);
    expect(entities.of(first.body)).to.equal(first);
    syncTest(game);
    game.step(100);
  });
});
