import { expect } from "chai";
import fc from "fast-check";
import { keepHistory, playReplay, Random, recordReplay } from "sprocket2d";
import { memoryStorage, open, settle } from "../game/helpers.js";
import { config, randomGame } from "./random-game.js";

const KEYS = ["KeyA", "KeyD", "KeyS", "KeyE", "Space", "Enter", "ArrowLeft", "Tab"];

function randomEvent(random) {
  const at = { x: random.range(0, 500), y: random.range(0, 200), pointerType: random.pick(["mouse", "touch"]) };
  return random.pick([
    { type: "keydown", code: random.pick(KEYS) },
    { type: "keyup", code: random.pick(KEYS) },
    { type: random.pick(["pointerdown", "pointerup", "pointermove"]), ...at },
    { type: "gamepadstick", gamepad: 0, stick: 0, x: random.range(-1, 1), y: 0 },
    random.pick([{ type: "textinput", text: "é" }, { type: "wheel", dy: 1 }, { type: "blur" }]),
  ]);
}

describe("a game that calls all over the API", () => {
  it("replays exactly on another machine, after any rewinds, restores, menus and saves", async function () {
    this.timeout(300_000);
    const neverCalled = new Set(randomGame().names);
    let jumps = 0;
    const property = fc.asyncProperty(fc.nat(), async (seed) => {
      const { level, menu, store, called } = randomGame(memoryStorage());
      const game = await open({ config, scene: level, args: { round: 1 }, seed });
      const recording = recordReplay(game, { hashInterval: 3 });
      const history = keepHistory(game, { keyframeInterval: 7 });
      const random = new Random(seed);
      const hashes = new Map();
      let snapshot;
      for (let step = 0; step < 250; step++) {
        if (random.chance(0.6)) game.dispatch(randomEvent(random));
        if (random.chance(0.05)) game.send([step], { player: random.integer(0, 1) });
        if (random.chance(0.02)) store.save({ coins: step });
        if (random.chance(0.01)) game.scenes.push(menu);
        if (game.scenes.isChanging && random.chance(0.3)) await settle();
        game.step();
        hashes.set(game.ticks, game.hash());
        if (random.chance(0.1)) game.draw();
        if (random.chance(0.02)) snapshot = game.snapshot();
        if (snapshot && random.chance(0.01)) (game.restore(snapshot), hashes.clear());
        if (random.chance(0.05)) {
          history.rewind(random.integer(1, 15));
          jumps++;
          expect(game.hash(), `after a rewind to ${game.ticks}`).to.equal(hashes.get(game.ticks) ?? game.hash());
        }
      }
      for (const name of called) neverCalled.delete(name);

      const storage = new Map();
      const viewer = await open({ config, scene: randomGame(memoryStorage(storage)).level, args: { round: 7 } });
      await (await playReplay(viewer, await recording.save())).finish();
      expect([viewer.ticks, viewer.hash(), storage.size]).to.eql([game.ticks, game.hash(), 0]);
      for (const each of [game, viewer]) each.destroy();
    });
    await fc.assert(property, { seed: 16, numRuns: Number(process.env.RUNS ?? 8), endOnFailure: true });
    expect([...neverCalled]).to.eql([]);
    expect(jumps).to.be.above(50);
  });
});
