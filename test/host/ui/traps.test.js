import { expect } from "chai";
import { button, column, defineScene, label, slider } from "sprocket2d";
import { destroyGames, finger, stage } from "./stage.js";

const BOX = { x: 100, y: 100, width: 200, height: 40 };
const POINT = [150, 120];

describe("a press that began on one screen", () => {
  afterEach(destroyGames);

  /** A button that opens a screen with a slider in the same place. */
  async function twoScreens(how, local) {
    const heard = [];
    const next = defineScene({
      local,
      context: "UI",
      setup: ({ ui }) => ui.add(slider({ ...BOX, onChange: (value) => heard.push(value) })).focus(),
    });
    const staged = await stage(({ ui, scenes }) =>
      ui.add(button({ ...BOX, onClick: () => scenes[how](next) })).focus(),
    );
    return { ...staged, heard };
  }

  for (const how of ["push", "replace"]) {
    for (const [device, fields] of Object.entries({ mouse: undefined, finger: finger() })) {
      it(`does not end, as a ${device}'s double click, on the screen that it would ${how}`, async () => {
        const { click, game, heard } = await twoScreens(how, how === "push");
        click(POINT, fields);
        game.step(10);
        click([152, 121], fields);
        expect(heard).to.eql([]);
        game.step(20);
        click(POINT, fields);
        expect(heard).to.have.length(1);
      });
    }
  }

  it("leaves a quick click elsewhere alone, and a second one on the same button", async () => {
    const { click, heard } = await twoScreens("push");
    click(POINT);
    click([250, 120]);
    expect(heard).to.have.length(1);

    let clicks = 0;
    const counter = await stage(({ ui }) => void ui.add(button({ ...BOX, onClick: () => clicks++ })));
    counter.click(POINT);
    counter.click(POINT);
    expect(clicks).to.equal(2);
  });

  it("does not fire in the game that a double-clicked menu uncovers", async () => {
    let shots = 0;
    const menu = defineScene({
      local: true,
      setup: ({ ui, scenes }) => void ui.add(button({ ...BOX, onClick: () => scenes.pop() })),
    });
    const { game, click } = await stage(() => {}, {
      tick: ({ input }) => void (shots += input.isPressed("MouseLeftClick")),
    });
    game.scenes.push(menu);
    game.step(2);
    click(POINT);
    click(POINT);
    expect([game.scenes.stack.length, shots]).to.eql([1, 0]);
  });

  it("does not repeat on the next while it is held", async () => {
    const { game, key, heard } = await twoScreens("push");
    game.dispatch({ type: "keydown", code: "ArrowRight" });
    key("Enter");
    game.step(60);
    expect([game.scenes.stack.length, heard]).to.eql([2, []]);
  });

  it("is ignored by a menu with an input delay, until that is over", async () => {
    let clicks = 0;
    const { game, key, click } = await stage(({ ui }) => {
      ui.inputDelay = 0.5;
      ui.add(button({ ...BOX, onClick: () => clicks++ })).focus();
    });
    game.step(20);
    key("Space");
    click(POINT);
    expect(clicks).to.equal(0);
    game.step(10);
    key("Space");
    expect(clicks).to.equal(1);
  });
});

describe("the focus", () => {
  afterEach(destroyGames);

  const losses = {
    disabled: (widget) => (widget.enabled = false),
    hidden: (widget) => (widget.visible = false),
    removed: (widget) => widget.remove(),
  };
  for (const [what, lose] of Object.entries(losses)) {
    for (const [code, expected] of Object.entries({ ArrowDown: "D", ArrowUp: "B", Tab: "D" })) {
      it(`goes by ${code} from a button that was ${what} to its neighbor`, async () => {
        const { ui, key, game, list } = await stage(({ ui }) => ({
          list: ui.add(column({ children: [..."ABCDE"].map((text) => button({ text })) })),
        }));
        list.children[2].focus();
        game.step();
        lose(list.children[2]);
        key(code);
        expect(ui.focused.text).to.equal(expected);
      });
    }
  }
});

describe("widgets", () => {
  afterEach(destroyGames);

  it("step a slider from an end that lies between two steps to the nearer", async () => {
    const values = [];
    const { key } = await stage(({ ui }) =>
      ui.add(slider({ min: 1, max: 10, step: 4, value: 10, onChange: (value) => values.push(value) })).focus(),
    );
    key("ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowRight");
    expect(values).to.eql([9, 5, 9, 10]);
  });

  it("take method references for callbacks", async () => {
    const heard = [];
    const { click, key, ui, go, level } = await stage(({ ui }) => ({
      go: ui.add(button({ ...BOX, onClick: [heard, "push", "go"] })),
      level: ui.add(slider({ onChange: [heard, "push", "level"] })),
    }));
    ui.onCancel = [heard, "push", "cancel"];
    click(go);
    level.focus();
    key("ArrowRight", "Escape");
    expect(heard).to.eql(["go", "level", 0.05, "cancel"]);
    expect(() => button({ onClick: [heard, "psuh"] })).to.throw('"push"');
  });

  it("can be removed while their siblings are walked, and come back in order with a restore", async () => {
    const { game, list } = await stage(({ ui }) => ({
      list: ui.add(column({ children: [..."ABCD"].map((text) => label({ text })) })),
    }));
    const snapshot = game.snapshot();
    for (const child of list.children) if (child.text !== "C") child.remove();
    expect(list.children.map(({ text }) => text)).to.eql(["C"]);
    game.restore(snapshot);
    expect(list.children.map(({ text }) => text)).to.eql([..."ABCD"]);
  });
});
