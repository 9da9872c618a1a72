import { expect } from "chai";
import { addTouchControls, syncTest } from "sprocket2d";
import { ending } from "../../../examples/survivors/menus/ending.ts";
import { hud } from "../../../examples/survivors/menus/hud.ts";
import { levelUp } from "../../../examples/survivors/menus/level-up.ts";
import { pause } from "../../../examples/survivors/menus/pause.ts";
import { Foe, Queen } from "../../../examples/survivors/night/foe.ts";
import { night } from "../../../examples/survivors/night/night.ts";
import { Pickup } from "../../../examples/survivors/night/pickup.ts";
import { DAWN } from "../../../examples/survivors/night/waves.ts";
import { bestKills, recordNight } from "../../../examples/survivors/records.ts";
import { advance, press } from "../../support/games.js";
import { play, pressA, startNight } from "./bot.js";

describe("Mothlight", () => {
  let game, context, world, run;
  const start = async (options) => ({ game, context, world, run } = await startNight(options));
  const addFoe = (kind, at) => context.entities.add(kind === "queen" ? new Queen(run, at) : new Foe(run, kind, at));
  const dropGem = (at, worth) => context.entities.add(new Pickup(run, "gem", at, worth));
  const heard = () => game.audio.played.map(({ name }) => name);
  const topScene = () => game.scenes.stack.at(-1);

  afterEach(() => game.destroy());

  it("shoots the nearest foe, which flashes, is thrown back and shows the damage", async () => {
    await start();
    const [near, far] = [-50, 80].map((x) => addFoe("beetle", { x, y: 0 }));
    for (let tick = 0; tick < 20 && near.health === near.fullHealth; tick++) game.step();
    const shown = world.sprites().filter((sprite) => sprite.text && sprite.visible);
    expect(shown.map(({ text }) => parseInt(text))).to.eql([Math.round(near.fullHealth - near.health)]);
    expect(near.sprite.image.name).to.include("hit beetle");
    expect(near.body.vx).to.be.below(0);
    expect(far.health).to.equal(far.fullHealth);
    expect(heard()).to.include.members(["shoot.wav", "hit.wav"]);
  });

  it("stops for a level, ignores a press meant for the game, and then grants the upgrade", async () => {
    await start();
    const totalRank = () => Object.values(run.hero.ranks).reduce((sum, rank) => sum + rank);
    dropGem({ x: 20, y: 0 }, 10);
    for (let tick = 0; tick < 60 && topScene() === hud; tick++) await advance(game, 1);
    const { clock } = run;
    await advance(game, 20);
    pressA(game);
    await advance(game, 30);
    expect([topScene(), run.clock, run.hero.level, totalRank()]).to.eql([levelUp, clock, 2, 1]);
    await press(game, ["KeyA", "Enter"]);
    expect([topScene(), totalRank()]).to.eql([hud, 2]);
  });

  it("loses no gem's worth when too many lie about", async () => {
    await start();
    for (let count = 0; count < 1000; count++) dropGem({ x: 500, y: 0 }, 1);
    const pickups = [...context.entities.all(Pickup)];
    expect(pickups.length).to.be.below(1000);
    expect(pickups.reduce((sum, { worth }) => sum + worth, 0)).to.equal(1000);
  });

  const RIGHT = {
    keyboard: { type: "keydown", code: "KeyD" },
    gamepad: { type: "gamepadstick", gamepad: 0, stick: 0, x: 1, y: 0 },
    touch: { type: "pointerdown", x: 130, y: 270, pointerId: 1, pointerType: "touch", button: 0 },
  };
  for (const [device, event] of Object.entries(RIGHT)) {
    it(`walks by ${device}`, async () => {
      await start();
      addTouchControls(game.input, { TouchStick: { x: 80, y: 270, radius: 46 } });
      game.step();
      game.dispatch(event);
      game.step(60);
      expect(run.hero.body.x).to.be.within(60, 72);
    });
  }

  it("takes one heart for a touch, and none from a dash through the same foe", async () => {
    await start();
    const queen = addFoe("queen", { x: 25, y: 0 });
    await press(game, ["Space"]);
    await advance(game, 15);
    expect(run.hero.hearts).to.equal(5);
    await advance(game, 15);
    queen.body.teleport(run.hero.body.x + 16, run.hero.body.y);
    await advance(game, 40);
    expect(run.hero.hearts).to.equal(4);
  });

  it("pauses on Escape and when the window loses the focus", async () => {
    await start();
    await press(game, ["Escape"]);
    expect(topScene()).to.equal(pause);
    await press(game, ["Escape"]);
    expect(topScene()).to.equal(hud);
    game.dispatch({ type: "blur" });
    await advance(game, 2);
    expect(topScene()).to.equal(pause);
  });

  it("ends when the last heart is gone, and can start again", async () => {
    await start();
    run.hero.hearts = 1;
    addFoe("queen", { x: 16, y: 0 });
    await advance(game, 140);
    expect([run.phase, topScene()]).to.eql(["lost", ending]);
    await press(game, ["Enter"]);
    expect(game.scenes.stack).to.eql([night, hud]);
    expect(game.scenes.stateOf(night).hero.hearts).to.equal(5);
  });

  it("keeps the best whole night when one is given up, and shows it in the result", async () => {
    const giveUp = async (wave, kills, savedMeanwhile) => {
      await start({ wave });
      await advance(game, 1);
      run.kills = kills;
      if (savedMeanwhile) recordNight({ kills: savedMeanwhile, firstWave: 0 });
      await press(game, ["Escape", "ArrowDown", "ArrowDown", "Enter"]);
      game.destroy();
      return bestKills();
    };
    expect(await giveUp(0, 50_000)).to.equal(50_000);
    expect(await giveUp(1, 90_000), "a night that began late").to.equal(50_000);
    expect(await giveUp(0, 60_000, 70_000)).to.equal(70_000);

    await start();
    game.scenes.push(ending, run);
    await advance(game, 1);
    const textsOf = ({ text, children }) => [text ?? [], children.map(textsOf)].flat(Infinity);
    const { ui } = game.simulation.director.layers.at(-1).context;
    expect(ui.children.flatMap(textsOf).join()).to.include("Best whole night,70,000");
  });

  it("burns every foe at dawn", async () => {
    await start();
    game.step(60);
    run.clock = DAWN;
    await advance(game, 400);
    expect([run.phase, topScene(), run.foes.size, world.bodyCount]).to.eql(["dawn", ending, 0, 1]);
  });

  it("passes the sync test with every weapon firing into a crowd", async () => {
    await start({ wave: 2 });
    await play(game, run, () => game.ticks === 300);
    const { kills } = run;
    syncTest(game);
    await play(game, run, () => game.ticks === 400);
    expect(run.kills).to.be.above(kills + 10);
  });
});
