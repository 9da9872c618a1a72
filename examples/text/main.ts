import { bitmapFont, circle, atlas, clamp, createGame, defineScene, richText } from "sprocket2d";

const PARAGRAPHS = [
  "The quick brown fox jumps over the lazy dog, and wraps. 🦊",
  "素早い茶色の狐が、のんびりした犬を「ひょいっと」飛び越える。",
  "敏捷的棕色狐狸跳过了那只懒狗。👨‍👩‍👧 🇯🇵 👍🏽",
  "قفز الثعلب السريع (12 مرة) فوق الكلب في لعبة Sprocket الجديدة.",
  "השועל החום קפץ 3.5 מטרים מעל הכלב!",
];
const MUTED = "#9ba4c7";

const scene = defineScene({
  assets: {
    tiny: bitmapFont("assets/atlases/tiny.fnt", { filter: "nearest" }),
    props: atlas("assets/atlases/props.json", { filter: "nearest" }),
  },
  setup({ world, time, random }) {
    world.addSprite({ shape: circle({ radius: 46 }), x: 780, y: 500, tint: "#5661f0" });
    world.addSprite({ shape: circle({ radius: 30 }), x: 830, y: 420, tint: "#2fbf8f", layer: 2 });
    // These pass in front of one circle and behind the other.
    time.every(0.25, () => {
      const style = { size: 30, weight: "bold", color: "#ffd166", outline: 3 } as const;
      const number = world.addText({ text: `-${random.integer(1, 99)}`, style, x: 780, y: 500, layer: 1 });
      const to = { x: random.integer(700, 880), y: 340, scale: 1.5, alpha: 0 };
      time.tween(number, to, { duration: 1.2, onComplete: () => number.destroy() });
    });
    return { width: 440 };
  },
  tick({ input }, state) {
    if (input.pointer.isInside) state.width = clamp(input.pointer.x - 40, 260, 520);
  },
  draw({ screen, assets, time }, { width }) {
    screen.text("Text", { x: 40, y: 24, size: 56, weight: "bold", outline: 4, outlineColor: "#5661f0" });
    let y = 120;
    for (const [index, text] of PARAGRAPHS.entries()) {
      const align = index < 3 ? "left" : "right";
      const style = { size: 20, maxWidth: width - 24, align } as const;
      const { height } = screen.measureText(text, style);
      screen.rect({ x: 40, y, width, height: height + 20, radius: 10, color: "#1d2238" });
      screen.text(text, { ...style, x: align === "left" ? 52 : 28 + width, y: y + 10 });
      y += height + 32;
    }

    const line = richText([
      "Bring me the ",
      { text: "golden key", color: "#ffd166", weight: "bold" },
      " ",
      { image: assets.props.frame("key"), size: 20, alt: "key" },
      ", and ",
      { text: "hurry!", size: 32, italic: true, color: "#ff8a8a" },
    ]);
    screen.text(line, { x: 40, y: 585, size: 20, reveal: (20 * time.now + 30) % (line.length + 40) });

    screen.text(`Score ${time.ticks * 17}`, { x: 984, y: 40, size: 32, align: "right", font: "monospace" });
    screen.text("Serif, italic and spaced", {
      x: 984,
      y: 120,
      align: "right",
      font: "serif",
      italic: true,
      letterSpacing: 2,
    });
    screen.text("Small print stays sharp at 11 pixels.", { x: 984, y: 164, size: 11, align: "right", color: MUTED });
    screen.text("BITMAP FONT", { x: 984, y: 200, align: "right", font: assets.tiny, size: 4 * assets.tiny.size });
    screen.text("Turned", { x: 660, y: 300, align: "center", baseline: "middle", angle: -0.3, color: "#ff8a8a" });
  },
});

export const game = await createGame({
  canvas: document.querySelector("canvas")!,
  config: { window: { width: 1024, height: 640 }, graphics: { background: "#0d1020" } },
  scene,
});
game.start();
