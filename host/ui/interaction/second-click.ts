// The first click of a double click may change the screen. The second must not act on whatever then lies there.

import type { GameEvent } from "../../platform/events.js";
import type { Ui } from "../ui.js";

/** As most systems have it. */
export const DOUBLE_CLICK_SECONDS = 0.5;
/** In CSS pixels: how far apart two taps of one finger may land. */
const REACH = 16;

export function noteClick(ui: Ui, x: number, y: number): void {
  const { own } = ui.host.input;
  own.noteClick({ taker: ui, x, y, tick: own.state.tick });
}

/** Whether this is the second press of a double click that began on another screen than `ui`. */
export function isStrayPress(ui: Ui, event: GameEvent): boolean {
  const { input, screen } = ui.host;
  const last = input.own.lastClick;
  if (event.type !== "pointerdown" || !last || last.taker === ui) return false;
  const seconds = (input.own.state.tick - last.tick) / input.system.tickRate;
  const distance = (Math.hypot(event.x - last.x, event.y - last.y) * screen.layout.scale) / screen.layout.pixelRatio;
  if (!(seconds >= 0 && seconds < DOUBLE_CLICK_SECONDS && distance < REACH)) return false;
  const first = last.taker as Ui;
  return first.isCovered || first.tree!.hasEnded || ui.tree?.pointers.widgetAt(event.x, event.y) !== undefined;
}
