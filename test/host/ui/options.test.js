import { expect } from "chai";
import { controlsOf, createGame, defineScene, optionsButton, optionsScreen, savedSettings } from "sprocket2d";
import { destroyGames, stage, topWidgets } from "./stage.js";

const config = { audio: { music_volume: 0.2 }, input_mappings: { jump: ["Space"], fire_bow: ["F"] } };

const memory = (items = {}) => ({
  items,
  getItem: (key) => items[key] ?? null,
  setItem: (key, text) => (items[key] = text),
});

async function open(storage = memory(), { words, ...changes } = {}) {
  const staged = await stage(
    ({ ui, game }) => {
      game.log.level = "silent";
      return { opener: ui.add(optionsButton(game, { name: "test", storage, words })) };
    },
    { config: { ...config, ...changes } },
  );
  staged.click(staged.opener);
  await staged.game.scenes.ready();
  const widgets = topWidgets(staged.game);
  const find = (name) => widgets.find((widget) => widget.focus && (widget.name ?? widget.text) === name);
  const press = (name, ...codes) => (find(name).focus(), staged.key(...codes));
  staged.game.step(30);
  const fields = widgets.filter((widget) => widget.action);
  const warned = () => fields.filter((field) => field.describe().states.invalid).map(({ name }) => name);
  return { ...staged, press, find, fields, warned, notice: widgets.find((widget) => widget.live) };
}

describe("the options screen", () => {
  afterEach(destroyGames);

  it("opens from a button of the game's own size and text", async () => {
    const look = { text: "Settings", width: 130, height: 24 };
    const { opener } = await stage(({ ui, game }) => ({ opener: ui.add(optionsButton(game, { name: "test" }, look)) }));
    expect({ text: opener.text, ...opener.bounds }).to.include(look);
  });

  it("changes volumes and bindings, which the next game starts with", async () => {
    const storage = memory();
    const { press, key, game } = await open(storage);
    press("Music", "ArrowRight", "ArrowRight");
    press("Jump, Keyboard", "Enter", "KeyK");
    key("Escape");
    expect(game.scenes.stack).to.have.length(1);

    const next = await open(storage);
    expect([next.game.audio.musicVolume, controlsOf(next.input).bindings("jump")]).to.eql([0.3, ["K"]]);
    next.press("Reset controls", "Enter");
    expect(controlsOf((await open(storage)).input).bindings("jump")).to.eql(["Space"]);
  });

  it("names the action that a new binding conflicts with", async () => {
    const { press, notice } = await open(memory());
    press("Jump, Keyboard", "Enter", "KeyF");
    expect(notice.text).to.equal("F is also used for: Fire bow.");
  });

  it("names it too when the binding moves up to an earlier empty field", async () => {
    const { press, notice } = await open(memory(), { input_mappings: { jump: ["GamepadA"], fire_bow: ["F"] } });
    press("Jump, Keyboard 2", "Enter", "KeyF");
    expect(notice.text).to.equal("F is also used for: Fire bow.");
  });

  it("has its settings in effect before the first scene's setup, with no widget made", async () => {
    const storage = memory();
    const { press } = await open(storage);
    press("Music", "ArrowRight", "ArrowRight");
    press("Jump, Keyboard", "Enter", "KeyK");

    const scene = defineScene({ setup: ({ audio, input }) => [audio.musicVolume, controlsOf(input).bindings("jump")] });
    const game = await createGame({ config, scene, settings: savedSettings({ name: "test", storage }) });
    expect(game.scenes.stateOf(scene)).to.eql([0.3, ["K"]]);
    game.scenes.push(optionsScreen(game));
    await game.scenes.ready();
    game.dispatch({ type: "keydown", code: "ArrowLeft" });
    game.step();
    game.destroy();
    expect(JSON.parse(storage.items.test).data.masterVolume).to.equal(0.95);
  });

  it("keeps a change that full storage refused, when another menu makes its button", async () => {
    const storage = memory({ test: '{"version":1,"data":{"musicVolume":0.5}}' });
    storage.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
    const { press, game } = await open(storage);
    press("Music", "ArrowLeft");
    optionsButton(game, { name: "test", storage });
    expect(game.audio.musicVolume).to.equal(0.45);
  });
});

