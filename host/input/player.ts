import type { Callback } from "../common/callback.js";
import type { Gate } from "../common/gate.js";
import type { GameEvent } from "../platform/events.js";
import { chordsOf, sourcesOf } from "./bindings.js";
import type { Catalog } from "./catalog.js";
import { inOrderOfConsulting } from "./context-stack.js";
import { type ActionChange, ActionLevel, type SeatFrame } from "./frame.js";
import { Keymap } from "./keymap.js";
import type { ToWorld } from "./pointer.js";
import { Resolver } from "./resolver.js";
import { noRouting, route, type Routing } from "./routing.js";
import { Seat } from "./seat.js";
import { CLICK_ACTIONS, DEVICES } from "./settings.js";
import type { InputDevice } from "./sources.js";
import type { ActionRecord, TickState } from "./tick-state.js";

/** The event that a change to a control comes from. */
export interface Cause {
  /** Its number, in order of arrival. */
  readonly serial: number;
  /** Whether a layer took it. It then presses nothing, but still releases. */
  taken: boolean;
}

/** A wait for the player's next input. */
export interface Capture {
  /** The number of the first event that counts. */
  readonly since: number;
  /** Sees a control's new amount before the player has it. Gives a binding, null to give up, or nothing to wait on. */
  judge(control: string, amount: number, player: Player): string | null | undefined;
  onCaptured: Callback<[binding: string | null]>;
}

/** A click that something on the screen took. */
export interface Click {
  /** Whether an event is the second press of a double click, and so is to be kept from `ui`. */
  isStrayPress(ui: object, event: GameEvent): boolean;
}

/** A serial that presses no route. */
const SILENT = -1;

/** Someone at this machine: their devices and bindings, and the actions that those come to. */
export class Player {
  readonly devices: readonly InputDevice[];
  readonly keymap: Keymap;
  /** What local scenes and widgets see. It follows the devices, whatever the simulation is doing. */
  readonly local: Seat;
  /** The simulation's seat that they play, if they are not just watching. */
  seat: Seat | undefined;
  readonly resolver: Resolver;
  /** The device last used. A tick learns of it with the next frame. */
  device: InputDevice = "keyboard";
  /** It may be the first half of a double click. */
  lastClick: Click | undefined;
  /** The outcome of a capture, until a frame has taken it. */
  private captured: string | null | undefined;
  /** The routing for the stacks and bindings as they are now, which the resolver takes up at the next tick. */
  private planned = noRouting();
  private plannedVersion = -1;
  /** The actions that the simulation's own contexts enable. The others are no business of its. */
  private sharedActions = new Set<string>();
  /** The last local tick in which the simulation was paused. */
  private pausedAt = 0;

  constructor(
    readonly index: number,
    private readonly catalog: Catalog,
    private readonly gate: Gate,
    toWorld: ToWorld,
  ) {
    const { input_players, input_settings } = catalog.settings;
    const { devices, input_mappings = {} } = input_players[index] ?? {};
    const mapped = Object.values(input_mappings).flat().flatMap(chordsOf).flatMap(sourcesOf);
    this.devices = devices ?? (index === 0 ? DEVICES : ["gamepad", ...mapped.map(({ device }) => device)]);
    this.keymap = new Keymap(catalog, input_mappings);
    this.local = new Seat(index, catalog, toWorld);
    this.resolver = new Resolver(this.local.state, input_settings.press_point);
  }

  get state(): TickState {
    return this.local.state;
  }

  /** A wait that the simulation began is part of it, and it knows of no other. */
  get capture(): Capture | undefined {
    return (this.gate.isSimulating ? undefined : this.local.capture) ?? this.seat?.capture;
  }

  set capture(capture: Capture | undefined) {
    const seat = this.gate.isSimulating ? this.seat : this.local;
    if (seat) seat.capture = capture;
    if (this.seat && !capture && !this.gate.isSimulating) this.seat.capture = undefined;
  }

  noteClick(click: Click): void {
    this.lastClick = click;
  }

  stopCapture(): void {
    this.capture = undefined;
  }

  /** The routing as things stand, just before event number `serial`. */
  plan(serial: number): Routing {
    if (this.plannedVersion !== this.catalog.version) this.replan(serial);
    return this.planned;
  }

