import { expect } from "chai";
import {
  button,
  createGame,
  defineScene,
  itemGrid,
  label,
  playReplay,
  progressBar,
  recordReplay,
  tabs,
} from "sprocket2d";
import { destroyGames, finger, stage } from "./stage.js";

const [A, B, DOWN, RIGHT] = [0, 1, 13, 15];
const middleOf = (grid, index) => {
  const { x, y, width, height } = (grid.bounds, grid.cellBox(index));
  return [x + width / 2, y + height / 2];
};

function move({ item, from, fromIndex, to, toIndex }) {
  from.items = from.items.with(fromIndex, null);
  to.items = to.items.with(toIndex, item);
}

/** A bag of two rows that shows one and a half, and a hand that takes only a sword. */
function build({ ui }, options) {
  const heard = [];
  const look = (text) => ({ text, tooltip: `A ${text}` });
  const items = ["sword", "pie", null, null];
  const bag = ui.add(itemGrid({ items, columns: 2, height: 110, look, onDrop: move, ...options?.(heard) }));
  const hand = ui.add(itemGrid({ x: 300, items: [null], accepts: (item) => item === "sword", onDrop: move }));
  ui.onCancel = () => heard.push("cancel");
  bag.focus();
  return { bag, hand, heard };
}
const clickable = (heard) => ({ onClick: (item, index) => heard.push([item, index]) });
const open = (options) => stage((context) => build(context, options));

describe("an item grid", () => {
  afterEach(destroyGames);

  const drags = {
    "the mouse": ({ down, move, up }, from, to) => (down(from), move(to), up(to)),
    "a finger that holds first": ({ down, move, up, game }, from, to) => {
      down(from, finger());
      game.step(25);
      move([from[0], from[1] + 30], finger());
      move(to, finger());
      up(to, finger());
    },
  };
  for (const [device, drag] of Object.entries(drags)) {
    it(`lets ${device} drag an item to a cell that takes it, and to no other place`, async () => {
      const staged = await open(clickable);
      const { bag, hand, heard } = staged;
      drag(staged, middleOf(bag, 1), middleOf(hand, 0));
      drag(staged, middleOf(bag, 1), [700, 500]);
      expect([bag.items, hand.items]).to.eql([["sword", "pie", null, null], [null]]);
      drag(staged, middleOf(bag, 0), middleOf(hand, 0));
      expect([bag.items, hand.items, heard]).to.eql([[null, "pie", null, null], ["sword"], []]);
    });
  }

  it("scrolls under a finger that does not hold, and moves nothing", async () => {
    const { bag, down, move, up, heard } = await open(clickable);
    const [x, y] = middleOf(bag, 0);
    down([x, y], finger());
    move([x, y - 25], finger());
    up([x, y - 25], finger());
    expect([bag.offset > 20, bag.items[0], heard]).to.eql([true, "sword", []]);
  });

  it("drops nothing when the pointer is cancelled, or the game takes the item away", async () => {
    const { bag, hand, down, move, up, send } = await open();
    for (const spoil of [() => send("pointercancel"), () => (bag.items = bag.items.with(0, "bone"))]) {
      down(middleOf(bag, 0));
      move(middleOf(hand, 0));
      spoil();
      move(middleOf(bag, 2));
      up(middleOf(bag, 2));
      expect([bag.items[2], hand.items[0]]).to.eql([null, null]);
    }
  });

  it("clicks at a short press of a gamepad's button, and picks up at a long one", async () => {
    const { bag, hand, pad, heard, ui } = await open(clickable);
    pad(A);
    expect(heard).to.eql([["sword", 0]]);
    pad(A, 30);
    for (const button of [RIGHT, RIGHT, A]) pad(button);
    expect([bag.items[0], hand.items[0], heard.length]).to.eql([null, "sword", 1]);
    expect(ui.focused).to.equal(hand);
  });

  it("puts a carried item back at cancel, and only then closes the menu", async () => {
    const { bag, pad, heard } = await open();
    for (const button of [A, DOWN, B, A]) pad(button);
    expect([bag.items, heard]).to.eql([["sword", "pie", null, null], []]);
    pad(B);
    expect(heard).to.eql(["cancel"]);
  });

  it("with no onClick picks up and puts down at a key or a click", async () => {
    const { bag, key, click } = await open();
    key("Enter", "ArrowDown", "Enter");
    expect([bag.items, bag.offset > 0]).to.eql([[null, "pie", "sword", null], true]);
    click(middleOf(bag, 2));
    click(middleOf(bag, 3));
    expect(bag.items).to.eql([null, "pie", null, "sword"]);
  });

  it("asks only about the items in view, of a million", async () => {
    const asked = new Set();
    const { game, list, key } = await stage(({ ui }) => {
      const look = (_, index) => (asked.add(index), { text: `${index}` });
      return {
        list: ui.add(itemGrid({ items: Array(1e6).fill(0), columns: 1, width: 300, cellSize: 40, height: 400, look })),
      };
    });
    list.value = 765_432;
    list.focus();
    key("ArrowDown");
    game.draw();
    expect([...asked])
      .to.include(765_433)
      .and.have.length.below(15);
    expect(list.describe().name).to.equal("765433, 765434 / 1000000");
  });

  it("replays its drops where it is laid out at another size", async () => {
    const start = async (fontSize) => {
      const scene = defineScene({
        context: "UI",
        setup: (context) => ((context.ui.theme = { fontSize }), build(context)),
      });
      const game = await createGame({ scene });
      return { game, widgets: () => game.scenes.stateOf(scene) };
    };
    const [player, watcher] = [await start(18), await start(7)];
    const recording = recordReplay(player.game);
    const { bag, hand } = player.widgets();
    for (const [type, grid] of [
      ["pointerdown", bag],
      ["pointermove", hand],
      ["pointerup", hand],
    ]) {
      const [x, y] = middleOf(grid, 0);
      player.game.dispatch({ type, x, y });
      player.game.step();
    }
    await (await playReplay(watcher.game, await recording.save())).finish();
    expect(watcher.widgets().hand.items).to.eql(["sword"]);
    for (const { game } of [player, watcher]) game.destroy();
  });
});

