// The names that a short block of the manual may use without declaring them, with their types.

const assets = `{
  bird: S.Image; open: S.Image; shut: S.Image; frame: S.Image; start1: S.Image; start2: S.Image; start3: S.Image;
  robot: S.Atlas; pixels: S.BitmapFont; click: S.Sound; hit: S.Sound; theme: S.Sound; sparks: S.Particles; map: S.Tilemap;
  walker: S.CharacterKind;
}`;

const CONTEXT = "world camera input audio ui scenes entities time random screen log game".split(" ");
const each = (names, type) => Object.fromEntries(names.split(" ").map((name) => [name, type]));

const EVERYWHERE = {
  ...Object.fromEntries(CONTEXT.map((name) => [name, `S.SceneContext["${name}"]`])),
  ...each("scene title intro level pauseMenu", "S.Scene"),
  ...each("body chassis wheel", "S.Body"),
  ...each("hero sprite", "S.Sprite"),
  ...each("xs ys angles", "Float32Array"),
  ...each("x y score", "number"),
  ...each("offerRetry drawMap", "() => void"),
  ...each("describe it beforeEach afterEach expect", "any"),
  assets,
  canvas: "HTMLCanvasElement",
  colors: "Uint32Array",
  idle: "S.AnimationClip",
  map: "S.RenderTarget",
  readFile: "(path: string) => Promise<Uint8Array>",
  signal: "AbortSignal",
  story: "string",
};

const BY_PAGE = {
  "docs/game.md": { level: "S.Scene<unknown, { number: number }>" },
  "docs/input.md": { hero: "S.Character" },
  "docs/paths.md": { level: "S.Level" },
  "docs/online.md": { match: 'import("sprocket2d/online").Match', report: "(tick: number, file: Uint8Array) => void" },
  "docs/recipes.md": {
    level: "S.Level",
    grid: "S.NavGrid",
    Foe: 'typeof import("./foe.js").Foe',
    Hero: 'typeof import("./hero.js").Hero',
  },
  "docs/resources.md": { hero: "S.Atlas" },
};

export const surroundingsOf = (page) => ({ ...EVERYWHERE, ...BY_PAGE[page] });
