import {
  atlas,
  column,
  createGame,
  defineScene,
  type ItemDrop,
  itemGrid,
  type ItemLook,
  label,
  panel,
} from "sprocket2d";
import { progressBar, row, tabs } from "sprocket2d";

const KINDS = [
  { name: "Heart", frame: "heart", about: "Gives back some health.", heals: 20 },
  { name: "Gem", frame: "big gem", about: "Worth something, somewhere." },
  { name: "Lodestone", frame: "magnet", about: "Draws gems near. It can be worn.", isWorn: true },
  { name: "Swift boot", frame: "boot", about: "Only the left one. It can be worn.", isWorn: true },
  { name: "Lamp oil", frame: "flame", about: "Do not drink.", heals: -15 },
  { name: "Hourglass", frame: "hourglass", about: "Half full." },
];
const BAG_SIZE = 30;
const WARES = 100_000;

interface Stack {
  kind: (typeof KINDS)[number];
  count: number;
}

/** The grids only report a drop. This game swaps the two cells, if the other item may go where this one was. */
function swap({ item, from, fromIndex, to, toIndex }: ItemDrop<Stack>): void {
  const other = to.items[toIndex];
  if (other && from.accepts?.(other, fromIndex) === false) return;
  to.items = to.items.with(toIndex, item);
  from.items = from.items.with(fromIndex, other);
}

const inventory = defineScene({
  local: true,
  context: "UI",
  assets: { art: atlas("assets/survivors/art.json", { filter: "nearest" }) },
  setup({ ui, assets }) {
    const look = ({ kind, count }: Stack): ItemLook => ({
      image: assets.art.frame(kind.frame),
      text: kind.name,
      count: count > 1 ? count : undefined,
      tooltip: `${kind.name}\n${kind.about}`,
    });
    const health = progressBar({
      name: "Health",
      value: 45,
      max: 100,
      format: (value) => `${value} / 100`,
      color: "#c2365a",
      width: "fill",
    });
    const worn = itemGrid<Stack>({
      name: "Worn",
      items: [null, null],
      look,
      accepts: ({ kind }) => kind.isWorn === true,
      onDrop: swap,
    });
    const bag = itemGrid<Stack>({
      name: "Bag",
      items: Array.from(
        { length: BAG_SIZE },
        (_, index) => KINDS[index] && { kind: KINDS[index], count: KINDS[index].heals ? 3 : 1 },
      ),
      height: "fill",
      look,
      onDrop: swap,
      onClick({ kind, count }, index) {
        if (!kind.heals) return;
        health.value = Math.min(Math.max(health.value + kind.heals, 0), health.max);
        bag.items = bag.items.with(index, count > 1 ? { kind, count: count - 1 } : null);
      },
    });
    const shop = itemGrid({
      name: "Shop",
      items: Array.from({ length: WARES }, (_, index) => KINDS[index % KINDS.length]),
      columns: 1,
      cellSize: 44,
      height: "fill",
      look: (kind, index) => ({ ...look({ kind, count: 1 }), count: `No. ${index + 1}` }),
      onClick(kind) {
        const free = bag.items.findIndex((stack) => !stack);
        if (free >= 0) bag.items = bag.items.with(free, { kind, count: 1 });
      },
    });

    const belongings = column({ height: "fill", gap: 0, children: [row({ children: [worn, health] }), bag] });
    const pages = [
      { text: "Bag", content: belongings },
      { text: "Shop", content: shop },
    ];
    const children = [label({ text: "Inventory", variant: "title" }), tabs({ name: "Pages", height: "fill", pages })];
    const card = ui.add(panel({ anchor: "center", width: 500, layout: "column", children }));
    ui.adaptive = true;
    ui.onResize = ({ height }) => {
      card.height = Math.min(height - 16, 580);
      children[0].visible = height > 520;
    };
    bag.focus();
    return { worn, bag, shop, health };
  },
});

const canvas = document.querySelector("canvas")!;
const config = { window: { width: 800, height: 600, scaling: "expand" }, graphics: { background: "#0d1020" } } as const;
export const game = await createGame({ canvas, config, scene: inventory });
export const widgets = game.scenes.stateOf(inventory)!;
game.start();
