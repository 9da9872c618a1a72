import { html } from "./html.js";

/** The parts of the site, by the names that the header and the search give them. */
export const PARTS = { Examples: "index.html", Manual: "manual/index.html", "API reference": "api/index.html" };

export const link = (href, text, isCurrent) =>
  html`<a href="${href}" aria-current="${isCurrent ? "page" : "false"}">${text}</a>`;

/**
 * A page of the site, with the header that they all share. Every link is relative, so it works from any folder.
 *
 * @param {string} [page.part] One of PARTS.
 * @param {string} [page.root] The way up from the page to the top of the site.
 */
export const sitePage = ({ title, part, root = "", head = [], body }) =>
  html`<!doctype html>
    <html lang="en" data-theme="dark">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} - Sprocket</title>
        <meta data-pagefind-filter="part[content]" content="${part ?? ""}" />
        <link rel="icon" href="${root}logo.svg" />
        <link rel="stylesheet" href="${root}site.css" />
        ${head}
      </head>
      <body>
        <header class="top">
          <a class="brand" href="${root}index.html"><img src="${root}logo.svg" alt="" />Sprocket</a>
          <nav aria-label="Site">
            ${Object.entries(PARTS).map(([name, path]) => link(root + path, name, name === part))}
          </nav>
          <form role="search" action="${root}search.html">
            <input type="search" name="q" placeholder="Search" aria-label="Search" autocomplete="off" />
          </form>
        </header>
        ${body}
      </body>
    </html>`.toString();
