import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { buildWasm } from "../../tools/build/wasm.js";
import { writeFile } from "../../tools/files.js";
import { exampleNames } from "../../tools/gallery/examples.js";
import { fromRoot } from "../../tools/paths.js";
import { takeErrors, visit } from "../support/browser.js";
import { copyOfCheckout, startServer } from "../support/projects.js";

const kernel = (value) => `// A module for the test to edit.\nexport function answer(): i32 {\n  return ${value};\n}\n`;
const hostCode = (value) => `// A file for the test to edit.\nexport const greeting: string = ${value};\n`;

const PROBE = {
  "tools/build/wasm.js": `
    import { run } from "../run.js";
    export const buildWasm = () => run(process.execPath, ["tools/wasm/build.js", "probe"]);`,
  "assembly/probe/index.ts": kernel(1),
  "examples/probe/own.as.ts": kernel(3),
  "examples/probe/kernels.d.ts": readFileSync(fromRoot("examples/boids/kernels.d.ts")),
  "host/core/probe.ts": hostCode('"hello"'),
  "assets/probe/a note.txt": "first",
  "examples/probe/example.json": `{ "title": "Probe", "description": "Shows what was compiled." }`,
  "examples/probe/main.ts": `
    import { Core } from "../../host/core/core.js";
    import probe from "../../host/core/generated/probe.binary.js";
    import { greeting } from "../../host/core/probe.js";
    import { addKernel, createWorld } from "sprocket2d";
    import own from "./own.as.ts?kernel";
    document.body.dataset.answer = addKernel(await createWorld(), own).answer();
    const core = await Core.create();
    await core.load(probe);
    document.title = greeting + " " + core.exportsOf<{ answer(): number }>(probe).answer();`,
};

/**
 * A clone with the probe in it. It borrows the checkout's packages and wasm, since the test of a git install makes
 * both from nothing, and has one example besides the probe.
 */
function cloneWithProbe() {
  const otherExamples = exampleNames().filter((name) => name !== "pong");
  const clone = copyOfCheckout("test", ...otherExamples.map((name) => `examples/${name}`));
  symlinkSync(fromRoot("node_modules"), join(clone, "node_modules"), "junction");
  cpSync(fromRoot("host/core/generated"), join(clone, "host/core/generated"), { recursive: true });
  for (const [path, text] of Object.entries(PROBE)) writeFile(join(clone, path), text);
  return clone;
}

describe("npm start", function () {
  this.timeout(600_000);
  let clone, server, origin, page;
  const write = (path, text) => writeFile(join(clone, path), text);
  const overlayShows = (text) => page.frameLocator("#webpack-dev-server-client-overlay").getByText(text).waitFor();

  before(async () => {
    await buildWasm();
    clone = cloneWithProbe();
    server = await startServer(clone, ["tools/start.js"], /gallery is at (\S+)\//);
    origin = server.address;
    page = await visit({ "/": "<!doctype html>" });
    page.setDefaultTimeout(90_000);
  });

  beforeEach(async () => {
    await page.goto(`${origin}/probe.play.html`);
    await page.waitForFunction(() => document.title !== "Probe");
  });

  // The page logs the mistakes that these tests make.
  afterEach(() => void takeErrors(page));

  after(async () => {
    await page?.goto("about:blank");
    await server?.stop();
  });

  it("compiles with no warning", () => {
    expect(server.output()).not.to.match(/warning/i);
  });

  it("serves the gallery on loopback, cross-origin isolated", async () => {
    expect(new URL(origin).hostname).to.equal("127.0.0.1");
    await page.goto(origin);
    await page.getByRole("link", { name: "Probe" }).click();
    await page.waitForURL("**/probe.html");
    expect(await page.frames()[1].evaluate("crossOriginIsolated")).to.equal(true);
  });

  it("serves the manual, the API reference and the search, and takes in an edit of a page", async () => {
    await page.goto(origin);
    await page.getByRole("link", { name: "Manual" }).click();
    await page.getByRole("link", { name: "API reference" }).first().click({ timeout: 300_000 });
    await page.getByRole("heading", { name: "API reference" }).waitFor();
    write("docs/probe.md", "# Probing\n\nA xylophone.\n");
    await page.getByRole("searchbox").fill("xylophone");
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: "Probing", exact: true }).click();
    await page.waitForURL("**/manual/probe.html");
  });

  it("serves the very bytes of wasm that the package has", async () => {
    const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    const served = [...urls.join().matchAll(/((\w+)\.\w+\.wasm)/g)];
    expect(served.map(([, , name]) => name)).to.include("physics");
    for (const [, file, name] of served) {
      const bytes = Buffer.from(await (await fetch(`${origin}/${file}`)).arrayBuffer());
      expect(bytes.equals(readFileSync(join(clone, `host/core/generated/${name}.wasm`))), name).to.equal(true);
    }
  });

  it("shows the file and line of an error in assembly/, and reloads once it is mended", async () => {
    write("assembly/probe/index.ts", kernel("missing"));
    await overlayShows("assembly/probe/index.ts:3:10 Cannot find name 'missing'");
    write("assembly/probe/index.ts", kernel(2));
    await page.waitForFunction(() => document.title.endsWith(" 2"));
  });

  it("shows the file and line of an error in a game's kernel, and reloads once it is mended", async () => {
    write("examples/probe/own.as.ts", kernel("missing"));
    await overlayShows("examples/probe/own.as.ts:3:10 Cannot find name 'missing'");
    write("examples/probe/own.as.ts", kernel(4));
    await page.waitForFunction(() => document.body.dataset.answer === "4");
  });

  it("shows the file and line of an error in host/, and reloads once it is mended", async () => {
    write("host/core/probe.ts", hostCode(7));
    await overlayShows("probe.ts(2,14)");
    write("host/core/probe.ts", hostCode('"goodbye"'));
    await page.waitForFunction(() => document.title.startsWith("goodbye "));
  });

  it("tells the page of a changed asset, without reloading it", async () => {
    await page.evaluate(() =>
      addEventListener(
        "sprocket:change",
        async ({ detail }) => (document.title = await (await fetch(detail.url)).text()),
      ),
    );
    write("assets/probe/a note.txt", "second");
    await page.waitForFunction(() => document.title === "second");
  });
});
