import { type Callback, invoke } from "../common/callback.js";
import type { GameEvent } from "../platform/events.js";
import { gameCodeError } from "./failure.js";
import type { FrameEvent, InputFrame } from "./input-frame.js";
import type { Intake } from "./intake.js";
import type { Simulation } from "./simulation.js";

/** Sees an event. Returning true takes it, so that nothing further down sees it. */
export type EventHandler = (event: GameEvent) => boolean | void;

/** Passes a frame's messages and events down through the game's own handlers, then each shared scene, top first. */
export class EventLayers {
  /** Last added first. Replaced, never changed, so that a handler may remove itself. */
  private handlers: readonly Callback<[GameEvent]>[] = [];

  constructor(private readonly simulation: Simulation) {}

  /** Whether any game code would see an event. */
  get isListening(): boolean {
    return this.handlers.length > 0 || this.simulation.stack.state.running.some(({ options }) => options.onEvent);
  }

  /** Returns the way to remove it. */
  add(handler: Callback<[GameEvent]>): () => void {
    this.handlers = [handler, ...this.handlers];
    return () => void (this.handlers = this.handlers.filter((other) => other !== handler));
  }

  clear(): void {
    this.handlers = [];
  }

  /** With `intake`, the frame is being written: the UIs see its events too, and it keeps those that game code saw. */
  deliver(frame: InputFrame, intake?: Intake): void {
    const { messages, events } = frame;
    if (messages) {
      for (const { seat, json } of messages) {
        this.passDown({ event: { type: "message", player: seat, data: JSON.parse(json) }, reach: Infinity });
      }
    }
    if (!events) return;
    const heard: FrameEvent[] = [];
    for (const entry of events) if (this.passDown(entry, intake)) heard.push(entry);
    if (intake) frame.events = heard.length > 0 ? heard : undefined;
  }

  /** Whether a handler given to `game.onEvent` takes the event. */
  offerToGame(event: GameEvent): boolean {
    this.simulation.director.beginCallback();
    try {
      return this.handlers.some((handler) => invoke(handler, event) === true);
    } catch (cause) {
      throw gameCodeError(cause, "a handler given to game.onEvent", this.simulation.ticks);
    }
  }

  /** Whether game code saw it. */
  private passDown(entry: FrameEvent, intake?: Intake): boolean {
    const { running } = this.simulation.stack.state;
    // Game code may keep or change its copy.
    const event = { ...entry.event };
    let isHeard = this.handlers.length > 0;
    let isTaken = this.offerToGame(event);
    for (let depth = 0; depth < running.length && !isTaken; depth++) {
      const scene = running.at(-1 - depth)!;
      intake?.offerToUi(entry, scene, depth);
      if (depth >= entry.reach) break;
      isHeard ||= scene.options.onEvent !== undefined;
      isTaken = scene.handle(event);
    }
    if (isTaken) intake?.take(entry);
    return isHeard;
  }
}
