import { type Button, button, column, defineScene, label, panel, picture } from "sprocket2d";
import { assets, COLORS } from "../assets.js";
import { formatCount } from "../format.js";
import { WAVES } from "../night/waves.js";
import { sendTo } from "../orders.js";
import { bestKills, place } from "../records.js";
import { applyTheme, BUTTON, options } from "./theme.js";

const MAX_LOGO_SCALE = 3;

export const titleMenu = defineScene({
  name: "title menu",
  local: true,
  context: "Menu",
  assets,
  setup(context) {
    const { ui, assets, game } = context;
    applyTheme(context);
    const start = (text: string, wave: number): Button =>
      button({ ...BUTTON, text, onClick: () => sendTo(game, { wave }) });
    const buttons = [start("Light the lantern", 0), start("Skip to 20,000 foes", WAVES.length - 1), options(context)];
    const resume = place.offer(game, button({ ...BUTTON, text: "Continue" }));
    const image = assets.art.frame("logo");
    const logo = picture({ image, name: "Mothlight" });
    const tagline = label({ text: "Keep the flame alive until dawn", color: COLORS.pale });
    const best = label({ text: bestKills() > 0 ? `Best: ${formatCount(bestKills())} burned` : "", color: COLORS.gold });
    const plate = panel({ layout: "row", padding: 2, color: `${COLORS.ink}c0`, children: [tagline] });
    // The lantern shows between the two.
    const above = column({ align: "center", gap: 4, children: [logo, plate] });
    const below = column({ align: "center", gap: 4, children: [resume, ...buttons, best] });
    const page = ui.add(column({ anchor: "center", align: "center", children: [above, below] }));
    ui.onResize = ({ width, height }) => {
      const scale = Math.min(width / image.width, height / (6 * image.height), MAX_LOGO_SCALE);
      logo.width = Math.max(Math.floor(scale), 1) * image.width;
      page.gap = Math.min(Math.max(height - 190, 8), 100);
      page.y = page.gap / 6;
    };
    buttons[0].focus();
  },
});
