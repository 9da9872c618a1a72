import type { Color, Vec2 } from "sprocket2d";
import { type Context, LAYER } from "../assets.js";

export function chips({ world, assets }: Context, { x, y }: Vec2, tint: Color, burst = 10): void {
  world.addEmitter({ particles: assets.chips, x, y, tint, burst, once: true, layer: LAYER.effects });
}

/** A few words that rise and fade. */
export function announce({ world, assets, time }: Context, { x, y }: Vec2, text: string, tint: Color): void {
  const style = { font: assets.font };
  const words = world.addText({ text, style, x, y: y - 12, tint, layer: LAYER.fog, depth: 9, glow: 1 });
  time.tween(words, { y: y - 28 }, { duration: 1.2, ease: "cubicOut", onComplete: [words, "destroy"] });
}
