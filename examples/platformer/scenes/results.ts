import { column, defineScene, label, panel, row, type Widget } from "sprocket2d";
import { applyTheme, COLORS, heading, lettering, menuButton, SHARED } from "../look.js";
import { GEMS_IN_LEVEL, LEVELS, type Run } from "../play/play.js";
import { bestScore, place, profileOf } from "../profile.js";
import { clock } from "./hud.js";

/** Seconds of nightfall before the card appears. */
export const RESULTS_DELAY = 2;

const figure = (name: string, value: string): Widget =>
  row({ width: 104, children: [label({ text: name, width: "fill" }), label({ text: value, color: COLORS.gold })] });

/** The card that lies on the ending. */
export const results = defineScene({
  name: "results",
  local: true,
  context: "UI",
  assets: SHARED,
  setup(context, run: Run) {
    const { ui, time, assets, game } = context;
    const { words } = profileOf(game);
    const best = Math.max(bestScore(), run.score);
    place.forget(game);
    applyTheme(context);
    const again = menuButton(words.again, () => game.send("quit"));
    const figures = [
      figure(words.gems, `${run.gems} / ${GEMS_IN_LEVEL * LEVELS.length}`),
      figure(words.time, clock(run.seconds)),
      figure(words.score, `${run.score}`),
      figure(run.score === best ? words.newBest : words.best, `${best}`),
    ];
    const children = [
      heading(context, words.ending),
      label({ ...lettering(game, assets), text: words.epilogue, align: "center" }),
      panel({ layout: "column", padding: 10, gap: 2, children: figures }),
      again,
    ];
    time.after(RESULTS_DELAY, () => {
      const card = ui.add(column({ anchor: "center", y: -6, align: "center", gap: 7, alpha: 0, children }));
      time.tween(card, { alpha: 1 }, { duration: 1 });
      again.focus();
    });
  },
});
