import { finite, oneOf, refuse } from "../common/check.js";
import type { GameEvent, GameEventType } from "../platform/events.js";
import { MOTION_FIELDS, toPixelSteps } from "./frame.js";
import { findSource } from "./sources.js";

/** The numbers that each type of event must have. */
const REQUIRED: Record<GameEventType, readonly string[]> = {
  resize: ["width", "height", "pixelRatio"],
  close: [],
  focus: [],
  blur: [],
  visibility: [],
  keydown: [],
  keyup: [],
  textinput: [],
  pointerdown: ["x", "y"],
  pointerup: ["x", "y"],
  pointermove: ["x", "y"],
  pointercancel: [],
  pointerleave: [],
  pointerlock: [],
  wheel: [],
  gamepadconnected: ["gamepad"],
  gamepaddisconnected: ["gamepad"],
  gamepadbutton: ["gamepad", "button", "value"],
  gamepadstick: ["gamepad", "stick", "x", "y"],
  error: [],
  message: [],
};

const NUMBERS = /^(x|y|d[xy]|window[XY]|button|pointerId)$/;
const INDICES = /^(gamepad|button|stick)$/;

/** Refuses an event that could only be a mistake, at the call that dispatched it. */
export function checkEvent(event: GameEvent): void {
  const required = oneOf(REQUIRED, event?.type, "An event's type");
  const fields = event as unknown as Record<string, number>;
  const given = Object.keys(fields).filter((name) => NUMBERS.test(name) && fields[name] !== undefined);
  for (const name of [...required, ...given]) {
    const label = `A ${event.type} event's ${name}`;
    const value = finite(fields[name], label);
    if (INDICES.test(name) && value !== value >>> 0) refuse(label, "a whole number from 0", value);
  }
  if (event.type !== "keydown" && event.type !== "keyup") return;
  // Keyboards have codes that we do not know, but a key's other names would silently do nothing.
  const source = typeof event.code === "string" ? findSource(event.code) : undefined;
  const code = source?.device === "keyboard" ? source.terms[0].controls[0] : undefined;
  if (typeof event.code !== "string" || event.code !== (code ?? event.code)) {
    refuse(`A ${event.type} event's code`, `a DOM code such as "${code ?? "KeyW"}"`, event.code);
  }
}

/** A copy of an event as a replay would give it back, so that the caller may also reuse its object. */
export function tidied(given: GameEvent): GameEvent {
  const event: Record<string, number> = JSON.parse(JSON.stringify(given));
  if (given.type.startsWith("pointer")) {
    for (const name of MOTION_FIELDS) if (name in event) event[name] = toPixelSteps(event[name]);
  }
  return event as unknown as GameEvent;
}
