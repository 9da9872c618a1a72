import { inspect } from "node:util";
import { expect } from "chai";
import fc from "fast-check";
import { button, circle, defineScene, label, playReplay, recordReplay, renderTarget, slider } from "sprocket2d";
import { expectCode, open, rejectionOf } from "../game/helpers.js";
import { gameWith } from "./support.js";

class Foe {
  hp = 3;
  hurt() {
    this.hp--;
  }
}

/** Each change must show in the hash, and a restore must take it back. */
function expectSeen(game, changes) {
  const snapshot = game.snapshot();
  const hash = game.hash();
  for (const change of changes) {
    change();
    expect(game.hash(), `after ${change}`).not.to.equal(hash);
    game.restore(snapshot);
    expect(game.hash(), `restored after ${change}`).to.equal(hash);
  }
}

describe("scene state", () => {
  it("may hold a game's own classes, which are restored in place", async () => {
    class Boss extends Foe {
      minions = [new Foe()];
    }
    class Bag extends Map {
      weight = 1;
      set() {
        throw new Error("A restore must not run the game's code.");
      }
    }
    class Queue extends Array {
      head = 0;
    }
    const build = () => ({ boss: new Boss(), bag: new Bag(), queue: new Queue() });
    const [game, state] = await gameWith(build);
    const { boss, bag, queue } = state;
    expectSeen(game, [
      () => boss.hurt(),
      () => boss.minions[0].hurt(),
      () => (boss.rage = 1),
      () => bag.weight++,
      () => Map.prototype.set.call(bag, "rope", 1),
      () => queue.head++,
      () => queue.push(1),
    ]);
    expect(state).to.eql(build());
    expect(state.boss).to.equal(boss).and.be.instanceOf(Boss).and.not.have.property("rage");
  });

  it("has a hash that tells which objects are of one class, whatever a bundler calls the classes", async () => {
    const hashOf = async (...foes) => (await gameWith(() => foes))[0].hash();
    const [Cat, Dog, a, b] = ["Cat", "Dog", "a", "b"].map((name) => ({ [name]: class extends Foe {} })[name]);
    const casts = [
      [new Cat(), new Cat(), new Dog()],
      [new Cat(), new Dog(), new Cat()],
      [new Cat(), new Dog(), new Dog()],
      [new Cat(), new Cat(), new Cat()],
      [new Cat(), new Cat(), { hp: 3 }],
    ];
    const hashes = await Promise.all(casts.map((foes) => hashOf(...foes)));
    expect(new Set(hashes).size).to.equal(casts.length);
    expect(await hashOf(new b(), new b(), new a())).to.equal(hashes[0]);
  });

  it("is seen in dates, buffers, hidden fields, and fields with any name", async () => {
    const secret = Symbol("secret");
    const [game, state] = await gameWith(() => ({
      date: new Date(5),
      view: new DataView(new ArrayBuffer(7), 1),
      floats: new Float32Array(3),
      hidden: Object.defineProperty({ [secret]: 1 }, "quiet", { value: 1, writable: true }),
      tagged: Object.assign([1], { cursor: 0 }),
      bare: Object.create(null),
      lookalike: JSON.parse('{ "snapshotId": 7, "plainState": 1, "__proto__": 2, "slot": 0 }'),
    }));
    expectSeen(game, [
      () => state.date.setTime(6),
      () => state.view.setUint8(5, 1),
      () => (state.floats[2] = -0),
      () => state.hidden[secret]++,
      () => state.hidden.quiet++,
      () => state.tagged.cursor++,
      () => (state.bare.key = 1),
      () => state.lookalike.snapshotId++,
      () => delete state.lookalike.__proto__,
    ]);
  });

  it("is seen in the holes of an array, and in fields that an array gains later", async () => {
    const build = () => ({ byId: Object.assign([], { 3: "rat" }), path: [1, 2], long: Array(300).fill(0) });
    const [game, state] = await gameWith(build);
    expectSeen(game, [
      () => (state.byId[1] = undefined),
      () => (state.byId[0] = "bat"),
      () => delete state.path[0],
      () => (state.path.cost = 7),
      () => Object.assign(state.long, { 5: 1, isDirty: true }),
    ]);
    expect(Object.values(state).map(Object.keys)).to.eql(Object.values(build()).map(Object.keys));
  });

  it("may have a getter that throws, once the body that it reads is gone", async () => {
    const [game, state] = await gameWith(({ world }) => ({
      body: world.addBody({ x: 5 }),
      get x() {
        return this.body.x;
      },
      hp: 1,
    }));
    expectSeen(game, [() => state.body.destroy()]);
    expect(state.x).to.equal(5);
    state.body.destroy();
    expectSeen(game, [() => state.hp++]);
  });

  it("says which object cannot be restored, if it has been changed and then frozen", async () => {
    const changes = { hand: (hand) => hand.push(1), score: (score) => score.points++, tags: (tags) => (tags.won = 1) };
    for (const [name, change] of Object.entries(changes)) {
      const [game, state] = await gameWith(() => ({ hand: [], score: { points: 0 }, tags: {} }));
      const snapshot = game.snapshot();
      change(state[name]);
      Object.freeze(state[name]);
      expectCode(() => game.restore(snapshot), "UNCAPTURABLE_STATE", `level.state.${name} cannot be restored`);
    }
  });

  it("may hold shapes, hits, functions, the context and all that is in it", async () => {
    const [game, state] = await gameWith((context) => {
      const { world, input } = context;
      world.addBody({ shape: circle({ radius: 4 }) });
      const hit = world.castRay({ x: -20, y: 0, dx: 40, dy: 0 });
      const services = [...Object.values(context), input.pointer, input.players];
      return { context, services, hit, sword: circle({ radius: 8 }), next: Math.min };
    });
    const snapshot = game.snapshot();
    state.next = Math.max;
    game.restore(snapshot);
    expect(state.next).to.equal(Math.min);
    expectSeen(game, [() => (state.sword = circle({ radius: 9 })), () => state.hit.x++]);
  });

  it("is refused, with the path, where it cannot be seen", async () => {
    class Purse {
      #coins = 0;
      earn = () => this.#coins++;
    }
    const [game, state] = await gameWith(({ world }) => ({ waves: [{}, {}], body: world.addBody({ data: {} }) }));
    const unseen = {
      "Purse with the private field #coins": new Purse(),
      "Heir with the private field #coins": new (class Heir extends Purse {})(),
      Promise: Promise.resolve(),
      Generator: (function* () {})(),
      WeakMap: new WeakMap(),
      RegExp: /a/g,
      "Map Iterator": new Map().keys(),
    };
    for (const [what, value] of Object.entries(unseen)) {
      state.waves[1].next = new Map([["boss", value]]);
      const message = `level.state.waves[1].next.get("boss") is an instance of ${what},`;
      expectCode(() => game.snapshot(), "UNCAPTURABLE_STATE", message);
      expectCode(() => game.hash(), "UNCAPTURABLE_STATE", message);
    }
    state.waves = null;
    state.body.data.loading = Promise.resolve();
    expectCode(() => game.snapshot(), "UNCAPTURABLE_STATE", "level.world.bodies[1].data.loading is");
  });

  it("is not refused for a private method, a private static or a color", async () => {
    class Lamp {
      static #made = 0;
      color = "#fc3"; // #lit
      constructor() {
        this.#count();
      }
      #count() {
        this.number = Lamp.#made++;
      }
    }
    const [game, lamp] = await gameWith(() => new Lamp());
    expectSeen(game, [() => (lamp.color = "#000")]);
  });

  it("comes back from any snapshot, in any order, as a structured clone of that moment has it", async () => {
    const edit = fc.record({ at: fc.nat(), key: fc.constantFrom("a", "b", "c"), to: fc.nat(), what: fc.nat(7) });
    const [game, state] = await gameWith(() => ({}));
    const property = fc.property(fc.array(edit, { maxLength: 40, size: "max" }), (edits) => {
      const objects = [(state.root = {})];
      const moments = [];
      for (const { at, key, to, what } of edits) {
        const fresh = [{}, [], new Map(), new Set()][what];
        if (fresh) objects.push(fresh);
        const value = fresh ?? (what === 4 ? objects[to % objects.length] : what === 5 ? undefined : to);
        const target = objects[at % objects.length];
        if (Array.isArray(target)) value === undefined ? target.pop() : target.push(value);
        else if (target instanceof Set) value === undefined ? target.clear() : target.add(value);
        else if (target instanceof Map) value === undefined ? target.delete(key) : target.set(key, value);
        else value === undefined ? delete target[key] : (target[key] = value);
        moments.push({ snapshot: game.snapshot(), hash: game.hash(), clone: structuredClone(state.root) });
        if (what !== 7) continue;
        const moment = moments[to % moments.length];
        game.restore(moment.snapshot);
        expect(inspect(state.root, { depth: null })).to.equal(inspect(moment.clone, { depth: null }));
        expect(game.hash()).to.equal(moment.hash);
      }
      for (const { snapshot } of moments) snapshot.dispose();
    });
    fc.assert(property, { seed: 16, numRuns: 40 });
  });
});

