import { atlas, bitmapFont, type DrawContext, particles, type SceneContext, sound } from "sprocket2d";

export const COLORS = {
  ink: "#16121f",
  pitch: "#262238",
  stone: "#5d5c75",
  steel: "#c3cadb",
  white: "#fff8e7",
  red: "#e0464e",
  amber: "#ff8f3a",
  gold: "#ffd659",
  lime: "#a6e06a",
  sky: "#54a0e8",
  violet: "#9a5fd6",
};
export const SEAT_COLORS = [COLORS.red, COLORS.sky, COLORS.lime, COLORS.violet];

/** The drawing order. Only the minimap shows the last two. */
export const LAYER = { floor: 0, actors: 1, effects: 2, fog: 3, chart: 4, pins: 5 };
export const CHART_LAYERS = [LAYER.chart, LAYER.pins];

export const WORLD = { layers: ["hero", "foe", "barrel", "shot"], unitsPerMeter: 16 };

const { white, gold, amber, red, stone } = COLORS;

export const ASSETS = {
  art: atlas("art.json"),
  font: bitmapFont("font.fnt"),
  swing: sound("swing.wav"),
  hit: sound("hit.wav"),
  hurt: sound("hurt.wav"),
  dash: sound("dash.wav"),
  blast: sound("blast.wav"),
  coin: sound("coin.wav"),
  loot: sound("loot.wav"),
  roar: sound("roar.wav"),
  select: sound("select.wav"),
  chips: particles({ shape: "square", speed: [30, 120], drag: 6, lifetime: [0.2, 0.5], size: [3, 2, 0] }),
  fire: particles({
    shape: "circle",
    speed: [20, 210],
    drag: 5,
    lifetime: [0.3, 0.7],
    size: [12, 8, 1],
    color: [white, gold, amber, red, `${stone}00`],
  }),
};

export type Context = SceneContext<typeof ASSETS>;
export type Drawing = DrawContext<typeof ASSETS>;
