import { button, defineScene, label, panel, row, type Widget } from "sprocket2d";
import { assets, COLORS } from "../assets.js";
import { formatClock, formatCount } from "../format.js";
import type { Run } from "../night/run.js";
import { startOf, WAVES } from "../night/waves.js";
import { sendTo } from "../orders.js";
import { bestKills } from "../records.js";
import { BUTTON, openMenu } from "./theme.js";

const figure = (name: string, value: string): Widget =>
  row({
    width: "fill",
    justify: "space-between",
    align: "center",
    children: [label({ text: name, color: COLORS.lilac }), label({ text: value, size: 16 })],
  });

export const ending = defineScene({
  name: "ending",
  local: true,
  context: "Menu",
  assets,
  setup(context, { phase, clock, wave, firstWave, kills, hero }: Run) {
    const { game, audio, assets } = context;
    const hasWon = phase === "dawn";
    const again = button({ ...BUTTON, text: "Another night", onClick: () => sendTo(game, { wave: firstWave }) });
    const leave = button({ ...BUTTON, text: "Title", onClick: () => sendTo(game, { leave: true }) });
    const buttons = row({ gap: 6, children: [again, leave] });
    const figures = [
      figure("Time", formatClock(clock - startOf(firstWave))),
      figure("Wave", `${wave + 1}/${WAVES.length}`),
      figure("Level", `${hero.level}`),
      figure("Foes burned", formatCount(kills)),
      figure("Best whole night", formatCount(bestKills())),
    ];
    openMenu(context, {
      title: hasWon ? "Dawn breaks" : "Snuffed out",
      color: hasWon ? COLORS.gold : COLORS.rose,
      children: [panel({ width: 266, layout: "column", gap: 0, padding: 10, children: figures }), buttons],
      dimming: hasWon ? 0.15 : 0.7,
      arrival: 0.75,
      onResize: ({ width }) => void (buttons.layout = width < 280 ? "column" : "row"),
    });
    again.focus();
    audio.playMusic(assets.lullaby, { fade: 3 });
  },
});
