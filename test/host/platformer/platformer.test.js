import { readFileSync } from "node:fs";
import { expect } from "chai";
import { controlsOf, createGame, playReplay, recordReplay, syncTest } from "sprocket2d";
import { Beetle } from "../../../examples/platformer/play/foes.ts";
import { bestScore, profileOf } from "../../../examples/platformer/profile.ts";
import { dialogue } from "../../../examples/platformer/scenes/dialogue.ts";
import { ending } from "../../../examples/platformer/scenes/ending.ts";
import { level } from "../../../examples/platformer/scenes/level.ts";
import { pause } from "../../../examples/platformer/scenes/pause.ts";
import { title } from "../../../examples/platformer/scenes/title.ts";
import { fromRoot } from "../../../tools/paths.js";
import { advance, playScript } from "../../support/platformer/keyboard.js";

const walkthrough = JSON.parse(readFileSync(fromRoot("test/support/platformer/walkthrough.json"), "utf8"));
const games = [];

async function open() {
  games.push(await createGame({ config: fromRoot("assets/platformer/config.json"), scene: title }));
  return games.at(-1);
}

/** The meadow, with the hero standing in a column on the ground of a row. */
async function meadow(column = 5, row = 19) {
  const game = await open();
  await playScript(game, [
    [2, "Enter"],
    [2, ""],
  ]);
  const hero = game.scenes.stateOf(level);
  hero.body.teleport(16 * column + 8, 16 * row - 9);
  await playScript(game, [[10, ""]]);
  return { game, hero, body: hero.body };
}

/** How far above its start the hero gets. */
async function riseOf({ game, body }, script) {
  const heights = [body.y];
  await playScript(game, script, () => heights.push(body.y));
  return heights[0] - Math.min(...heights);
}

const jumpsIn = (game) => game.audio.played.filter(({ name }) => name === "jump.wav").length;

