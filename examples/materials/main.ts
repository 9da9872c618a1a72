import { type BlendMode, createGame, defineScene, image, shader } from "sprocket2d";

const BLENDS: BlendMode[] = ["normal", "additive", "multiply", "screen", "lighten", "darken", "exclusion", "subtract"];
const EIGHT = BLENDS.map((_, index) => 85 + 90 * index);

const dissolve = shader({
  fragment: `
    vec4 shade(vec2 uv) {
      float noise = fract(sin(dot(floor(uv * 24.), vec2(12.9, 78.2))) * 4375.5);
      return source(uv) * step(spriteParams().x, noise);
    }`,
});

/** Rings that grow ever finer, which show any shimmer. */
const rings = { width: 256, height: 256, data: new Uint8Array(4 * 256 * 256).fill(255) };
for (let at = 0; at < 256 * 256; at++) {
  rings.data.fill(128 + 127 * Math.cos((((at % 256) - 128) ** 2 + ((at >> 8) - 128) ** 2) / 120), 4 * at, 4 * at + 3);
}

const scene = defineScene({
  assets: { queen: image("assets/swarm/queen.png"), smooth: image(rings), raw: image(rings, { filter: "bilinear" }) },
  setup({ world, assets }) {
    const row = { count: EIGHT.length, image: assets.queen, scale: 0.33, x: EIGHT };
    world.addSprite({ x: 400, y: 335, width: 740, height: 50, tint: "#c98a4b" });
    world.addSprites({ ...row, y: 320, blend: BLENDS });
    world.addSprites({ count: 2, image: [assets.smooth, assets.raw], x: [320, 480], y: 480, scale: 0.3 });
    return {
      flashing: world.addSprites({ ...row, y: 80, flashColor: EIGHT.map((_, index) => (index % 2 ? "#f44" : "#fff")) }),
      dissolving: world.addSprites({ ...row, y: 190, shader: dissolve }),
    };
  },
  tick({ time }, { flashing, dissolving }) {
    flashing.sprites.forEach((sprite, index) => (sprite.flash = 1 - ((time.now + index / 8) % 1)));
    dissolving.sprites.forEach((sprite, index) => (sprite.params = [(time.now / 3 + index / 8) % 1]));
  },
  draw({ screen }) {
    const style = { size: 15, align: "center" } as const;
    BLENDS.forEach((blend, index) => screen.text(blend, { ...style, x: EIGHT[index], y: 372 }));
    screen.text("with mipmaps", { ...style, x: 320, y: 530 });
    screen.text("without", { ...style, x: 480, y: 530 });
  },
});

const canvas = document.querySelector("canvas")!;
export const game = await createGame({ canvas, config: { graphics: { background: "#2a3350" } }, scene });
game.start();
