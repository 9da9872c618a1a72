import { expect } from "chai";
import { loadGame, saveGame } from "sprocket2d";
import { registry as platformer } from "../../../examples/platformer/registry.ts";
import { registry as survivors } from "../../../examples/survivors/registry.ts";
import { advance, GAMES, press } from "../../support/games.js";
import { TITLES } from "../../support/titles.js";
import { keyDown, open } from "../game/helpers.js";

describe("a save of a finished game", function () {
  this.timeout(60_000);

  for (const [name, registry] of Object.entries({ platformer, survivors })) {
    it(`goes on from the title of ${name} as the first run did`, async () => {
      const { config, openings } = GAMES.find((entry) => entry.name === name);
      const title = TITLES[name];
      const [game, other] = [
        await open({ config, scene: title, registry }),
        await open({ config, scene: title, registry }),
      ];
      await advance(game, 2);
      await press(game, openings[0]);
      await advance(game, 60);
      for (const code of ["KeyD", "ArrowRight"]) keyDown(game, code);
      await advance(game, 40);
      expect(game.scenes.stack).not.to.include(title);
      await loadGame(other, await saveGame(game));
      await other.scenes.ready();
      const start = game.ticks;
      for (const each of [game, other]) await advance(each, 120);
      expect(game.ticks).to.be.above(start);
      expect([other.ticks, other.hash()]).to.eql([game.ticks, game.hash()]);
    });
  }
});