describe("saved settings", () => {
  afterEach(destroyGames);
  const stored = (data, version = 1) => memory({ test: JSON.stringify({ version, data }) });
  const keysOf = ({ input }, action, player = 0) => controlsOf(input.player(player)).bindings(action);

  it("keep the changes of two tabs, even to the same action", async () => {
    const storage = memory();
    const [first, second] = [await open(storage), await open(storage)];
    first.press("Jump, Keyboard", "Enter", "KeyJ");
    first.press("Music", "ArrowRight");
    second.press("Fire bow, Keyboard", "Enter", "KeyG");
    second.press("Effects", "ArrowLeft");
    second.press("Jump, Gamepad", "Enter");
    second.game.dispatch({ type: "gamepadbutton", gamepad: 0, button: 2, value: 1 });
    second.game.step(2);
    const next = await open(storage);
    expect([keysOf(next, "jump"), keysOf(next, "fire_bow")]).to.eql([["J", "GamepadX"], ["G"]]);
    expect([next.game.audio.musicVolume, next.game.audio.soundVolume]).to.eql([0.25, 0.95]);
  });

  it("do not bring back what another tab has reset", async () => {
    const storage = stored({ bindings: [{ actions: { jump: ["J"] } }] });
    const [first, second] = [await open(storage), await open(storage)];
    first.press("Reset controls", "Enter");
    second.press("Music", "ArrowRight");
    expect(keysOf(await open(storage), "jump")).to.eql(["Space"]);
  });

  it("keep an absent player's bindings and unknown settings, through a change and a reset", async () => {
    const second = { actions: { jump: ["K"] }, contexts: { Boat: { row: ["R"] } } };
    const storage = stored({ bindings: [{ actions: {} }, second], language: "zh" });
    const { press } = await open(storage);
    press("Jump, Keyboard", "Enter", "KeyJ");
    press("Reset controls", "Enter");
    const { bindings, language } = JSON.parse(storage.items.test).data;
    expect([bindings[1], language]).to.eql([second, "zh"]);
  });

  const good = { actions: { fire_bow: ["G"] } };
  const partlyBad = {
    "an unknown key": { bindings: [{ actions: { removed: ["Spcae"], ...good.actions } }] },
    "a number for a binding": { bindings: [{ actions: { jump: 7, ...good.actions } }] },
    "text for the contexts": { bindings: [{ ...good, contexts: "Boat" }] },
    "a list for a context": { bindings: [{ ...good, contexts: { Boat: [1] } }] },
    "a number for a player": { bindings: [good, 5] },
    "text for a volume": { masterVolume: "loud", bindings: [good] },
    "a deafening volume": { masterVolume: 900, bindings: [good] },
  };
  for (const [what, data] of Object.entries(partlyBad)) {
    it(`lose only the bad entry to ${what}, and keep a copy once it is overwritten`, async () => {
      const storage = stored({ ...data, musicVolume: 0.5 });
      const visit = await open(storage);
      const { masterVolume, musicVolume } = visit.game.audio;
      expect([keysOf(visit, "fire_bow"), masterVolume, musicVolume]).to.eql([["G"], 1, 0.5]);
      const bad = /Spcae|"jump":7|Boat|,5\]|loud|900/;
      visit.press("Master volume", "ArrowLeft");
      visit.press("Reset controls", "Enter");
      visit.press("Jump, Keyboard", "Enter", "KeyK");
      expect(keysOf(await open(storage), "jump")).to.eql(["K"]);
      expect(storage.items.test).not.to.match(bad);
      expect(storage.items["test.unreadable"]).to.match(bad);
    });
  }

  it("move unreadable text to another key at the first change, beside any earlier copy", async () => {
    const storage = memory({ test: "{oops", "test.unreadable": "earlier" });
    const { press, notice } = await open(storage);
    expect(storage.items.test).to.equal("{oops");
    press("Music", "ArrowLeft", "ArrowLeft");
    expect(notice.text).to.equal("");
    expect((await open(storage)).game.audio.musicVolume).to.equal(0.1);
    expect(storage.items).to.have.keys("test", "test.unreadable", "test.unreadable.2");
    expect(storage.items).to.include({ "test.unreadable": "earlier", "test.unreadable.2": "{oops" });
  });

  it("from a later release are left alone until Reset, which keeps a copy", async () => {
    const storage = stored({ musicVolume: 0.9 }, 2);
    const text = storage.items.test;
    const { press, notice } = await open(storage);
    press("Music", "ArrowLeft");
    expect(storage.items).to.eql({ test: text });
    expect(notice.text).to.contain("cannot be saved");
    press("Reset controls", "Enter");
    expect(storage.items["test.unreadable"]).to.equal(text);
    expect((await open(storage)).game.audio.musicVolume).to.equal(0.15);
  });

  it("save what full storage refused, once there is room", async () => {
    const storage = memory();
    const { setItem } = storage;
    storage.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
    const { press } = await open(storage);
    press("Jump, Keyboard", "Enter", "KeyK");
    press("Music", "ArrowLeft");
    storage.setItem = setItem;
    press("Effects", "ArrowLeft");
    const next = await open(storage);
    expect([keysOf(next, "jump"), next.game.audio.musicVolume]).to.eql([["K"], 0.15]);
  });
});

