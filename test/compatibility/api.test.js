import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "chai";
import { readDeclared } from "../../tools/api/declared.js";
import { makeReport, REPORT_FOLDER } from "../../tools/api/report.js";
import { builtEntries } from "../../tools/build/entries.js";
import { buildPackage } from "../../tools/build/package.js";
import { writeFile } from "../../tools/files.js";
import { fromRoot } from "../../tools/paths.js";
import { temporaryFolder } from "../support/projects.js";

const all = (declared) => Object.values(declared).flat();

const undocumented = (declared) =>
  all(declared)
    .filter(({ access, isDocumented }) => access !== "hidden" && !isDocumented)
    .map(({ name }) => name);

const undocumentedMembers = (declared) => all(declared).flatMap((each) => each.undocumentedMembers);

const unnameable = (declared) =>
  all(declared)
    .filter(({ neededBy }) => neededBy.size > 0)
    .map(({ name, neededBy }) => `${name}, in ${[...neededBy].join(" and ")}`);

describe("The public API", () => {
  let declared;
  before(async function () {
    this.timeout(300_000);
    await buildPackage();
    declared = readDeclared();
  });

  it("is what the report in api/ says", async () => {
    const report = await makeReport(declared);
    expect(readdirSync(REPORT_FOLDER)).to.have.members([...report.keys()]);
    for (const [file, text] of report) {
      const committed = readFileSync(join(REPORT_FOLDER, file), "utf8").replaceAll("\r\n", "\n");
      expect(text, `The API has changed. If that is meant, run "npm run api". api/${file}`).to.equal(committed);
    }
  });

  it("has TSDoc on every export", () => {
    expect(undocumented(declared)).to.eql([]);
  });

  it("has TSDoc on every member", () => {
    expect(undocumentedMembers(declared)).to.eql([]);
  });

  it("exports every type that a parameter, a result or a member has", () => {
    expect(unnameable(declared)).to.eql([]);
  });

  it("declares as values exactly what the modules hold", async () => {
    for (const { specifier, path } of builtEntries().filter(({ specifier }) => specifier in declared)) {
      const values = declared[specifier].filter(({ access }) => access === "value").map(({ name }) => name);
      expect(values).to.have.members(Object.keys(await import(pathToFileURL(fromRoot("dist", `${path}.js`)))));
    }
  });
});

describe("The checks of the API, given a faulty module,", () => {
  let declared;
  before(() => {
    const file = join(temporaryFolder(), "faulty.d.ts");
    writeFile(
      file,
      `interface Secret { key: string }
       interface Hue { red: number }
       declare class Base { color: Hue }
       /** A lamp. */
       declare class Lamp extends Base {
         private wiring;
         /** In watts. */
         get power(): number;
         set power(watts: number);
         /** @inline */
         flicker(options: { times: number }): void;
         /** Its shade. */
         shade: { width: number };
       }
       declare function open(secret: Secret): void;
       export { type Lamp, open };`,
    );
    declared = readDeclared({ faulty: file });
  });

  it("find an export with no TSDoc", () => {
    expect(undocumented(declared)).to.eql(["open"]);
  });

  it("find members with no description, nested and inherited ones too", () => {
    const bare = ["Base.color", "Hue.red", "Lamp.flicker", "Lamp.shade.width", "Secret.key"];
    expect(undocumentedMembers(declared)).to.have.members(bare);
  });

  it("find hidden types in signatures and inherited members, and allow a hidden base", () => {
    expect(unnameable(declared)).to.eql(["Hue, in Base", "Secret, in open"]);
  });

  it("report inherited members, and no private ones", async () => {
    const report = (await makeReport(declared)).get("faulty.md");
    expect(report).to.include("color: Hue;").and.not.include("wiring");
  });
});
