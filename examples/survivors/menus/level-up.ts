import {
  type Button,
  button,
  column,
  defineScene,
  label,
  panel,
  picture,
  row,
  type UiRoom,
  type Widget,
} from "sprocket2d";
import { assets, COLORS, type Context } from "../assets.js";
import type { Run } from "../night/run.js";
import { sendTo } from "../orders.js";
import { MAX_RANK, type Upgrade, UPGRADES } from "../upgrades.js";
import { isCramped, openMenu } from "./theme.js";

/** Long enough to stop pressing the dash button, and to see that there is something to read. */
const ARRIVAL_SECONDS = 0.75;

/** A tall card or, given the width of a small screen, a strip. */
function card({ assets, game, scenes }: Context, upgrade: Upgrade, rank: number, stripWidth?: number): Button {
  const { name, icon, text } = UPGRADES[upgrade];
  const image = assets.art.frame(icon);
  const pip = (index: number): string => (index < rank ? COLORS.gold : index === rank ? COLORS.mint : COLORS.ink);
  const pips = row({
    gap: 2,
    children: Array.from({ length: MAX_RANK }, (_, index) =>
      panel({ width: stripWidth ? 6 : 12, height: 4, color: pip(index), blocksPointer: false }),
    ),
  });
  const portrait = (scale: number, size: number): Widget => {
    const children = [picture({ image, width: scale * image.width, height: scale * image.height })];
    return column({ width: size, height: size, align: "center", justify: "center", children });
  };
  const onClick = (): void => {
    sendTo(game, { learn: upgrade });
    scenes.pop();
  };
  const shared = { name: `${name}. ${text}`, onClick };

  if (stripWidth) {
    const top = row({ children: [label({ text: name, color: COLORS.gold, width: "fill" }), pips] });
    const words = column({ width: "fill", gap: 2, children: [top, label({ text, color: COLORS.pale })] });
    const inside = row({ width: "fill", height: "fill", padding: 6, gap: 6, children: [portrait(2, 28), words] });
    return button({ ...shared, width: stripWidth, height: stripWidth < 260 ? 60 : 46, children: [inside] });
  }
  const children = [
    portrait(4, 56),
    label({ text: name, size: 16, color: COLORS.gold }),
    pips,
    label({ text, width: 120, align: "center", color: COLORS.pale }),
  ];
  const inside = column({ anchor: "top", y: 12, gap: 7, align: "center", children });
  return button({ ...shared, width: 148, height: 156, children: [inside] });
}

export const levelUp = defineScene({
  name: "level up",
  local: true,
  context: "Menu",
  assets,
  setup(context, { hero, offers }: Run) {
    const hand = row();
    const deal = (room: UiRoom): void => {
      const stripWidth = isCramped(room) ? Math.min(room.width - 12, 320) : undefined;
      for (const old of hand.children) old.remove();
      Object.assign(hand, stripWidth ? { layout: "column", gap: 4 } : { layout: "row", gap: 10 });
      const cards = offers.map((upgrade) => hand.add(card(context, upgrade, hero.ranks[upgrade], stripWidth)));
      cards[cards.length >> 1].focus();
    };
    openMenu(context, {
      title: `Level ${hero.level}`,
      color: COLORS.mint,
      children: [label({ text: "Feed the flame", variant: "hint" }), hand],
      arrival: ARRIVAL_SECONDS,
      onResize: deal,
    });
    context.audio.play(context.assets.level, { outlivesScene: true });
  },
});
