import { defineScene, mixBus, panel } from "sprocket2d";
import { applyTheme, COLORS, heading, menuButton, options, SHARED } from "../look.js";
import { place, profileOf } from "../profile.js";

export const pause = defineScene({
  name: "pause",
  local: true,
  context: "Pause",
  assets: SHARED,
  setup(context) {
    const { ui, scenes, game, audio } = context;
    const { words } = profileOf(game);
    place.keep(game);
    applyTheme(context);
    mixBus(audio, "music", { lowpass: 600, fade: 0.3 });
    const resume = menuButton(words.resume, (ui.onCancel = () => scenes.pop()));
    const children = [
      heading(context, words.paused),
      resume,
      options(context),
      menuButton(words.restart, () => game.send("restart")),
      menuButton(words.quit, () => game.send("quit")),
    ];
    ui.add(panel({ width: "fill", height: "fill", color: `${COLORS.ink}a0` }));
    ui.add(panel({ anchor: "center", layout: "column", align: "center", padding: 14, gap: 4, children }));
    resume.focus();
  },
  tick({ input, scenes }) {
    if (input.isPressed("pause")) scenes.pop();
  },
});
