// npm run build [-- --package]
// Builds the package into dist/ and, without --package, the site into build/gallery/.

import { parseArgs } from "node:util";
import { buildPackage } from "./build/package.js";
import { fromRoot } from "./paths.js";
import { ensurePackages } from "./setup/packages.js";

const { values } = parseArgs({ options: { package: { type: "boolean" } } });

ensurePackages();
await buildPackage();
if (!values.package) {
  const { buildGallery } = await import("./build/gallery.js");
  await buildGallery(fromRoot("build/gallery"));
  console.log("The package is in dist/, and the site, with its manual/ and api/, in build/gallery/.");
}
