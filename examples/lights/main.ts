import { addLighting, type Asset, box, circle, createGame, defineScene, type Image, image } from "sprocket2d";

const SIDE = 40;

/** A picture of one flagstone, from its color at each point from -1 to 1. */
function flagstone(colorAt: (x: number, y: number) => number[]): Asset<Image> {
  const data = new Uint8ClampedArray(4 * SIDE * SIDE);
  const place = (pixel: number): number => (2 * pixel + 1) / SIDE - 1;
  for (let at = 0; at < SIDE * SIDE; at++) {
    data.set([...colorAt(place(at % SIDE), place(Math.floor(at / SIDE))), 255], 4 * at);
  }
  return image({ width: SIDE, height: SIDE, data });
}

const scene = defineScene({
  actions: { moon: "Space" },
  assets: {
    stone: flagstone((x, y) => (Math.max(Math.abs(x), Math.abs(y)) > 0.95 ? [110, 105, 100] : [190, 182, 170])),
    normals: flagstone((x, y) => [128 + 110 * x ** 7, 128 - 110 * y ** 7, 235]),
  },
  setup({ world, assets, time }) {
    world.addSprite({ image: assets.stone, tile: true, x: 400, y: 300, width: 800, height: 600 });
    const shapes = [box({ width: 60, height: 60 }), circle({ radius: 26 }), box({ width: 130, height: 20 })];
    for (let index = 0; index < 6; index++) {
      const [x, y] = [180 + 220 * (index % 3), index < 3 ? 190 : 430];
      const body = world.addBody({ type: "static", x, y, angle: index, shape: shapes[(index + (index >> 2)) % 3] });
      world.addSprite({ body, tint: "#a98d78" });
    }

    const lighting = addLighting(world, { ambient: "#16161f" });
    lighting.setNormalMap(assets.stone, assets.normals);
    const lamp = world.addSprite({ shape: circle({ radius: 8 }), x: 690, y: 310, tint: "#bdf", glow: 1 });
    lighting.addLight({ parent: lamp, radius: 520, cone: 0.9, color: "#5af", intensity: 1.3 });
    lamp.angle = 2.4;
    time.tween(lamp, { angle: 3.9 }, { duration: 3, ease: "sineInOut", yoyo: true, repeat: Infinity });
    return {
      torch: lighting.addLight({ x: 290, y: 300, radius: 330, color: "#ffb060", intensity: 1.2, softness: 10 }),
      moon: lighting.addDirectionalLight({ angle: 1, color: "#1c2238", visible: false }),
    };
  },
  tick({ input }, { moon }) {
    if (input.isPressed("moon")) moon.visible = !moon.visible;
  },
  draw({ input: { pointer } }, { torch }) {
    if (pointer.isInside) torch.teleport(pointer.x, pointer.y);
  },
});

export const game = await createGame({ canvas: document.querySelector("canvas")!, scene });
game.start();
