// Code that compiles may still throw, or do nothing. These play the blocks that people copy most.

import { expect } from "chai";
import * as engine from "sprocket2d";
import { temporaryFolder } from "../support/projects.js";
import { runBlock } from "./run-block.js";

const { animationClip, circle, createGame, defineScene, distance, image, loadGame, saveGame } = engine;
const pixels = (width, height) => ({ width, height, data: new Uint8Array(4 * width * height) });

let game;
/** Of the scene that was last set up. */
let context;
afterEach(() => game?.destroy());

function press(code) {
  for (const type of ["keydown", "keyup"]) game.dispatch({ type, code });
  game.step(3);
}

const defineWatchedScene = (scene) =>
  defineScene({ world: { layers: ["foe"] }, ...scene, setup: (given) => ((context = given), scene.setup?.(given)) });

async function start(scene = {}, options = {}) {
  game = await createGame({ scene: defineWatchedScene(scene), ...options });
}

describe("the recipes", () => {
  const recipe = (text, given) => runBlock("docs/recipes.md", text, given);
  const classes = {};
  before(async () => {
    for (const name of ["Hero", "Foe", "Sword", "King", "Belt"]) {
      classes[name] = (await recipe(`class ${name} `, classes))[name];
    }
  });

  /** An open room with a flow field that leads to (100, 100). */
  async function room() {
    await start({ assets: { dot: image(pixels(1, 1)) } }, { registry: classes });
    const grid = engine.addNavGrid(context.world, { columns: 40, rows: 20, cellSize: 16 });
    return { ...context, field: grid.addFlowField({ goal: { x: 100, y: 100 } }) };
  }

  it("give a seat a hero, who dashes through a foe that stops a walk", async () => {
    const { vault } = await recipe("const vault", { ...classes, defineScene: defineWatchedScene });
    game = await createGame({ scene: vault });
    game.step();
    const { body } = game.scenes.stateOf(vault).get(0);
    context.world.addBody({ type: "static", x: 120, y: 100, shape: circle({ radius: 5 }), layer: "foe" });
    game.dispatch({ type: "keydown", code: "KeyD" });
    game.step(30);
    expect(body.x).to.be.closeTo(110, 1);
    press("Space");
    game.step(12);
    expect(body.x).to.be.above(140);
  });

  it("hit a foe once a swing, also across a save", async () => {
    const { world, entities, assets, field } = await room();
    const foe = entities.add(new classes.Foe(field, { x: 112, y: 100 }));
    const sword = entities.add(new classes.Sword(world.addBody({ x: 100, y: 100 })));
    sword.swing(animationClip(Array(4).fill(assets.dot), { duration: 0.03 }), 0);
    game.step();
    expect(foe.health).to.equal(3);
    const save = await saveGame(game);
    game.step(10);
    expect([foe.health, sword.sprite.visible]).to.eql([2, false]);
    const hash = game.hash();
    await loadGame(game, save);
    game.step(10);
    expect(game.hash()).to.equal(hash);
  });

  it("start the boss's pattern when it is hurt, and end it with the boss", async () => {
    const { entities, field } = await room();
    const king = entities.add(new classes.King(field, { x: 500, y: 100 }));
    king.hit(1, { x: 500, y: 0 });
    game.step(80);
    expect(Math.hypot(king.body.vx, king.body.vy)).to.be.closeTo(130, 1);
    king.hit(39, { x: 0, y: 0 });
    game.step(300);
    expect(entities.has(king)).to.equal(false);
  });

  it("carry a foe along the belt, against its own way", async () => {
    const { entities, field } = await room();
    entities.add(new classes.Belt());
    const foe = entities.add(new classes.Foe(field, { x: 280, y: 100 }));
    game.step(30);
    expect(foe.body.x).to.be.above(290);
  });

  it("dig a floor, lift its fog and lead a foe across it", async () => {
    const buildTilemap = (map) => engine.buildTilemap({ ...map, tileset: { ...map.tileset, image: pixels(48, 16) } });
    const { cavern } = await recipe("const cavern", { buildTilemap, defineScene: defineWatchedScene });
    game = await createGame({ scene: cavern });
    const { level, grid } = game.scenes.stateOf(cavern);
    const body = context.world.addBody({ x: 104, y: 104 });
    level.setTile("ground", 6, 6, 0);
    await recipe("fieldOfView", { level, grid, body });
    expect(level.getTile("fog", 6, 6)).to.equal(null);
    expect(level.getTile("fog", 40, 30).id).to.equal(2);

    class Hero {
      body = body;
    }
    context.entities.add(new Hero());
    await recipe("maxCost: 12", { ...context, level, Foe: classes.Foe, Hero });
    game.step(300);
    const [foe] = context.entities.all(classes.Foe);
    expect(distance(foe.body, body)).to.be.below(16);
  });

  it("move an item in the bag by its menu, and refuse a bad message", async () => {
    const { town, bagMenu } = await recipe("const bagMenu");
    game = await createGame({ scene: town });
    game.step();
    for (const code of ["KeyI", "Enter", "ArrowRight", "ArrowRight", "Enter"]) press(code);
    game.send([0, "length"]);
    game.step();
    expect(game.scenes.stateOf(town)).to.eql([null, "pie", "sword", null]);
    expect(game.scenes.stateOf(bagMenu).grid.items).to.eql([null, "pie", "sword", null]);
  });

  it("show a dialogue until its last line is confirmed", async () => {
    await start();
    const { dialogue } = await recipe("const dialogue", { scenes: game.scenes });
    game.step(2);
    expect(game.scenes.stack).to.include(dialogue);
    press("Enter");
    expect(game.scenes.stack).not.to.include(dialogue);
  });
});

describe("the page for those who come from Phaser", () => {
  it("has a ball that collects its coin", async () => {
    const given = { document: { querySelector() {} }, image: () => image(pixels(1, 1)) };
    const made = await runBlock("docs/phaser.md", "defineScene", given);
    (game = made.game).stop();
    game.dispatch({ type: "keydown", code: "ArrowRight" });
    game.step(200);
    expect(game.scenes.stateOf(made.level).score).to.equal(1);
  });
});

describe("the cheat sheet", () => {
  it("makes a menu, and saves", async () => {
    await start();
    const createSaveSlots = (options) => engine.createSaveSlots({ ...options, folder: temporaryFolder() });
    // Widgets cannot be saved, so they go where the manual says.
    let ui;
    game.scenes.push(defineScene({ local: true, setup: (local) => void (ui = local.ui) }));
    await game.scenes.ready();
    const { progress, slots } = await runBlock("docs/cheat-sheet.md", "optionsButton", {
      ...context,
      ui,
      createSaveSlots,
    });
    expect(progress.load()).to.eql({ best: 1 });
    expect(await slots.list()).to.have.lengthOf(1);
  });

  it("replays what it records, and rewinds", async () => {
    await start();
    const { playback } = await runBlock("docs/cheat-sheet.md", "recordReplay", { game });
    expect(playback.replay.ticks).to.equal(600);
    expect(game.ticks).to.equal(660);
  });
});