  set(control: string, amount: number, { serial, taken }: Cause, ending = ActionLevel.Up): void {
    const { capture, resolver } = this;
    if (capture && serial >= capture.since && this.captured === undefined) {
      if (ending === ActionLevel.Up) this.captured = capture.judge(control, amount, this);
      resolver.set(control, amount, SILENT, ending);
    } else if (!taken || resolver.amounts.has(control)) resolver.set(control, amount, serial, ending);
  }

  /** Moves on by one tick. `pointers` is given if they have changed. */
  sample(pointers: Pick<SeatFrame, "pointer" | "touches"> | undefined, isPaused: boolean): void {
    const { state, device } = this;
    const actions = this.resolver.sample();
    state.tick++;
    if (isPaused) this.pausedAt = state.tick;
    if (actions || pointers || device !== state.device) state.apply({ seat: this.index, actions, ...pointers, device });
  }

  /** Calls back whoever began a capture outside the simulation, if it has ended. Any other outcome is dropped. */
  finishCapture(): void {
    const { captured } = this;
    this.captured = undefined;
    if (captured !== undefined) this.local.apply({ seat: this.index, captured });
  }

  /** The frame that brings `known` up to date with the devices, if it is not. It may be any number of ticks behind. */
  frameFor(seat: number, known: TickState, view: SeatFrame["view"]): SeatFrame | undefined {
    const { state } = this;
    let frame: SeatFrame | undefined;
    for (let index = 0; index < known.records.length; index++) state.anyRecord(known.records[index].action);
    for (let index = 0; index < state.records.length; index++) {
      const change = this.changeOf(state.records[index], known);
      if (change) ((frame ??= { seat }).actions ??= []).push(change);
    }
    if (state.pointerData !== known.pointerData) (frame ??= { seat }).pointer = state.pointerData;
    if (state.touchData !== known.touchData && state.touchData.length + known.touchData.length > 0) {
      (frame ??= { seat }).touches = state.touchData;
    }
    if (state.device !== known.device) (frame ??= { seat }).device = state.device;
    if (view && view !== known.view) (frame ??= { seat }).view = view;
    if (this.captured !== undefined && !this.local.capture) (frame ??= { seat }).captured = this.captured;
    return frame;
  }

  /** Gives a function that puts back what is held down and waiting. */
  save(): () => void {
    const { device, planned, pausedAt, lastClick } = this;
    const state = this.state.save();
    const restoreResolver = this.resolver.save();
    return () => {
      this.state.restore(state);
      restoreResolver();
      Object.assign(this, { device, planned, pausedAt, lastClick, plannedVersion: -1 });
    };
  }

  private replan(serial: number): void {
    const { catalog, keymap } = this;
    const shared = this.seat?.stack.entries ?? [];
    const entries = [...shared];
    for (const entry of this.local.stack.entries) {
      const above = entries.findIndex(({ owner }) => owner > entry.owner);
      entries.splice(above < 0 ? entries.length : above, 0, entry);
    }
    const names = inOrderOfConsulting(entries, catalog);
    this.planned = route(names, catalog, keymap, [this.resolver.routing, this.planned], serial);
    this.plannedVersion = catalog.version;
    const enabled = shared.flatMap(({ name }) => [...keymap.actionsOf(name)]);
    this.sharedActions = new Set([...Object.keys(CLICK_ACTIONS), ...enabled]);
    for (const action of catalog.localActions) this.sharedActions.delete(action);
  }

  private changeOf(now: ActionRecord, known: TickState): ActionChange | undefined {
    const { action } = now;
    const was = known.anyRecord(action);
    const isShared = this.sharedActions.has(action);
    const isDown = isShared && now.level === ActionLevel.Down;
    const x = isShared ? now.x : 0;
    const y = isShared ? now.y : 0;
    if (isDown === (was.level === ActionLevel.Down)) {
      return x === was.x && y === was.y ? undefined : [action, was.level, x, y];
    }
    // The key that closed a pause menu must not open it again.
    if (isDown) return [action, now.pressedAt <= this.pausedAt ? ActionLevel.Held : ActionLevel.Down, x, y];
    return [action, isShared && now.releasedAt === this.state.tick ? now.level : ActionLevel.Cancelled, x, y];
  }
}
