import { defineScene, label, mixBus } from "sprocket2d";
import { ASSETS, COLORS } from "../assets.js";
import { matches, saves, SLOT } from "./session.js";
import { choice, openMenu, options } from "./theme.js";

export const pause = defineScene({
  name: "pause",
  local: true,
  context: "UI",
  assets: ASSETS,
  setup(context) {
    const { ui, scenes, audio, game } = context;
    const match = matches.get(game);
    const news = label({ text: match ? "The fight goes on meanwhile" : "", color: COLORS.steel, live: true });
    const tell = ({ message }: Error): void => void (news.text = message);
    const invite = (): unknown =>
      navigator.clipboard.writeText(match!.link).then(() => (news.text = "Copied. Send it to a friend"), tell);
    const saveAndQuit = (): unknown => saves.save(game, SLOT).then(() => game.send("quit"), tell);
    const resume = choice("Resume", (ui.onCancel = [scenes, "pop"]));
    const exits = match
      ? [choice("Copy the link", invite), choice("Leave", [match, "leave"])]
      : [choice("Save and quit", saveAndQuit), choice("Give up", [game, "send", "quit"])];
    openMenu(context, [
      label({ text: "Paused", variant: "title", color: COLORS.gold }),
      news,
      resume,
      options(context),
      ...exits,
    ]);
    mixBus(audio, "music", { lowpass: 500, fade: 0.3 });
    resume.focus();
  },
});
