import { defineScene, label, panel, picture, type RichText, richText, type TextSpan } from "sprocket2d";
import { ASSETS, COLORS, type Context } from "../assets.js";
import { type Journey, POTION_PRICE } from "../play/journey.js";
import { applyTheme, choice } from "./theme.js";

const LETTERS_A_SECOND = 50;

function linesOf({ assets: { art } }: Context, speaker: string, { outcome }: Journey): RichText[] {
  const stress = (text: string, color = COLORS.gold): TextSpan => ({ text, color });
  const icon = (name: string): TextSpan => ({ image: art.frame(name), alt: name });
  const king = stress("Cinder King", COLORS.amber);
  const welcome = {
    won: ["The vault is cold, and our hearths are warm. ", stress("Thank you!"), " Go down again if you miss it."],
    lost: ["We carried you up. It cost ", stress("half"), " your ", icon("coin"), " but you breathe."],
    none: ["The ", king, " has taken our fire. Put him out on ", stress("three floors"), " of the vault."],
  }[outcome ?? "none"];
  const elder = [
    welcome,
    [stress("Crouch", COLORS.sky), " and ", icon("dart"), " fly over you, while his beasts lose your scent."],
    [stress("Dash", COLORS.lime), " through what you cannot face. And strike a ", icon("barrel"), " only once!"],
  ];
  const smith = [
    ["A ", icon("potion"), stress(" red potion", COLORS.red), ` for ${POTION_PRICE} `, icon("coin"), ". No refunds."],
  ];
  return (speaker === "elder" ? elder : smith).map((spans) => richText(spans));
}

export const dialogue = defineScene({
  name: "dialogue",
  local: true,
  below: "tick",
  context: "UI",
  assets: ASSETS,
  setup(context, { speaker, journey }: { speaker: string; journey: Journey }) {
    const { ui, time, game, scenes, assets } = context;
    const lines = linesOf(context, speaker, journey);
    const speech = label({ width: "fill" });
    const say = (): void => {
      const line = lines.shift();
      if (!line) return scenes.pop();
      Object.assign(speech, { text: line, reveal: 0 });
      time.tween(speech, { reveal: line.length }, { duration: line.length / LETTERS_A_SECOND });
    };
    const next = choice("Next", say);
    const buy = choice("Buy", [game, "send", ["buy"]]);
    next.width = buy.width = 44;
    buy.visible = speaker === "smith";
    const portrait = picture({ image: assets.art.frame(`${speaker} 0`), width: 24, height: 30 });
    const children = [portrait, speech, buy, next];
    applyTheme(context);
    ui.add(panel({ anchor: "bottom", y: -8, width: 360, layout: "row", align: "center", padding: 8, children }));
    ui.onCancel = [scenes, "pop"];
    next.focus();
    say();
  },
});
