import { button, defineScene, mixBus } from "sprocket2d";
import { assets, COLORS } from "../assets.js";
import { sendTo } from "../orders.js";
import { place } from "../records.js";
import { BUTTON, openMenu, options } from "./theme.js";

export const pause = defineScene({
  name: "pause",
  local: true,
  context: "Menu",
  assets,
  setup(context) {
    const { ui, scenes, audio, game } = context;
    place.keep(game);
    const resume = button({ ...BUTTON, text: "Resume", onClick: (ui.onCancel = () => scenes.pop()) });
    const giveUp = button({ ...BUTTON, text: "Give up", onClick: () => sendTo(game, { leave: true }) });
    openMenu(context, { title: "Paused", color: COLORS.gold, children: [resume, options(context), giveUp] });
    mixBus(audio, "music", { lowpass: 600, fade: 0.3 });
    resume.focus();
  },
});