describe("the engine's own state", () => {
  it("is all in the hash, and comes back with a restore", async () => {
    const [game, state] = await gameWith(({ world, time, random, camera, ui }) => ({
      time,
      random,
      camera,
      body: world.addBody({ data: { hp: 1 } }),
      sprite: world.addSprite({ data: { hp: 1 } }),
      volume: ui.add(slider({ name: "Volume", value: 0 })),
      play: ui.add(button({ text: "Play" })),
      value: 1,
      list: [],
    }));
    const rect = { x: 0, y: 0, width: 9, height: 9 };
    expectSeen(game, [
      () => (state.value = "1"),
      () => state.list.push(undefined),
      () => (state.body.x = 1),
      () => state.body.data.hp++,
      () => (state.body.data = 0),
      () => (state.sprite.x = 1),
      () => state.sprite.data.hp++,
      () => (state.sprite.data = 0),
      () => (state.camera.x += 1),
      () => (state.camera.bounds = rect),
      () => (state.camera.viewport = rect),
      () => state.time.after(1, () => {}),
      () => state.random.next(),
      () => game.input.pushContext("Pause"),
      () => (state.volume.value = 1),
      () => (state.play.enabled = false),
      () => state.play.remove(),
    ]);
  });

  it("includes the data and widgets that no scene state leads to", async () => {
    let sprite, body, volume;
    const [game] = await gameWith(({ world, ui }) => {
      [sprite, body] = [world.addSprite({ data: [1] }), world.addBody({ data: [1] })];
      volume = ui.add(slider({ name: "Volume", value: 0 }));
    });
    expectSeen(game, [() => sprite.data[0]++, () => body.data[0]++, () => (volume.value = 1)]);
    expect([sprite.data, body.data, volume.value]).to.eql([[1], [1], 0]);
  });

  it("includes the data of a destroyed body that the game has kept", async () => {
    const [game, body] = await gameWith(({ world }) => world.addBody({ data: { hp: 1 } }));
    body.destroy();
    expectSeen(game, [() => body.data.hp++, () => (body.data = 0)]);
  });

  it("gives back settings that were first made after the snapshot, hashed or not", async () => {
    const [game, { camera, ui, body }] = await gameWith((context) => ({
      ...context,
      body: context.world.addBody({ x: 9 }),
    }));
    game.step();
    const snapshot = game.snapshot();
    Object.assign(camera, { background: "#f00", target: renderTarget({ width: 8, height: 8 }), visible: false });
    camera.follow(body);
    const note = ui.add(label({ text: "Hello" }));
    const { x } = camera;
    game.restore(snapshot);
    game.step();
    expect([camera.background, camera.target, camera.visible, camera.x]).to.eql([undefined, undefined, true, x]);
    expect([ui.children, note.parent]).to.eql([[], null]);
  });
});

describe("a replay's hashes", () => {
  async function replayOf(scene, logSink) {
    const game = await open({ scene, logSink });
    const recording = recordReplay(game);
    game.step(130);
    return playReplay(await open({ scene, logLevel: "silent" }), await recording.save());
  }

  it("see inside class instances", async () => {
    const scene = defineScene({ setup: () => new Foe(), tick: (_, foe) => void (foe.hp += Math.random()) });
    expect(await rejectionOf((await replayOf(scene)).finish())).to.have.property("code", "DESYNC");
  });

  it("warn once of what they cannot see, and the replay plays", async () => {
    const warnings = [];
    const scene = defineScene({ name: "level", setup: () => ({ loading: Promise.resolve() }) });
    await (await replayOf(scene, (level, message) => level === "warn" && warnings.push(message))).finish();
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include("level.state.loading is an instance of Promise");
  });
});
