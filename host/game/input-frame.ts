import type { Answer } from "../common/gate.js";
import type { SeatFrame } from "../input/frame.js";
import type { GameEvent } from "../platform/events.js";
import type { UiActivation } from "../ui/ui.js";

/** An event, and how many scenes from the top it may reach before a UI takes it. */
export interface FrameEvent {
  event: GameEvent;
  reach: number;
}

/** What `game.send` was given, as JSON, so that no handler can change it. */
export interface Message {
  seat: number;
  json: string;
}

/** What was done to the widgets of the scene at `place` in the stack. */
export interface WidgetFrame {
  place: number;
  /** In a match, where another scene may have that place by the time that this arrives. */
  sceneId?: number;
  activations: UiActivation[];
}

/** Everything that enters one tick from outside, in the order in which it does. What is absent did not happen. */
export interface InputFrame {
  /** The number of scene changes since the game began, when loads that ended raised it before this tick. */
  changes?: number;
  /** What the outside told the scenes that those changes started and ended. */
  changeAnswers?: readonly Answer[];
  /** A local scene has stopped the shared ones. They hear messages and events, and change, but do not tick. */
  isPaused?: boolean;
  messages?: Message[];
  /** The events that reached an `onEvent`. */
  events?: FrameEvent[];
  seats?: SeatFrame[];
  widgets?: WidgetFrame[];
  /** What stores, bindings and volumes told the tick. */
  answers?: readonly Answer[];
}

/** The frame of a tick in which nothing came in. */
export const IDLE_FRAME: Readonly<InputFrame> = /* @__PURE__ */ Object.freeze({});

export function isIdle(frame: InputFrame): boolean {
  for (const part in frame) if (frame[part as keyof InputFrame] !== undefined) return false;
  return true;
}
