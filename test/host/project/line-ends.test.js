import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { fromRoot } from "../../../tools/paths.js";

describe("a checkout under Git's defaults for Windows", () => {
  it("has the same bytes as any other, in code and in stored files", () => {
    const files = [
      ".gitattributes",
      "host/index.ts",
      ".ci/run",
      "test/compatibility/fixtures/0.1.0/stored/round.replay",
    ];
    const folder = mkdtempSync(join(tmpdir(), "sprocket-"));
    const git = (...args) => execFileSync("git", ["-c", "core.autocrlf=true", ...args], { cwd: folder, stdio: "pipe" });
    try {
      for (const file of files) cpSync(fromRoot(file), join(folder, file));
      git("init");
      git("add", ".");
      git("checkout-index", "--all", "--prefix=clone/");
      for (const file of files)
        expect(readFileSync(join(folder, "clone", file)), file).to.eql(readFileSync(fromRoot(file)));
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
});
