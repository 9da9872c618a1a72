// The few kinds of element that the inspector is made of.

type Child = Node | string;

/** One part of the panel. */
export interface View {
  element: HTMLElement;
  /** Lies over the game, and under the panel. */
  overlay?: HTMLElement;
  /** Called several times a second. */
  refresh(): void;
  /** Called in each frame, to draw over the game or to take a sample. */
  draw?(): void;
  destroy?(): void;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return element("details", { open: true }, element("summary", {}, title), ...children);
}

export function row(...children: Child[]): HTMLElement {
  return element("div", { className: "row" }, ...children);
}

export function button(text: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", onclick }, text);
}

/** Shows names and values in a `<dl>`. Unchanged text is left alone, so that it can be selected. */
export function fillList(list: HTMLElement, entries: [name: string, value: unknown][]): void {
  const texts = entries.flat().map(String);
  while (list.children.length > texts.length) list.lastChild!.remove();
  texts.forEach((text, index) => {
    const cell = list.children[index] ?? list.appendChild(element(index % 2 ? "dd" : "dt"));
    if (cell.textContent !== text) cell.textContent = text;
  });
}
