import { SprocketError } from "../common/errors.js";
import { Gate } from "../common/gate.js";
import type { Rect, Vec2 } from "../common/geometry.js";
import { type GameEvent, type GameEventSource, losesFocus } from "../platform/events.js";
import { Catalog } from "./catalog.js";
import { checkEvent, tidied } from "./check-event.js";
import { ActionLevel, type SeatFrame } from "./frame.js";
import { copyPad, Gamepads } from "./gamepads.js";
import { Input } from "./input.js";
import { Keyboard } from "./keyboard.js";
import { type Cause, Player } from "./player.js";
import type { ToWorld } from "./pointer.js";
import { deviceOf, Pointers, type SetControl } from "./pointers.js";
import { type SavedSeat, Seat } from "./seat.js";
import type { InputSettings } from "./settings.js";
import { type InputDevice, SIDES } from "./sources.js";
import type { TickState } from "./tick-state.js";
import type { OverlayPainter } from "./touch-controls.js";

/** An event that waits for the next tick. A layer that takes it sets `taken`. */
export interface QueuedEvent extends Cause {
  readonly event: GameEvent;
  /** Controls that change with it: the keys that it shows to be up, or the on-screen controls that it works. */
  readonly controls?: Readonly<Record<string, number>>;
}

/** On-screen controls, which see events before any layer and draw over all of them. */
export interface Overlay {
  /** Takes an event by giving the touch controls' new amounts. */
  translate(event: GameEvent): Record<string, number> | undefined;
  /** The ids of the pointers that are on it. */
  fingers(): number[];
  /** The text on one of its buttons. */
  labelOf(source: string): string | undefined;
  draw(screen: OverlayPainter): void;
}

/** The scene whose code is running. */
export interface InputScope {
  /** Owns the contexts that are pushed meanwhile. */
  readonly id: number;
  readonly isLocal: boolean;
  /** Maps a point, in place, by the scene's camera. `seat` is undefined for a local scene. */
  toWorld(point: Vec2, seat: number | undefined): void;
}

/** A game that has this many events waiting is not ticking. */
const MAX_WAITING_EVENTS = 1000;

/**
 * The game's side of input. Events are fed as they arrive, and `sample` resolves them into each local player's actions.
 * The simulation sees only seats, which `apply` changes by frames, so it depends on no device or binding.
 */
export class InputSystem {
  readonly catalog: Catalog;
  /** Those at this machine. */
  readonly players: readonly Player[];
  /** What local scenes and widgets see, by player. */
  readonly localInputs: readonly Input[];
  /** What the simulation sees, by seat. */
  inputs: readonly Input[] = [];
  readonly gamepads: Gamepads;
  /** The events since the last `sample`. */
  readonly queue: QueuedEvent[] = [];
  /** The number that the next event gets. */
  serial = 0;
  source: GameEventSource | undefined;
  overlay: Overlay | undefined;
  readonly tickRate: number;
  private readonly keyboard = new Keyboard();
  private readonly pointers: Pointers;
  /** Every seat that the game has had, so that each keeps its `Input`. */
  private readonly allInputs: Input[] = [];
  private readonly emptySeat: SavedSeat;
  private seating: readonly number[] | undefined;
  private scope: InputScope | undefined;
  /** The last scenes to run, whose cameras go on placing the pointers between callbacks. */
  private lastShared: InputScope | undefined;
  private lastLocal: InputScope | undefined;
  /** Whose pointer is being placed. */
  private viewer: TickState | undefined;

  constructor(
    config: InputSettings & { performance: { tick_rate: number } },
    readonly gate = new Gate(),
  ) {
    this.tickRate = config.performance.tick_rate;
    this.catalog = new Catalog(config);
    this.players = Array.from(
      { length: Math.max(1, config.input_players.length) },
      (_, index) => new Player(index, this.catalog, gate, this.toWorld),
    );
    this.localInputs = this.players.map(({ local }) => new Input(this, local, true));
    this.gamepads = new Gamepads(this.players, config.input_settings.dead_zone);
    this.pointers = new Pointers(this.set);
    this.emptySeat = this.players[0].local.save();
    this.resetSeats(this.players.length, true);
  }

  /** The first seat's. */
  get input(): Input {
    return this.inputs[0];
  }

  /** The part of the logical plane that the simulation takes to be showing, if not simply all of it. */
  get view(): Rect | undefined {
    return (this.viewer ?? this.input.seat.state).view;
  }

  get keysDown(): readonly string[] {
    return this.keyboard.held;
  }

