// Unseen elements over the canvas, which stand for widgets to screen readers and hold the text that is being typed.

import type { Rect } from "../common/geometry.js";
import { joinTabOrder, type TabStops } from "./tab-order.js";

type Attributes = Record<string, string | number | boolean | undefined>;

/** What a widget is, in ARIA's terms. */
export interface Description {
  /** None for plain text. A "textbox" is a real input. */
  role?: string;
  name?: string;
  /** Without their "aria-". */
  states?: Attributes;
  editor?: Editor;
}

/** The contents and look of a text field's input. */
export interface Editor {
  value: string;
  /** Changes when the game has seen what was typed. Until then, the input is ahead and is left alone. */
  revision: number;
  attributes: Attributes;
  /** CSS declarations. */
  style: string;
}

/** A widget's description and place. `box` is relative to the parent node's. */
export interface MirrorNode extends Description {
  id: number;
  box: Rect;
  isFocusable: boolean;
  children: MirrorNode[];
}

/** What the elements report. `key` is for keys in a text field, and says whether it used one. */
export interface MirrorListener extends TabStops {
  click(id: number): void;
  focus(id: number): void;
  hover(id: number, isOver: boolean): void;
  edit(id: number, value: string): void;
  key(id: number, key: string, isShifted: boolean): boolean;
  /** Whether the pointer is over something that the wheel scrolls. */
  keepsWheel(): boolean;
}

const UNSEEN = "position:absolute;box-sizing:border-box;margin:0;border:0;outline:0;background:none;color:transparent;";

let reducedMotion: MediaQueryList | undefined;

export function prefersReducedMotion(): boolean {
  return (reducedMotion ??= globalThis.matchMedia?.("(prefers-reduced-motion: reduce)"))?.matches ?? false;
}

