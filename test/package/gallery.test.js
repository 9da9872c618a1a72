import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect } from "chai";
import { readDeclared } from "../../tools/api/declared.js";
import { filesUnder } from "../../tools/files.js";
import { readExamples, readSources } from "../../tools/gallery/examples.js";
import { fromRoot, ROOT } from "../../tools/paths.js";
import { frames, visit } from "../support/browser.js";
import { exec } from "../support/projects.js";
import { SMALL, waitForColors } from "./play.js";

const SUB_PATH = "/someone/games";
/** Enough to tell that something is drawn. */
const TINY = { width: 160, height: 120 };

describe("the static site, under a sub-path and with no special headers,", function () {
  this.timeout(180_000);
  const examples = readExamples();
  // One page goes from example to example: opening a page costs more than most of them do.
  let page;

  before(async function () {
    // It may have to build the package too.
    this.timeout(600_000);
    await exec(ROOT, process.execPath, "tools/build.js");
    const site = { [SUB_PATH]: { folder: fromRoot("build/gallery") } };
    page = await visit(site, { path: `${SUB_PATH}/`, viewport: SMALL });
  });

  const open = (file) => page.goto(new URL(`${SUB_PATH}/${file}`, page.url()).href);

  it("lists every example, and each picture loads", async () => {
    await open("");
    expect(await page.locator(".cards h3").allTextContents()).to.deep.equal(examples.map(({ title }) => title));
    expect(await page.evaluate(() => [...document.images].every((image) => image.naturalWidth > 0))).to.equal(true);
  });

  it("has no link, picture or script that leads nowhere, and loads nothing from another host", () => {
    const files = filesUnder(fromRoot("build/gallery")).filter((file) => file.endsWith(".html"));
    const pages = new Map(files.map((file) => [file, readFileSync(file, "utf8")]));
    const broken = new Set();
    for (const [file, text] of pages) {
      for (const [, tag, target] of text.matchAll(/<(a|img|link|script|iframe)\b[^>]*?\s(?:href|src)="([^"]*)"/g)) {
        const url = new URL(target, pathToFileURL(file));
        const path = url.protocol === "file:" && fileURLToPath(url);
        const hasAnchor = () => !url.hash || pages.get(path)?.includes(`id="${decodeURIComponent(url.hash.slice(1))}"`);
        const isSound = path
          ? (pages.has(path) || existsSync(path)) && hasAnchor()
          : tag === "a" || url.protocol === "data:";
        if (!isSound) broken.add(`${file}: ${target}`);
      }
    }
    expect([...broken]).to.eql([]);
  });

  it("leads from the index to the manual, and on a phone from page to page", async () => {
    await open("");
    await page.getByRole("link", { name: "Manual" }).click();
    await page.getByRole("button", { name: "Contents" }).click();
    await page.getByRole("navigation", { name: "Contents" }).getByRole("link", { name: "Physics" }).click();
    await page.waitForURL("**/manual/physics.html");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(SMALL.width);
  });

  it("finds a word in the manual, the API reference and the examples", async () => {
    await open("manual/audio.html");
    await page.getByRole("searchbox").fill("addRope");
    await page.keyboard.press("Enter");
    const found = {
      Manual: "manual/meshes.html",
      "API reference": "api/functions/sprocket2d.addRope.html",
      Examples: "meshes.html",
    };
    for (const [part, path] of Object.entries(found)) {
      await page.getByRole("region", { name: part }).locator(`h3 a[href="${SUB_PATH}/${path}"]`).waitFor();
    }
  });

  it("leads from an example to every other, and does not scroll under a key that the game has no use for", async () => {
    await open("shapes.html");
    await waitForColors(page.frames()[1], 3);
    await page.keyboard.press("ArrowDown");
    await frames(page, 15);
    expect(await page.evaluate("scrollY")).to.equal(0);
    await page.getByRole("button", { name: "All examples" }).click();
    const links = page.getByRole("navigation", { name: "Examples" }).getByRole("link");
    expect(await links.count()).to.equal(examples.length);
    await links.last().click();
    await page.waitForURL(`**/${examples.at(-1).name}.html`);
  });

  it("leads to the API reference, which lists every export under a topic", async () => {
    await open("");
    await page.getByRole("link", { name: "API reference" }).click();
    await page.locator("main").getByRole("link", { name: "sprocket2d", exact: true }).click();
    await page.waitForURL("**/modules/sprocket2d.html");
    const exported = readDeclared().sprocket2d.filter(({ access }) => access !== "hidden");
    const listed = await page.locator(".tsd-member-summary-name > a:first-of-type").allTextContents();
    expect(listed).to.have.members(exported.map(({ name }) => name));
    expect(await page.locator("main h2").allTextContents())
      .to.include("Physics")
      .and.not.include("Other");
  });

  for (const { name, description } of examples) {
    it(`runs ${name} without an error, ready for keys, beside its source and with the inspector`, async () => {
      await page.setViewportSize(TINY);
      await open(`${name}.html`);
      expect(await page.locator(".about p").textContent()).to.equal(description);
      expect(await page.locator("code").allTextContents()).to.deep.equal(readSources(name).map(({ text }) => text));

      const stage = page.frames()[1];
      expect(await stage.evaluate(() => document.hasFocus())).to.equal(true);
      await waitForColors(stage, 3);
      await page.locator("#inspect").dispatchEvent("click");
      await stage.getByRole("complementary", { name: "Inspector" }).waitFor();
      await frames(stage, 2);
    });
  }
});
