import { column, defineScene, type ItemLook, itemGrid, label, panel, picture, row } from "sprocket2d";
import { ASSETS, COLORS } from "../assets.js";
import { type Item, ITEMS } from "../play/journey.js";
import type { Party } from "../play/party.js";
import { choice, openMenu } from "./theme.js";

const CELL = 24;

/** The party's bag. It only asks for changes, which the party makes for every player at once. */
export const bag = defineScene({
  name: "bag",
  local: true,
  below: "tick",
  context: "UI",
  assets: ASSETS,
  setup(context, party: Party) {
    const { ui, game, input, scenes, assets } = context;
    const look = (item: Item): ItemLook => {
      const { name, text } = ITEMS[item];
      return { image: assets.art.frame(item), text: name, tooltip: `${name}\n${text}` };
    };
    const cells = { items: [], look, cellSize: CELL, cellSkin: { normal: assets.art.frame("cell"), slice: 4 } };
    const contents = itemGrid<Item>({
      ...cells,
      name: "Bag",
      columns: 6,
      width: 6 * (CELL + 4),
      onClick: (_, index) => game.send(["give", index, input.index]),
      onDrop: ({ fromIndex, toIndex }) => game.send(["move", fromIndex, toIndex]),
    });
    const knights = party.heroes.flatMap((hero) => {
      if (!hero) return [];
      const { seat } = hero;
      const name = `Knight ${seat + 1}`;
      const onDrop = ({ fromIndex }: { fromIndex: number }): void => game.send(["give", fromIndex, seat]);
      return { seat, slot: itemGrid<Item>({ ...cells, name, columns: 1, width: CELL + 4, draggable: false, onDrop }) };
    });
    const portraits = knights.map(({ seat, slot }) =>
      column({ align: "center", gap: 0, children: [picture({ image: assets.art.frame(`stand ${seat} 0`) }), slot] }),
    );
    const hint = label({ text: "Click to use, or drag to a knight", color: COLORS.steel });
    const children = [label({ text: "The bag", color: COLORS.gold }), contents, row({ children: portraits }), hint];
    const close = choice("Close", (ui.onCancel = [scenes, "pop"]));
    openMenu(context, [panel({ layout: "column", align: "center", padding: 8, gap: 4, children }), close], 0.35);
    contents.focus();
    return { party, contents, knights };
  },
  tick(_, { party: { journey }, contents, knights }) {
    contents.items = journey.bag;
    for (const { seat, slot } of knights) slot.items = [journey.worn[seat]];
  },
});
