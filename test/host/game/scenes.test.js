import { expect } from "chai";
import { defineScene, image, matchEvent } from "sprocket2d";
import { expectCode, keyDown, keyUp, open, rejectionOf, settle, trackedAsset } from "./helpers.js";

const config = {
  input_mappings: { jump: ["Space"], pick: ["Return"] },
  contexts: { Menu: { enabled_actions: ["pick"] }, Vehicle: { enabled_actions: ["jump"] } },
};

/** A scene that writes each of its callbacks to `log`. */
function traced(name, log, options = {}) {
  const note = (what) => () => void log.push(`${what} ${name}`);
  const callbacks = ["setup", "tick", "draw", "onEvent", "teardown"].map((what) => [what, note(what)]);
  return defineScene({ name, ...Object.fromEntries(callbacks), ...options });
}

async function stackOf(log, ...scenes) {
  const game = await open({ config });
  for (const scene of scenes) game.scenes.push(scene);
  await game.scenes.ready();
  log.length = 0;
  return game;
}

describe("the scene stack", () => {
  it("changes between ticks, and passes the arguments to assets and setup", async () => {
    const log = [];
    const level = defineScene({
      assets: ({ number }) => ({ map: trackedAsset(`map ${number}`) }),
      setup: ({ assets }, { number }) => ({ number, map: assets.map.name }),
    });
    const menu = traced("menu", log, {
      tick: ({ scenes }) => (scenes.replace(level, { number: 2 }), log.push("asked")),
    });
    const game = await stackOf(log, menu);
    game.step();
    expect([log, game.scenes.isChanging]).to.eql([["asked"], true]);
    await game.scenes.ready();
    expect(game.scenes.stateOf(level)).to.eql({ number: 2, map: "map 2" });
    expect([game.scenes.stack, game.scenes.stateOf(menu)]).to.eql([[level], undefined]);
  });

  it("sends events top first, and ticks and draws bottom first", async () => {
    const log = [];
    const game = await stackOf(log, traced("level", log), traced("hud", log, { below: "tick" }));
    game.onEvent(() => void log.push("onEvent game"));
    game.dispatch({ type: "focus" });
    game.step();
    game.draw();
    expect(log.join()).to.equal("onEvent game,onEvent hud,onEvent level,tick level,tick hud,draw level,draw hud");
  });

  it("freezes the scenes below by default, and can hide them", async () => {
    for (const [below, expected] of [
      [undefined, "tick top,draw level,draw top"],
      ["hide", "tick top,draw top"],
    ]) {
      const log = [];
      const game = await stackOf(log, traced("level", log), traced("top", log, { below }));
      game.step();
      game.draw();
      expect(log.join()).to.equal(expected);
    }
  });

  it("loads the new assets before it releases the old, and keeps those that both use", async () => {
    const log = [];
    const [old, shared, fresh] = ["old", "shared", "fresh"].map((name) => trackedAsset(name, log));
    const game = await stackOf(log, traced("a", log, { assets: { old, shared } }));
    game.scenes.replace(traced("b", log, { assets: { shared, fresh } }));
    await game.scenes.ready();
    expect(log).to.eql(["load fresh", "teardown a", "dispose old", "setup b"]);
  });

  it("takes a scene's contexts, bodies and timers away with it", async () => {
    const menu = defineScene({
      context: "Menu",
      setup({ input, world, time }) {
        input.pushContext("Vehicle");
        time.after(0.1, () => expect.fail());
        return world.addBody({});
      },
    });
    const game = await stackOf([], defineScene({}), menu);
    const body = game.scenes.stateOf(menu);
    expect(game.input.activeContexts()).to.eql(["Vehicle", "Menu", "Gameplay"]);
    game.scenes.pop();
    game.step(60);
    expect([game.input.activeContexts(), body.isDestroyed]).to.eql([["Gameplay"], true]);
  });

  it("starts without Gameplay when the first scene names a context", async () => {
    const game = await open({ config, scene: defineScene({ context: "Menu" }) });
    expect(game.input.activeContexts()).to.eql(["Menu"]);
  });

  it("changes once, halfway through a fade, though the scene asks in every tick", async () => {
    const starts = [];
    const next = defineScene({ setup: ({ game }) => void starts.push(game.ticks) });
    const game = await stackOf([], defineScene({ tick: ({ scenes }) => scenes.push(next, undefined, { fade: 1 }) }));
    game.step(100);
    expect(starts).to.eql([31]);
  });

  it("closes a menu once when two callbacks ask in one tick, but twice when one callback asks twice", async () => {
    const close = ({ scenes }) => scenes.pop();
    const [level, hud] = [defineScene({}), defineScene({})];
    for (const [menu, left] of [
      [{ onEvent: close, tick: close }, [level, hud]],
      [
        { setup: ({ time, scenes }) => [0, 0].map((delay) => time.after(delay, [scenes, "pop"])), tick: close },
        [level, hud],
      ],
      [{ tick: (context) => (close(context), close(context)) }, [level]],
    ]) {
      const game = await stackOf([], level, hud, defineScene(menu));
      game.dispatch({ type: "focus" });
      game.step();
      expect(game.scenes.stack).to.have.ordered.members(left);
    }
  });

  it("goes on ticking while the next scene loads, and changes when it has", async () => {
    const log = [];
    let finish;
    const slow = trackedAsset("slow", [], () => new Promise((resolve) => (finish = resolve)));
    const game = await stackOf(log, traced("a", log));
    game.scenes.replace(traced("b", log, { assets: { slow } }));
    await settle();
    game.step();
    expect(game.scenes.progress).to.be.below(1);
    finish();
    await settle();
    game.step();
    expect(log).to.eql(["tick a", "teardown a", "setup b", "tick b"]);
  });

  it("keeps the old scene when a load fails, and says which file", async () => {
    const log = [];
    const game = await stackOf(log, traced("a", log));
    game.scenes.replace(defineScene({ name: "cave", assets: { hero: image("no-such-hero.png") } }));
    const error = await rejectionOf(game.scenes.ready());
    expect(error.code).to.equal("LOAD_FAILED");
    expect(error.message).to.include("no-such-hero.png").and.include('"cave"');
    game.step();
    expect([log, game.assets.count]).to.eql([["tick a"], 0]);
  });

  it("refuses an async setup, a misspelled callback and a scene that is not one", async () => {
    const error = await rejectionOf(open({ scene: defineScene({ setup: async () => {} }) }));
    expect(error.message).to.include("setup must be synchronous");
    expectCode(() => defineScene({ onevent() {} }), "UNKNOWN_NAME", 'Did you mean "onEvent"?');
    expect((await rejectionOf(open({ scene: { tick() {} } }))).message).to.include("made by defineScene");
  });
});

