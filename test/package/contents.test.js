import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { buildSync } from "esbuild";
import * as source from "sprocket2d";
import { filesUnder } from "../../tools/files.js";
import { exec, packedProject } from "../support/projects.js";

describe("the packed package", function () {
  this.timeout(180_000);
  let project, installed;
  const read = (path) => readFileSync(join(installed, path), "utf8");

  before(async () => {
    project = await packedProject();
    installed = join(project, "node_modules/sprocket2d");
  });

  it("installs no other package", () => {
    expect(readdirSync(join(project, "node_modules")).filter((name) => name[0] !== ".")).to.deep.equal(["sprocket2d"]);
  });

  it("has every file that its exports name", () => {
    const targets = Object.values(JSON.parse(read("package.json")).exports);
    const files = targets.flatMap((target) => (typeof target === "string" ? target : Object.values(target)));
    expect(files.filter((file) => !existsSync(join(installed, file)))).to.deep.equal([]);
  });

  it("exports what the source does", async () => {
    const script = `console.log(Object.keys(await import("sprocket2d")).join())`;
    const names = await exec(project, process.execPath, "--input-type=module", "--eval", script);
    expect(names.trim().split(",")).to.have.members(Object.keys(source));
  });

  it("has record offsets as numbers in place, not looked up", () => {
    const code = (file) => readFileSync(file, "utf8").replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
    const scripts = filesUnder(join(installed, "dist")).filter((file) => file.endsWith(".js"));
    expect(read("dist/core/core.js")).to.match(/\d+ \/\* RawListField\.length \*\//);
    expect(scripts.filter((file) => /\b[A-Z]\w*Field\.\w/.test(code(file)))).to.deep.equal([]);
  });

  it("carries the license of each library bundled in it, with a notice that outlasts a minifier", () => {
    const headings = read("dist/THIRD-PARTY-LICENSES.md").match(/(?<=^## )\S+/gm);
    const stdin = { contents: 'export * from "sprocket2d"; export * from "sprocket2d/online";', resolveDir: project };
    const [{ text }] = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles;
    expect([...new Set(text.match(/(?<=@license )\S+/g))])
      .to.include("valibot")
      .and.have.members(headings);
    expect(text).to.match(/@license valibot .* MIT .* Copyright/);
  });
});