describe("a tooltip", () => {
  afterEach(destroyGames);

  /** The texts that the next frame draws afresh. */
  function drawn({ game, screen, ui }) {
    const texts = [];
    screen.text = (text) => texts.push(text);
    ui.tree.restyle();
    game.draw();
    return texts;
  }

  it("follows whichever of the keys and the mouse moved last, after a moment", async () => {
    const staged = await open();
    expect(drawn(staged)).not.to.include("A sword");
    staged.game.step(30);
    expect(drawn(staged)).to.include("A sword");
    staged.move(middleOf(staged.bag, 1));
    expect(drawn(staged)).to.include("A pie").and.not.include("A sword");
    staged.move([700, 500]);
    expect(drawn(staged)).not.to.include("A pie");
  });

  it("shows under a finger that holds a button, which is then not clicked", async () => {
    let clicks = 0;
    const staged = await stage(({ ui }) => ({
      sell: ui.add(button({ tooltip: "For 3 coins", onClick: () => clicks++ })),
    }));
    staged.down(staged.sell, finger());
    staged.game.step(30);
    expect(drawn(staged)).to.include("For 3 coins");
    staged.up(staged.sell, finger());
    expect(clicks).to.equal(0);
    staged.click(staged.sell, finger());
    expect(clicks).to.equal(1);
  });
});

describe("tabs and progress bars", () => {
  afterEach(destroyGames);

  it("show one page, chosen by the player or the game", async () => {
    const heard = [];
    const pages = ["Bag", "Map"].map((text) => ({ text, content: label({ text }) }));
    const { book, key } = await stage(({ ui }) => ({
      book: ui.add(tabs({ pages, onChange: (value) => heard.push(value) })),
    }));
    const shown = () => pages.filter(({ content }) => content.visible).map(({ text }) => text);
    book.focus();
    key("ArrowRight", "Enter");
    expect([shown(), heard]).to.eql([["Map"], [1]]);
    book.value = 0;
    expect([shown(), heard]).to.eql([["Bag"], [1]]);
  });

  it("fill their share of the bar, and no more than all of it", async () => {
    const { game, screen, bar } = await stage(({ ui }) => ({
      bar: ui.add(progressBar({ width: 200, max: 50, color: "#f00" })),
    }));
    const widths = [];
    screen.rect = ({ color, width }) => color === "#f00" && widths.push(width);
    for (const value of [-5, 10, 80]) {
      bar.value = value;
      game.draw();
    }
    expect(widths).to.eql([40, 200]);
  });
});
