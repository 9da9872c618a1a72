// What the player sees and hears when something happens.

import type { Color, Vec2 } from "sprocket2d";
import { COLORS } from "../look.js";
import type { Context } from "./assets.js";

/** Sprite layers, above the map's own. */
export const Layer = { props: 1, cast: 2, hero: 3, effects: 5 };

type Burst = "dust" | "sparkle" | "debris" | "spray";

export function burst({ world, assets }: Context, kind: Burst, { x, y }: Vec2, count: number, tint?: Color): void {
  world.addEmitter({ particles: assets[kind], x, y, burst: count, tint, layer: Layer.effects, once: true });
}

export function floatNumber({ world, assets, time }: Context, { x, y }: Vec2, points: number): void {
  const style = {
    font: assets.font,
    color: points > 0 ? COLORS.cream : COLORS.red,
    outline: 1,
    outlineColor: COLORS.ink,
  };
  const number = world.addText({ text: `${points}`, style, x, y: y - 8, layer: Layer.effects });
  time.tween(number, { y: y - 26 }, { duration: 0.6, ease: "cubicOut", onComplete: [number, "destroy"] });
}

/** Shakes the view and the gamepad, and all but stops time for a moment. */
export function jolt({ camera, input, time }: Context, strength: number): void {
  const SLOW = 0.15;
  camera.shake({ strength, duration: 0.2 });
  input.rumble({ duration: 0.12, strong: strength / 5, weak: 0.5 });
  time.scale = SLOW;
  time.tween(time, { scale: 1 }, { delay: 0.02 * strength * SLOW, duration: 0 });
}
