import { box, circle, defineScene, image, particles } from "sprocket2d";
import { hud } from "./hud.js";

// In pixels and seconds, with y pointing down.
const GRAVITY = 1600;
const ROLL_SPEED = 320;
const JUMP_SPEED = 680;
const RADIUS = 22;

const GROUND = [
  { x: 480, y: 530, width: 1000, height: 60 },
  { x: -20, y: 0, width: 40, height: 1000 },
  { x: 980, y: 0, width: 40, height: 1000 },
  { x: 760, y: 390, width: 200, height: 20 },
  { x: 490, y: 290, width: 180, height: 20 },
  { x: 200, y: 210, width: 180, height: 20 },
];
const CRATES = [
  { x: 500, y: 482 },
  { x: 540, y: 482 },
  { x: 520, y: 446 },
];
const STARS = [
  { x: 300, y: 470 },
  { x: 880, y: 470 },
  { x: 760, y: 345 },
  { x: 490, y: 245 },
  { x: 200, y: 165 },
];

export const level = defineScene({
  // These are loaded before setup. A scale of 2 is for art drawn at twice the size.
  assets: {
    sky: image("art/sky.svg"),
    cog: image("art/cog.svg", { scale: 2 }),
    star: image("art/star.svg", { scale: 2 }),
    sparks: particles({ burst: 60, speed: [60, 360], drag: 3, size: [18, 2], color: ["#fff", "#fd5", "#f850"] }),
  },
  world: { gravity: { x: 0, y: GRAVITY } },

  // Runs once. What it returns is the scene's state.
  setup({ world, assets, time }) {
    world.addSprite({ image: assets.sky, x: 480, y: 270 });
    for (const { x, y, width, height } of GROUND) {
      const body = world.addBody({ type: "static", x, y, shape: box({ width, height, radius: 8 }) });
      world.addSprite({ body, tint: "#14122b" }); // With no image, a sprite draws its body's shape.
    }
    for (const place of CRATES) {
      const body = world.addBody({ ...place, shape: box({ width: 36, height: 36, radius: 4 }), density: 0.3 });
      world.addSprite({ body, tint: "#ffab70" });
    }
    const stars = STARS.map((place) => {
      const body = world.addBody({ type: "static", ...place, shape: circle({ radius: 16 }), sensor: true });
      const sprite = world.addSprite({ body, image: assets.star });
      time.tween(sprite, { y: -8 }, { duration: 0.7, ease: "sineInOut", yoyo: true, repeat: Infinity });
      return body;
    });
    const player = world.addBody({ x: 120, y: 478, shape: circle({ radius: RADIUS }) });
    world.addSprite({ body: player, image: assets.cog });
    return { player, stars: new Set(stars), starCount: stars.length };
  },

  // Runs 60 times a second. The names of the actions come from public/config.json.
  tick({ world, input, assets, scenes }, { player, stars }) {
    player.vx = ROLL_SPEED * input.axis("left", "right");
    player.angularVelocity = player.vx / RADIUS;
    const isStanding = world.contacts(player).some(({ sensor, normalY }) => !sensor && normalY > 0.5);
    if (isStanding && input.isPressed("jump")) player.vy = -JUMP_SPEED;

    for (const { other } of world.contactsBegun(player)) {
      if (!stars.delete(other)) continue;
      world.addEmitter({ particles: assets.sparks, x: other.x, y: other.y, once: true });
      other.destroy();
    }

    if (input.isPressed("restart") || (stars.size === 0 && input.isPressed("jump"))) scenes.replace(level);
  },

  // The text that lies over the level.
  hud,
});
