// The first click of a double click may change the screen. The second must not act on whatever then lies there.

import type { GameEvent } from "../../platform/events.js";
import type { Ui } from "../ui.js";

/** As most systems have it. */
export const DOUBLE_CLICK_SECONDS = 0.5;
/** In CSS pixels: how far apart two taps of one finger may land. */
const REACH = 16;

/** Each game's last click on a control, in logical pixels. */
const lastClicks = /* @__PURE__ */ new WeakMap<object, { ui: Ui; x: number; y: number; tick: number }>();

export function noteClick(ui: Ui, x: number, y: number): void {
  const { system, own } = ui.host.input;
  lastClicks.set(system, { ui, x, y, tick: own.state.tick });
}

/** Whether this is the second press of a double click that began on another screen than `ui`. */
export function isStrayPress(ui: Ui, event: GameEvent): boolean {
  const { input, screen } = ui.host;
  const last = lastClicks.get(input.system);
  if (event.type !== "pointerdown" || !last || last.ui === ui) return false;
  const seconds = (input.own.state.tick - last.tick) / input.system.tickRate;
  const distance = (Math.hypot(event.x - last.x, event.y - last.y) * screen.layout.scale) / screen.layout.pixelRatio;
  if (!(seconds >= 0 && seconds < DOUBLE_CLICK_SECONDS && distance < REACH)) return false;
  return last.ui.isCovered || last.ui.tree!.hasEnded || ui.tree?.pointers.widgetAt(event.x, event.y) !== undefined;
}
