import type { Audio } from "../audio/audio.js";
import { type Callback, invoke } from "../common/callback.js";
import { refuse } from "../common/check.js";
import type { Rect } from "../common/geometry.js";
import type { Ownership } from "../common/ownership.js";
import { declareState } from "../common/state.js";
import type { Input } from "../input/input.js";
import { mixText } from "../math/hash.js";
import type { GameEvent } from "../platform/events.js";
import type { CanvasSurface } from "../platform/surface.js";
import type { Screen } from "../render/screen.js";
import type { Theme } from "./look/theme.js";
import type { Tree } from "./tree/tree.js";
import type { Widget } from "./tree/widget.js";

/** What a scene lends its UI. */
export interface UiHost {
  readonly input: Input;
  readonly audio: Audio;
  readonly screen: Screen;
  readonly ownership: Ownership;
  /** Absent when headless. */
  readonly surface?: CanvasSurface;
  /** Told as each callback starts, so that two clicks in one tick open one scene. */
  readonly stack: { beginCallback(): void };
}

/**
 * Something that the player did to a widget, as it stands in an input frame. It names the widget, not a position,
 * because text is laid out differently on each machine.
 */
export type UiActivation = [widget: number, kind: ActivationKind, ...values: (number | string)[]];

export type ActivationKind = "click" | "change" | "submit" | "focus" | "cancel" | "stopCapture" | "drag" | "adjust";

/** The room that a UI has, in the units of its widgets. */
export interface UiRoom {
  /** In the UI's own pixels. */
  width: number;
  /** In the UI's own pixels. */
  height: number;
  /** Where the game's picture lies, from the room's top left corner. */
  picture: Rect;
}

let createTree: ((ui: Ui) => Tree) | undefined;

/** Like a world's systems, the code that runs widgets registers itself, so a game that has none does not load it. */
export function registerTree(create: (ui: Ui) => Tree): void {
  createTree = create;
}

/** A scene's widgets. */
export class Ui {
  /** Changes to the default theme. Assign a new object to change it again. */
  theme: Readonly<Partial<Theme>> = {};
  /** Called when the player presses `ui_cancel`. */
  onCancel: Callback | undefined;
  /**
   * On a phone, lays the widgets out for its screen: on the whole canvas, enlarged until the text is legible, and with
   * controls that a finger can hit.
   */
  adaptive = false;
  /** Called before the first layout, and when the room changes. It differs between machines, so change only looks. */
  onResize: Callback<[room: UiRoom]> | undefined;
  /** The seconds after the first widget appears in which presses are ignored, for a menu that interrupts play. */
  inputDelay = 0;
  /** @internal */
  tree: Tree | undefined;
  /** @internal Whether a scene above has stopped this one's ticks. */
  isCovered = false;
  /** @internal That of the next scene up. */
  above: Ui | undefined;

  /** @internal */
  constructor(
    /** @internal */
    readonly host: UiHost,
  ) {}

  /** The widgets at the top of the tree, back to front. */
  get children(): readonly Widget[] {
    return this.tree?.root.children ?? [];
  }

  /** The widget that the keyboard and gamepad act on. */
  get focused(): Widget | null {
    return this.tree?.focus.settled ?? null;
  }

  /** Puts a widget in front of the others, and returns it. */
  add<W extends Widget>(widget: W): W {
    if (!createTree) refuse("What ui.add is given", "a widget", widget);
    return this.host.ownership.claim((this.tree ??= createTree(this)).root.add(widget));
  }

  /** Removes every widget. */
  clear(): void {
    for (const child of this.children) child.remove();
  }

  /** @internal Whether the UI takes the event. It runs no game code. */
  handleEvent(event: GameEvent): boolean {
    return this.host.input.own.lastClick?.isStrayPress(this, event) || (this.tree?.handleEvent(event) ?? false);
  }

  /** @internal What the player has done since the last tick. A replay does not ask. */
  poll(): UiActivation[] | undefined {
    if (this.tree) return this.tree.poll();
    return this.onCancel && !this.above?.onCancel && this.host.input.isPressed("ui_cancel")
      ? [[0, "cancel"]]
      : undefined;
  }

  /** @internal Runs the callbacks, inside the tick. */
  apply(activations: readonly UiActivation[] | undefined): void {
    if (this.tree) this.tree.apply(activations);
    else if (activations) invoke(this.onCancel);
  }

  /** @internal */
  draw(): void {
    this.tree?.draw();
  }

  /** @internal */
  setCovered(isCovered: boolean, above?: Ui): void {
    this.above = above;
    if (isCovered === this.isCovered) return;
    this.isCovered = isCovered;
    this.tree?.interrupt();
  }

  /** @internal Takes the UI off the page. Drawing it again, as after a restore, brings it back. */
  destroy(): void {
    this.tree?.destroy();
  }
}

declareState(Ui, {
  name: "Ui",
  state: ["onCancel"],
  cosmetic: ["theme", "adaptive", "onResize", "inputDelay"],
  save: ({ tree }) => tree?.save(),
  restore: ({ tree }, saved) => tree?.restore(saved),
  hash: ({ tree }) => mixText(0, tree?.summary() ?? ""),
});