  /** A seat's, also one that the game does not have now. */
  inputAt(seat: number): Input {
    return (this.allInputs[seat] ??= new Input(this, new Seat(seat, this.catalog, this.toWorld), false));
  }

  /** Gives the game `count` untouched seats, with this machine's players in theirs. */
  resetSeats(count: number, arePresent: boolean): void {
    this.inputs = Array.from({ length: count }, (_, seat) => this.inputAt(seat));
    for (const { seat } of this.inputs) seat.restore({ ...this.emptySeat, isPresent: arePresent });
    this.seatPlayers(this.seating);
  }

  /** Says which seat each of this machine's players has, in a match. Otherwise they have the first. */
  seatPlayers(seats: readonly number[] | undefined): void {
    this.seating = seats;
    for (const player of this.players) player.seat = this.inputs[seats ? seats[player.index] : player.index]?.seat;
    this.catalog.version++;
  }

  /** Whether a seat's view is shown at this machine. Offline all are, and a spectator sees the first. */
  showsSeat(seat: number): boolean {
    return !this.seating || (this.seating.length > 0 ? this.seating.includes(seat) : seat === 0);
  }

  /** Which seats are played here differs between the machines of a match, so its simulation may not ask. */
  checkMayKnowSeats(): void {
    if (!this.gate.isSimulating || !this.seating) return;
    const message =
      "A shared scene cannot ask which seat is local, since every machine runs it. Ask in draw or in a local scene.";
    throw new SprocketError("INVALID_STATE", message);
  }

  /** The player at this machine who has a seat, if one does. */
  playerAt(seat: Seat): Player | undefined {
    const { players } = this;
    for (let index = 0; index < players.length; index++) {
      if (players[index].seat === seat || players[index].local === seat) return players[index];
    }
  }

  connect(source: GameEventSource): void {
    this.source = source;
  }

  /** Says whose code runs from now on. */
  enter(scope: InputScope | undefined): void {
    this.scope = scope;
    if (scope?.isLocal) this.lastLocal = scope;
    else this.lastShared = scope ?? this.lastShared;
  }

  /** The owner of a context that is pushed now, on a local stack or a seat's. */
  ownerFor(isLocal: boolean): number {
    return this.scope?.isLocal === isLocal ? this.scope.id : isLocal ? Infinity : 0;
  }

  removeContextsOf({ id, isLocal }: InputScope): void {
    for (const { seat } of isLocal ? this.localInputs : this.inputs) seat.stack.removeOwnedBy(id);
  }

  /** Queues an event. Call it on arrival, since what an event presses depends on the contexts at that moment. */
  feed(given: GameEvent): QueuedEvent {
    checkEvent(given);
    const event = tidied(given);
    for (const player of this.players) player.plan(this.serial);
    let controls = this.overlay?.translate(event);
    const taken = controls !== undefined;
    if (event.type === "keydown" || event.type === "keyup") {
      controls = Object.fromEntries(this.keyboard.note(event).map((code) => [code, 0]));
    } else if (losesFocus(event)) this.keyboard.held = [];
    const queued = { event, serial: this.serial++, taken, controls };
    this.queue.push(queued);
    return queued;
  }

  /** A layer has taken an event, which therefore presses nothing. */
  take(queued: QueuedEvent): void {
    queued.taken = true;
  }

  /** Drops the events that have piled up in a game that is not ticking, and lets go of whatever they held. */
  dropBacklog(): void {
    if (this.queue.length < MAX_WAITING_EVENTS) return;
    this.queue.length = 0;
    this.feed({ type: "blur" });
  }

  /** Lets go of whatever is held, and of presses that are waiting. */
  releaseAll(): void {
    this.take(this.feed({ type: "blur" }));
  }

  /** Whether the game has a use for a key or a turn of the wheel just fed, so that the browser should leave it be. */
  wants(event: GameEvent): boolean {
    let control: string;
    if (event.type === "keydown") control = event.code;
    else if (event.type !== "wheel") return false;
    else control = `Wheel${SIDES[event.dy ? 2 + Number(event.dy < 0) : Number(event.dx! < 0)]}`;
    const device = event.type === "wheel" ? "mouse" : "keyboard";
    return this.players.some(
      (player) =>
        player.devices.includes(device) && (player.capture || this.keyboard.plays(control, player.plan(this.serial))),
    );
  }

