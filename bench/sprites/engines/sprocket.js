// `sprite`: each sprite is set through its properties. `bulk`: all at once, from the arrays.
// `plain`: lights without shadows.
// A frame is a whole frame of a game: a tick with its input and physics, then interpolated drawing.
import { addLighting, addRope, box, createGame, defineScene, image } from "sprocket2d";
import { HEIGHT, LIGHT_RADIUS, STEP_MS, WALL_SIZE, WIDTH } from "../page/scenes.js";

export default async function sprocket(scene, variant) {
  const { name, count, x, y, angle, tint, camera: corner } = scene;
  const columns = { x, y, angle };
  const updates = {
    bulk: (_, group) => group.set(columns),
    bunnies(_, { sprites }) {
      for (let i = 0; i < count; i++) {
        const sprite = sprites[i];
        sprite.x = x[i];
        sprite.y = y[i];
        sprite.angle = angle[i];
      }
    },
    sorted(_, { sprites }) {
      for (let i = 0; i < count; i++) {
        const sprite = sprites[i];
        sprite.x = x[i];
        sprite.y = y[i];
      }
    },
    world({ camera }) {
      camera.x = corner.x + WIDTH / 2;
      camera.y = corner.y + HEIGHT / 2;
    },
    flashes(_, { sprites }) {
      for (let i = 0; i < count; i++) sprites[i].flash = scene.flash[i];
    },
    lights(_, lights) {
      for (let i = 0; i < count; i++) {
        lights[i].x = x[i];
        lights[i].y = y[i];
      }
    },
    ropes(_, ropes) {
      for (let i = 0; i < count; i++) ropes[i].points.set(scene.ropes[i]);
    },
  };
  const setups = {
    flashes({ world, assets }) {
      // They spin and drift slowly, so that they stay in view for the whole run.
      const motionOf = (i) => ({ vx: scene.vx[i], vy: scene.vy[i], angularVelocity: 60 * scene.spin[i], sleep: false });
      const body = Array.from(x, (_, i) => world.addBody({ x: x[i], y: y[i], ...motionOf(i) }));
      return world.addSprites({ count, body, image: assets[0], tint: "#48f" });
    },
    lights({ world }) {
      const shape = box({ width: WALL_SIZE, height: WALL_SIZE });
      for (const wall of scene.walls) world.addBody({ type: "static", ...wall, shape });
      world.addSprite({ x: WIDTH / 2, y: HEIGHT / 2, width: WIDTH, height: HEIGHT });
      const lighting = addLighting(world);
      const look = { radius: LIGHT_RADIUS, intensity: 0.5, shadows: variant !== "plain" };
      return Array.from(x, () => lighting.addLight(look));
    },
    ropes: ({ world, assets }) => scene.ropes.map((points) => addRope(world, { points, image: assets[0] })),
  };

  const canvas = document.body.appendChild(document.createElement("canvas"));
  const game = await createGame({
    canvas,
    config: { window: { width: WIDTH, height: HEIGHT, resizable: false } },
    scene: defineScene({
      assets: Object.fromEntries(scene.textures.map((texture, index) => [index, image(texture)])),
      setup(context) {
        if (name in setups) return setups[name](context);
        const { world, assets } = context;
        if (name === "sorted") world.setLayer(0, { sort: "y" });
        return world.addSprites({ count, x, y, tint, image: Array.from(scene.texture, (index) => assets[index]) });
      },
      tick: updates[variant === "bulk" ? variant : name],
    }),
  });
  // Half a tick ahead, so that every frame lies between two ticks.
  game.frame(STEP_MS / 2000);
  return { gl: canvas.getContext("webgl2"), frame: () => game.frame(STEP_MS / 1000), stats: game.stats };
}
