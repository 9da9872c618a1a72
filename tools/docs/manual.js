// The manual: the README, docs/ and the changelog, as TypeDoc's documents.

import { cpSync, existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { DocumentReflection, FileRegistry, KindRouter, ProjectReflection } from "typedoc";
import { exampleNames } from "../gallery/examples.js";
import { html } from "../gallery/html.js";
import { link } from "../gallery/layout.js";
import { fromRoot } from "../paths.js";
import { manualPages } from "./chapters.js";
import { startTypeDoc, writePages } from "./typedoc.js";

const urlOf = (path) => (path === "README.md" ? "index.html" : `${posix.basename(path, ".md").toLowerCase()}.html`);

/** Only the documents get pages, side by side. */
class ManualRouter extends KindRouter {
  buildPages(project) {
    this.fullUrls.set(project, "index.html");
    const pages = [];
    for (const document of project.documents) this.buildChildPages(document, pages);
    return pages;
  }

  getIdealBaseName({ frontmatter }) {
    return posix.basename(urlOf(frontmatter.path), ".html");
  }
}

/** Where the site has a file of the repository, seen from the manual's folder. Undefined if it must be copied. */
function placeOf(path, pages) {
  if (pages.some((page) => page.path === path)) return urlOf(path);
  if (path === "api") return "../api/index.html";
  const [, example, file] = path.match(/^examples\/([^/]+)\/?(.*)/) ?? [];
  if (!exampleNames().includes(example)) return undefined;
  if (file === "picture.webp") return `../pictures/${example}.webp`;
  return `../${example}.html${file.endsWith(".ts") ? `#${file}` : ""}`;
}

const contents = ({ model, project }) =>
  project.documents.map((document, index, all) => {
    const { chapter, path } = document.frontmatter;
    const heading = chapter === all[index - 1]?.frontmatter.chapter ? [] : html`<h2>${chapter}</h2>`;
    return [heading, link(urlOf(path), document.name, document === model)];
  });

function footer({ model, project: { documents } }) {
  const index = documents.indexOf(model);
  const turn = (rel, label, to) =>
    to ? html`<a rel="${rel}" href="${urlOf(to.frontmatter.path)}"><small>${label}</small> ${to.name}</a>` : [];
  return html`<nav class="turn" aria-label="Neighboring pages">
    ${turn("prev", "Previous", documents[index - 1])} ${turn("next", "Next", documents[index + 1])}
  </nav>`;
}

export async function buildManual(folder) {
  const pages = manualPages();
  const project = new ProjectReflection("Manual", new FileRegistry());
  for (const page of pages) {
    const text = readFileSync(fromRoot(page.path), "utf8");
    const title = page.path === "README.md" ? "Overview" : (text.match(/^# (.*)/m)?.[1] ?? page.path);
    // As plain text, since TypeDoc's own reader would take an @ or a brace for a tag.
    const document = new DocumentReflection(title, project, [{ kind: "text", text }], page);
    project.registerReflection(document);
    project.addChild(document);
  }

  const copies = new Map();
  const rewrite = (text, { frontmatter }) =>
    text.replace(/(<(?:a|img)\b[^>]*? (?:href|src)=")(?!\w+:)([^"#]+)/g, (_, start, target) => {
      const path = posix.join(posix.dirname(frontmatter.path), target).replace(/\/$/, "");
      const place = placeOf(path, pages);
      // A browser shows source only if it is called text.
      if (!place) copies.set(path, `files/${path}${/\.(svg|png|webp)$/.test(path) ? "" : ".txt"}`);
      return start + (place ?? copies.get(path));
    });

  const application = await startTypeDoc({ router: "manual" }, { part: "Manual", contents, footer, rewrite });
  application.renderer.defineRouter("manual", ManualRouter);
  await writePages(application, project, folder);
  // A link that leads nowhere is for the tests to report, and no reason to withhold the manual.
  for (const [path, copy] of copies) {
    if (existsSync(fromRoot(path))) cpSync(fromRoot(path), join(folder, copy), { recursive: true });
  }
}
