import { expect } from "chai";
import {
  button,
  choice,
  controlsOf,
  customWidget,
  keyBinding,
  scrollView,
  slider,
  textField,
  toggle,
} from "sprocket2d";
import { destroyGames, finger, stage } from "./stage.js";

async function one(make, options, sceneOptions) {
  const changes = [];
  const onChange = (...values) => changes.push(values.length > 1 ? values : values[0]);
  return { changes, ...(await stage(({ ui }) => ({ widget: ui.add(make({ onChange, ...options })) }), sceneOptions)) };
}

describe("widgets", () => {
  afterEach(destroyGames);

  it("a toggle reports the player's changes, not the game's", async () => {
    const { widget, click, key, changes, game } = await one(toggle, { text: "Hints" });
    click(widget);
    key("Enter");
    widget.value = true;
    game.step();
    expect(changes).to.eql([true, false]);
  });

  it("a slider follows a drag in steps, even past its ends, and the arrow keys", async () => {
    const { widget, down, move, up, key, changes } = await one(slider, { x: 100, width: 400, step: 0.1 });
    down(widget);
    move([302, 10]);
    move([0, 300]);
    move([790, 300]);
    up([790, 300]);
    key("ArrowRight", ...Array(7).fill("ArrowLeft"));
    expect(changes).to.eql([0.5, 0, 1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3]);
  });

  it("a choice list gives an item's value, and takes new items", async () => {
    const items = [
      { value: 30, text: "Slow" },
      { value: 60, text: "Fast" },
    ];
    const { widget, click, changes } = await one(choice, { items, layout: "row" });
    expect(widget.value).to.equal(30);
    click(widget.children[1]);
    click(widget.children[1]);
    widget.items = ["a", "b", "c"];
    click(widget.children[2]);
    expect(changes).to.eql([60, "c"]);
  });

  it("a text field types, deletes whole characters, keeps to its length and submits", async () => {
    const sent = [];
    const { widget, click, key, game } = await one(textField, { maxLength: 6, onSubmit: (text) => sent.push(text) });
    click(widget);
    for (const text of ["a", " ", "👍🏽", "b"]) game.dispatch({ type: "textinput", text });
    game.step();
    expect(widget.value).to.equal("a 👍🏽");
    key("Backspace", "Space", "Enter");
    click([700, 500]);
    game.dispatch({ type: "textinput", text: "z" });
    game.step();
    expect([sent, widget.value]).to.eql([["a "], "a "]);
  });

  it("a custom widget is told of drags as fractions of its size", async () => {
    const seen = [];
    const box = { x: 100, y: 100, width: 200, height: 100 };
    const { down, move, key } = await stage(({ ui }) => {
      ui.add(customWidget({ ...box, onDrag: (at) => seen.push(at), onAdjust: (direction) => seen.push(direction) }));
    });
    down([150, 150]);
    move([400, 100]);
    key("ArrowLeft");
    expect(seen).to.eql([{ x: 0.25, y: 0.5 }, { x: 1.5, y: 0 }, -1]);
  });

  describe("a key-binding field", () => {
    const config = { input_mappings: { jump: ["GamepadA", "Space", "Z"], fire: ["F"], move: ["WASD"] } };

    it("replaces only its own binding, and reports conflicts", async () => {
      const { widget, click, key, input, changes } = await one(keyBinding, { action: "jump" }, { config });
      click(widget);
      expect(widget.isListening).to.equal(true);
      key("KeyF");
      expect(controlsOf(input).bindings("jump")).to.eql(["GamepadA", "F", "Z"]);
      expect(changes).to.eql([["F", [{ action: "fire", binding: "F", context: "Gameplay" }]]]);
    });

    it("takes Enter or a deliberate click on itself as the binding, without starting again", async () => {
      const { widget, click, key, game } = await one(keyBinding, { action: "fire" }, { config });
      click(widget);
      game.step(40);
      click(widget);
      expect([widget.binding, widget.isListening]).to.eql(["MouseLeft", false]);
      key("Enter", "Enter");
      expect([widget.binding, widget.isListening]).to.eql(["Return", false]);
    });

    it("gives up on Escape, a touch or the gamepad's cancel, and leaves the menu open", async () => {
      const { widget, click, key, ui, game, changes } = await one(keyBinding, { action: "fire" }, { config });
      ui.onCancel = () => changes.push("cancel");
      game.dispatch({ type: "gamepadconnected", gamepad: 0 });
      const pad = () => game.dispatch({ type: "gamepadbutton", gamepad: 0, button: 1, value: 1 });
      for (const giveUp of [() => key("Escape"), () => click([700, 500], finger()), pad]) {
        click(widget);
        giveUp();
        game.step(2);
        expect([widget.binding, widget.isListening, changes]).to.eql(["F", false, []]);
      }
    });

    it("rebinds one direction of four, and reports a key that another has", async () => {
      const { widget, click, key, input, changes } = await one(
        keyBinding,
        { action: "move", direction: "up" },
        { config },
      );
      expect(widget.binding).to.equal("W");
      click(widget);
      key("KeyI");
      expect(controlsOf(input).bindings("move")).to.eql([{ up: "I", down: "S", left: "A", right: "D" }]);
      click(widget);
      key("KeyS");
      expect(changes.map(([, conflicts]) => conflicts.map(({ action }) => action))).to.eql([[], ["move"]]);
    });
  });

  describe("a scroll view", () => {
    /** 200 high, onto ten widgets of 50. */
    async function list(theme = {}, make = button) {
      const clicks = [];
      const staged = await stage(({ ui }) => {
        ui.theme = theme;
        const item = (_, index) =>
          make({ height: 50, [make === button ? "onClick" : "onChange"]: () => clicks.push(index) });
        const children = Array.from({ length: 10 }, item);
        return { view: ui.add(scrollView({ width: 300, height: 200, gap: 0, padding: 0, children })) };
      });
      return { ...staged, clicks };
    }

    it("follows the wheel within its contents, and clicks only what shows", async () => {
      const { view, send, click, clicks, game } = await list();
      click([50, 225]);
      send("wheel", [50, 50], { dy: 100 });
      game.step();
      click([50, 25]);
      expect([view.offset, clicks]).to.eql([300, [6]]);
    });

    it("follows a finger that began on a button, which does not click, and then coasts", async () => {
      const { view, down, move, up, clicks, game } = await list();
      down([50, 180], finger());
      for (const y of [170, 160, 150]) move([50, y], finger());
      expect([view.offset, view.children[3].state]).to.eql([30, "normal"]);
      up([50, 150], finger());
      game.step(20);
      expect([view.offset > 80, clicks]).to.eql([true, []]);
    });

    it("does not coast when motion is reduced", async () => {
      const { view, down, move, up, game } = await list({ reducedMotion: true });
      down([50, 180], finger());
      move([50, 150], finger());
      up([50, 150], finger());
      game.step(20);
      expect(view.offset).to.equal(30);
    });

    it("scrolls over a slider without changing it, and leaves it a sideways drag", async () => {
      const { view, down, move, up, clicks } = await list({ reducedMotion: true }, slider);
      [down, move, up].forEach((action, index) => action([150, index ? 130 : 180], finger()));
      expect([view.offset, clicks]).to.eql([50, []]);
      down([150, 25], finger());
      move([200, 25], finger());
      move([200, 190], finger());
      expect([view.offset, clicks]).to.eql([50, [1]]);
    });

    it("goes to its end when its bar is dragged down", async () => {
      const { view, down, move } = await list();
      down([295, 20]);
      move([295, 150]);
      expect(view.offset).to.equal(300);
    });
  });
});
