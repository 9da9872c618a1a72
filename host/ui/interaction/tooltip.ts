import type { Painter } from "../look/painter.js";
import type { Tree } from "../tree/tree.js";
import type { UiControl } from "./control.js";

const DELAY_SECONDS = 0.45;
/** In font sizes. */
const MAX_WIDTH = 18;
const PADDING = 0.6;
const GAP = 0.5;

/** Shows the tooltip of the control that the pointer rests on, a finger holds, or the ring is on. */
export class Tooltip {
  private control: UiControl | undefined;
  private text: string | undefined;
  private ticks = 0;

  constructor(private readonly tree: Tree) {}

  isShownFor(control: UiControl | undefined): boolean {
    const delay = DELAY_SECONDS * this.tree.ui.host.input.system.tickRate;
    return control === this.control && Boolean(this.text) && this.ticks >= delay;
  }

  poll(): void {
    const { focus, pointers, carried, painter } = this.tree;
    const wasShown = this.isShownFor(this.control);
    const { lastUsed } = pointers;
    const isFocusSeen = lastUsed === "keys" ? focus.isRingShown : lastUsed === "touch" && focus.current?.showsItsFocus;
    const found = isFocusSeen ? focus.current : pointers.pointed;
    const control = found?.isLive && !carried ? found : undefined;
    const text = control?.currentTooltip;
    const hasChanged = control !== this.control || text !== this.text;
    // Once one is up, its neighbor's follows at once.
    this.ticks = hasChanged && !(wasShown && control === this.control) ? 0 : this.ticks + 1;
    this.control = control;
    this.text = text;
    if (wasShown ? hasChanged : this.isShownFor(control)) painter.isStale = true;
  }

  paint(painter: Painter): void {
    const { control, text = "" } = this;
    if (!control?.isLive || this.tree.ui.isCovered || !this.isShownFor(control)) return;
    const { em, theme } = painter;
    const { safe } = this.tree.plane;
    const target = control.tooltipBox;
    const padding = PADDING * em;
    const maxWidth = Math.max(Math.min(MAX_WIDTH * em, safe.width) - 2 * padding, em);
    const size = painter.measure(text, { maxWidth });
    const [width, height] = [size.width + 2 * padding, size.height + 2 * padding];
    // Above, where no finger or cursor hides it.
    const above = target.y - GAP * em - height;
    const y = above >= safe.y ? above : Math.min(target.y + target.height + GAP * em, safe.y + safe.height - height);
    const x = Math.max(Math.min(target.x + (target.width - width) / 2, safe.x + safe.width - width), safe.x);
    painter.box({ x, y, width, height }, theme.wellColor);
    painter.box({ x, y, width, height }, theme.mutedColor, undefined, 1, Math.max(em / 18, 0.5));
    painter.text(text, x + padding, y + padding, { maxWidth });
  }
}
