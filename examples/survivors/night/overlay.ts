// What a night draws over its world.

import { clamp, type Rect, type Screen } from "sprocket2d";
import { COLORS, type Drawing } from "../assets.js";
import { drawVignette } from "../meadow.js";
import { dashCharge } from "./hero.js";
import type { Run } from "./run.js";

export function drawBar(screen: Screen, { x, y, width, height }: Rect, share: number, color: string): void {
  screen.rect({ x: x - 1, y: y - 1, width: width + 2, height: height + 2, color: COLORS.ink });
  screen.rect({ x, y, width, height, color: COLORS.dusk });
  screen.rect({ x, y, width: width * clamp(share, 0, 1), height, color });
}

/** The sunrise, the dash's charge and the queens' health. */
function drawInWorld({ screen, time }: Drawing, { hero, queens, daylight, phase }: Run): void {
  const { x, y } = hero.body;
  if (daylight > 0) screen.circle({ x, y, radius: daylight, color: COLORS.cream, stroke: 14 });
  const charge = dashCharge(hero, time.now);
  if (charge < 1 && phase === "night")
    drawBar(screen, { x: x - 6, y: y + 9, width: 12, height: 1 }, charge, COLORS.gold);
  for (const { body, health, fullHealth } of queens) {
    const share = health / fullHealth;
    drawBar(screen, { x: body.x - 14, y: body.y - 20, width: 28, height: 2 }, share, COLORS.rose);
  }
}

export function drawOverlay(context: Drawing, run: Run): void {
  const { screen, camera, time } = context;
  screen.inWorld(camera, () => drawInWorld(context, run));
  drawVignette(context, COLORS.ink, run.phase === "dawn" ? 0.5 : 1);
  const pain = Math.max(1 - 2 * (time.now - run.hero.hurtAt), run.hero.hearts === 1 && run.phase === "night" ? 0.4 : 0);
  if (pain > 0) drawVignette(context, COLORS.ember, pain);
}
