import { html } from "../gallery/html.js";
import { link } from "../gallery/layout.js";

const anchorOf = (topic) => `topic-${topic.toLowerCase().replace(/\W+/g, "-")}`;

/** Gives the headings of a module's page anchors that other pages can know. TypeDoc's depend on the module's names. */
export const markTopics = (text, { categories }) =>
  categories
    ? text.replace(/(<h2[^>]*>)([^<]+)/g, (_, tag, topic) => `${tag}<span id="${anchorOf(topic)}">${topic}</span>`)
    : text;

/** The links beside a page of the reference: every module and topic, and the names in the page's own topic. */
export function contents({ project, model }, context) {
  const linkTo = (reflection) => link(context.urlTo(reflection), reflection.name, reflection === model);
  // Listing every name on every page would make the reference several times larger.
  const names = ({ children }) =>
    children.includes(model) ? html`<div class="names">${children.map(linkTo)}</div>` : [];
  const topic = (module, category) => [
    link(`${context.urlTo(module)}#${anchorOf(category.title)}`, category.title),
    names(category),
  ];
  return project.children.map((module) => [
    html`<h2 class="module">${linkTo(module)}</h2>`,
    module.categories?.length > 1 ? module.categories.map((category) => topic(module, category)) : names(module),
  ]);
}
