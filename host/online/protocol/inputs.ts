// How clients' inputs become frames. The server does this for all, and each client for itself, to predict the server.

import type { InputFrame } from "../../game/input-frame.js";
import type { SeatFrame } from "../../input/frame.js";
import { CLICK_ACTIONS } from "../../input/settings.js";

/** One client's part of a frame, and the tick that it was made for. */
export interface Input {
  tick: number;
  frame: InputFrame;
}

/** The most inputs that go in one tick. */
const MAX_MERGED = 16;

/**
 * Takes from the front of a queue what goes in `tick`. Late inputs share a tick where nothing is lost by it, so that
 * a backlog clears. Those that would hide a press wait for the next.
 */
export function takeDue(queue: Input[], tick: number): InputFrame | undefined {
  let frame: InputFrame | undefined;
  for (let taken = 0; taken < MAX_MERGED && queue.length > 0 && queue[0].tick <= tick; taken++) {
    if (frame && !canMerge(frame, queue[0].frame)) break;
    frame = frame ? merge(frame, queue[0].frame) : queue[0].frame;
    queue.shift();
  }
  return frame;
}

function canMerge(first: InputFrame, second: InputFrame): boolean {
  if ((first.messages && second.messages) || (first.widgets && second.widgets)) return false;
  return (second.seats ?? []).every((later) => {
    const earlier = first.seats?.find(({ seat }) => seat === later.seat);
    if (!earlier) return true;
    if (earlier.presence || later.presence) return false;
    if (later.touches && earlier.touches?.some(({ state }) => state !== "held")) return false;
    return (earlier.actions ?? []).every(
      ([action, level]) =>
        // A click keeps its place.
        !(later.pointer && Object.hasOwn(CLICK_ACTIONS, action)) &&
        !later.actions?.some((change) => change[0] === action && change[1] !== level),
    );
  });
}

/** Two frames as one. Where both speak of the same thing, the second is the later. */
export function merge(first: InputFrame, second: InputFrame): InputFrame {
  const frame = { ...first, ...second };
  if (first.changes && second.changes) frame.changes = Math.max(first.changes, second.changes);
  if (first.messages && second.messages) frame.messages = [...first.messages, ...second.messages];
  if (first.widgets && second.widgets) frame.widgets = [...first.widgets, ...second.widgets];
  if (first.seats && second.seats) {
    const bySeat = new Map(first.seats.map((changes) => [changes.seat, changes]));
    for (const later of second.seats) {
      const earlier = bySeat.get(later.seat);
      bySeat.set(later.seat, earlier ? mergeSeat(earlier, later) : later);
    }
    frame.seats = [...bySeat.values()];
  }
  return frame;
}

function mergeSeat(first: SeatFrame, second: SeatFrame): SeatFrame {
  const frame = { ...first, ...second };
  if (first.actions && second.actions) {
    frame.actions = [...new Map([...first.actions, ...second.actions].map((change) => [change[0], change])).values()];
  }
  if (first.pointer && second.pointer) {
    frame.pointer = { ...second.pointer };
    for (const field of ["dx", "dy", "wheelX", "wheelY"] as const) frame.pointer[field] += first.pointer[field];
  }
  return frame;
}

/** What may be done to a shared scene's widgets in a match. These carry no value that another machine could forge. */
export const SHARED_ACTIVATIONS: readonly string[] = ["click", "focus", "cancel", "submit"];
