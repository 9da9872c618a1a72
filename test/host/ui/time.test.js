import { expect } from "chai";
import { button, controlsOf, label, optionsButton, slider, syncTest, toggle } from "sprocket2d";
import { destroyGames, stage } from "./stage.js";

const menu = ({ ui }) => {
  const state = { clicks: 0 };
  state.hints = ui.add(toggle({ text: "Hints" }));
  state.volume = ui.add(slider({ y: 100 }));
  state.go = ui.add(button({ y: 200, text: "Go", onClick: () => (state.note.text += "!") }));
  state.note = ui.add(label({ y: 300, text: "Hi" }));
  return state;
};

describe("widgets in time", () => {
  afterEach(destroyGames);

  it("come back from a snapshot as the same objects, with their values, callbacks, order and focus", async () => {
    const { game, ui, click, hints, volume, go, note } = await stage(menu);
    click(volume);
    const [snapshot, hash] = [game.snapshot(), game.hash()];
    click(hints);
    expect(game.hash()).not.to.equal(hash);
    click(go);
    go.onClick = () => {};
    volume.remove();
    const late = ui.add(button({ text: "Late" }));

    game.restore(snapshot);
    expect(game.hash()).to.equal(hash);
    expect(ui.children).to.have.ordered.members([hints, volume, go, note]);
    expect([hints.value, volume.value, note.text, ui.focused === volume]).to.eql([false, 0.5, "Hi", true]);
    expect(() => late.focus()).to.throw("Add a widget");
    click(go);
    expect(note.text).to.equal("Hi!");
  });

  it("rewind while they are out of the tree, if the scene's state holds them", async () => {
    const { game, note } = await stage(menu);
    note.remove();
    const snapshot = game.snapshot();
    note.text = "Changed";
    game.restore(snapshot);
    expect(note.text).to.equal("Hi");
  });

  it("keep a press through a restore", async () => {
    const { game, down, up, go, note } = await stage(menu);
    down(go);
    game.restore(game.snapshot());
    up(go);
    expect(note.text).to.equal("Hi!");
  });

  it("work under the sync test, which rolls back every tick, through a visit to the options", async () => {
    const { game, ui, click, key, go, note, volume } = await stage(menu, { config: { input_mappings: { jump: "Z" } } });
    const options = ui.add(optionsButton(game, { name: "sync", storage: { getItem: () => null, setItem() {} } }));
    options.y = 400;
    syncTest(game);
    for (const widget of [go, volume, options]) click(widget);
    key("ArrowLeft", "Tab", "Tab", "Tab", "Enter", "KeyK", "Escape");
    expect([note.text, volume.value, game.scenes.stack.length]).to.eql(["Hi!", 0.5, 1]);
    expect([game.audio.masterVolume, controlsOf(game.input).bindings("jump")]).to.eql([0.95, ["K"]]);
  });

  it("repeat a run from its activations alone, where everything is laid out elsewhere", async () => {
    const [live, replay] = [await stage(menu), await stage(menu)];
    replay.ui.theme = { fontSize: 50 };
    const poll = live.ui.poll.bind(live.ui);
    const frames = [];
    live.ui.poll = () => (frames.push(poll()), frames.at(-1));
    for (const widget of [live.hints, live.volume, live.go]) live.click(widget);
    live.key("ArrowUp", "ArrowRight");

    const recorded = JSON.parse(JSON.stringify(frames));
    replay.ui.poll = () => recorded.shift() ?? undefined;
    replay.game.step(frames.length);
    expect([replay.hints.value, replay.volume.value, replay.note.text]).to.eql([true, 0.55, "Hi!"]);
    expect(replay.ui.tree.summary()).to.equal(live.ui.tree.summary());
  });
});
