import { defineScene, label, picture } from "sprocket2d";
import { ASSETS, COLORS } from "../assets.js";
import { goOnline, saves, SLOT } from "./session.js";
import { choice, openMenu, options } from "./theme.js";

export const titleMenu = defineScene({
  name: "title menu",
  local: true,
  context: "UI",
  assets: ASSETS,
  setup(context) {
    const { game, assets } = context;
    const logo = assets.art.frame("logo");
    const news = label({ text: "One to four knights, on one sofa or by a link", color: COLORS.steel, live: true });
    const tell = ({ message }: Error): void => void (news.text = message);
    const connect = (): void => {
      news.text = "Calling the server...";
      goOnline(game).catch(tell);
    };
    const resume = choice("Continue", () => saves.load(game, SLOT).catch(tell));
    const play = choice("New journey", () => game.send("play"));
    resume.visible = false;
    const heading = picture({ image: logo, width: 2 * logo.width, name: "Embervault" });
    openMenu(context, [heading, news, resume, play, choice("Play online", connect), options(context)], 0.45);
    play.focus();

    saves.list().then(([saved]) => {
      resume.visible = saved !== undefined;
      if (saved) resume.focus();
    }, tell);
    if (globalThis.location?.hash.includes("room=")) connect();
  },
});
