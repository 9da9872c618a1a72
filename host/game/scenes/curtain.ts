// What the game draws over its scenes while they change.

import { clamp } from "../../math/scalar.js";
import { fromDevice } from "../../platform/scaling.js";
import type { Screen } from "../../render/index.js";
import type { SceneStack, StackState } from "./scene-stack.js";

/** In milliseconds. A bar that shows for less than this is only a flicker. */
const LOADING_BAR_DELAY = 150;

/** `alpha` is the fraction of the tick under way. */
export function drawCurtain(screen: Screen, { state, clock }: SceneStack, alpha: number, hasLoadingBar = true): void {
  drawFade(screen, state, clock.ticks - 1 + alpha);
  if (hasLoadingBar) drawLoadingBar(screen, state);
}

/** `now` is in ticks, with the fraction of the one under way. */
function drawFade(screen: Screen, { pending, fadeIn }: StackState, now: number): void {
  const fadeOut = pending[0]?.request;
  const closing = fadeOut?.fadeTicks ? (now - fadeOut.tick) / fadeOut.fadeTicks : 0;
  const opening = fadeIn ? 1 - (now - fadeIn.tick) / fadeIn.fadeTicks : 0;
  const alpha = clamp(Math.max(closing, opening), 0, 1);
  if (alpha === 0) return;
  // On a phone, menus and touch controls lie on the bars too.
  const { layout } = screen;
  const canvas = { x: 0, y: 0, width: layout.width, height: layout.height };
  screen.enterCanvas(layout.scale);
  screen.rect({ ...(layout.isHandheld ? fromDevice(canvas, layout) : screen.visible), color: "#000", alpha });
  screen.popClip();
}

function drawLoadingBar(screen: Screen, { pending }: StackState): void {
  const change = pending[0];
  if (!change?.isLoading || performance.now() - change.startedAt < LOADING_BAR_DELAY) return;
  drawBar(screen, change.scope!.progress);
}

/** Hides a game that is running at full speed to catch up. */
export function drawProgress(screen: Screen, progress: number): void {
  screen.rect({ ...screen.visible, color: "#000" });
  drawBar(screen, progress);
}

function drawBar(screen: Screen, progress: number): void {
  const width = screen.width * 0.4;
  const height = screen.height / 80;
  const x = (screen.width - width) / 2;
  const y = screen.height * 0.75;
  const rim = height / 2;
  // Dark behind light, so that it shows on any background.
  const frame = { x: x - rim, y: y - rim, width: width + height, height: 2 * height, radius: height };
  screen.rect({ ...frame, color: "#000", alpha: 0.6 });
  screen.rect({ x, y, width, height, radius: rim, color: "#fff", alpha: 0.25 });
  screen.rect({ x, y, width: width * progress, height, radius: rim, color: "#fff" });
}
