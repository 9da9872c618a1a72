import { expect } from "chai";
import { startServer } from "sprocket2d/server";
import { joinDungeon } from "../host/dungeon/match.js";
import { openPage } from "../support/browser.js";

describe("Embervault, through a real server,", function () {
  this.timeout(300_000);
  // The server picks the seed, and bots can lose.
  this.retries(2);

  it("has its first floor finished by bots in Node and in Chromium, one of whom joins in the middle", async () => {
    const { url, close } = await startServer({ port: 0, logLevel: "error" });
    const page = await openPage({ modules: ["test/host/dungeon/match.js"], viewport: { width: 240, height: 135 } });
    const first = await joinDungeon({ server: url });
    const second = await joinDungeon({ server: url, room: first.room });
    try {
      await new Promise((resolve) => setTimeout(resolve, 3000));
      const late = page.evaluate(
        async (place) => (await sprocket.joinDungeon({ canvas: document.querySelector("canvas"), ...place })).ending,
        { server: url, room: first.room },
      );
      const endings = await Promise.all([first.ending, second.ending, late]);
      expect(endings.map(({ knights }) => knights)).to.eql([3, 3, 3]);
      const shared = Object.keys(endings[2].hashes).filter((tick) => tick in endings[0].hashes);
      expect(shared.length).to.be.above(10);
      for (const tick of shared) expect(endings[2].hashes[tick]).to.equal(endings[0].hashes[tick]);
    } finally {
      for (const { game } of [first, second]) game.destroy();
      await close();
    }
  });
});