describe("the platformer", () => {
  afterEach(() => games.splice(0).forEach((game) => game.destroy()));

  it("is finished from title to ending by a recorded script, and the next game has the score as its best", async () => {
    const game = await open();
    const scenes = new Set();
    await playScript(game, walkthrough, () => scenes.add(game.scenes.stack.at(-1).options.name));
    expect(game.scenes.stack[0], "see tools/platformer/record.js").to.equal(ending);
    const { gems, score } = game.scenes.stateOf(ending);
    expect(gems).to.equal(6);
    expect(score).to.be.above(6 * 200);
    expect([...scenes]).to.have.members(["title menu", "hud", "pause", "dialogue", "results"]);
    expect(bestScore()).to.equal(score);
  });

  it("passes the sync test through its menus, a rewind and a talk, and replays alike in the other language", async () => {
    const game = await open();
    const recording = recordReplay(game);
    syncTest(game);
    let hasTalked = false;
    await playScript(game, walkthrough.slice(0, 24), () => (hasTalked ||= game.scenes.stack.includes(dialogue)));
    expect(hasTalked).to.equal(true);

    const copy = await open();
    profileOf(copy).language = "zh";
    await (await playReplay(copy, await recording.save())).finish();
    expect(copy.hash()).to.equal(game.hash());
  });

  it("jumps v² / 2g high with the key held, and under half that with a tap", async () => {
    expect(await riseOf(await meadow(), [[40, "Space"]])).to.be.closeTo(335 ** 2 / 2000, 1);
    expect(
      await riseOf(await meadow(), [
        [2, "Space"],
        [30, ""],
      ]),
    ).to.be.within(10, 28);
  });

  for (const [late, jumps] of [
    [4, 1],
    [9, 0],
  ]) {
    it(`${jumps ? "takes" : "refuses"} a jump ${late} ticks after running off an edge`, async () => {
      const { game, body } = await meadow(151, 9);
      game.dispatch({ type: "keydown", code: "ArrowRight", key: "ArrowRight", repeat: false });
      while (body.isGrounded) await advance(game);
      await playScript(game, [
        [late, ""],
        [2, "Space"],
      ]);
      expect(jumpsIn(game)).to.equal(jumps);
    });
  }

  for (const [early, jumps] of [
    [4, 1],
    [12, 0],
  ]) {
    it(`${jumps ? "keeps" : "forgets"} a jump pressed ${early} ticks before landing`, async () => {
      const { game, body } = await meadow();
      const FALL_TICKS = 15;
      body.teleport(body.x, body.y - 600 * (FALL_TICKS / 60) ** 2);
      // Past the coyote time, as if he had been falling.
      game.scenes.stateOf(level).airTicks = 60;
      await playScript(game, [
        [FALL_TICKS - early, ""],
        [20, "Space"],
      ]);
      expect(jumpsIn(game)).to.equal(jumps);
    });
  }

  it("gives back a heart that spikes took when time is rewound", async () => {
    const { game, hero } = await meadow(87);
    await playScript(game, [[30, "ArrowRight"]]);
    expect(hero.hearts).to.equal(2);
    await playScript(game, [
      [15, "KeyR"],
      [1, ""],
    ]);
    expect(hero.hearts).to.equal(3);
  });

  it("can still be rewound after a pause, and restarts the level from the pause menu", async () => {
    const { game, hero } = await meadow(87);
    const taps = (...keys) =>
      keys.flatMap((key) => [
        [2, key],
        [2, ""],
      ]);
    await playScript(game, [[30, ""], [30, "ArrowRight"], ...taps("Escape", "Escape"), [15, "KeyR"], [1, ""]]);
    expect(hero.hearts).to.equal(3);
    await playScript(game, taps("Escape", "ArrowDown", "ArrowDown", "Enter"));
    expect(game.scenes.stack).to.have.length(2);
    expect(game.scenes.stateOf(level)).not.to.equal(hero);
  });

  it("takes a heart for walking into a beetle, and does not count that as a stomp", async () => {
    const { game, hero, body } = await meadow();
    const [beetle] = hero.context.entities.all(Beetle);
    body.teleport(beetle.body.x - 20, beetle.body.y - 3);
    await playScript(game, [[25, "ArrowRight"]]);
    expect([hero.hearts, hero.context.entities.has(beetle)]).to.eql([2, true]);
  });

  it("lets the key that Jump was rebound to advance the owl, and names it", async () => {
    const { game } = await meadow();
    controlsOf(game.input).rebind("jump", ["K"]);
    game.scenes.push(dialogue, "meadow");
    await playScript(game, [
      [60, ""],
      [2, "KeyK"],
    ]);
    const { line, key } = game.scenes.stateOf(dialogue);
    expect([line, key.text]).to.eql([1, "[K]"]);
  });

  it("starts a drowned hero again at the last lamp", async () => {
    const { game, hero, body } = await meadow(116, 15);
    body.teleport(16 * 120, 16 * 18);
    await playScript(game, [[40, ""]]);
    expect(hero.mode).to.equal("broken");
    await playScript(game, [[120, ""]]);
    expect([hero.mode, body.x]).to.eql(["free", 16 * 116.5]);
  });

  it("climbs down a ladder from its top, and drops through a ledge", async () => {
    const ladder = await meadow(141, 9);
    await playScript(ladder.game, [[100, "ArrowDown"]]);
    expect(ladder.body.y + 8).to.be.closeTo(16 * 15, 0.5);
    const ledge = await meadow(48, 16);
    await playScript(ledge.game, [
      [2, "ArrowDown Space"],
      [30, ""],
    ]);
    expect(ledge.body.y + 8).to.be.closeTo(16 * 18, 0.5);
  });

  it("is played from the title by a gamepad alone", async () => {
    const game = await open();
    const send = async (event, ticks) => {
      game.dispatch({ gamepad: 0, ...event });
      await playScript(game, [[ticks, ""]]);
    };
    await send({ type: "gamepadconnected", id: "pad" }, 1);
    await send({ type: "gamepadbutton", button: 0, value: 1 }, 2);
    await send({ type: "gamepadbutton", button: 0, value: 0 }, 10);
    const { body } = game.scenes.stateOf(level);
    const { x, y } = body;
    await send({ type: "gamepadstick", stick: 0, x: 1, y: 0 }, 10);
    await send({ type: "gamepadbutton", button: 0, value: 1 }, 15);
    expect(Math.min(body.x - x, y - body.y)).to.be.above(30);
    await send({ type: "gamepadbutton", button: 9, value: 1 }, 2);
    expect(game.scenes.stack.at(-1)).to.equal(pause);
  });
});
