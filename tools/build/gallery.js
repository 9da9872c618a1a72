import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { kernels } from "../browser/kernels.js";
import { DOCS_FOLDER, DOCS_PARTS } from "../docs/parts.js";
import { writeFile } from "../files.js";
import { galleryFiles } from "../gallery/site.js";
import { fromRoot, ROOT } from "../paths.js";

/** Writes the static site. The examples are bundled against dist/, as a user's game would be. */
export async function buildGallery(folder) {
  rmSync(folder, { recursive: true, force: true });
  await build({
    entryPoints: ["tools/gallery/player.js"],
    absWorkingDir: ROOT,
    outdir: join(folder, "scripts"),
    // Without tsconfig.json's paths, "sprocket2d" resolves through package.json's exports.
    tsconfigRaw: {},
    plugins: [kernels],
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
  });
  for (const [path, make] of galleryFiles()) writeFile(join(folder, path), make());
  cpSync(fromRoot("assets"), join(folder, "assets"), { recursive: true });
  cpSync(fromRoot("dist/THIRD-PARTY-LICENSES.md"), join(folder, "THIRD-PARTY-LICENSES.md"));
  // The search index is made from the other parts, so this builds them all.
  await DOCS_PARTS.pagefind();
  cpSync(fromRoot(DOCS_FOLDER), folder, { recursive: true });
}
