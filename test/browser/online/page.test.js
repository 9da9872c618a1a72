import { expect } from "chai";
import { startServer } from "sprocket2d/server";
import { openPage } from "../../support/browser.js";

/* global game, match */

const modules = ["host/online/index.ts", "host/inspector/index.ts", "test/host/online/tally.js"];

describe("a match in a page", function () {
  this.timeout(120_000);
  let server;
  before(async () => (server = await startServer({ port: 0, logLevel: "error" })));
  after(() => server.close());

  const join = (page, room) =>
    page.evaluate(
      async ([server, room]) => {
        const { createGame, playOnline, config, registry, tally } = sprocket;
        globalThis.game = await createGame({ canvas: document.querySelector("canvas"), config, registry });
        globalThis.match = await playOnline(game, { server, scene: tally, players: 2, room: room ?? location.href });
        game.start();
        return [match.link, match.player];
      },
      [server.url, room],
    );

  it("is joined by its link, and gives a reloaded page the same seat", async () => {
    const viewport = { width: 200, height: 150 };
    const [first, second] = [await openPage({ modules, viewport }), await openPage({ modules, viewport })];
    const [link] = await join(first);
    expect((await join(second, link))[1]).to.equal(1);
    await second.evaluate(() => void match.onEnd(() => (sessionStorage.hasEnded = true)));
    await second.reload();
    await second.waitForFunction("globalThis.sprocket");
    expect((await join(second))[1]).to.equal(1);
    expect(await second.evaluate("sessionStorage.hasEnded")).to.equal(undefined);
    await second.keyboard.press("Space");
    await first.waitForFunction('game.scenes.stateOf(sprocket.tally).presses["null at 1"] === 1');
  });

  it("goes on when the Back button brings its page back", async () => {
    const page = await openPage({ modules, viewport: { width: 200, height: 150 } });
    await join(page);
    const after = await page.evaluate(() => {
      for (const type of ["pagehide", "pageshow"]) dispatchEvent(new PageTransitionEvent(type, { persisted: true }));
      return [match.status === "ended", sessionStorage.length];
    });
    expect(after).to.eql([false, 0]);
  });

  it("shows in the inspector, which can slow its line", async () => {
    const page = await openPage({ modules, viewport: { width: 500, height: 700 } });
    await join(page);
    await page.evaluate(() => void sprocket.openInspector(game));
    await page.getByText("playing, seat 0").waitFor();
    await page.getByLabel("Added latency").selectOption("400");
    await page.waitForFunction("match.stats.roundTrip > 400 && match.stats.inputDelay >= 2");
    await page.getByText(/^\d+, \d+ B\/s$/).waitFor();
  });
});
