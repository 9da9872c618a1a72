import { type Button, column, label, optionsButton, panel, type Theme, type UiRoom, type Widget } from "sprocket2d";
import { COLORS, type Context } from "../assets.js";

const themeOf = ({ art, font, select, confirm }: Context["assets"]): Partial<Theme> => ({
  font,
  fontSize: 8,
  roundness: 0,
  textColor: COLORS.cream,
  mutedColor: COLORS.lilac,
  accentColor: COLORS.ember,
  panelColor: COLORS.night,
  buttonColor: COLORS.dusk,
  wellColor: COLORS.ink,
  borderColor: COLORS.violet,
  focusColor: COLORS.gold,
  panelSkin: { normal: art.frame("panel"), slice: 4 },
  buttonSkin: {
    normal: art.frame("button"),
    hover: art.frame("button hover"),
    pressed: art.frame("button pressed"),
    slice: 4,
  },
  hoverSound: select,
  pressSound: confirm,
});

export const BUTTON = { width: 130, height: 24 };

export function applyTheme({ ui, assets }: Context): void {
  ui.theme = themeOf(assets);
  ui.adaptive = true;
}

/** A phone, either way up. */
export const isCramped = ({ width, height }: UiRoom): boolean => width < 480 || height < 260;

interface Menu {
  title: string;
  color: string;
  children: Widget[];
  dimming?: number;
  /** Seconds. One that appears in the thick of play ignores presses meanwhile: they were meant for the game. */
  arrival?: number;
  onResize?(room: UiRoom): void;
}

/** Dims the game, and slides a column of widgets in over it. */
export function openMenu(context: Context, { title, color, children, dimming = 0.75, arrival, onResize }: Menu): void {
  const { ui, time } = context;
  applyTheme(context);
  const heading = label({ text: title, variant: "title", color });
  ui.add(panel({ width: "fill", height: "fill", color: COLORS.ink, alpha: dimming }));
  const menu = ui.add(
    column({ anchor: "center", align: "center", gap: 6, y: 24, alpha: 0, children: [heading, ...children] }),
  );
  time.tween(menu, { y: 0, alpha: 1 }, { duration: arrival ?? 0.3, ease: "quadOut" });
  ui.inputDelay = arrival ?? 0;
  ui.onResize = (room) => {
    heading.size = isCramped(room) ? 16 : 32;
    onResize?.(room);
  };
}

export function options({ game, assets }: Context): Button {
  return optionsButton(game, { name: "mothlight/options", theme: themeOf(assets) }, BUTTON);
}
