import { expect } from "chai";
import fc from "fast-check";
import { buildTilemap, circle, Random } from "sprocket2d";
import { expectCode, keyDown, keyUp, open, trackedAsset } from "../game/helpers.js";
import { config, play, workshop } from "../replay/workshop.js";
import { gameWith } from "./support.js";

describe("a game's snapshot", () => {
  it("re-runs to equal hashes from any tick, even after the memory has grown", async () => {
    const ticks = fc.integer({ min: 0, max: 150 });
    const property = fc.asyncProperty(fc.nat(), ticks, fc.boolean(), async (seed, start, grows) => {
      const game = await open({ config, scene: workshop, seed });
      await play(game, start, seed);
      const snapshot = game.snapshot();
      const hash = game.hash();
      const first = await play(game, 100, seed);
      if (grows) {
        const { core } = game.simulation.services;
        const { world } = game.simulation.stack.state.running[0].context;
        const size = core.u8.length;
        for (let x = 0; core.u8.length === size; x += 9) world.addBody({ x, y: -99, shape: circle({ radius: 4 }) });
        game.step();
      }
      game.restore(snapshot);
      expect(game.hash()).to.equal(hash);
      expect(await play(game, 100, seed)).to.eql(first);
      game.destroy();
    });
    await fc.assert(property, { seed: 9, numRuns: 12 });
  });

  it("re-runs 600 ticks of spawns and deletions to equal hashes", async () => {
    const game = await open({ config, scene: workshop });
    await play(game, 60);
    const snapshot = game.snapshot();
    const first = await play(game, 600);
    game.restore(snapshot);
    expect(await play(game, 600)).to.eql(first);
  });

  it("restores plain data in place, with its order, sharing and cycles", async () => {
    const build = () => {
      const hero = { name: "Ada", bag: ["rope"], hp: 3 };
      const state = {
        hero,
        party: [hero],
        seen: new Set([1, 2]),
        doors: new Map([["a", hero]]),
        grid: Uint8Array.of(1),
      };
      return (hero.state = state);
    };
    const [game, state] = await gameWith(build);
    const { hero } = state;
    const snapshot = game.snapshot();
    delete hero.name;
    Object.assign(hero, { name: "Bo", extra: 1 }).bag.push("lamp");
    state.party.pop();
    state.seen.delete(1);
    state.doors.clear();
    state.grid[0] = 9;
    state.hero = null;
    game.restore(snapshot);
    expect(state).to.eql(build());
    expect([state.hero, state.party[0], state.doors.get("a")]).to.have.ordered.members([hero, hero, hero]);
    expect([Object.keys(hero), [...state.seen]]).to.eql([
      ["name", "bag", "hp", "state"],
      [1, 2],
    ]);
  });

  it("captures a linked list far deeper than the call stack", async () => {
    const [game, state] = await gameWith(() => Array.from({ length: 30000 }).reduce((next) => ({ next }), {}));
    const snapshot = game.snapshot();
    const hash = game.hash();
    state.next = null;
    game.restore(snapshot);
    expect(game.hash()).to.equal(hash);
  });

  it("strands handles made since, and revives those destroyed since, with their data", async () => {
    const [game, { world, old }] = await gameWith(({ world }) => ({ world, old: world.addBody({ data: { hp: 3 } }) }));
    const snapshot = game.snapshot();
    old.data.hp = 0;
    old.data = "dead";
    old.destroy();
    const young = world.addBody({ x: 7 });
    game.restore(snapshot);
    world.addBody({ x: 8 });
    expect([old.isDestroyed, old.data, young.isDestroyed]).to.eql([false, { hp: 3 }, true]);
    expectCode(() => young.x, "DESTROYED");
  });

  it("rewinds timers, tweens, generators, actions and contexts", async () => {
    const [game, state] = await gameWith(({ time, random }) => {
      const state = { x: 0, rings: 0, random, own: new Random(5) };
      time.after(0.5, () => state.rings++);
      time.tween(state, { x: 60 }, { duration: 1 });
      return state;
    });
    keyDown(game, "KeyA");
    game.step(15);
    const snapshot = game.snapshot();
    const draws = [state.random.next(), state.own.next()];
    keyUp(game, "KeyA");
    game.input.pushContext("Pause");
    game.step(60);
    game.restore(snapshot);
    game.step(15);
    expect([state.random.next(), state.own.next()]).to.eql(draws);
    expect([state.rings, game.input.state("left"), game.input.activeContexts()]).to.eql([1, "held", ["Gameplay"]]);
    expect(state.x).to.be.closeTo(30, 1e-9);
  });

  it("puts back a tile that was dug out, with its collider", async () => {
    const layers = [{ name: "ground", rows: ["   ", "###"] }];
    const tileset = { tiles: { 0: {} } };
    const collision = { layers: { ground: "solid" } };
    const map = buildTilemap({ tileWidth: 20, tileHeight: 20, tileset, legend: { "#": 0 }, layers });
    const setup = ({ world, assets }) => ({ world, level: world.addTilemap({ map: assets.map, collision }) });
    const [game, { world, level }] = await gameWith(setup, { assets: { map } });
    const hasFloor = () => world.castRay({ x: 30, y: 0, dx: 0, dy: 30 }) !== null;
    const snapshot = game.snapshot();
    const hash = game.hash();
    level.setTile("ground", 1, 1, null);
    expect(game.hash()).not.to.equal(hash);
    game.step();
    expect(hasFloor()).to.equal(false);
    game.restore(snapshot);
    expect([level.getTile("ground", 1, 1).id, hasFloor(), game.hash()]).to.eql([0, true, hash]);
  });

  it("leaves a player's keys as they are now when the loop is running", async () => {
    const [game] = await gameWith(() => {});
    keyDown(game, "KeyA");
    game.step();
    const snapshot = game.snapshot();
    keyUp(game, "KeyA");
    game.step();
    game.start();
    game.restore(snapshot);
    game.stop();
    game.step();
    expect(game.input.state("left")).to.equal("released");
  });

  it("keeps an ended scene and its assets until it is disposed", async () => {
    const log = [];
    const assets = { map: trackedAsset("map", log) };
    const [game, body] = await gameWith(({ world }) => world.addBody({ x: 4 }), { assets });
    const snapshot = game.snapshot();
    game.scenes.pop();
    game.step();
    game.restore(snapshot);
    expect([body.x, game.scenes.stack.length]).to.eql([4, 1]);
    game.scenes.pop();
    game.step();
    expect(log).to.eql(["load map"]);
    snapshot.dispose();
    expect(log).to.eql(["load map", "dispose map"]);
    expectCode(() => game.restore(snapshot), "DESTROYED", "disposed");
  });

  it("is refused by another game, and inside a tick, where afterTick serves", async () => {
    const [other] = await gameWith(() => {}, { tick: ({ game }) => game.snapshot() });
    let snapshot;
    const [game] = await gameWith(() => {}, {
      tick: ({ game }) => game.afterTick(() => (snapshot ??= game.snapshot())),
    });
    game.step(3);
    expectCode(() => other.restore(snapshot), "FOREIGN_HANDLE");
    expectCode(() => other.step(), "INVALID_STATE", "game.afterTick()");
    game.restore(snapshot);
    expect(game.ticks).to.equal(1);
  });
});
