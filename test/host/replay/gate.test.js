import { expect } from "chai";
import { button, controlsOf, createStore, defineScene, keepHistory, playReplay, recordReplay } from "sprocket2d";
import { syncTest } from "sprocket2d";
import { expectCode, memoryStorage, open, rejectionOf, trackedAsset } from "../game/helpers.js";

const config = { input_mappings: { jump: "Space" } };
const storeOf = (storage = memoryStorage()) => createStore({ name: "progress", defaults: { coins: 0 }, storage });

/** Runs 9 ticks, and then each of the ways to run them again. */
const RERUNS = {
  "a seek": (game) => {
    const history = keepHistory(game);
    game.step(9);
    history.seek(2);
    history.seek(9);
  },
  "the sync test": (game) => {
    syncTest(game);
    game.step(9);
  },
  "a replay": async (game) => {
    const recording = recordReplay(game);
    game.step(9);
    await (await playReplay(game, await recording.save())).finish();
  },
};

for (const [way, rerun] of Object.entries(RERUNS)) {
  describe(`the ticks that ${way} runs again`, () => {
    it("say so, and repeat no write, rumble, message or afterTick", async () => {
      const store = storeOf();
      const counts = { fresh: 0, again: 0, afterTick: 0, rumble: 0 };
      const scene = defineScene({
        setup: () => ({ messages: 0 }),
        onEvent: (_, { type }, state) => void (state.messages += type === "message"),
        tick({ game, input, audio }) {
          counts[game.isReplaying ? "again" : "fresh"]++;
          game.afterTick(() => counts.afterTick++);
          input.rumble();
          game.send("echo");
          store.save({ coins: store.load().coins + 1 });
          audio.musicVolume /= 2;
          const controls = controlsOf(input);
          controls.rebind("jump", [...controls.bindings("jump"), `F${controls.bindings("jump").length}`]);
        },
      });
      const game = await open({ config, scene });
      game.audio.musicVolume = 1;
      game.simulation.services.input.connect({ poll() {}, rumble: () => counts.rumble++ });
      game.dispatch({ type: "gamepadconnected", gamepad: 0 });
      await rerun(game);
      expect(counts).to.include({ fresh: 9, afterTick: 9, rumble: 9 });
      expect(counts.again).to.be.at.least(9);
      const outside = [store.load().coins, game.audio.musicVolume, controlsOf(game.input).bindings("jump").length];
      expect([...outside, game.scenes.stateOf(scene).messages]).to.eql([9, 2 ** -9, 10, 8]);
    });

    it("read what the first run read, and fail where it failed", async () => {
      const storage = memoryStorage();
      const store = storeOf(storage);
      const scene = defineScene({
        setup: () => [store.load().coins],
        tick({ audio, input }, seen) {
          seen.push(store.load().coins, audio.soundVolume, controlsOf(input).prompt("jump"));
          try {
            store.save({ coins: seen.length });
          } catch ({ code }) {
            seen.push(code);
          }
          audio.soundVolume = 0.25;
          controlsOf(input).rebind("jump", "Z");
        },
      });
      const { setItem } = storage;
      let room = 1;
      storage.setItem = (...entry) => (room-- > 0 ? setItem(...entry) : atob("!"));
      const game = await open({ config, scene });
      game.audio.soundVolume = 0.5;
      await rerun(game);
      expect(game.scenes.stateOf(scene).slice(0, 8)).to.eql([0, 0, 0.5, "Space", 4, 0.25, "Z", "STORAGE_BLOCKED"]);
    });
  });
}

