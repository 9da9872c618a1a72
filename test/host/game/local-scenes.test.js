import { expect } from "chai";
import { button, createStore, defineScene, keepHistory, playReplay, recordReplay, syncTest } from "sprocket2d";
import { expectCode, keyDown, keyUp, open, settle, tap, trackedAsset } from "./helpers.js";

const config = {
  input_mappings: { right: "D", pause: "Escape" },
  contexts: { Pause: { blocking: true, enabled_actions: ["pause"] } },
};

const pause = defineScene({
  local: true,
  context: "Pause",
  setup: ({ random }) => ({ ticks: 0, luck: random.next(), promise: Promise.resolve() }),
  tick({ input, scenes }, state) {
    state.ticks++;
    if (input.isPressed("pause")) scenes.pop();
  },
});

const levelWith = (options) =>
  defineScene({
    setup: ({ random }) => ({ x: 0, luck: random.next(), heard: [] }),
    tick({ input, scenes }, state) {
      if (input.isDown("right")) state.x++;
      if (input.isPressed("pause")) scenes.push(pause);
    },
    ...options,
  });

async function replayed(recording, options) {
  const viewer = await open({ config, ...options });
  await (await playReplay(viewer, await recording.save())).finish();
  return viewer;
}

describe("a local scene", () => {
  it("stops the shared ones, which go on as if it had never been", async () => {
    const scene = levelWith();
    const [paused, plain] = [await open({ config, scene }), await open({ config, scene })];
    paused.step(5);
    paused.scenes.push(pause);
    paused.step(30);
    expect([paused.ticks, paused.scenes.stateOf(pause).ticks, paused.scenes.stack]).to.eql([5, 30, [scene, pause]]);
    paused.scenes.pop();
    paused.step(5);
    plain.step(10);
    expect(paused.hash()).to.equal(plain.hash());
  });

  it("is opened and closed by one key, and stays out of the replay", async () => {
    const scene = levelWith();
    const game = await open({ config, scene });
    const recording = recordReplay(game, { hashInterval: 1 });
    syncTest(game);
    keyDown(game, "KeyD");
    game.step(4);
    tap(game, "Escape");
    game.step(20);
    expect(game.scenes.stack).to.eql([scene, pause]);
    keyDown(game, "Escape");
    game.step(10);
    expect([game.scenes.stack, game.scenes.stateOf(scene).x]).to.eql([[scene], 5]);
    const viewer = await replayed(recording, { scene });
    expect([viewer.scenes.stack, viewer.hash()]).to.eql([[scene], game.hash()]);
  });

  it("does not let the key that closed it count as a press below", async () => {
    const scene = levelWith();
    const game = await open({ config, scene });
    game.scenes.push(defineScene({ ...pause.options, context: undefined }));
    game.step(2);
    keyDown(game, "Escape");
    game.step(5);
    expect([game.scenes.stack, game.input.state("pause")]).to.eql([[scene], "held"]);
  });

  it("keeps its contexts, actions and widgets out of the hash", async () => {
    let clicks = 0;
    const overlay = defineScene({
      local: true,
      below: "tick",
      context: "UI",
      actions: { map: "M" },
      setup: ({ ui }) => ui.add(button({ text: "Go", onClick: () => clicks++ })).focus(),
    });
    const scene = levelWith();
    const [game, plain] = [await open({ config, scene }), await open({ config, scene })];
    game.scenes.push(overlay);
    for (const code of ["KeyM", "Enter", "KeyM", "KeyD"]) for (const each of [game, plain]) tap(each, code);
    expect([clicks, game.hash()]).to.eql([1, plain.hash()]);
  });

  it("outlasts a restore, and leaves a history whole", async () => {
    const scene = levelWith();
    const game = await open({ config, scene });
    const history = keepHistory(game, { seconds: 1 });
    keyDown(game, "KeyD");
    game.step(30);
    game.scenes.push(pause);
    game.step(200);
    history.seek(10);
    expect([game.scenes.stateOf(scene).x, game.scenes.stateOf(pause).ticks]).to.eql([10, 200]);
    tap(game, "Escape");
    expect(game.scenes.stack).to.eql([scene]);
  });

  it("speaks to the shared ones by messages, also while it stops them", async () => {
    const next = levelWith();
    const scene = levelWith({
      onEvent({ scenes }, event, state) {
        if (event.type !== "message") return;
        state.heard.push(event);
        if (event.data === "leave") scenes.replaceAll(next, undefined, { fade: 0.2 });
      },
    });
    const game = await open({ config, scene });
    const recording = recordReplay(game, { hashInterval: 1 });
    tap(game, "Escape");
    game.send({ buy: "hat" });
    game.step();
    expect(game.scenes.stateOf(scene).heard).to.eql([{ type: "message", player: 0, data: { buy: "hat" } }]);
    game.send("leave");
    game.step(20);
    expect(game.scenes.stack).to.eql([next]);
    expect((await replayed(recording, { scene })).hash()).to.equal(game.hash());
  });

  it("ends a recording, and says so, if it changes the shared scenes itself", async () => {
    const lines = [];
    const scene = levelWith();
    const game = await open({ config, scene, logSink: (_, line) => lines.push(line) });
    const recording = recordReplay(game);
    game.step(10);
    game.scenes.push(defineScene({ local: true, tick: ({ scenes }) => scenes.replaceAll(scene) }));
    game.step(100);
    expect([game.scenes.stack, lines.length]).to.eql([[scene], 1]);
    expect(lines[0]).to.include("ends at tick 10").and.include("game.send()");
    expect((await replayed(recording, { scene })).ticks).to.equal(10);
  });

  it("cannot be seen from a shared tick", async () => {
    const overlay = defineScene({ local: true, below: "tick" });
    let seen;
    const game = await open({ scene: defineScene({ tick: ({ scenes }) => (seen = scenes.stack.length) }) });
    game.scenes.push(overlay);
    game.step(2);
    expect(seen).to.equal(1);
    game.scenes.push(defineScene({ tick: ({ scenes }) => scenes.stateOf(overlay) }));
    expectCode(() => game.step(2), "INVALID_STATE", "game.send()");
  });
});

