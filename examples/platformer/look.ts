// The colors, font and skins that every screen shares.

import { atlas, bitmapFont, type Button, button, type Game, type Label, label, type LoadedAssets } from "sprocket2d";
import { optionsScreen, type SceneContext, sound, type TextStyle } from "sprocket2d";
import { profileOf } from "./profile.js";

export const COLORS = {
  ink: "#1b1430",
  night: "#2d2150",
  plum: "#4f3474",
  violet: "#7a4a8c",
  peach: "#ffb685",
  cream: "#fff0cf",
  gold: "#ffd048",
  brass: "#dd922f",
  cyan: "#5fe3e0",
  red: "#e83f5b",
};

export const SHARED = {
  art: atlas("art.json"),
  font: bitmapFont("font.fnt"),
  hover: sound("hover.wav"),
  press: sound("press.wav"),
};

type Context = Pick<SceneContext<typeof SHARED>, "ui" | "game" | "scenes" | "assets">;

/** The pixel font has no Chinese, which is left to the system's fonts. */
export const SYSTEM_FONT = '"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';
export const BUTTON = { width: 104, height: 21 };

export function lettering(game: Game, { font }: LoadedAssets<typeof SHARED>): TextStyle {
  const isChinese = profileOf(game).language === "zh";
  return { font: isChinese ? SYSTEM_FONT : font, size: 9, color: COLORS.cream, outline: 1, outlineColor: COLORS.ink };
}

export function applyTheme({ ui, game, assets }: Context): void {
  const { art } = assets;
  ui.adaptive = true;
  ui.theme = {
    font: lettering(game, assets).font,
    fontSize: 9,
    roundness: 0.3,
    textColor: COLORS.cream,
    mutedColor: COLORS.peach,
    accentColor: COLORS.brass,
    accentTextColor: COLORS.cream,
    buttonColor: COLORS.violet,
    wellColor: COLORS.ink,
    borderColor: COLORS.plum,
    focusColor: COLORS.gold,
    panelSkin: { normal: art.frame("panel"), slice: 5 },
    buttonSkin: {
      normal: art.frame("button"),
      hover: art.frame("button hover"),
      pressed: art.frame("button pressed"),
      slice: 5,
    },
    hoverSound: assets.hover,
    pressSound: assets.press,
  };
}

export const menuButton = (text: string, onClick: () => void): Button => button({ text, onClick, ...BUTTON });

export function heading({ game, assets }: Context, text: string): Label {
  return label({ ...lettering(game, assets), text, variant: "title", size: 18, color: COLORS.gold, align: "center" });
}

export function options({ ui, game, scenes }: Context): Button {
  const actions = ["move", "jump", "rewind", "pause"];
  const { words } = profileOf(game);
  const screen = optionsScreen(game, { name: "sprocket-tock/options", actions, theme: ui.theme, words: words.options });
  return menuButton(words.options.title, () => scenes.push(screen));
}
