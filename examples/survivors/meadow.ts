import { addLighting, type Body, type Sprite, type Vec2 } from "sprocket2d";
import { COLORS, type Context, type Drawing } from "./assets.js";

/** The drawing order. */
export const LAYER = { ground: 0, light: 1, pickups: 2, foes: 3, effects: 4, numbers: 5, hero: 6 };
/** Enough tiles for the widest view. */
const TILES = 24;
/** Enough to see a foe by. */
const MOONLIGHT = "#9a98c8";
const FLAME = { radius: 130, color: "#ff8c38", intensity: 2.8, falloff: 3 };

/** Endless ground at night, lit by the lantern. */
export function addMeadow({ world, assets, time }: Context, lantern: { body: Body } | Vec2): Sprite {
  const light = addLighting(world, { ambient: MOONLIGHT }).addLight({ ...lantern, ...FLAME, shadows: false });
  time.tween(
    light,
    { radius: 1.06 * FLAME.radius },
    { duration: 0.7, ease: "sineInOut", yoyo: true, repeat: Infinity },
  );
  const size = TILES * assets.meadow.width;
  return world.addSprite({ image: assets.meadow, tile: true, width: size, height: size, layer: LAYER.ground });
}

/** Moves the ground by whole tiles, which cannot be seen. */
export function keepUnder(meadow: Sprite, { x, y }: Vec2): void {
  const tile = meadow.width / TILES;
  meadow.teleport(tile * Math.round(x / tile), tile * Math.round(y / tile));
}

export function drawVignette({ screen, assets }: Drawing, tint = COLORS.ink, alpha = 1): void {
  screen.image(assets.vignette, { ...screen.visible, tint, alpha });
}
