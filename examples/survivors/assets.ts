import {
  type Asset,
  atlas,
  bitmapFont,
  type DrawContext,
  image,
  type Particles,
  particles,
  type SceneContext,
  sound,
} from "sprocket2d";

export const COLORS = {
  ink: "#120e24",
  night: "#211b40",
  dusk: "#3d3470",
  violet: "#6b4fbb",
  lilac: "#a98be8",
  pale: "#e2d4ff",
  rose: "#e8548f",
  sky: "#5ba4f0",
  mint: "#6ff2b5",
  ember: "#d9483b",
  amber: "#ff9b3d",
  gold: "#ffd35c",
  cream: "#fff6d6",
};

const { cream, gold, amber, ember, dusk } = COLORS;
const art = atlas("art.json");
const dust = (color: string): Asset<Particles> =>
  particles({
    shape: "square",
    lifetime: [0.25, 0.6],
    speed: [20, 90],
    drag: 4,
    size: [3, 2, 1],
    color: [cream, color, color, dusk],
  });

/** Every scene lists them all, so they load once. */
export const assets = {
  art,
  font: bitmapFont("font.fnt"),
  meadow: image("meadow.png"),
  vignette: image("vignette.png", { filter: "linear" }),

  lilacDust: dust(COLORS.lilac),
  roseDust: dust(COLORS.rose),
  skyDust: dust(COLORS.sky),
  twinkles: particles({
    image: art,
    frame: "twinkle",
    lifetime: 0.16,
    speed: 0,
    size: [13, 9, 2],
    color: [cream, gold],
  }),
  embers: particles({
    shape: "square",
    lifetime: [0.2, 0.5],
    speed: [4, 22],
    gravity: { x: 0, y: -50 },
    size: [2.5, 2, 1],
    color: [cream, gold, amber, ember],
  }),
  fire: particles({
    shape: "square",
    lifetime: [0.3, 0.6],
    speed: [60, 260],
    drag: 5,
    size: [4, 3, 1],
    color: [cream, gold, amber, ember],
  }),

  battle: sound("battle.wav"),
  lullaby: sound("lullaby.wav"),
  shoot: sound("shoot.wav"),
  hit: sound("hit.wav"),
  pop: sound("pop.wav"),
  gem: sound("gem.wav"),
  dash: sound("dash.wav"),
  blast: sound("blast.wav"),
  hurt: sound("hurt.wav"),
  select: sound("select.wav"),
  confirm: sound("confirm.wav"),
  level: sound("level.wav"),
  bell: sound("bell.wav"),
  dawn: sound("dawn.wav"),
  dark: sound("dark.wav"),
};

export type Context = SceneContext<typeof assets>;
export type Drawing = DrawContext<typeof assets>;