describe("a HUD", () => {
  it("lies on its scene, under later ones, and comes back with it after a rewind", async () => {
    const log = [];
    const hud = defineScene({ local: true, assets: { icons: trackedAsset("icons", log) }, setup: (_, level) => level });
    const scene = levelWith({ hud });
    const [talk, ending] = [defineScene({}), defineScene({})];
    const game = await open({ config, scene });
    const history = keepHistory(game);
    game.scenes.push(talk);
    game.step(5);
    expect(game.scenes.stack).to.eql([scene, hud, talk]);
    game.scenes.replaceAll(scene);
    game.step(5);
    expect(log).to.eql(["load icons"]);
    expect(game.scenes.stateOf(hud)).to.equal(game.scenes.stateOf(scene));
    game.scenes.replaceAll(ending);
    game.step(5);
    expect(game.scenes.stack).to.eql([ending]);
    history.seek(8);
    game.step();
    await settle();
    game.step();
    expect(game.scenes.stateOf(hud)).to.equal(game.scenes.stateOf(scene));
  });

  it("shows over a replay, hears the viewer, and saves nothing of what it shows", async () => {
    const store = createStore({ name: "hud-best", defaults: { best: 0 } });
    const hud = defineScene({
      local: true,
      setup: (_, level) => ({ level, presses: 0 }),
      tick({ input }, state) {
        store.save({ best: state.level.x });
        if (input.isPressed("right")) state.presses++;
      },
    });
    const scene = levelWith({ hud });
    const game = await open({ config, scene });
    const recording = recordReplay(game);
    keyDown(game, "KeyD");
    game.step(20);
    keyUp(game, "KeyD");
    await playReplay(game, await recording.save());
    game.step(3);
    tap(game, "KeyD");
    const { level, presses } = game.scenes.stateOf(hud);
    expect([level.x, presses, store.load().best]).to.eql([5, 1, 20]);
  });
});