describe("a replay on the player's own machine", () => {
  it("lets the live scene save as it ends, and the watched one never", async () => {
    const store = storeOf();
    const scene = defineScene({
      setup: () => ({ coins: 0 }),
      tick: (_, state) => state.coins++,
      teardown: (_, state) => store.save(state),
    });
    const game = await open({ scene });
    const recording = recordReplay(game);
    game.step(5);
    const file = await recording.save();
    game.step(95);
    for (let times = 0; times < 2; times++) await (await playReplay(game, file)).finish();
    game.destroy();
    expect(store.load().coins).to.equal(100);
  });

  it("calls onQuit where the recorded game quit, and saves nothing from it", async () => {
    const store = storeOf();
    let quits = 0;
    const scene = defineScene({ tick: ({ game }) => game.ticks === 3 && game.quit() });
    const game = await open({ scene, onQuit: () => store.save({ coins: ++quits }) });
    const recording = recordReplay(game);
    game.step(3);
    await (await playReplay(game, await recording.save())).finish();
    expect([quits, store.load().coins]).to.eql([2, 1]);
  });

  it("holds what each setup read, however its scene came to start", async () => {
    const store = storeOf();
    const read = () => store.load().coins;
    const [plain, loaded, hurried] = [{}, { art: trackedAsset("a") }, { art: trackedAsset("b") }].map((assets) =>
      defineScene({ assets, setup: read }),
    );
    const scene = defineScene({
      setup: read,
      onEvent: ({ scenes }, { data }) => scenes.push([plain, loaded, hurried][data]),
    });
    const game = await open({ scene });
    const recording = recordReplay(game, { hashInterval: 1 });
    for (const data of [0, 1, 2]) {
      store.save({ coins: data + 1 });
      game.send(data);
      game.step();
      await (data === 2 ? game.scenes.ready() : new Promise((resolve) => setTimeout(resolve)));
      game.step();
    }
    store.save({ coins: 99 });
    const viewer = await open({ scene });
    await (await playReplay(viewer, await recording.save())).finish();
    expect([scene, plain, loaded, hurried].map((each) => viewer.scenes.stateOf(each))).to.eql([0, 1, 2, 3]);
  });
});

describe("arguments and messages", () => {
  const scene = defineScene({
    setup: (_, args) => args,
    onEvent: (_, event, state) => void (event.type === "message" && state.heard.push([event.player, event.data.pop()])),
  });

  it("are in the replay as they were given, whatever the game then does to them", async () => {
    const game = await open({ config: { input_players: [{}, {}] }, scene, args: { level: "Zoë", heard: [] } });
    const recording = recordReplay(game);
    const list = [1, 2];
    game.send(list);
    list.push(3);
    game.send(list, { player: 1 });
    game.step(3);
    const viewer = await open({ scene, args: { level: "other", heard: [] } });
    const playback = await playReplay(viewer, await recording.save());
    viewer.send(["from the viewer"]);
    await playback.finish();
    viewer.step();
    expect(viewer.scenes.stateOf(scene)).to.eql({
      level: "Zoë",
      heard: [
        [0, 2],
        [1, 3],
      ],
    });
  });

  it("are refused unless they are JSON of a bounded size", async () => {
    expect((await rejectionOf(open({ scene, args: { seen: new Set() } }))).message).to.include("args.seen");
    const game = await open({});
    expectCode(() => game.send({ at: NaN }), "INVALID_ARGUMENT", ".at is NaN");
    expectCode(() => game.send("a".repeat(70_000)), "LIMIT_EXCEEDED");
  });
});

describe("a jump in time", () => {
  it("is drawn as it stands, with nothing interpolated, until the next tick", async () => {
    const alphas = [];
    const game = await open({ scene: defineScene({ draw: ({ alpha }) => alphas.push(alpha) }) });
    const history = keepHistory(game);
    game.frame(2.25 / 60);
    history.rewind(1);
    game.frame(0.25 / 60);
    game.frame(0.75 / 60);
    expect(alphas.map((alpha) => +alpha.toFixed(6))).to.eql([0.25, 1, 0.25]);
  });

  it("puts back the data of sprites, and widgets, each of which the hash covers", async () => {
    const scene = defineScene({
      setup({ world, ui }) {
        world.addSprite({ data: { hp: 3 } });
        ui.add(button({ text: "Go" }));
      },
    });
    const game = await open({ scene });
    const { world, ui } = game.simulation.stack.state.running[0].context;
    const [snapshot, hash] = [game.snapshot(), game.hash()];
    const [[sprite], [go]] = [world.sprites(), ui.children];
    for (const change of [() => sprite.data.hp--, () => (sprite.data = "dead"), () => (go.enabled = false)]) {
      change();
      expect(game.hash(), `${change}`).not.to.equal(hash);
      game.restore(snapshot);
      expect([sprite.data, go.enabled, game.hash()]).to.eql([{ hp: 3 }, true, hash]);
    }
  });
});
