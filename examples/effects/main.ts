import {
  bloom,
  blur,
  circle,
  colorGrade,
  createGame,
  defineScene,
  image,
  outline,
  type Rect,
  vignette,
} from "sprocket2d";

const [WIDTH, HEIGHT] = [266, 300];
const EFFECTS = {
  plain: [],
  bloom: [bloom({ threshold: 0.9, strength: 1.5 })],
  blur: [blur({ radius: 3 })],
  colorGrade: [colorGrade({ saturation: 0.2, contrast: 1.2, tint: "#ffd9a0" })],
  vignette: [vignette({ strength: 0.9, radius: 0.2 })],
  outline: [outline({ width: 3, color: "#ffd166" })],
};
const viewportOf = (index: number): Rect => ({
  x: WIDTH * (index % 3),
  y: index < 3 ? 0 : HEIGHT,
  width: WIDTH,
  height: HEIGHT,
});

const scene = defineScene({
  assets: { queen: image("assets/swarm/queen.png") },
  setup({ world, camera, assets }) {
    camera.visible = false;
    Object.values(EFFECTS).forEach((effects, index) =>
      world.addCamera({ x: 0, y: 0, viewport: viewportOf(index), effects }),
    );
    world.addSprite({ image: assets.queen, scale: 0.6, tint: "#ddd" });
    const orbit = world.addSprite();
    world.addSprites({
      count: 2,
      parent: orbit,
      shape: circle({ radius: 10 }),
      x: [-100, 100],
      tint: ["#6ef", "#ff7"],
    });
    return orbit;
  },
  tick: ({ time }, orbit) => void (orbit.angle = time.now),
  draw({ screen }) {
    Object.keys(EFFECTS).forEach((name, index) => {
      const { x, y } = viewportOf(index);
      screen.text(name, { x: x + WIDTH / 2, y: y + 268, size: 18, align: "center" });
    });
  },
});

const canvas = document.querySelector("canvas")!;
export const game = await createGame({ canvas, config: { graphics: { background: "#3b4670" } }, scene });
game.start();
