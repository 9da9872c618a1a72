import { readFileSync } from "node:fs";
import { filesUnder } from "../../tools/files.js";
import { fromRoot } from "../../tools/paths.js";

/** A font that every clone has and no system does: the icons of Playwright's viewer. */
export const ICON_FONT = readFileSync(
  filesUnder(fromRoot("node_modules/playwright-core/lib")).find((file) => /codicon.*\.ttf$/.test(file)),
);

/** Four of its icons, each one em wide. */
export const ICONS = "\uea60\uea61\uea62\uea65";
