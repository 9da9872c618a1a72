import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect } from "chai";
import { createGame, Random } from "sprocket2d";
import { advance, GAMES, press, randomPlayer } from "../support/games.js";
import { TITLES } from "../support/titles.js";

const LAPS = 10;
const LAP_TICKS = 10_000;
const TICKS_PER_DRAW = 20;
const MEGABYTE = 2 ** 20;

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

describe("100,000 ticks of random input", () => {
  for (const entry of GAMES) {
    it(`throw nothing in ${entry.name}, and its memory levels off`, async () => {
      const title = TITLES[entry.name];
      const game = await createGame({ config: entry.config, scene: title, seed: 1 });
      const { core } = game.simulation.services;
      const player = randomPlayer(game, entry, new Random(2));
      const visited = new Set();
      const laps = [];

      for (let lap = 0; lap < LAPS; lap++) {
        // The early laps try every opening, so that the later ones have no reason to need more memory.
        await press(game, entry.openings[lap] ?? entry.openings[0]);
        for (let tick = 0; tick < LAP_TICKS; tick += TICKS_PER_DRAW) {
          await advance(game, TICKS_PER_DRAW, player);
          game.draw();
          visited.add(game.scenes.stack.at(-1));
        }
        game.dispatch({ type: "blur" });
        await advance(game, 3);
        game.scenes.replaceAll(title);
        await game.scenes.ready();
        game.draw();
        collectGarbage();
        const wasm = { used: core.heap.usedBytes(), size: core.i32.byteLength };
        laps.push({ ...wasm, script: process.memoryUsage().heapUsed, assets: game.assets.count });
      }
      game.destroy();

      const [half, end] = [laps[LAPS / 2 - 1], laps[LAPS - 1]];
      const report = `\n${laps.map((lap) => JSON.stringify(lap)).join("\n")}\n`;
      expect(visited.size, "scenes reached").to.be.above(3);
      expect(end.assets, report).to.equal(half.assets);
      // A generated floor that is larger than any before it needs more, once. A leak needs more in every lap.
      const growths = laps.filter(({ used }, lap) => lap >= LAPS / 2 && used > laps[lap - 1].used);
      expect(growths.length, report).to.be.below(LAPS / 2);
      expect(end.used, report).to.be.at.most(half.used * 1.1);
      expect(end.size, report).to.be.at.most(half.size * 1.5);
      expect(end.script, report).to.be.below(half.script + 4 * MEGABYTE);
    }).timeout(30 * 60_000);
  }
});
