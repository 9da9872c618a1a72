import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect } from "chai";
import fc from "fast-check";
import { controlsOf, defineScene, json, playReplay, Random, readReplay, recordReplay } from "sprocket2d";
import { entriesOf } from "../../../host/replay/file/reel.js";
import { expectCode, keyDown, open, rejectionOf, settle } from "../game/helpers.js";
import { config, pauseMenu, play, workshop } from "./workshop.js";

/** A replay file with its facts changed. They come first, after one byte for their length. */
function edited(file, edit) {
  const content = gunzipSync(file.subarray(5));
  const facts = JSON.parse(content.subarray(1, 1 + content[0]));
  edit(facts);
  const text = Buffer.from(JSON.stringify(facts));
  const changed = Buffer.concat([Buffer.of(text.length), text, content.subarray(1 + content[0])]);
  return Buffer.concat([file.subarray(0, 5), gzipSync(changed)]);
}

describe("a replay", () => {
  let file;
  let hashes;
  let typed;

  before(async () => {
    const game = await open({ config, scene: workshop, seed: "tuesday" });
    const recording = recordReplay(game);
    hashes = await play(game, 700);
    ({ typed } = game.scenes.stateOf(workshop));
    file = await recording.save();
  });

  it("takes a game with another seed and a past of its own to the recorded end, through menus and loads", async () => {
    const frames = (await readReplay(file)).chunks.flatMap((chunk, at) => [...entriesOf(chunk, at)]);
    for (const part of ["changes", "events", "seats", "widgets"])
      expect(
        frames.some(({ frame }) => frame?.[part]),
        part,
      ).to.be.true;
    const game = await open({ config, scene: workshop, seed: 2 });
    await play(game, 100, 5);
    await (await playReplay(game, file)).finish();
    expect([game.ticks, game.hash(), game.scenes.stateOf(workshop).typed]).to.eql([700, hashes.at(-1), typed]);
  });

  it("plays frame by frame with the recorded hashes, deaf to the viewer's keys, who can then take over", async () => {
    const game = await open({ config, scene: workshop });
    const playback = await playReplay(game, file);
    while (!playback.isFinished) {
      const { ticks } = game;
      keyDown(game, "Space");
      game.frame(1 / 60);
      if (game.ticks === ticks) await settle();
      else expect(game.hash()).to.equal(hashes[ticks]);
    }
    game.step(5);
    expect([game.ticks, game.isReplaying]).to.eql([700, true]);
    playback.stop();
    game.step(2);
    expect(game.input.actions().filter((action) => game.input.isDown(action))).to.eql([]);
    expect(game.ticks).to.equal(702);
  });

  it("does not depend on the bindings of whoever plays it", async () => {
    const game = await open({ config, scene: workshop });
    controlsOf(game.input).rebind("drop", "KeyQ");
    await (await playReplay(game, file)).finish();
    expect(game.hash()).to.equal(hashes.at(-1));
  });

  it("reports the first tick known to differ", async () => {
    const sceneWith = (faultAt) =>
      defineScene({ setup: () => ({ n: 0 }), tick: ({ game }, state) => (state.n += game.ticks === faultAt ? 2 : 1) });
    for (const [hashInterval, tick, lastEqual] of [
      [60, 180, 120],
      [1, 130, 129],
    ]) {
      const original = await open({ scene: sceneWith(0) });
      const recording = recordReplay(original, { hashInterval });
      original.step(300);
      const playback = await playReplay(await open({ scene: sceneWith(130) }), await recording.save());
      const error = await rejectionOf(playback.finish());
      expect(error).to.include({ code: "DESYNC", tick });
      expect(error.message).to.include(`equal at tick ${lastEqual}.`);
    }
  });

  it("reproduces the exception that ended the recorded game", async () => {
    const scene = defineScene({ tick: ({ input }) => input.isDown("drop") && null.crash });
    const original = await open({ config, scene });
    const recording = recordReplay(original);
    original.step(20);
    keyDown(original, "Space");
    expectCode(() => original.step(), "GAME_CODE_FAILED");
    const playback = await playReplay(await open({ config, scene }), await recording.save());
    expect((await rejectionOf(playback.finish())).message).to.equal(original.error.message);
  });

  it("works with state that a snapshot would refuse", async () => {
    const scene = defineScene({ setup: () => ({ born: new Date(0), greet() {} }) });
    const game = await open({ scene });
    const recording = recordReplay(game);
    game.step(70);
    await (await playReplay(game, await recording.save())).finish();
    expect(game.ticks).to.equal(70);
  });

  it("can be saved as the page closes, or after the game is destroyed", async () => {
    let atClose;
    const onEvent = (_, { type }, state) => type === "close" && ((state.isClosed = true), (atClose = recording.save()));
    const scene = defineScene({ setup: () => ({}), onEvent });
    const game = await open({ scene });
    const recording = recordReplay(game);
    game.step(10);
    game.dispatch({ type: "close" });
    game.destroy();
    for (const saved of [atClose, recording.save()]) {
      const copy = await open({ scene });
      await (await playReplay(copy, await saved)).finish();
      expect(copy.ticks).to.equal(10);
    }
  });

  it("leaves out what a restore undid", async () => {
    const game = await open({ config, scene: workshop });
    const recording = recordReplay(game);
    await play(game, 50);
    const snapshot = game.snapshot();
    await play(game, 90, 2);
    game.restore(snapshot);
    await play(game, 30, 3);
    const copy = await open({ config, scene: workshop });
    await (await playReplay(copy, await recording.save())).finish();
    expect([copy.ticks, copy.hash()]).to.eql([80, game.hash()]);
  });

  it("covers a change of scene that ready() completed", async () => {
    const scene = defineScene({ tick: ({ game, scenes }) => game.ticks === 3 && scenes.push(pauseMenu) });
    const game = await open({ config, scene });
    const recording = recordReplay(game);
    game.step(5);
    await game.scenes.ready();
    game.step(5);
    const copy = await open({ config, scene });
    await (await playReplay(copy, await recording.save())).finish();
    expect([copy.scenes.stack, copy.hash()]).to.eql([[scene, pauseMenu], game.hash()]);
  });

  it("covers a scene whose setup asks for another that must load", async () => {
    const level = defineScene({ assets: { data: json("package.json") }, setup: ({ scenes }) => scenes.push(hud) });
    const hud = defineScene({ assets: { data: json("asconfig.json") } });
    const scene = defineScene({ tick: ({ game, scenes }) => game.ticks === 3 && scenes.replace(level) });
    const game = await open({ config, scene });
    const recording = recordReplay(game);
    game.step(3);
    await game.scenes.ready();
    game.step(5);
    const copy = await open({ config, scene });
    await (await playReplay(copy, await recording.save())).finish();
    expect([copy.scenes.stack, copy.hash()]).to.eql([[level, hud], game.hash()]);
  });

  it("holds ten minutes of six key presses a second in under 50 kB", async () => {
    const game = await open({ config, scene: defineScene({ onEvent() {} }) });
    const recording = recordReplay(game);
    const random = new Random(1);
    const held = new Set();
    for (let tick = 0; tick < 36000; tick++) {
      const code = random.pick(["KeyA", "KeyD", "Space", "KeyC", "KeyX"]);
      if (random.chance(12 / 60))
        game.dispatch({ type: held.delete(code) ? "keyup" : held.add(code) && "keydown", code });
      game.step();
    }
    expect((await recording.save()).length).to.be.below(50000);
  });

  it("opens when another version of the engine wrote it, and warns", async () => {
    const { version } = JSON.parse(readFileSync("package.json"));
    expect(await readReplay(file)).to.include({ engineVersion: version, warning: undefined, seed: "tuesday" });
    const lines = [];
    const game = await open({ config, scene: workshop, logSink: (_, line) => lines.push(line) });
    await (
      await playReplay(
        game,
        edited(file, (json) => (json.engineVersion = "0.0.1")),
      )
    ).finish();
    expect(lines.join()).to.include("Sprocket 0.0.1").and.include("the simulation may differ");
  });

  it("plays to its end unverified when another release wrote it, or when told to", async () => {
    const withSeed = (engineVersion) => edited(file, (facts) => Object.assign(facts, { seed: 5 }, engineVersion));
    const [ours, foreign] = [withSeed(), withSeed({ engineVersion: "0.0.1" })];
    const game = await open({ config, scene: workshop, logLevel: "silent" });
    for (const [bytes, options] of [[ours], [foreign, { verify: true }]]) {
      expect(await rejectionOf((await playReplay(game, bytes, options)).finish())).to.include({ code: "DESYNC" });
    }
    for (const [bytes, options] of [[ours, { verify: false }], [foreign]]) {
      await (await playReplay(game, bytes, options)).finish();
      expect(game.ticks).to.equal(700);
    }
    expect((await readReplay(foreign)).warning).to.include("could not be verified");
  });

  it("is refused, with the cause, when it is damaged or not a replay", async () => {
    const cases = [
      [new Uint8Array(), "INVALID_FILE", "it is empty"],
      [Buffer.from("<!doctype html>"), "INVALID_FILE", 'does not start with "SPRK"'],
      [file.subarray(0, file.length - 9), "INVALID_FILE", "cut off"],
      [file.with(4, 3), "UNSUPPORTED_FORMAT", "format 3"],
      [edited(file, (json) => (json.ticks = -1)), "INVALID_FILE", "its ticks is wrong"],
    ];
    for (const [bytes, code, text] of cases) {
      const error = await rejectionOf(readReplay(bytes));
      expect(error.code).to.equal(code);
      expect(error.message).to.include(text);
    }
  });

  it("never reads as another run when a bit is flipped", async () => {
    const original = await readReplay(file);
    const property = fc.asyncProperty(fc.nat(file.length - 1), fc.nat(7), async (at, bit) => {
      const outcome = await readReplay(file.with(at, file[at] ^ (1 << bit))).catch((error) => error);
      if (outcome instanceof Error) expect(outcome.code).to.be.oneOf(["INVALID_FILE", "UNSUPPORTED_FORMAT"]);
      else expect(outcome).to.eql(original);
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });

  it("cannot play at another tick rate", async () => {
    const game = await open({ config: { performance: { tick_rate: 30 } } });
    expect((await rejectionOf(playReplay(game, file))).message).to.include("60 ticks a second");
  });
});
