// The search page: it asks Pagefind's index, and shows what each part of the site has.

const PARTS = ["Manual", "API reference", "Examples"];
const PAGES_AT_ONCE = 5;
const SECTIONS_OF_A_PAGE = 2;
const EXCERPT_WORDS = 16;

const field = document.querySelector("[name=q]");
const heading = document.querySelector("h1");
const loading = import("./pagefind/pagefind.js").then(async (pagefind) => {
  await pagefind.options({ excerptLength: EXCERPT_WORDS });
  return pagefind;
});

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A page's title, and those of its sections that have the most matches. */
function describe({ url, meta, sub_results: sections }) {
  const best = sections.toSorted((a, b) => b.locations.length - a.locations.length).slice(0, SECTIONS_OF_A_PAGE);
  const lines = best.map((section) => {
    const name = section.title === meta.title ? [] : [element("b", {}, section.title), " "];
    // Pagefind has escaped the excerpt, but for its <mark>s.
    return element("a", { href: section.url }, ...name, element("span", { innerHTML: section.excerpt }));
  });
  return element("li", {}, element("h3", {}, element("a", { href: url }, meta.title)), ...lines);
}

async function find(query, part) {
  const { results } = await (await loading).search(query, { filters: { part } });
  if (results.length === 0) return [];
  const list = element("ul");
  const more = element("button", { className: "button", onclick: showMore });
  async function showMore() {
    const pages = await Promise.all(results.splice(0, PAGES_AT_ONCE).map((result) => result.data()));
    list.append(...pages.map(describe));
    Object.assign(more, { textContent: `${results.length} more`, hidden: results.length === 0 });
  }
  await showMore();
  return [element("section", { ariaLabel: part }, element("h2", {}, part), list, more)];
}

async function search() {
  const query = field.value.trim();
  history.replaceState(null, "", `?${new URLSearchParams({ q: query })}`);
  heading.textContent = query ? "Searching…" : "Search the manual, the API reference and the examples";
  try {
    const sections = query ? (await Promise.all(PARTS.map((part) => find(query, part)))).flat() : [];
    if (query !== field.value.trim()) return;
    document.querySelector("#results").replaceChildren(...sections);
    if (query) heading.textContent = `${sections.length > 0 ? "Results" : "Nothing was found"} for “${query}”`;
  } catch (error) {
    heading.textContent = `The search failed: ${error.message}`;
  }
}

field.value = new URLSearchParams(location.search).get("q") ?? "";
field.addEventListener("input", search);
field.focus();
await search();
