// What a night draws over its world.

import { clamp, type Rect, type Screen, type Sprite } from "sprocket2d";
import { COLORS, type Drawing } from "../assets.js";
import { drawVignette } from "../meadow.js";
import type { Run } from "./run.js";

export function drawBar(screen: Screen, { x, y, width, height }: Rect, share: number, color: string): void {
  screen.rect({ x: x - 1, y: y - 1, width: width + 2, height: height + 2, color: COLORS.ink });
  screen.rect({ x, y, width, height, color: COLORS.dusk });
  screen.rect({ x, y, width: width * clamp(share, 0, 1), height, color });
}

/** A bar that stays with a sprite, `below` its middle. */
export function drawBarAt(
  { screen, camera }: Drawing,
  sprite: Sprite,
  { below, width, height, color }: { below: number; width: number; height: number; color: string },
  share: number,
): void {
  const { x, y } = sprite.worldPosition();
  screen.inWorld(camera, () => drawBar(screen, { x: x - width / 2, y: y + below, width, height }, share, color));
}

export function drawOverlay(context: Drawing, run: Run): void {
  const { screen, camera, time } = context;
  const { x, y } = run.hero.body;
  const sunrise = { x, y, radius: run.daylight, color: COLORS.cream, stroke: 14 };
  if (run.daylight > 0) screen.inWorld(camera, () => screen.circle(sunrise));
  drawVignette(context, COLORS.ink, run.phase === "dawn" ? 0.5 : 1);
  const pain = Math.max(1 - 2 * (time.now - run.hero.hurtAt), run.hero.hearts === 1 && run.phase === "night" ? 0.4 : 0);
  if (pain > 0) drawVignette(context, COLORS.ember, pain);
}
