import highlighter from "highlight.js/lib/core";
import typescript from "highlight.js/lib/languages/typescript";
import { readSources } from "./examples.js";
import { html, Markup } from "./html.js";
import { link, sitePage } from "./layout.js";

highlighter.registerLanguage("typescript", typescript);

const STYLE = html`<link rel="stylesheet" href="gallery.css" />`;
const script = (file) => html`<script type="module" src="${file}"></script>`;

const card = ({ name, title, description, hasPicture }) =>
  html`<li>
    <a href="${name}.html">
      <img src="${hasPicture ? `pictures/${name}.webp` : "logo.svg"}" alt="" />
      <h3>${title}</h3>
      <p>${description}</p>
    </a>
  </li>`;

export const indexPage = (examples) =>
  sitePage({
    title: "Games and examples",
    part: "Examples",
    head: STYLE,
    body: html`<main class="index">
      <h1>2D games for the browser, <em>that rewind, save and play online.</em></h1>
      <p class="lead">
        You write TypeScript. Physics and sprite batching run in WebAssembly, with room for thousands of bodies. Play
        anything here, and read its source beside it.
      </p>
      <p class="actions">
        <a class="button primary" href="manual/tutorial.html">Build your first game</a>
        <a class="button" href="manual/cheat-sheet.html">Cheat sheet</a>
      </p>
      <h2>Games</h2>
      <ul class="cards games">
        ${examples.filter(({ isGame }) => isGame).map(card)}
      </ul>
      <h2>One idea each</h2>
      <ul class="cards">
        ${examples.filter(({ isGame }) => !isGame).map(card)}
      </ul>
    </main>`,
  });

const control = ([input, effect]) =>
  html`<div>
    <dt><kbd>${input}</kbd></dt>
    <dd>${effect}</dd>
  </div>`;

function sourceFile({ path, text }) {
  const code = new Markup(highlighter.highlight(text, { language: "typescript" }).value);
  return html`<details open id="${path}">
    <summary data-pagefind-ignore>${path} <small>${text.trimEnd().split("\n").length} lines</small></summary>
    <pre><code>${code}</code></pre>
  </details>`;
}

function toolbar(example, examples) {
  const index = examples.indexOf(example);
  const [previous, next] = [examples.at(index - 1), examples[(index + 1) % examples.length]];
  return html`<div class="toolbar" data-pagefind-ignore>
    <a class="button" href="${previous.name}.html" title="${previous.title}" aria-label="Previous example">‹</a>
    <button class="button" popovertarget="examples">All examples</button>
    <a class="button" href="${next.name}.html" title="${next.title}" aria-label="Next example">›</a>
    <button class="button" id="inspect">Inspector</button>
    <a class="button" id="fill" href="${example.name}.play.html">Fill the window</a>
    <nav id="examples" class="menu" aria-label="Examples" popover>
      ${examples.map((other) => link(`${other.name}.html`, other.title, other === example))}
    </nav>
  </div>`;
}

export const examplePage = (example, examples) =>
  sitePage({
    title: example.title,
    part: "Examples",
    head: [STYLE, script("example.js")],
    body: html`<main class="example" data-pagefind-body>
      <section class="play">
        <iframe
          src="${example.name}.play.html"
          title="${example.title}"
          allow="autoplay; clipboard-write; fullscreen; gamepad"
          onload="this.contentWindow.focus()"
        ></iframe>
        <div class="about">
          <h1>${example.title}</h1>
          ${toolbar(example, examples)}
          <p>${example.description}</p>
          <dl data-pagefind-ignore>${Object.entries(example.controls).map(control)}</dl>
        </div>
      </section>
      <section class="source" aria-label="Source" data-pagefind-weight="0.3">
        ${readSources(example.name).map(sourceFile)}
      </section>
    </main>`,
  });

export const searchPage = () =>
  sitePage({
    title: "Search",
    head: [STYLE, script("search.js")],
    body: html`<main class="search">
      <h1 role="status"></h1>
      <div id="results"></div>
    </main>`,
  });
