import { nonNegative } from "../../common/check.js";
import type { Color } from "../../common/color.js";
import type { Description } from "../../platform/accessibility.js";
import type { Painter } from "../look/painter.js";
import { BLACK, inset, lowered } from "../look/shapes.js";
import { checkSkin, type WidgetSkin } from "../look/skin.js";
import { ALIGNMENTS, type Flow, JUSTIFICATIONS } from "../tree/layout.js";
import { color, flag, keyOf, type Schema } from "../tree/properties.js";
import { Widget, type WidgetOptions } from "../tree/widget.js";

/** How a widget arranges its children. */
export interface WidgetArrangement {
  /** In `"free"`, each child has its own `x, y` or anchor. */
  layout: "free" | "row" | "column";
  /** Between children. By default, two thirds of the font size. */
  gap: number | undefined;
  /** Between the widget's edge and its children. */
  padding: number | undefined;
  /** Across the row or column: by default `"center"` in a row and `"stretch"` in a column. */
  align: "start" | "center" | "end" | "stretch" | undefined;
  /** Along the row or column, where there is room to spare. */
  justify: "start" | "center" | "end" | "space-between";
}

/** What {@link row} and {@link column} take. */
export interface WidgetGroupOptions extends WidgetOptions, Partial<Omit<WidgetArrangement, "layout">> {}
/** What {@link panel} takes. */
export interface PanelOptions
  extends WidgetOptions, Partial<WidgetArrangement>, Partial<Pick<Panel, "color" | "skin" | "radius">> {}

const AXES = { free: undefined, row: 0, column: 1 } as const;
/** In font sizes. */
const GAP = 2 / 3;
const PANEL_PADDING = 4 / 3;
const PANEL_CORNER = 1;
const SHADOW_LAYERS = 5;

export function arrangementSchema(layout: WidgetArrangement["layout"]): Schema {
  return {
    layout: [keyOf(AXES), layout],
    gap: [nonNegative],
    padding: [nonNegative],
    align: [keyOf(ALIGNMENTS)],
    justify: [keyOf(JUSTIFICATIONS), "start"],
  };
}

/** `padding` and `gap` are the defaults, in font sizes. */
export function flowOf(widget: Widget & WidgetArrangement, padding = 0, gap = GAP): Flow {
  const em = widget.tree?.theme.fontSize ?? 0;
  return {
    axis: AXES[widget.layout],
    gap: widget.gap ?? gap * em,
    padding: widget.padding ?? padding * em,
    align: widget.align ?? (widget.layout === "row" ? "center" : "stretch"),
    justify: widget.justify,
  };
}

/** Arranges its children and draws nothing itself. */
export class WidgetGroup extends Widget implements WidgetArrangement {
  declare layout: WidgetArrangement["layout"];
  declare gap: WidgetArrangement["gap"];
  declare padding: WidgetArrangement["padding"];
  declare align: WidgetArrangement["align"];
  declare justify: WidgetArrangement["justify"];

  /** @internal */
  override get flow(): Flow {
    return flowOf(this);
  }

  /** @internal */
  override describe(): Description | undefined {
    return this.name ? { role: "group" } : undefined;
  }
}

/** A background for other widgets. */
export class Panel extends WidgetGroup {
  /** A flat fill in place of the theme's card, such as `"#0008"` to dim the game. */
  declare color: Color | undefined;
  /** Of a flat fill's corners. */
  declare radius: number;
  /** An image or a nine-slice, in place of the flat fill. */
  declare skin: WidgetSkin | undefined;

  /** @internal */
  override get flow(): Flow {
    return flowOf(this, this.layout === "free" ? 0 : PANEL_PADDING);
  }

  /** @internal */
  override get isBackdrop(): boolean {
    return this.children.length === 0;
  }

  /** @internal */
  override paint(painter: Painter): void {
    const { box } = this;
    const { em, theme } = painter;
    const skin = this.skin ?? (this.color === undefined ? theme.panelSkin : undefined);
    if (skin) painter.skin(skin, box);
    else if (this.color !== undefined) painter.box(box, this.color, this.radius / em);
    else {
      for (let layer = SHADOW_LAYERS; layer > 0; layer--) {
        const spread = 0.12 * layer;
        painter.box(lowered(inset(box, -spread * em), 0.3 * em), BLACK, PANEL_CORNER + spread, 0.05);
      }
      painter.box(box, theme.panelColor, PANEL_CORNER);
      painter.box(box, theme.borderColor, PANEL_CORNER, 1, em / 18);
    }
    super.paint(painter);
  }
}

/** A card that stops the pointer. Its children place themselves unless it has a `layout`. */
export function panel(options: PanelOptions = {}): Panel {
  const looks: Schema = { color: [color], radius: [nonNegative, 0], skin: [checkSkin], blocksPointer: [flag, true] };
  return new Panel("panel", options, { ...arrangementSchema("free"), ...looks });
}

/** Widgets side by side. */
export function row(options: WidgetGroupOptions = {}): WidgetGroup {
  return new WidgetGroup("row", options, arrangementSchema("row"));
}

/** Widgets one below another. */
export function column(options: WidgetGroupOptions = {}): WidgetGroup {
  return new WidgetGroup("column", options, arrangementSchema("column"));
}
