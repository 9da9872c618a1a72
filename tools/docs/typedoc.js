// TypeDoc, with a theme that sets its pages in the site's own layout.

import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Application, DefaultTheme, JSX, PageKind } from "typedoc";
import { html, Markup } from "../gallery/html.js";
import { link, sitePage } from "../gallery/layout.js";

const markupOf = (element) => new Markup(JSX.renderElement(element));

/** The headings of a page of prose, or the members of a declaration. */
function outlineOf({ pageSections }) {
  const headings = pageSections.flatMap(({ headings }) => headings).filter(({ level = 2 }) => level === 2);
  return headings.length < 2 ? [] : [html`<h2>On this page</h2>`, headings.map((each) => link(each.link, each.text))];
}

const themeFor = ({ part, contents, footer = () => [], rewrite = (text) => text }) =>
  class extends DefaultTheme {
    render(page) {
      const context = this.getRenderContext(page);
      const templates = { [PageKind.Index]: this.indexTemplate, [PageKind.Document]: this.documentTemplate };
      const template = templates[page.pageKind] ?? this.reflectionTemplate;
      const title = page.pageKind === PageKind.Reflection ? markupOf(context.header(page)) : [];
      const article = new Markup(rewrite(JSX.renderElement(template(page)), page.model));
      const root = context.relativeURL("../");
      // A list of names would outrank the pages that it lists.
      const isList = page.pageKind === PageKind.Reflection && (page.model.isProject() || page.model.parent.isProject());
      return sitePage({
        title: page.model.name,
        part,
        root,
        head: html`<link rel="stylesheet" href="${context.relativeURL("assets/style.css")}" />
          <link rel="stylesheet" href="${context.relativeURL("assets/highlight.css")}" />
          <link rel="stylesheet" href="${root}docs.css" />
          <script type="module" src="${root}docs.js"></script>`,
        body: html`<div class="docs">
          <button class="button" popovertarget="contents">Contents</button>
          <nav id="contents" class="menu" aria-label="Contents" popover>${contents(page, context)}</nav>
          <main>
            <article ${isList ? "" : "data-pagefind-body"}>${title}${article}</article>
            ${footer(page)}
          </main>
          <nav class="outline menu" aria-label="On this page">${outlineOf(page)}</nav>
        </div>`,
      });
    }
  };

/**
 * @param {object} options TypeDoc's.
 * @param {string} theme.part The part of the site that is written.
 * @param {Function} theme.contents Gives the links beside a page.
 * @param {Function} [theme.footer] Gives what comes after a page.
 * @param {Function} [theme.rewrite] Changes a page's own HTML.
 */
export async function startTypeDoc(options, theme) {
  const application = await Application.bootstrap({
    theme: "site",
    includeHierarchySummary: false,
    githubPages: false,
    logLevel: "Warn",
    ...options,
  });
  application.renderer.defineTheme("site", themeFor(theme));
  return application;
}

/** Writes the pages, and throws if TypeDoc has warned of anything. */
export async function writePages(application, project, folder) {
  await application.generateDocs(project, folder);
  // The site has a search and menus of its own.
  const assets = join(folder, "assets");
  for (const file of readdirSync(assets)) if (file.endsWith(".js")) rmSync(join(assets, file));
  if (application.logger.hasErrors() || application.logger.hasWarnings()) {
    throw new Error(`The pages of ${folder} have faults, which are listed above.`);
  }
}
