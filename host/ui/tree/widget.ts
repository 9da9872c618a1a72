import { finite, nonNegative, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Rect } from "../../common/geometry.js";
import { declareState } from "../../common/state.js";
import type { Description } from "../../platform/accessibility.js";
import type { Painter } from "../look/painter.js";
import { type ActivationKind, registerTree } from "../ui.js";
import { type WidgetAnchor, ANCHORS, type Axis, type Flow, FREE } from "./layout.js";
import { checked, defineAccessors, flag, initialValues, keyOf, length, words } from "./properties.js";
import type { Schema, Values } from "./properties.js";
import { Tree } from "./tree.js";

/** What every widget takes. */
export interface WidgetOptions extends Partial<
  Pick<Widget, "x" | "y" | "width" | "height" | "anchor" | "visible" | "enabled" | "alpha" | "name" | "blocksPointer">
> {
  /** The widgets inside it, in order. */
  children?: readonly Widget[];
}

/** All that a snapshot rewinds. */
export interface WidgetData {
  values: Values;
  parent: Widget | null;
  children: Set<Widget>;
}

/** One element of a scene's UI. Each option is also a property that can be set. */
export class Widget {
  /** From the parent's top left corner to this one's, or from where the anchor, row or column puts it. */
  declare x: number;
  /** As `x`, downwards. */
  declare y: number;
  /** `"fill"` takes the room that the parent has left. By default, what its contents need. */
  declare width: number | "fill" | undefined;
  /** `"fill"` takes the room that the parent has left. By default, what its contents need. */
  declare height: number | "fill" | undefined;
  /** The corner, edge or center of the parent that it keeps to. Rows and columns ignore it. */
  declare anchor: WidgetAnchor | undefined;
  /** A hidden widget, with its children, takes no room and no input. */
  declare visible: boolean;
  /** A disabled widget, with its children, is dimmed and does not react. */
  declare enabled: boolean;
  /** The opacity of it and its children, from 0 to 1. */
  declare alpha: number;
  /** What a screen reader calls it. By default, its text. */
  declare name: string | undefined;
  /** Whether it hides what is behind it from the pointer. True for panels and interactive widgets. */
  declare blocksPointer: boolean;

  /** @internal */
  readonly contents: WidgetData;
  /** @internal Names it in activations. 0 while it is in no tree. */
  serial = 0;
  /** @internal */
  tree: Tree | undefined;
  /** @internal Where the last layout put it, in the units of its tree's plane. */
  readonly box: Rect = { x: 0, y: 0, width: 0, height: 0 };
  /** @internal The width and height that it would like. */
  readonly wanted: [number, number] = [0, 0];
  /** @internal The values that its look is moving through. */
  readonly eased: number[] = [];
  /** @internal Its children as a list, which stays as it is when they change. */
  listed: readonly Widget[] | undefined;
  private readonly schema: Schema;

  /** @internal */
  constructor(
    private readonly kind: string,
    options: WidgetOptions,
    schema: Schema = {},
  ) {
    this.schema = {
      x: [finite, 0],
      y: [finite, 0],
      width: [length],
      height: [length],
      anchor: [keyOf(ANCHORS)],
      visible: [flag, true],
      enabled: [flag, true],
      alpha: [nonNegative, 1],
      name: [words],
      blocksPointer: [flag, false],
      ...schema,
    };
    this.contents = { values: initialValues(kind, this.schema, options), parent: null, children: new Set() };
    defineAccessors(Object.getPrototypeOf(this), this.schema);
    const { children = [] } = options;
    if (!Array.isArray(children)) refuse(`The ${kind}'s children`, "a list of widgets", children);
    for (const child of children) this.add(child);
  }

  /** Null at the top of the tree, and outside one. */
  get parent(): Widget | null {
    const { parent } = this.contents;
    return parent === this.tree?.root ? null : parent;
  }

  /** Back to front. */
  get children(): readonly Widget[] {
    return (this.listed ??= [...this.contents.children]);
  }

  /** Where it is, in logical pixels. This depends on fonts, so it differs between machines: keep it out of the simulation. */
  get bounds(): Rect {
    this.tree?.layOut();
    const { x, y, width, height } = this.box;
    const zoom = this.tree?.plane.zoom ?? 1;
    return { x: x * zoom, y: y * zoom, width: width * zoom, height: height * zoom };
  }

  /** Puts a widget in front of this one's other children, taking it from its old parent. Returns it. */
  add<W extends Widget>(child: W): W {
    if (!(child instanceof Widget)) refuse(`A child of a ${this.kind}`, "a widget", child);
    if (this.isWithin(child)) throw new SprocketError("INVALID_ARGUMENT", `A ${child.kind} cannot hold itself.`);
    child.remove();
    child.contents.parent = this;
    this.contents.children.add(child);
    this.listed = undefined;
    this.tree?.attach(child);
    return child;
  }

  /** Takes it out of its parent. It can be added again. */
  remove(): void {
    const { parent } = this.contents;
    if (!parent) return;
    parent.contents.children.delete(this);
    parent.listed = undefined;
    this.contents.parent = null;
    this.tree?.detach(this);
  }

  /** @internal Its owner has ended. */
  destroy(): void {
    this.remove();
  }

  /** @internal Whether it is in a tree, and it and all above it are visible and enabled. */
  get isLive(): boolean {
    return this.tree !== undefined && this.visible && this.enabled && (this.parent?.isLive ?? true);
  }

  /** @internal */
  isWithin(ancestor: Widget): boolean {
    return this === ancestor || (this.parent?.isWithin(ancestor) ?? false);
  }

  /** @internal */
  read(name: string): unknown {
    return this.contents.values[name];
  }

  /** @internal */
  write(name: string, given: unknown): void {
    const { values } = this.contents;
    if (given === values[name]) return;
    const value = checked(this.kind, this.schema, name, given);
    this.contents.values = { ...values, [name]: value };
    if (!name.startsWith("on")) this.tree?.invalidate();
  }

  // What each kind of widget overrides.

  /** @internal How it places its children. */
  get flow(): Flow {
    return FREE;
  }

  /** @internal Whether a row or column may change its size. */
  get isElastic(): boolean {
    return true;
  }

  /** @internal Whether it must be large enough for a finger. */
  get isTarget(): boolean {
    return false;
  }

  /** @internal Whether it only tints what is behind it, and so should reach under a notch. */
  get isBackdrop(): boolean {
    return false;
  }

  /** @internal Its box has been settled along an axis. */
  placed(_axis: Axis): void {}

  /** @internal The size that it needs, given what its children do. Its width is settled before its height is asked. */
  measure(_axis: Axis, childrenSize: number): number {
    return childrenSize;
  }

  /** @internal */
  paint(painter: Painter): void {
    for (const child of this.children) painter.widget(child);
  }

  /** @internal What assistive technology is told, if anything. */
  describe(): Description | undefined {
    return undefined;
  }

  /** @internal Carries out what the player did, inside the tick. */
  activate(_kind: ActivationKind, _values: (number | string)[]): void {}
}

// Its tree hashes what a tick can see of it. Its words and looks may differ between machines.
declareState(Widget, {
  name: "Widget",
  state: [],
  cosmetic: ["contents"],
  hash: ({ serial }) => serial,
  restore: (widget) => (widget.listed = undefined),
});
registerTree((ui) => new Tree(ui, new Widget("ui", {})));