describe("a change of scene", () => {
  const [base, hud, next] = [defineScene({}), defineScene({ below: "tick" }), defineScene({})];
  const once = (ask) => defineScene({ tick: (context) => context.time.ticks === 1 && ask(context) });

  it("ends the scene that asked, with those above it, while the game's own means the top one", async () => {
    for (const [ask, expected] of [
      [({ scenes }) => scenes.replace(next), () => [base, next]],
      [({ scenes }) => scenes.pop(), () => [base]],
      [({ scenes }) => (scenes.replace(next), scenes.push(hud)), () => [base, next, hud]],
      [({ game }) => game.scenes.pop(), (level) => [base, level]],
    ]) {
      const level = once(ask);
      const game = await stackOf([], base, level, hud);
      game.step();
      expect(game.scenes.stack, `${ask}`).to.have.ordered.members(expected(level));
    }
  });

  it("is dropped if its scene has ended, or ends while it waits", async () => {
    const log = [];
    let kept;
    const slow = defineScene({ assets: { art: trackedAsset("art", log) } });
    const top = defineScene({ below: "tick", tick: ({ scenes }) => (kept = scenes).push(slow) });
    const game = await stackOf(
      log,
      base,
      once(({ scenes }) => scenes.replace(next, undefined, { fade: 0.1 })),
      top,
    );
    game.step(10);
    kept.pop();
    await game.scenes.ready();
    expect([game.scenes.stack, game.assets.count]).to.eql([[base, next], 0]);
  });

  it("is a repeat if its arguments read the same, and not otherwise", async () => {
    const shown = [];
    const note = defineScene({ below: "tick", setup: (_, { text }) => void shown.push(text) });
    const tick = ({ scenes, time }) =>
      time.ticks <= 4 && scenes.push(note, { text: "AABB"[time.ticks - 1], onEnd: () => {} }, { fade: 0.2 });
    (await stackOf([], defineScene({ tick }))).step(60);
    expect(shown).to.eql(["A", "B"]);
  });

  it("is no repeat if two ask in one tick, each with a closure of its own", async () => {
    const shown = [];
    const note = defineScene({ below: "tick", setup: (_, { textOf }) => void shown.push(textOf()) });
    const speaker = (text) => ({
      tick: ({ scenes, time }) => time.ticks <= 3 && scenes.push(note, { textOf: () => text }, { fade: 0.2 }),
    });
    const setup = ({ entities }) => ["A", "B"].map((text) => entities.add(speaker(text)));
    (await stackOf([], defineScene({ setup }))).step(60);
    expect(shown).to.eql(["A", "B"]);
  });

  it("comes in the next tick if the assets are in memory, with no promise to wait for", async () => {
    const assets = { icons: trackedAsset("icons") };
    const bag = defineScene({ assets, setup: ({ game, assets }) => [game.ticks, assets.icons.name] });
    const game = await stackOf([], defineScene({ assets, tick: ({ scenes }) => scenes.push(bag) }));
    game.step(2);
    expect(game.scenes.stateOf(bag)).to.eql([1, "icons"]);
  });
});

describe("events in the layers", () => {
  it("stop at the layer that takes them, and then press no action", async () => {
    const log = [];
    const top = defineScene({ onEvent: (_, event) => matchEvent(event, { keydown: ({ code }) => code === "Space" }) });
    const game = await stackOf(log, traced("level", log), top);
    keyDown(game, "Space");
    keyDown(game, "Enter");
    game.step();
    expect([log, game.input.isDown("jump"), game.input.isDown("pick")]).to.eql([["onEvent level"], false, true]);
  });

  it("leave no action held when a key-up is swallowed", async () => {
    const game = await open({ config });
    const remove = game.onEvent(({ type }) => type === "keyup");
    keyDown(game, "Space");
    game.step();
    keyUp(game, "Space");
    game.step();
    remove();
    expect(game.input.state("jump")).to.equal("released");
  });
});
