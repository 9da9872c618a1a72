// All that one player's devices tell a tick, as plain data. A frame holds only what has changed.

import type { Rect } from "../common/geometry.js";
import type { InputDevice } from "./sources.js";

/** Where an action stands after a frame. */
export const enum ActionLevel {
  Up,
  Down,
  /** Up, because it lost its input. */
  Cancelled,
  /** Down, since before the simulation was listening, so that it is not a press. */
  Held,
}

export type ActionChange = readonly [action: string, level: ActionLevel, x: number, y: number];

/** The mouse, a pen or the first finger. */
export interface PointerData {
  /** In logical pixels from the left. */
  x: number;
  /** In logical pixels from the top. */
  y: number;
  /** In CSS pixels from the window's left edge. */
  windowX: number;
  /** In CSS pixels from the window's top edge. */
  windowY: number;
  /** Where the last press began, in logical pixels. */
  pressX: number;
  /** Where the last press began, in logical pixels from the top. */
  pressY: number;
  /** The mouse's motion to the right in this tick, in CSS pixels. */
  dx: number;
  /** The mouse's motion downwards in this tick, in CSS pixels. */
  dy: number;
  /** The wheel's turn to the right in this tick, in notches. */
  wheelX: number;
  /** The wheel's turn downwards in this tick, in notches. */
  wheelY: number;
  /** The kind of device that last moved it. */
  type: "mouse" | "pen" | "touch";
  /** Whether it is over the canvas, or dragging from it. */
  isInside: boolean;
  /** Whether `lockPointer` has taken effect. */
  isLocked: boolean;
}

/** One finger. */
export interface TouchData {
  /** The same for as long as the finger is down. */
  id: number;
  /** In logical pixels from the left. */
  x: number;
  /** In logical pixels from the top. */
  y: number;
  /** In CSS pixels from the window's left edge. */
  windowX: number;
  /** In CSS pixels from the window's top edge. */
  windowY: number;
  /** Even the shortest tap is pressed for one tick and released for the next. */
  state: "pressed" | "held" | "released";
}

/** What changed at one seat. */
export interface SeatFrame {
  seat: number;
  /** The player has come or gone. `brought` is the JSON of what they came with. */
  presence?: { isPresent: boolean; brought?: string };
  actions?: ActionChange[];
  pointer?: PointerData;
  touches?: readonly TouchData[];
  /** The part of the logical plane that the player's window shows, on which a pointer's place in the world depends. */
  view?: Rect;
  /** The device last used. */
  device?: InputDevice;
  /** The outcome of `capture`. */
  captured?: string | null;
}

/** Positions are rounded to this many steps a pixel, which is finer than any screen, so that frames stay small. */
export const PIXEL_STEPS = 16;

/** Adding 0 turns -0 into 0. */
export const toPixelSteps = (value: number): number => Math.round(value * PIXEL_STEPS) / PIXEL_STEPS + 0;

/** The fields in pixels that a pointer and its events share. */
export const MOTION_FIELDS = ["windowX", "windowY", "x", "y", "dx", "dy"] as const;

export const restingPointer = (): PointerData => ({
  x: 0,
  y: 0,
  windowX: 0,
  windowY: 0,
  pressX: 0,
  pressY: 0,
  dx: 0,
  dy: 0,
  wheelX: 0,
  wheelY: 0,
  type: "mouse",
  isInside: false,
  isLocked: false,
});
