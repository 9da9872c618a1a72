import { close, createIndex } from "pagefind";
import { galleryFiles } from "../gallery/site.js";

/** What TypeDoc repeats from page to page. */
const EXCLUDED = [".tsd-breadcrumb", ".tsd-index-group", ".tsd-sources", ".tsd-hierarchy", ".tsd-tag", "pre > button"];

async function checked(request) {
  const response = await request;
  if (response.errors.length > 0) throw new Error(`Pagefind: ${response.errors.join("\n")}`);
  return response;
}

/** Writes one index, of the examples and of the pages under `pagesFolder`, with the script that reads it. */
export async function buildSearchIndex(folder, pagesFolder) {
  try {
    const { index } = await checked(createIndex({ excludeSelectors: EXCLUDED, keepIndexUrl: true }));
    await checked(index.addDirectory({ path: pagesFolder }));
    for (const [sourcePath, make] of galleryFiles()) {
      const content = sourcePath.endsWith(".html") ? make() : "";
      if (content.includes("data-pagefind-body")) await checked(index.addHTMLFile({ sourcePath, content }));
    }
    await checked(index.writeFiles({ outputPath: folder }));
  } finally {
    await close();
  }
}