/** One UI's elements. Everything is set as text or as an attribute's value, never as markup. */
export class MirrorDom {
  /** The canvas's next sibling, which all its scenes share. */
  private readonly frame: HTMLElement;
  private readonly plane = document.createElement("div");
  private elements = new Map<number, HTMLElement>();
  private readonly editors = new WeakMap<HTMLElement, Editor>();
  /** What each element last showed, so that a change to one widget touches one element. */
  private readonly summaries = new WeakMap<HTMLElement, string>();
  private readonly leaveTabOrder: () => void;
  private focusedId = 0;
  private left = 0;
  private top = 0;
  private width = 0;
  private height = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly listener: MirrorListener,
  ) {
    const next = canvas.nextElementSibling;
    this.frame = next?.matches("[data-sprocket-ui]") ? (next as HTMLElement) : document.createElement("div");
    this.frame.dataset.sprocketUi = "";
    this.frame.append(this.plane);
    this.leaveTabOrder = joinTabOrder(canvas, listener);
    canvas.addEventListener("wheel", this, { passive: false });
  }

  /** The wheel has turned. A list takes it from the page, even while the game does not have the focus. */
  handleEvent(event: WheelEvent): void {
    if (!event.ctrlKey && this.listener.keepsWheel()) event.preventDefault();
  }

  /** Whether the page has moved or resized the canvas since `place`. */
  get isAdrift(): boolean {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.canvas;
    return (
      offsetLeft !== this.left || offsetTop !== this.top || offsetWidth !== this.width || offsetHeight !== this.height
    );
  }

  /** Lies over the canvas, with logical (0, 0) at `x, y` of its content box. */
  place(x: number, y: number, scaleX: number, scaleY: number): void {
    const { canvas, frame } = this;
    if (frame !== canvas.nextElementSibling) canvas.after(frame);
    const { transform, transformOrigin, position, zIndex, paddingLeft, paddingTop } = getComputedStyle(canvas);
    [this.width, this.height] = [canvas.offsetWidth, canvas.offsetHeight];
    frame.style.cssText = `position:${position === "fixed" ? "fixed" : "absolute"};left:0;top:0;z-index:${zIndex};
      width:${this.width}px;height:${this.height}px;overflow:clip;pointer-events:none;user-select:none;
      transform:${transform};transform-origin:${transformOrigin}`;
    // Both offsets are from the same ancestor, whatever it is.
    [this.left, this.top] = [canvas.offsetLeft, canvas.offsetTop];
    const [left, top] = [this.left - frame.offsetLeft, this.top - frame.offsetTop];
    Object.assign(frame.style, { left: `${left}px`, top: `${top}px` });
    this.plane.style.cssText = `position:absolute;left:0;top:0;transform-origin:0 0;
      transform:matrix(${scaleX},0,0,${scaleY},${canvas.clientLeft + parseFloat(paddingLeft) + x},
      ${canvas.clientTop + parseFloat(paddingTop) + y})`;
  }

  /** Keeps each widget's element from one call to the next, so that a screen reader keeps its place. */
  update(nodes: MirrorNode[], focusedId: number): void {
    const hadFocus = this.plane.contains(this.activeElement);
    const kept = new Map<number, HTMLElement>();
    this.fill(this.plane, nodes, kept);
    this.elements = kept;

    const active = this.activeElement;
    // The focus is never taken from the rest of the page.
    const isOurs = hadFocus || active === this.canvas || active?.closest("[data-sprocket-ui]");
    const isFree = !active || active === document.body;
    const hasMoved = focusedId !== this.focusedId;
    const target = kept.get(focusedId) ?? (hadFocus ? this.canvas : undefined);
    if (isOurs || (isFree && hasMoved && document.hasFocus())) target?.focus({ preventScroll: true });
    this.focusedId = focusedId;
  }

  destroy(): void {
    if (this.plane.contains(this.activeElement)) this.canvas.focus({ preventScroll: true });
    this.leaveTabOrder();
    this.canvas.removeEventListener("wheel", this);
    this.plane.remove();
    if (!this.frame.firstChild) this.frame.remove();
  }

  private get activeElement(): Element | null {
    return (this.canvas.getRootNode() as Document).activeElement ?? null;
  }

  private fill(parent: HTMLElement, nodes: MirrorNode[], kept: Map<number, HTMLElement>): void {
    const elements = nodes.map((node) => {
      const old = this.elements.get(node.id);
      const element = old && old instanceof HTMLInputElement === Boolean(node.editor) ? old : this.create(node);
      kept.set(node.id, element);
      const summary = JSON.stringify({ ...node, children: undefined });
      if (summary !== this.summaries.get(element)) this.describe(element, node);
      this.summaries.set(element, summary);
      if (node.role && !node.editor) this.fill(element, node.children, kept);
      return element;
    });
    const wanted = new Set<Node>(elements);
    for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
    let next = parent.firstChild;
    for (const element of elements) {
      if (element === next) next = element.nextSibling;
      else parent.insertBefore(element, next);
    }
  }

  private create({ id, editor }: MirrorNode): HTMLElement {
    const { listener } = this;
    const element = document.createElement(editor ? "input" : "div");
    element.onfocus = () => listener.focus(id);
    // No pointer can reach the element, so a click comes from assistive technology.
    element.onclick = ({ target }) => {
      if (target === element && !editor) listener.click(id);
    };
    if (element instanceof HTMLInputElement) {
      element.oninput = () => listener.edit(id, element.value);
      element.onpointerenter = () => listener.hover(id, true);
      element.onpointerleave = () => listener.hover(id, false);
      element.onkeydown = (event) => {
        // Safari ends a composition before the Enter that ends it, which it marks with this code.
        if (event.isComposing || event.keyCode === 229) return;
        // Tab may be on its way out of the game.
        if (this.activeElement !== element) return;
        if (listener.key(id, event.key, event.shiftKey)) event.preventDefault();
      };
    }
    return element;
  }

  private describe(element: HTMLElement, { role, name = "", states, editor, box, isFocusable }: MirrorNode): void {
    const place = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px;`;
    const attributes: Attributes = {
      role: editor ? undefined : role,
      "aria-label": role && name ? name : undefined,
      // The engine moves the focus, so that a gamepad can too.
      tabindex: isFocusable ? -1 : undefined,
      ...(editor && { autocomplete: "off", spellcheck: false, dir: "auto", ...editor.attributes }),
    };
    for (const state in states) attributes[`aria-${state}`] = states[state];
    for (const attribute of element.getAttributeNames()) if (attribute !== "style") attributes[attribute] ??= undefined;
    for (const [attribute, value] of Object.entries(attributes)) {
      if (value === undefined) element.removeAttribute(attribute);
      else if (element.getAttribute(attribute) !== `${value}`) element.setAttribute(attribute, `${value}`);
    }
    element.style.cssText = UNSEEN + place + (editor?.style ?? "forced-color-adjust:none");
    if (!role && element.textContent !== name) element.textContent = name;
    if (editor) this.edit(element as HTMLInputElement, editor);
  }

  private edit(input: HTMLInputElement, editor: Editor): void {
    const last = this.editors.get(input);
    this.editors.set(input, editor);
    const isNews = last?.value !== editor.value || last.revision !== editor.revision;
    if (isNews && input.value !== editor.value) input.value = editor.value;
  }
}