describe("bindings on the options screen", () => {
  afterEach(destroyGames);
  const game = {
    input_mappings: {
      move: ["Arrows", "WASD", "LeftStick"],
      jump: ["Space", "Z", "Up", "GamepadA"],
      rewind: ["R"],
      pause: ["Escape", "P"],
      brake: ["Space"],
      honk: ["H"],
      pick: ["E"],
    },
    contexts: {
      Gameplay: { enabled_actions: ["move", "jump"] },
      HUD: { enabled_actions: ["rewind", "pause"] },
      Car: { enabled_actions: ["brake", "honk"] },
      Bag: {
        blocking: true,
        enabled_actions: ["pick", "ui_confirm", "ui_cancel"],
        overrides: { pause: ["I", "Escape"] },
      },
    },
  };
  const visit = (changes) => open(memory(), { ...game, ...changes });

  it("are all shown, with a context's own too, and none is in conflict by default", async () => {
    const { fields, warned } = await visit();
    const shown = (action, device = "keyboard") =>
      fields
        .filter((field) => field.action === action && field.device === device)
        .flatMap((field) => field.binding ?? []);
    expect(shown("jump")).to.eql(["Space", "Z", "Up"]);
    expect(shown("move")).to.eql(["Up", "W", "Down", "S", "Left", "A", "Right", "D"]);
    expect(shown("move", "gamepad")).to.have.length(4);
    expect(shown("pause")).to.eql(["Escape", "P", "I", "Escape"]);
    expect(warned()).to.eql([]);
  });

  const changes = [
    ["Jump", "KeyR", "R is also used for: Rewind.", ["Jump, Keyboard", "Rewind, Keyboard"]],
    ["Jump", "KeyA", "A is also used for: Move left.", ["Move left, Keyboard 2", "Jump, Keyboard"]],
    ["Move up", "KeyS", "S is also used for: Move down.", ["Move up, Keyboard", "Move down, Keyboard 2"]],
    ["Pause (Bag)", "Enter", "Enter is also used for: Choosing in menus.", ["Pause (Bag), Keyboard"]],
    ["Jump", "KeyH", "", []],
    ["Jump", "KeyE", "", []],
    ["Jump", "Enter", "", []],
  ];
  for (const [row, code, message, marked] of changes) {
    it(`${message ? "warn" : "do not warn"} when ${row} is put on ${code}`, async () => {
      const { press, notice, warned } = await visit();
      press(`${row}, Keyboard`, "Enter", code);
      expect([notice.text, warned()]).to.eql([message, marked]);
    });
  }

  it("are in conflict, for a game's own code, once their contexts have been live together", async () => {
    const { input, game: running } = await stage(() => {}, { config: game, context: "Gameplay" });
    const rivals = () =>
      controlsOf(input)
        .conflicts("jump", "H")
        .map(({ action }) => action);
    expect(rivals()).to.eql([]);
    input.pushContext("Car");
    running.step();
    input.popContext();
    expect(rivals()).to.eql(["honk"]);
  });

  it("are named in the game's words, or in English where it has none", async () => {
    const words = { action: (name, direction) => ({ jump: "跳跃", left: "向左" })[direction ?? name] };
    const { press, notice, input } = await visit({ words });
    controlsOf(input).setLabels({ Left: "左方向键" });
    press("跳跃, Keyboard", "Enter", "ArrowLeft");
    expect(notice.text).to.equal("左方向键 is also used for: 向左.");
    press("跳跃, Keyboard", "Enter", "KeyR");
    expect(notice.text).to.equal("R is also used for: Rewind.");
  });

  it("have a section for each player, and a key that two players share is in conflict", async () => {
    const { press, notice } = await open(memory(), { input_players: [{}, { input_mappings: { jump: "K" } }] });
    press("Jump, Player 2, Keyboard", "Enter", "KeyF");
    expect(notice.text).to.contain("Fire bow (Player 1)");
  });

  it("take Escape only for an action that has lost it", async () => {
    const { press, input, game } = await visit();
    const keys = () => controlsOf(input).bindings("pause");
    press("Pause, Keyboard 2", "Enter", "Escape");
    expect(keys()).to.eql(["Escape", "P"]);
    press("Pause, Keyboard", "Enter", "KeyQ", "Enter", "Escape");
    expect([keys(), game.scenes.stack.length]).to.eql([["Escape", "P"], 2]);
  });

  it("are removed by Delete, one direction at a time", async () => {
    const storage = memory();
    const { press } = await open(storage, game);
    press("Jump, Keyboard 2", "Delete");
    press("Move up, Keyboard", "Backspace");
    const { bindings } = JSON.parse(storage.items.test).data;
    expect(bindings[0].actions.jump).to.eql(["Space", "Up", "GamepadA"]);
    expect(bindings[0].actions.move[0]).to.eql({ down: "Down", left: "Left", right: "Right" });
  });

  const waysOut = {
    "a click on Back": ({ click, find }) => click(find("Back")),
    "the second click of a double click": ({ click }, field) => click(field),
    "a tap": ({ click }, field) => click(field, { pointerType: "touch", pointerId: 1 }),
    Escape: ({ key }) => key("Escape"),
    waiting: ({ game }) => game.step(8 * 60),
  };
  for (const [way, leave] of Object.entries(waysOut)) {
    it(`stop waiting at ${way}, which does nothing else, and say how to`, async () => {
      const storage = memory();
      const staged = await open(storage);
      for (const device of ["Keyboard", "Gamepad"]) {
        const field = staged.find(`Jump, ${device}`);
        staged.click(field);
        expect([field.isListening, staged.notice.text]).to.eql([
          true,
          "To cancel, press Escape, click elsewhere or wait.",
        ]);
        leave(staged, field);
        staged.game.step(2);
        expect([field.isListening, staged.game.scenes.stack.length, storage.items]).to.eql([false, 2, {}]);
      }
    });
  }

  it("come with no full-screen switch where there is no full screen", async () => {
    expect((await open()).find("Full screen")).to.equal(undefined);
  });
});
