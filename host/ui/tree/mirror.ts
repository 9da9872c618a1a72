import type { Rect } from "../../common/geometry.js";
import { MirrorDom, type MirrorListener, type MirrorNode } from "../../platform/accessibility.js";
import type { UiControl } from "../interaction/control.js";
import type { TextField } from "../widgets/text-field.js";
import type { Plane } from "./plane.js";
import type { Tree } from "./tree.js";
import type { Widget } from "./widget.js";

const ORIGIN = { x: 0, y: 0, width: 0, height: 0 };
/** Roles whose children a screen reader does not look at. */
const LEAF_ROLES = ["button", "switch", "slider", "option", "tab", "progressbar", "img", "textbox"];

/** Keeps the page's hidden elements in step with the widgets, and passes on what is done to them. */
export class Mirror implements MirrorListener {
  isStale = true;
  private dom: MirrorDom | undefined;
  /** Where the UI lay on the canvas when the elements were placed. */
  private plane: Plane | undefined;
  private isUpdating = false;

  constructor(private readonly tree: Tree) {}

  /** Whether there is a page to mirror on. */
  get exists(): boolean {
    return this.tree.ui.host.surface !== undefined && !this.tree.ui.isCovered;
  }

  update(): void {
    if (!this.exists) return this.destroy();
    const surface = this.tree.ui.host.surface!;
    const isAdrift = !this.dom || this.dom.isAdrift || this.plane !== this.tree.plane;
    const { zoom } = (this.plane = this.tree.plane);
    this.dom ??= new MirrorDom(surface.canvas, this);
    if (isAdrift) {
      const { layout, cssSize } = surface;
      // CSS pixels in one of the device's.
      const [across, down] = [cssSize[0] / layout.width, cssSize[1] / layout.height];
      const unit = zoom * layout.scale;
      this.dom.place(layout.x * across, layout.y * down, unit * across, unit * down);
    } else if (!this.isStale) return;

    this.isStale = false;
    this.isUpdating = true;
    const { focus, root } = this.tree;
    this.dom.update(this.nodesOf(root, ORIGIN), focus.hasKeys ? (focus.current?.serial ?? 0) : 0);
    this.isUpdating = false;
  }

  destroy(): void {
    this.dom?.destroy();
    this.dom = undefined;
  }

  click(id: number): void {
    const control = this.controlOf(id);
    this.focus(id);
    control?.play("pressSound");
    control?.emit("click");
  }

  focus(id: number): void {
    const control = this.controlOf(id);
    if (control?.canFocus && !this.isUpdating) this.tree.focus.moveTo(control);
  }

  hover(id: number, isOver: boolean): void {
    this.controlOf(id)?.signal(isOver ? "enter" : "leave");
  }

  edit(id: number, value: string): void {
    this.controlOf(id)?.emit("change", value);
  }

  key(id: number, key: string, isShifted: boolean): boolean {
    return (this.controlOf(id) as TextField | undefined)?.obeyKey(key, isShifted) ?? false;
  }

  keepsTab(isShifted: boolean): boolean {
    return this.tree.focus.keepsTab(isShifted);
  }

  keepsWheel(): boolean {
    return this.tree.pointers.isOverScroller;
  }

  leave(): void {
    if (this.tree.focus.hasKeys) this.tree.focus.moveTo(undefined);
  }

  private controlOf(id: number): UiControl | undefined {
    const widget = this.tree.widgets.get(id);
    return widget?.isLive && "signal" in widget ? (widget as UiControl) : undefined;
  }

  private nodesOf(widget: Widget, origin: Rect): MirrorNode[] {
    if (!widget.visible) return [];
    const description = widget.describe();
    const inside = (origin: Rect): MirrorNode[] => widget.children.flatMap((child) => this.nodesOf(child, origin));
    if (!description) return inside(origin);

    const { box } = widget;
    const isControl = "signal" in widget;
    const isLeaf = !description.role || LEAF_ROLES.includes(description.role);
    const node: MirrorNode = {
      ...description,
      id: widget.serial,
      name: description.name ?? widget.name ?? (isLeaf ? textIn(widget) : undefined),
      states: {
        description: (widget as UiControl).currentTooltip,
        ...description.states,
        disabled: (isControl && !widget.isLive) || undefined,
      },
      box: { ...box, x: box.x - origin.x, y: box.y - origin.y },
      isFocusable: isControl && (widget as UiControl).canFocus,
      children: isLeaf ? [] : inside(box),
    };
    // A control within a leaf would be lost, so it follows instead.
    return isLeaf ? [node, ...inside(origin).filter((child) => child.isFocusable)] : [node];
  }
}

/** What the labels and pictures in a widget say. */
function textIn(widget: Widget): string {
  const names = widget.children.map((child) => child.describe()?.name ?? child.name ?? textIn(child));
  return names.filter(Boolean).join(" ");
}
