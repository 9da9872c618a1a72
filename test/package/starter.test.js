import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { takeErrors, visit } from "../support/browser.js";
import {
  exec,
  lendPackages,
  npmInstall,
  packedProject,
  readJson,
  sprocket2d,
  startServer,
  temporaryFolder,
} from "../support/projects.js";
import { editWhileRunning } from "./live-editing.js";
import { SMALL, waitForColors } from "./play.js";

const TITLE = "Cogs &amp; $& Stars";
/** More than a loading bar or an error has, and fewer than the sky alone. */
const COLORS = 100;

/** Installs the engine with no registry in reach, and lends the rest. The test of a git install gets them for real. */
async function install(game) {
  const { devDependencies, dependencies, ...manifest } = readJson(game, "package.json");
  const { sprocket2d, ...others } = dependencies;
  writeFileSync(join(game, "package.json"), JSON.stringify({ ...manifest, dependencies: { sprocket2d } }));
  await npmInstall(game, "--offline", "--no-bin-links", `--cache=${temporaryFolder()}`);
  const lent = Object.keys({ ...devDependencies, ...others }).map((name) => name.split("/")[0]);
  lendPackages(game, [".bin", ...new Set(lent), ...(Object.keys(others).length > 0 ? ["ws"] : [])]);
}

/** Not through npm, which would leave the server running when it is stopped itself. */
function start(game) {
  const [program, ...args] = readJson(game, "package.json").scripts.start.split(" ");
  return startServer(game, [`node_modules/.bin/${program}`, ...args, "--port=0"], /Loopback: (\S+?),?\s/);
}

describe("a game that the packed package creates", function () {
  this.timeout(180_000);
  let game, output, server;

  before(async () => {
    game = join(temporaryFolder(), "new folder", TITLE);
    output = await sprocket2d(await packedProject(), "create", game);
    await install(game);
  });

  after(() => server?.stop());

  it("is named after its folder, and comes with the next steps", () => {
    expect(readJson(game, "package.json").name).to.equal("cogs-amp-stars");
    expect(readJson(game, "public/config.json").window.title).to.equal(TITLE);
    expect(readFileSync(join(game, "public/index.html"), "utf8")).to.include("<title>Cogs &amp;amp; $&amp; Stars<");
    expect(readdirSync(game)).to.include.members([".gitignore", "README.md"]);
    expect(output).to.match(/cd ['"].*Stars['"]\s+npm install\s+npm start/);
  });

  it("passes its own tests", async () => {
    expect(await exec(game, "npm", "test")).to.match(/[1-9]\d* passing/);
  });

  it("builds a site that runs under a sub-path, with no special headers", async () => {
    await exec(game, "npm", "run", "build");
    const site = { "/someone/game": { folder: join(game, "dist") } };
    await waitForColors(await visit(site, { path: "/someone/game/", viewport: SMALL }), COLORS);
    expect(readdirSync(join(game, "dist/licenses"))).to.have.members(["LICENSE", "THIRD-PARTY-LICENSES.md"]);
  });

  it("is served on loopback and isolated, takes in edits as it runs, shows a type error, and goes on once that is mended", async () => {
    server = await start(game);
    expect(new URL(server.address).hostname).to.equal("127.0.0.1");

    const page = await visit({ "/": "<!doctype html>" }, { viewport: SMALL });
    page.setDefaultTimeout(90_000);
    await page.goto(server.address);
    await waitForColors(page, COLORS);
    expect(await page.evaluate("crossOriginIsolated")).to.equal(true);
    expect(takeErrors(page)).to.deep.equal([]);

    await editWhileRunning(game, page);

    const main = join(game, "src/main.ts");
    writeFileSync(main, "document.title = 7;");
    await page.frameLocator("#webpack-dev-server-client-overlay").getByText("main.ts(1,1)").waitFor();
    writeFileSync(main, 'document.title = "Mended";');
    await page.waitForFunction('document.title === "Mended"');
    takeErrors(page);
  });
});

describe("an online game that the packed package creates", function () {
  this.timeout(240_000);
  let game, server;

  before(async () => {
    game = join(temporaryFolder(), "arena");
    await sprocket2d(await packedProject(), "create", game, "--online");
    await install(game);
  });

  after(() => server?.stop());

  it("passes its own test, which plays a match", async () => {
    expect(await exec(game, "npm", "test")).to.match(/1 passing/);
  });

  it("lets two pages play after npm start, with nothing else to set up", async () => {
    server = await start(game);
    const pages = [];
    for (let address = server.address; pages.length < 2; address = pages[0].url()) {
      const page = await visit({ "/": "<!doctype html>" }, { viewport: SMALL });
      page.setDefaultTimeout(120_000);
      await page.goto(address);
      await page.waitForFunction('location.hash.startsWith("#room=")');
      await waitForColors(page, COLORS);
      pages.push(page);
    }
    expect(pages[1].url()).to.equal(pages[0].url());
    // On a busy machine, a page may be between one connection and the next.
    let health;
    do health = await sleep(100).then(async () => (await fetch(new URL("/play/health", server.address))).json());
    while (health.clients !== 2);
    expect(health.rooms).to.equal(1);
  });
});
