import { defineScene, type Scene, sound } from "sprocket2d";
import { NEW_RUN } from "../play/play.js";
import { level } from "./level.js";
import { titleMenu } from "./title-menu.js";
import { addVista, VISTA } from "./vista.js";

export const title: Scene = defineScene({
  name: "title",
  context: "UI",
  hud: titleMenu,
  assets: { ...VISTA, theme: sound("theme.wav") },
  setup(context) {
    const { world, audio, assets, time } = context;
    audio.playMusic(assets.theme, { fade: 0.5 });

    const { minuteHand } = addVista(context);
    time.tween(minuteHand, { angle: -0.5 }, { duration: 0.5, ease: "expoIn", yoyo: true, repeat: Infinity });
    const logo = world.addSprite({ image: assets.art.frame("logo"), x: 192, y: 44 });
    const gear = world.addSprite({ image: assets.art.frame("logo gear"), parent: logo, x: -20, y: -1, depth: 1 });
    time.tween(logo, { y: 47 }, { duration: 2, ease: "sineInOut", yoyo: true, repeat: Infinity });
    time.every(0.56, () => time.tween(gear, { angle: gear.angle + Math.PI / 10 }, { duration: 0.3, ease: "backOut" }));
  },
  onEvent({ scenes }, event) {
    if (event.type === "message" && event.data === "play") scenes.replace(level, NEW_RUN, { fade: 0.5 });
  },
});
