import { column, defineScene, label, panel, picture, row, sound } from "sprocket2d";
import { applyTheme, COLORS, SHARED } from "../look.js";
import type { LevelName } from "../play/play.js";
import { profileOf } from "../profile.js";
import { topOfHud } from "./hud.js";

/** How long a line takes to appear. */
const LINE_TICKS = 48;
const ADVANCE = ["jump", "ui_confirm", "MouseLeftClick"];

export const dialogue = defineScene({
  name: "dialogue",
  local: true,
  context: "Dialogue",
  assets: { ...SHARED, talk: sound("talk.wav") },
  setup(context, topic: LevelName) {
    const { ui, game, time, assets } = context;
    const profile = profileOf(game);
    applyTheme(context);
    const speech = label({ width: "fill" });
    const key = label({ color: COLORS.peach });
    const arrow = picture({ image: assets.art.frame("more") });
    const more = row({
      gap: 3,
      children: [key, arrow],
    });
    const speaker = row({ children: [label({ text: profile.words.owl, color: COLORS.gold, width: "fill" }), more] });
    const children = [
      picture({ image: assets.art.frame("owl 0"), width: 32, height: 34 }),
      column({ width: "fill", height: "fill", gap: 2, children: [speaker, speech] }),
    ];
    const box = panel({ anchor: "top", width: 320, layout: "row", padding: 8, gap: 9, blocksPointer: false, children });
    ui.add(box);
    ui.onResize = (room) => {
      box.height = room.width < 320 ? 72 : 54;
      const below = room.picture.y + room.picture.height + 4;
      box.y = room.height - below > box.height ? below : topOfHud(room) + 30;
    };
    time.tween(arrow, { y: 2 }, { duration: 0.3, yoyo: true, repeat: Infinity });
    return { lines: profile.words.talks[topic], speech, key, more, line: 0, ticks: 0 };
  },
  tick({ input, scenes, audio, assets, game }, state) {
    const { lines } = state;
    const isWhole = state.ticks >= LINE_TICKS;
    if (!isWhole && state.ticks++ % 5 === 0) audio.play(assets.talk, { pitch: 1 + (state.ticks % 3) / 8 });

    if (input.isPressed("ui_cancel")) scenes.pop();
    else if (ADVANCE.some((action) => input.isPressed(action))) {
      if (!isWhole) state.ticks = LINE_TICKS;
      else if (state.line === lines.length - 1) scenes.pop();
      else Object.assign(state, { line: state.line + 1, ticks: 0 });
    }
    const text = profileOf(game).withPrompts(lines[state.line]);
    state.speech.text = text.slice(0, Math.ceil((text.length * state.ticks) / LINE_TICKS));
    state.key.text = input.lastDevice === "touch" ? "" : profileOf(game).withPrompts("[{jump}]");
    state.more.alpha = Number(isWhole);
  },
});
