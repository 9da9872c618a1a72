import { invoke } from "../common/callback.js";
import { mixText, mixWord } from "../math/hash.js";
import type { Catalog } from "./catalog.js";
import { ContextStack, type StackEntry } from "./context-stack.js";
import type { SeatFrame } from "./frame.js";
import type { Capture } from "./player.js";
import type { ToWorld } from "./pointer.js";
import { type SavedTickState, TickState } from "./tick-state.js";

/** A moment of a seat. But for `capture`, it is JSON data. */
export interface SavedSeat {
  state: SavedTickState;
  contexts: readonly StackEntry[];
  isPresent: boolean;
  /** What the player brought, as JSON. */
  brought?: string;
  capture?: Capture;
}

/** One player's place in the game: what their input tells a tick. It knows no devices, and only frames change it. */
export class Seat {
  readonly state: TickState;
  readonly stack: ContextStack;
  isPresent = true;
  /** What the player brought on joining, as JSON. */
  brought: string | undefined;
  capture: Capture | undefined;

  constructor(
    readonly index: number,
    catalog: Catalog,
    toWorld: ToWorld,
  ) {
    this.state = new TickState(catalog, toWorld);
    this.stack = new ContextStack(catalog);
  }

  apply(frame: SeatFrame): void {
    if (frame.presence) {
      this.isPresent = frame.presence.isPresent;
      this.brought = frame.presence.brought;
    }
    this.state.apply(frame);
    const { capture } = this;
    if (!capture || frame.captured === undefined) return;
    this.capture = undefined;
    invoke(capture.onCaptured, frame.captured);
  }

  save(): SavedSeat {
    const { isPresent, brought, capture } = this;
    return { state: this.state.save(), contexts: this.stack.entries, isPresent, brought, capture };
  }

  restore({ state, contexts, isPresent, brought, capture }: SavedSeat): void {
    this.state.restore(state);
    this.stack.entries = contexts;
    this.isPresent = isPresent;
    this.brought = brought;
    this.capture = capture;
  }

  hash(seed: number): number {
    const presence = mixText(mixWord(seed, Number(this.isPresent)), this.brought ?? "");
    return this.state.hash(this.stack.entries.reduce((hash, { name }) => mixText(hash, name), presence));
  }
}
