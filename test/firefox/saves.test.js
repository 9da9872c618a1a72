import { expect } from "chai";
import puppeteer from "puppeteer-core";
import { bundle } from "../../tools/browser/bundle.js";
import { serve } from "../../tools/browser/server.js";
import { findProgram } from "../../tools/setup/programs.js";
import { continueFair } from "../host/save/across-engines.js";
import { visit } from "../support/browser.js";

describe("a save made in Chromium", function () {
  this.timeout(120_000);
  let site, saved;

  before(async () => {
    const script = await bundle('export * from "./test/host/save/across-engines.js";');
    site = { "/": "<!doctype html><canvas></canvas>", "/game.js": script, "/assets": { folder: "assets" } };
    const page = await visit(site, { viewport: { width: 480, height: 360 } });
    saved = await page.evaluate('import("/game.js").then((game) => game.saveFair(document.querySelector("canvas")))');
  });

  it("has been through IndexedDB, with a label and a thumbnail", () => {
    expect(saved.cards.map(({ label }) => label)).to.eql(["At the fair"]);
    expect(saved.cards[0].thumbnail).to.match(/^data:image\/jpeg;base64,.{1000}/);
  });

  it("goes on in Node with equal hashes", async () => {
    expect(await continueFair(saved.file)).to.eql(saved.hashes);
  });

  it("goes on in Firefox with equal hashes", async () => {
    const executablePath = process.env.FIREFOX_PATH || findProgram("firefox-esr", "firefox");
    const server = await serve(site);
    const browser = await puppeteer.launch({ browser: "firefox", executablePath });
    try {
      const page = await browser.newPage();
      await page.goto(server.origin);
      expect(await page.evaluate(`import("/game.js").then((game) => game.continueFair([${saved.file}]))`)).to.eql(
        saved.hashes,
      );
    } finally {
      await browser.close();
      server.close();
    }
  });
});
