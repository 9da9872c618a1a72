import { button, column, defineScene, label, row, type SceneContext } from "sprocket2d";
import { applyTheme, COLORS, lettering, menuButton, options, SHARED, SYSTEM_FONT } from "../look.js";
import { bestScore, place, profileOf } from "../profile.js";
import { type Language, WORDS } from "../words.js";

/** The menu's height, and where it and the tagline stand, as shares of the picture's. */
const HEIGHT = 110;
const [TAGLINE_AT, MENU_AT] = [0.35, 0.47];

/** `focused` is the language that has just been chosen, if one has. */
function build(context: SceneContext<typeof SHARED>, focused?: Language): void {
  const { ui, assets, game } = context;
  const profile = profileOf(game);
  const { words } = profile;
  ui.clear();
  applyTheme(context);

  const languages = (["en", "zh"] as const).map((language) => {
    const font = language === "zh" ? SYSTEM_FONT : assets.font;
    const color = language === profile.language ? COLORS.gold : COLORS.cream;
    const { name } = WORDS[language];
    const children = [label({ text: name, font, color, anchor: "center", y: -1 })];
    const onClick = (): void => {
      profile.choose(language);
      build(context, language);
    };
    return button({ name, children, width: 50, height: 19, onClick });
  });
  const play = menuButton(words.play, () => game.send("play"));
  const style = lettering(game, assets);
  const best = label({ ...style, text: bestScore() ? `${words.best}  ${bestScore()}` : "", color: COLORS.gold });
  const resume = place.offer(
    game,
    menuButton(words.continue, () => {}),
  );
  const children = [
    row({ gap: 4, children: [resume, play] }),
    options(context),
    row({ gap: 4, children: languages }),
    best,
  ];
  const tagline = ui.add(label({ ...style, text: words.tagline, anchor: "top" }));
  const menu = ui.add(column({ anchor: "top", gap: 4, align: "center", children }));
  ui.onResize = ({ height, picture }) => {
    const below = picture.y + picture.height + 8;
    tagline.y = Math.round(picture.y + TAGLINE_AT * picture.height);
    menu.y = Math.round(height - below >= HEIGHT ? below : picture.y + MENU_AT * picture.height);
  };
  (focused ? languages[focused === "en" ? 0 : 1] : play).focus();
}

export const titleMenu = defineScene({
  name: "title menu",
  local: true,
  context: "UI",
  assets: SHARED,
  setup: (context) => build(context),
});
