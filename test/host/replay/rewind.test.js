import { expect } from "chai";
import { button, defineScene, keepHistory, playReplay, Random, recordReplay, syncTest } from "sprocket2d";
import { expectCode, keyDown, keyUp, open, silence } from "../game/helpers.js";
import { config, play, workshop } from "./workshop.js";

describe("a rewind history", () => {
  it("seeks to any tick, back or forward and across scenes, with the hash that it had", async () => {
    const game = await open({ config, scene: workshop });
    const history = keepHistory(game);
    const hashes = [game.hash(), ...(await play(game, 400))];
    for (const tick of new Random(1).shuffle([...hashes.keys()])) {
      history.seek(tick);
      expect([game.ticks, game.hash()]).to.eql([tick, hashes[tick]]);
    }
  });

  it("lets a key run time backward, and the recording keeps what is left", async () => {
    const scene = defineScene({
      setup: ({ world }) => world.addBody({ vx: 60 }),
      tick: ({ input }) => input.isDown("left") && history.rewind(2),
    });
    const game = await open({ config, scene });
    const history = keepHistory(game);
    const recording = recordReplay(game);
    game.step(100);
    keyDown(game, "KeyA");
    game.step(40);
    expect(game.scenes.stateOf(scene).x).to.be.closeTo(60, 1e-3);
    expect(history.isRewinding).to.equal(true);
    keyUp(game, "KeyA");
    game.step(5);
    expect(history.isRewinding).to.equal(false);
    expect([game.ticks, history.last]).to.eql([65, 65]);
    const copy = await open({ config, scene });
    await (await playReplay(copy, await recording.save())).finish();
    expect(copy.hash()).to.equal(game.hash());
  });

  it("stays within its seconds and its bytes, and stops at the oldest tick", async () => {
    const game = await open({ scene: defineScene({ setup: () => new Uint8Array(100_000) }) });
    const short = keepHistory(game, { seconds: 1 });
    const small = keepHistory(game, { maxBytes: 550_000 });
    game.step(500);
    expect(short.first).to.be.within(430, 440);
    expect(small.first).to.be.within(450, 460);
    expect(small.byteLength).to.be.within(500_000, 550_000);
    const { first } = short;
    short.rewind(1000);
    expect(game.ticks).to.equal(first);
  });

  it("goes back from a tick that threw, so that the game can run again", async () => {
    const game = await open({
      config,
      scene: defineScene({ tick: ({ input }) => input.isDown("drop") && null.crash }),
    });
    const history = keepHistory(game);
    game.step(25);
    keyDown(game, "Space");
    expectCode(() => game.step(), "GAME_CODE_FAILED");
    history.rewind(3);
    keyUp(game, "Space");
    game.step(10);
    expect([game.status, game.ticks]).to.eql(["stopped", 33]);
  });

  it("plays no sound twice, and neither does the sync test", async () => {
    const scene = defineScene({ assets: { beep: silence() }, tick: ({ audio, assets }) => audio.play(assets.beep) });
    const game = await open({ scene });
    const history = keepHistory(game);
    syncTest(game);
    game.step(9);
    history.seek(7);
    expect([game.ticks, game.audio.played.length]).to.eql([7, 9]);
  });
});

describe("the sync test", () => {
  it("passes a deterministic game, and changes nothing in it", async () => {
    const [plain, tested] = [await open({ config, scene: workshop }), await open({ config, scene: workshop })];
    syncTest(tested);
    expect(await play(tested, 400)).to.eql(await play(plain, 400));
  });

  it("lets a slow click through to its button, once", async () => {
    const scene = defineScene({
      setup({ ui }) {
        const state = { clicks: 0 };
        ui.add(button({ x: 0, y: 0, width: 100, height: 100, text: "Go", onClick: () => state.clicks++ }));
        return state;
      },
    });
    const game = await open({ scene });
    syncTest(game);
    for (const type of ["pointerdown", "pointerup"]) {
      game.dispatch({ type, x: 50, y: 50 });
      game.step(5);
    }
    expect(game.scenes.stateOf(scene)).to.eql({ clicks: 1 });
  });

  const LATE_FIELDS = {
    "foe has the field Symbol(mark)": ({ foe }) => (foe[Symbol("mark")] = 1),
    "foe has the field mark": ({ foe }) => Object.defineProperty(foe, "mark", { value: 1, writable: true }),
    "short has the field Symbol(mark)": ({ short }) => (short[Symbol("mark")] = 1),
    "long has the field cursor": ({ long }) => (long.cursor = 1),
    "cells has the field width": ({ cells }) => (cells.width = 1),
  };
  for (const [message, add] of Object.entries(LATE_FIELDS)) {
    it(`says that ${message}, in the tick that adds it out of a snapshot's sight`, async () => {
      const seen = () => [
        { [Symbol()]: 1 },
        Object.assign([1], { [Symbol()]: 1 }),
        Object.assign(Array(300), { at: 0 }),
      ];
      const scene = defineScene({
        name: "level",
        setup: () => ({ foe: {}, short: [1], long: Array(300).fill(0), cells: new Uint8Array(4), seen: seen() }),
        tick: ({ game }, state) => game.ticks === 7 && add(state),
      });
      const game = await open({ scene });
      syncTest(game);
      expectCode(() => game.step(20), "UNCAPTURABLE_STATE", `level.state.${message},`);
      expect(game.ticks).to.equal(7);
    });
  }

  let outside = 0;
  const moods = [class Idle {}, class Chase {}];
  const faults = [
    [
      "a value in the state",
      (_, { foes }) => (foes[1].hp = Math.random()),
      /level\.state\.foes\[1\]\.hp was 0\.\d+, but/,
    ],
    ["a body's velocity", (_, { body }) => (body.vy = 1 + Math.random()), /level\.bodies\[0\]\.y was/],
    ["a sprite's angle", (_, { sprite }) => (sprite.angle = Math.random()), /level\.sprites\[0\]\.angle was/],
    ["a timer's delay", ({ time }) => time.after(Math.random(), () => {}), /level\.time\..*\[0\].*remaining was/],
    ["a variable outside the state", (_, { foes }) => outside++ % 2 && foes.pop(), /foes had 2 entries, but 1/],
    ["an object's class", (_, { foes }) => (foes[0] = new moods[outside++ % 2]()), /foes\[0\] was a \w+, but a \w+/],
    ["a function", (_, { foes }) => (foes[0].pick = [Math.min, Math.max][outside++ % 2]), /pick was the function m/],
  ];
  for (const [what, fault, message] of faults) {
    it(`names ${what} in the tick that it goes astray`, async () => {
      const scene = defineScene({
        name: "level",
        setup: ({ world }) => ({ foes: [{ hp: 1 }, { hp: 1 }], body: world.addBody({}), sprite: world.addSprite({}) }),
        tick: (context, state) => context.game.ticks === 7 && fault(context, state),
      });
      const game = await open({ scene });
      syncTest(game);
      expectCode(() => game.step(20), "DESYNC", message);
      expect(game.error.tick).to.equal(7);
    });
  }
});
