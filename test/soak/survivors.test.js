import { expect } from "chai";
import { syncTest } from "sprocket2d";
import { WAVES } from "../../examples/survivors/night/waves.ts";
import { play, startNight } from "../host/survivors/bot.js";

/** The bot takes any upgrade that it is offered, and wins about one night in eight. */
const NIGHTS = 30;

describe("Mothlight", function () {
  this.timeout(15 * 60_000);

  it("can be won from dusk to dawn with a gamepad", async () => {
    const endings = [];
    for (let seed = 1; seed <= NIGHTS && !endings.includes("dawn"); seed++) {
      const { game, run } = await startNight({ seed });
      await play(game, run, () => run.phase !== "night");
      endings.push(run.phase);
      game.destroy();
    }
    expect(endings).to.include("dawn");
  });

  it("passes the sync test among 20,000 foes", async () => {
    const { game, run } = await startNight({ wave: WAVES.length - 1 });
    await play(game, run, () => run.foes.size === 20_000 || run.phase !== "night");
    expect(run.foes.size).to.equal(20_000);
    syncTest(game);
    const end = game.ticks + 20;
    await play(game, run, () => game.ticks === end);
    expect(game.error).to.equal(undefined);
    game.destroy();
  });
});
