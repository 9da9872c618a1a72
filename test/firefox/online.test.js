import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import puppeteer from "puppeteer-core";
import { startServer } from "sprocket2d/server";
import { bundle } from "../../tools/browser/bundle.js";
import { serve } from "../../tools/browser/server.js";
import { findProgram } from "../../tools/setup/programs.js";
import * as node from "../host/online/across-engines.js";
import { visit } from "../support/browser.js";

describe("a match between Node, Chromium and Firefox", function () {
  this.timeout(180_000);
  let server, site, firefox;

  after(async () => {
    node.quit();
    await Promise.all([firefox?.close(), server?.close(), site?.close()]);
  });

  it("has the same hashes and every press on all three", async () => {
    const routes = {
      "/": "<!doctype html>",
      "/game.js": await bundle('export * from "./test/host/online/across-engines.js";'),
    };
    [server, site] = await Promise.all([startServer({ port: 0, logLevel: "error" }), serve(routes)]);
    const executablePath = process.env.FIREFOX_PATH || findProgram("firefox-esr", "firefox");
    firefox = await puppeteer.launch({ browser: "firefox", executablePath });
    const pages = [await visit(routes), await firefox.newPage()];
    await pages[1].goto(site.origin);
    const inPage =
      (page) =>
      (name, ...given) =>
        page.evaluate(`import("/game.js").then((game) => game.${name}(...${JSON.stringify(given)}))`);
    const machines = [(name, ...given) => node[name](...given), ...pages.map(inPage)];

    const [room] = await machines[0]("join", server.url, undefined, "Node");
    await machines[1]("join", server.url, room, "Chromium");
    while (node.report().ticks < 420) (await machines[1]("press"), await sleep(500));
    await machines[2]("join", server.url, room, "Firefox");
    const before = node.report().presses["Chromium at 1"] ?? 0;
    for (let round = 0; round < 5; round++) for (const machine of machines) (await machine("press"), await sleep(100));

    const tick = 30 * Math.ceil(node.report().ticks / 30) + 120;
    let reports;
    do reports = await sleep(200).then(() => Promise.all(machines.map((machine) => machine("report"))));
    while (!reports.every(({ hashes }) => tick in hashes));
    for (const { hashes, desyncs, presses } of reports) {
      expect(reports[0].hashes).to.include(Object.fromEntries(Object.entries(hashes).filter(([at]) => at <= tick)));
      expect([desyncs, presses["Node at 0"], presses["Firefox at 2"]]).to.eql([[], 5, 5]);
      expect(presses["Chromium at 1"]).to.be.at.least(before + 5);
    }
  });
});
