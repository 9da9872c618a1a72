import { nonNegative, refuse } from "../common/check.js";
import type { GameEventSource, RumbleOptions } from "../platform/events.js";
import { type ActionName, ActionQueries } from "./actions.js";
import type { Bindings } from "./bindings.js";
import type { InputSystem } from "./input-system.js";
import type { Player } from "./player.js";
import type { Pointer, TouchPoint } from "./pointer.js";
import type { Seat } from "./seat.js";
import type { InputContextConfig } from "./settings.js";
import type { InputDevice } from "./sources.js";

/** One player's actions, pointer, contexts and gamepads. `Action` is the names that the compiler accepts. */
export class Input<Action extends string = string> extends ActionQueries<Action> {
  /** @internal */
  readonly system: InputSystem;
  /** @internal */
  readonly seat: Seat;
  readonly #isLocal: boolean;

  /** @internal */
  constructor(system: InputSystem, seat: Seat, isLocal: boolean) {
    super(seat.state, system.tickRate);
    this.system = system;
    this.seat = seat;
    this.#isLocal = isLocal;
  }

  /** @internal Whose bindings these are. For a seat that is played elsewhere, this machine's first player's. */
  get own(): Player {
    return this.system.playerAt(this.seat) ?? this.system.players[0];
  }

  /** The mouse, a pen or the first finger. It is always the same object. */
  get pointer(): Pointer {
    return this.seat.state.pointer;
  }

  /** The fingers on the canvas, oldest first, without those that the UI or the touch controls took. */
  get touches(): readonly TouchPoint[] {
    return this.seat.state.touches;
  }

  /** The device on which this player last pressed something. */
  get lastDevice(): InputDevice {
    return this.seat.state.device;
  }

  /** Whether someone is playing this seat. Offline, always. */
  get isPresent(): boolean {
    return this.seat.isPresent;
  }

  /** The number of its seat, from 0. In a local scene, that of the seat which this player has, or -1 for a spectator. */
  get index(): number {
    if (!this.#isLocal) return this.seat.index;
    this.system.checkMayKnowSeats();
    return this.own.seat?.index ?? -1;
  }

  /** A copy of what this seat's player brought to a match, such as a name. Otherwise it is null. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- each game has data of its own
  get data(): any {
    return JSON.parse(this.seat.brought ?? "null");
  }

  /** Every seat's input: as many as the config's `input_players`, or as a match has. In a local scene, the players at this machine. */
  get players(): readonly Input<Action>[] {
    return this.#isLocal ? this.system.localInputs : this.system.inputs;
  }

  /** A player's input, counting from 0. */
  player(index: number): Input<Action> {
    const { players } = this;
    return players[index] ?? refuse("The player", `below ${players.length}, the number of input_players`, index);
  }

  /** Defines actions for all players, and gives this input typed with their names. Those already defined stay. */
  registerActions<Added extends string>(actions: Readonly<Record<Added, Bindings>>): Input<Added> {
    this.system.catalog.registerActions(actions, this.#isLocal);
    return this as Input;
  }

  /** The names of the game's own actions. */
  actions(): string[] {
    const { catalog, gate } = this.system;
    // A rewind does not undefine them.
    return gate.read("actions", () =>
      catalog.ownActions.filter((action) => this.#isLocal || !catalog.localActions.has(action)),
    );
  }

  /** Defines contexts by name for all players, in place of any with the same names. */
  registerContexts(configs: Readonly<Record<string, InputContextConfig<ActionName<Action>>>>): void {
    this.system.catalog.registerContexts(configs);
  }

  /** Activates a context; actions follow at the next tick. One that a scene pushes is removed when that scene ends. */
  pushContext(name: string): void {
    this.seat.stack.push(name, this.system.ownerFor(this.#isLocal));
  }

  /** Removes the context that was pushed last, if there is one, and gives its name. */
  popContext(): string | undefined {
    return this.seat.stack.pop();
  }

  /** Removes every context, `Gameplay` too, so that only the built-in clicks stay live. */
  clearContexts(): void {
    this.seat.stack.entries = [];
  }

  /** The active contexts' names, first consulted first. */
  activeContexts(): readonly string[] {
    return this.seat.stack.names;
  }

  /** Whether `PlayerControls.capture` is waiting for an input. No action is pressed meanwhile. */
  get isCapturing(): boolean {
    return this.system.playerAt(this.seat)?.capture !== undefined;
  }

  /** The browser's numbers for this player's gamepads. */
  gamepads(): number[] {
    return this.system.gate.read(`gamepads ${this.seat.index}`, () => this.#gamepads());
  }

  /** Gives this player a gamepad, taking it from whoever had it. */
  assignGamepad(gamepad: number): void {
    const { system } = this;
    const player = system.playerAt(this.seat);
    nonNegative(gamepad, "The gamepad");
    if (!player) return;
    system.gate.commit(() => system.gamepads.assign(gamepad, player.index, { serial: system.serial, taken: false }));
  }

  /** Shakes the gamepad that this player last used, if it can. */
  rumble({ duration = 0.2, strong = 1, weak = strong }: RumbleOptions = {}): void {
    const options = {
      duration: nonNegative(duration, "A rumble's duration"),
      strong: Math.min(1, nonNegative(strong, "A rumble's strong")),
      weak: Math.min(1, nonNegative(weak, "A rumble's weak")),
    };
    const gamepad = this.#gamepads().at(-1);
    if (gamepad !== undefined) this.#tellDevices("rumble", (source) => source.rumble(gamepad, options));
  }

  /** Hides the mouse and frees its motion from the screen's edges, now or at the next click if the browser insists. */
  lockPointer(): void {
    this.#tellDevices("lock", (source) => source.setPointerLock(true));
  }

  /** Undoes {@link lockPointer}. */
  unlockPointer(): void {
    this.#tellDevices("unlock", (source) => source.setPointerLock(false));
  }

  #gamepads(): number[] {
    const player = this.system.playerAt(this.seat);
    return player ? this.system.gamepads.of(player.index).map(({ index }) => index) : [];
  }

  /** A watcher's hands, and those of a player in another seat, are left alone. */
  #tellDevices(what: string, tell: (source: GameEventSource) => void): void {
    const { gate, source } = this.system;
    if (!source || gate.kind === "watched" || !this.system.playerAt(this.seat)) return;
    gate.perform(`${what} ${this.seat.index}`, () => tell(source));
  }
}
