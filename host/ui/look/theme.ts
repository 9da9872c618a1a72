import type { Sound } from "../../audio/sound.js";
import { nonNegative, positive } from "../../common/check.js";
import type { Color } from "../../common/color.js";
import type { TextStyle } from "../../text/style.js";
import { anything, color, flag, initialValues, type Schema } from "../tree/properties.js";
import { checkSkin, type WidgetSkin } from "./skin.js";

/** How a scene's widgets look and sound. */
export interface Theme {
  /** A CSS family list or a loaded font, for all text. */
  font: TextStyle["font"];
  /** Every default size and spacing is a multiple of it, so it scales the whole UI. 18 by default. */
  fontSize: number;
  /** Of corners, as a multiple of the usual: 0 is square. */
  roundness: number;
  /** The color of ordinary text. */
  textColor: Color;
  /** Of hints and placeholders. */
  mutedColor: Color;
  /** The color of whatever is on, chosen or primary. */
  accentColor: Color;
  /** The color of text on the accent color. */
  accentTextColor: Color;
  /** The color of panels that have no skin. */
  panelColor: Color;
  /** The color of buttons that have no skin. */
  buttonColor: Color;
  /** Of tracks and fields. */
  wellColor: Color;
  /** The color of the lines around widgets. */
  borderColor: Color;
  /** The color of the ring around the focused widget. */
  focusColor: Color;
  /** Of a key-binding field in conflict. */
  warningColor: Color;
  /** The look of every panel that has none of its own. */
  panelSkin: WidgetSkin | undefined;
  /** The look of every button that has none of its own. */
  buttonSkin: WidgetSkin | undefined;
  /** Of text fields and key-binding fields. */
  fieldSkin: WidgetSkin | undefined;
  /** Played as the pointer enters a control. */
  hoverSound: Sound | undefined;
  /** Played as a control is pressed. */
  pressSound: Sound | undefined;
  /** Turns off transitions and coasting. By default, the system's setting. */
  reducedMotion: boolean | undefined;
}

/** Checks a game's changes, and fills in the rest. */
export function resolveTheme(changes: Partial<Theme>): Theme {
  // Each text color has a contrast of at least 4.5 to 1 with what it is drawn on.
  const schema: Record<keyof Theme, Schema[string]> = {
    font: [anything],
    fontSize: [positive, 18],
    roundness: [nonNegative, 1],
    textColor: [color, "#f2f4fc"],
    mutedColor: [color, "#9ba4c7"],
    accentColor: [color, "#5661f0"],
    accentTextColor: [color, "#ffffff"],
    panelColor: [color, "#1d2238"],
    buttonColor: [color, "#343c5e"],
    wellColor: [color, "#111426"],
    borderColor: [color, "#3b4468"],
    focusColor: [color, "#ffd166"],
    warningColor: [color, "#ff8a8a"],
    panelSkin: [checkSkin],
    buttonSkin: [checkSkin],
    fieldSkin: [checkSkin],
    hoverSound: [anything],
    pressSound: [anything],
    reducedMotion: [flag],
  };
  return initialValues("theme", schema, changes) as unknown as Theme;
}