  /** Resolves the queued events, and moves the local players on by one tick. */
  sample(isPaused = false): void {
    const { players, queue } = this;
    for (let index = 0; index < players.length; index++) {
      players[index].resolver.reroute(players[index].plan(this.serial));
    }
    for (let index = 0; index < queue.length; index++) this.resolve(queue[index]);
    queue.length = 0;

    const pointers = this.pointers.sample();
    for (let index = 0; index < players.length; index++) {
      const { devices } = players[index];
      players[index].sample(devices.includes("mouse") || devices.includes("touch") ? pointers : undefined, isPaused);
    }
  }

  /** Starts a tick of the simulation. */
  apply(frames: readonly SeatFrame[] | undefined): void {
    const { inputs } = this;
    for (let index = 0; index < inputs.length; index++) inputs[index].seat.state.tick++;
    if (frames) for (const frame of frames) inputs[frame.seat]?.seat.apply(frame);
  }

  saveSeats(): SavedSeat[] {
    return this.inputs.map(({ seat }) => seat.save());
  }

  restoreSeats(saved: readonly SavedSeat[]): void {
    if (saved.length !== this.inputs.length) this.resetSeats(saved.length, true);
    saved.forEach((seat, index) => this.inputs[index].seat.restore(seat));
  }

  /**
   * Gives a function that puts back which keys are down and which events are waiting: right for scripted input, but
   * not for a player, whose hands do not go back in time.
   */
  saveDevices(): () => void {
    const players = this.players.map((player) => player.save());
    const queue = this.queue.map((queued) => [queued, queued.taken] as const);
    const { held } = this.keyboard;
    const restorePointers = this.pointers.save();
    const pads = this.gamepads.pads.map(copyPad);
    return () => {
      for (const restore of players) restore();
      restorePointers();
      this.queue.splice(0, Infinity, ...queue.map(([queued, taken]) => Object.assign(queued, { taken })));
      this.keyboard.held = held;
      this.gamepads.pads = pads.map(copyPad);
    };
  }

  hash(): number {
    return this.inputs.reduce((hash, { seat }) => seat.hash(hash), 0) >>> 0;
  }

  private readonly toWorld: ToWorld = (x, y, out, viewer) => {
    out.x = x;
    out.y = y;
    let seat: number | undefined = this.inputs.length - 1;
    while (seat >= 0 && this.inputs[seat].seat.state !== viewer) seat--;
    if (seat < 0) seat = undefined;
    this.viewer = viewer;
    (this.scope ?? (seat === undefined ? this.lastLocal : this.lastShared))?.toWorld(out, seat);
    this.viewer = undefined;
  };

  private readonly set: SetControl = (device, control, amount, cause, ending) => {
    for (const player of this.players) if (player.devices.includes(device)) player.set(control, amount, cause, ending);
  };

  private use(device: InputDevice): void {
    for (const player of this.players) if (player.devices.includes(device)) player.device = device;
  }

  private resolve(queued: QueuedEvent): void {
    const { event, controls, serial } = queued;
    const { pointers, gamepads } = this;
    const isKey = event.type === "keydown" || event.type === "keyup";
    if (event.type === "pointerdown") this.use(deviceOf(event));
    const ending = event.type === "pointercancel" ? ActionLevel.Cancelled : ActionLevel.Up;
    for (const [control, amount] of Object.entries(controls ?? {})) {
      this.set(isKey ? "keyboard" : "touch", control, amount, { serial, taken: false }, ending);
    }
    if (controls && !isKey) return;
    if (losesFocus(event)) {
      for (const player of this.players) player.resolver.clear();
      gamepads.clear();
      pointers.clear(queued);
    }

    switch (event.type) {
      case "keydown":
        if (event.repeat) return;
        this.use("keyboard");
        return this.set("keyboard", event.code, 1, queued);
      case "keyup":
        return this.set("keyboard", event.code, 0, queued);
      case "pointerdown":
        return pointers.down(event, queued);
      case "pointerup":
        return pointers.up(event, queued);
      case "pointermove":
        return pointers.move(event, queued);
      case "pointercancel":
        return pointers.cancel(event.pointerId, queued);
      case "pointerleave":
        return pointers.leave();
      case "pointerlock":
        return pointers.change({ isLocked: event.locked });
      case "wheel":
        this.use("mouse");
        return pointers.wheel(event, queued);
      case "gamepadconnected":
        return void gamepads.connect(event.gamepad, event.id);
      case "gamepaddisconnected":
        return gamepads.disconnect(event.gamepad, queued);
      case "gamepadbutton":
        return gamepads.button(event, queued);
      case "gamepadstick":
        return gamepads.stick(event, queued);
    }
  }
}
