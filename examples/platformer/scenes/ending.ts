import { defineScene, image, particles, type Scene, sound } from "sprocket2d";
import { COLORS } from "../look.js";
import type { Run } from "../play/play.js";
import { recordScore } from "../profile.js";
import { results, RESULTS_DELAY } from "./results.js";
import { title } from "./title.js";
import { addVista, VISTA } from "./vista.js";

const NIGHTFALL = { duration: 3, ease: "sineInOut" } as const;

export const ending: Scene<Run, Run> = defineScene({
  name: "ending",
  context: "UI",
  hud: results,
  assets: {
    ...VISTA,
    midnight: image("midnight.png"),
    theme: sound("theme.wav"),
    chime: sound("chime.wav"),
    bang: sound("firework.wav"),
    firework: particles({
      shape: "square",
      burst: 90,
      speed: [30, 85],
      drag: 2,
      gravity: { x: 0, y: 22 },
      lifetime: [0.9, 1.6],
      size: [2, 2, 1],
      color: ["#fff", "#fff", "#fff0"],
    }),
  },
  setup(context, run: Run) {
    const { world, audio, assets, time, random } = context;
    recordScore(run.score);
    audio.playMusic(assets.theme, { fade: 3 });
    for (const delay of [0, 1, 2]) audio.play(assets.chime, { delay });

    const { clouds, land, minuteHand, hourHand, tock } = addVista(context);
    const night = world.addSprite({ image: assets.midnight, x: 192, y: 108, layer: -2, alpha: 0 });
    tock.play(assets.art.clip("cheer"));
    time.tween(night, { alpha: 1 }, NIGHTFALL);
    time.tween(clouds, { alpha: 0.12 }, NIGHTFALL);
    for (const sprite of land) time.tween(sprite, { tint: 0x8088c0 }, NIGHTFALL);
    time.tween(hourHand, { angle: 2 * Math.PI }, NIGHTFALL);
    time.tween(minuteHand, { angle: 10 * Math.PI }, NIGHTFALL);

    const launch = (): void => {
      const [x, y] = [random.pick([50, 330]) + random.range(-45, 45), random.range(20, 100)];
      const tint = random.pick([COLORS.gold, COLORS.cyan, COLORS.red, COLORS.peach]);
      world.addEmitter({ particles: assets.firework, x, y, tint, layer: -1, once: true });
      audio.play(assets.bang, { volume: 0.4, pitch: random.range(0.8, 1.3), pan: x / 384 - 0.5 });
    };
    time.after(RESULTS_DELAY, () => time.every(0.55, launch));
    return run;
  },
  onEvent({ scenes }, event) {
    if (event.type === "message" && event.data === "quit") scenes.replace(title, undefined, { fade: 0.5 });
  },
});
