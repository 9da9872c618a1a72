// The first click of a double click may change the screen. The second must not act on whatever then lies there.

import type { GameEvent } from "../../platform/events.js";
import type { Ui } from "../ui.js";

/** As most systems have it. */
export const DOUBLE_CLICK_SECONDS = 0.5;
/** In CSS pixels: how far apart two taps of one finger may land. */
const REACH = 16;

/** `taker` has taken a click at a point in logical pixels. */
export function noteClick(taker: Ui, x: number, y: number): void {
  const { input, screen } = taker.host;
  const { tick } = input.own.state;
  input.own.noteClick({
    isStrayPress(ui: Ui, event: GameEvent): boolean {
      if (event.type !== "pointerdown" || ui === taker) return false;
      const seconds = (input.own.state.tick - tick) / input.system.tickRate;
      const distance = (Math.hypot(event.x - x, event.y - y) * screen.layout.scale) / screen.layout.pixelRatio;
      if (!(seconds >= 0 && seconds < DOUBLE_CLICK_SECONDS && distance < REACH)) return false;
      return taker.isCovered || taker.tree!.hasEnded || ui.tree?.pointers.widgetAt(event.x, event.y) !== undefined;
    },
  });
}
