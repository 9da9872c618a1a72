import { pack } from "../pack.js";
import { Raster } from "../raster.js";

const [INK, WHITE, STEEL, TEAL, GOLD, AMBER, RED, WOOD] = [
  0x141824ff, 0xffffffff, 0xb8c4d8ff, 0x4cc9b0ff, 0xffd166ff, 0xe09a2bff, 0xef476fff, 0x9a6a44ff,
];

/** Three pixels by five: an octal digit for each row. */
const LETTERS = `25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 57755
  65555 25552 65644 25563 65655 34216 72222 55557 55552 55775 55255 55222 71247`.split(/\s+/);

function robot({ step = 0, bob = 0, blink = false }) {
  return new Raster(24, 24)
    .rect(8 + step, 17, 3, 6 - Math.max(step, 0) / 2, STEEL)
    .rect(13 - step, 17, 3, 6 + Math.min(step, 0) / 2, STEEL)
    .rect(7, 12 + bob, 10, 6, TEAL)
    .rect(11, 14 + bob, 2, 2, GOLD)
    .rect(6, 5 + bob, 12, 7, STEEL)
    .rect(11, 2 + bob, 2, 3, RED)
    .rect(10, (blink ? 9 : 7) + bob, 2, blink ? 1 : 3, INK)
    .rect(14, (blink ? 9 : 7) + bob, 2, blink ? 1 : 3, INK)
    .outline(INK);
}

function robotSheet() {
  const poses = [
    [{}, 1200],
    [{ blink: true }, 120],
    [{ step: -2, bob: 1 }, 160],
    [{}, 80],
    [{ step: 2, bob: 1 }, 160],
  ];
  const frames = poses.map(([pose, duration], index) => [
    `robot ${index}`,
    { raster: robot(pose), trim: true, duration },
  ]);
  const frameTags = [
    { name: "idle", from: 0, to: 1, direction: "forward" },
    { name: "walk", from: 2, to: 4, direction: "pingpong" },
  ];
  return pack(Object.fromEntries(frames), { image: "robot.png", frameTags });
}

function props() {
  const flag = new Raster(24, 24)
    .paint((x, y) => x > 6 && x < 19 - 2.5 * Math.abs(y - 8) && RED)
    .rect(5, 3, 2, 19, WOOD);
  const key = new Raster(24, 24)
    .ellipse(7, 10, 4, 4, GOLD)
    .rect(6, 9, 2, 2, INK)
    .rect(10, 9, 11, 2, GOLD)
    .rect(15, 11, 2, 2, AMBER)
    .rect(19, 11, 2, 3, AMBER);
  return pack(
    {
      flag: { raster: flag.outline(INK), trim: true, rotate: true, pivot: { x: 0.125, y: 1 } },
      key: { raster: key.outline(INK), trim: true, rotate: true },
    },
    { image: "props.png" },
  );
}

function coins() {
  const sheet = new Raster(1 + 4 * 18, 18);
  [6, 4.5, 1.5, 4.5].forEach((radius, index) => {
    const coin = new Raster(16, 16).ellipse(8, 8, radius, 6, AMBER).ellipse(8, 8, radius - 1.2, 4.5, GOLD);
    sheet.stamp(coin.outline(INK), 1 + index * 18, 1);
  });
  return sheet;
}

function font() {
  const page = new Raster(LETTERS.length * 4, 5).paint(
    (x, y) => x % 4 < 3 && LETTERS[x >> 2][y] & (4 >> (x % 4)) && WHITE,
  );
  const char = (id, x, width) =>
    `char id=${id} x=${x} y=0 width=${width} height=5 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15`;
  const lines = [
    'info face="Tiny" size=5 unicode=1',
    `common lineHeight=7 base=5 scaleW=${page.width} scaleH=5 pages=1`,
    'page id=0 file="tiny.png"',
    `chars count=${LETTERS.length + 1}`,
    char(32, 0, 0),
    ...LETTERS.map((_, index) => char(65 + index, index * 4, 3)),
  ];
  return { "tiny.png": page.toPng(), "tiny.fnt": `${lines.join("\n")}\n` };
}

const files = (name, { page, json }) => ({
  [`${name}.png`]: page.toPng(),
  [`${name}.json`]: `${JSON.stringify(json, null, 2)}\n`,
});

export default () => ({
  ...files("robot", robotSheet()),
  ...files("props", props()),
  "coin.png": coins().toPng(),
  ...font(),
});
