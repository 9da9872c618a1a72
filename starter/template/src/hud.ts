import { column, defineScene, label } from "sprocket2d";

// A local scene: it only reads the level, and is no part of a replay or a saved game.
export const hud = defineScene({
  local: true,

  setup({ ui }, level: { stars: Set<unknown>; starCount: number }) {
    ui.adaptive = true; // On a phone, the text grows and uses the room around the picture.
    const score = ui.add(label({ anchor: "top-left", x: 28, y: 20, size: 36, weight: "bold" }));
    const hint = ui.add(label({ text: "Arrows to roll, Space to jump", anchor: "top", y: 70, color: "#c9c3f0" }));
    const cheer = label({ text: "You got them all!", variant: "title", size: 48, color: "#ffd95a", align: "center" });
    const children = [cheer, label({ text: "Jump to play again", align: "center" })];
    const banner = ui.add(column({ anchor: "top", y: 70, children }));
    return { level, score, hint, banner };
  },

  draw({ input }, { level, score, hint, banner }) {
    score.text = `${level.starCount - level.stars.size} / ${level.starCount}`;
    hint.visible = level.stars.size === level.starCount && input.lastDevice !== "touch";
    banner.visible = level.stars.size === 0;
  },
});
