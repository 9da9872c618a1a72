import { nonNegative, positive } from "../common/check.js";
import type { Vec2 } from "../common/geometry.js";
import { ActionLevel } from "./frame.js";
import type { BuiltInAction } from "./settings.js";
import { type ActionRecord, NEVER, type TickState } from "./tick-state.js";

/** Where an action stands for one whole tick. */
export type ActionState = "inactive" | "pressed" | "held" | "released";

/** The name of one of a game's own actions, or of a built-in one. */
export type ActionName<Action extends string> = Action | BuiltInAction;

/** The questions that a tick can ask about one player's actions. None of them allocates. */
export class ActionQueries<Action extends string = string> {
  readonly #state: TickState;
  readonly #tickRate: number;
  readonly #vectors = new Map<ActionRecord, Vec2>();

  /** @internal */
  constructor(state: TickState, tickRate: number) {
    this.#state = state;
    this.#tickRate = tickRate;
  }

  /** Where it stands for the whole of this tick. */
  state(action: ActionName<Action>): ActionState {
    const { level, pressedAt, releasedAt } = this.#state.record(action);
    if (level === ActionLevel.Down) return pressedAt === this.#state.tick ? "pressed" : "held";
    return releasedAt === this.#state.tick ? "released" : "inactive";
  }

  /** Whether it is pressed or held. */
  isDown(action: ActionName<Action>): boolean {
    return this.#state.record(action).level === ActionLevel.Down;
  }

  /** Whether it went down in this tick. */
  isPressed(action: ActionName<Action>): boolean {
    return this.#state.record(action).pressedAt === this.#state.tick;
  }

  /** Whether it came up in this tick, for whatever reason. */
  isReleased(action: ActionName<Action>): boolean {
    return this.#state.record(action).releasedAt === this.#state.tick;
  }

  /** Whether it came up in this tick because it lost its input, and not because the player let go. */
  isCancelled(action: ActionName<Action>): boolean {
    return this.isReleased(action) && this.#state.record(action).level === ActionLevel.Cancelled;
  }

  /** True when it is pressed, and again every `interval` seconds once it has been held for `delay`. For menus. */
  isRepeated(action: ActionName<Action>, delay = 0.4, interval = 0.1): boolean {
    if (!this.isDown(action)) return false;
    const ticks = this.heldTicks(action) - 1;
    const late = ticks - Math.round(nonNegative(delay, "The delay") * this.#tickRate);
    return (
      ticks === 0 ||
      (late >= 0 && late % Math.max(1, Math.round(positive(interval, "The interval") * this.#tickRate)) === 0)
    );
  }

  /** The ticks for which it has been down, this one included. In the tick of its release, the whole length. */
  heldTicks(action: ActionName<Action>): number {
    const { level, pressedAt, releasedAt } = this.#state.record(action);
    const { tick } = this.#state;
    if (level === ActionLevel.Down) return tick - pressedAt + 1;
    return releasedAt === tick ? tick - pressedAt : 0;
  }

  /** {@link heldTicks} in seconds. */
  heldTime(action: ActionName<Action>): number {
    return this.heldTicks(action) / this.#tickRate;
  }

  /** Whether it was pressed within the last `ticks` ticks, this one included. */
  wasPressedWithin(action: ActionName<Action>, ticks: number): boolean {
    const { bufferedAt } = this.#state.record(action);
    return this.#state.tick - bufferedAt < nonNegative(ticks, "The number of ticks") && bufferedAt !== NEVER;
  }

  /** As {@link wasPressedWithin}, and uses the press up, so that one buffered press makes one jump. */
  consumePress(action: ActionName<Action>, ticks = 1): boolean {
    const wasPressed = this.wasPressedWithin(action, ticks);
    if (wasPressed) this.#state.record(action).bufferedAt = NEVER;
    return wasPressed;
  }

  /** 0 to 1 for a button or a trigger, and -1 to 1 for an axis. The wheel and mouse motion have no limit. */
  value(action: ActionName<Action>): number {
    return this.#state.record(action).x;
  }

  /** The value of `positive` less that of `negative`. */
  axis(negative: ActionName<Action>, positive: ActionName<Action>): number {
    return this.value(positive) - this.value(negative);
  }

  /**
   * The value of an action bound to a stick or to four keys. Diagonals are no longer than 1. The object is reused by
   * the next call for the same action.
   */
  vector(action: ActionName<Action>): Readonly<Vec2>;
  /** The same, from an action for each direction. */
  vector(
    left: ActionName<Action>,
    right: ActionName<Action>,
    up: ActionName<Action>,
    down: ActionName<Action>,
  ): Readonly<Vec2>;
  vector(
    first: ActionName<Action>,
    right?: ActionName<Action>,
    up?: ActionName<Action>,
    down?: ActionName<Action>,
  ): Readonly<Vec2> {
    const record = this.#state.record(first);
    let vector = this.#vectors.get(record);
    if (!vector) this.#vectors.set(record, (vector = { x: 0, y: 0 }));
    const x = right === undefined ? record.x : this.axis(first, right);
    const y = right === undefined ? record.y : this.axis(up!, down!);
    const excess = right === undefined ? 1 : Math.max(1, Math.sqrt(x * x + y * y));
    vector.x = x / excess;
    vector.y = y / excess;
    return vector;
  }
}
