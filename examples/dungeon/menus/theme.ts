import { type Button, button, type Callback, column, optionsButton, panel, type Theme, type Widget } from "sprocket2d";
import { COLORS, type Context } from "../assets.js";

const BUTTON = { width: 132, height: 20 };

const themeOf = ({ art, font, select }: Context["assets"]): Partial<Theme> => ({
  font,
  fontSize: 8,
  roundness: 0,
  textColor: COLORS.white,
  mutedColor: COLORS.steel,
  accentColor: COLORS.amber,
  panelColor: COLORS.pitch,
  buttonColor: COLORS.stone,
  wellColor: COLORS.ink,
  focusColor: COLORS.gold,
  panelSkin: { normal: art.frame("panel"), slice: 4 },
  buttonSkin: {
    normal: art.frame("button"),
    hover: art.frame("button hover"),
    pressed: art.frame("button pressed"),
    slice: 4,
  },
  hoverSound: select,
});

export function applyTheme({ ui, assets }: Context): void {
  ui.theme = themeOf(assets);
  ui.adaptive = true;
}

export const choice = (text: string, onClick: Callback): Button => button({ ...BUTTON, text, onClick });

export const options = ({ game, assets }: Context): Button =>
  optionsButton(game, { name: "embervault/options", theme: themeOf(assets) }, BUTTON);

/** Dims the game, and shows a column of widgets over it. */
export function openMenu(context: Context, children: Widget[], dimming = 0.7): void {
  applyTheme(context);
  context.ui.add(panel({ width: "fill", height: "fill", color: COLORS.ink, alpha: dimming }));
  context.ui.add(column({ anchor: "center", align: "center", gap: 5, padding: 6, children }));
}
