import type { Rect } from "../common/geometry.js";
import type { SeatFrame } from "../input/frame.js";
import type { QueuedEvent } from "../input/input-system.js";
import type { TickState } from "../input/tick-state.js";
import type { FrameEvent, InputFrame, Message, WidgetFrame } from "./input-frame.js";
import type { RunningScene } from "./scenes/running-scene.js";
import type { Simulation } from "./simulation.js";

/**
 * Writes input frames from this machine's devices. Offline it does so while the tick runs, because an `onEvent` that
 * takes an event decides what the event presses.
 */
export class Intake {
  /** Replaced, never changed, so that a snapshot may keep it. */
  private messages: readonly Message[] = [];
  private readonly origins = new Map<FrameEvent, QueuedEvent>();
  private view: Rect | undefined;

  constructor(private readonly simulation: Simulation) {}

  /** Whether anything is waiting that the simulation must hear of even while it is paused. */
  get hasNews(): boolean {
    return this.messages.length > 0 || this.simulation.stack.state.pending.length > 0 || this.hasHeardEvents;
  }

  send(message: Message): void {
    this.messages = [...this.messages, message];
  }

  takeMessages(): Message[] | undefined {
    if (this.messages.length === 0) return undefined;
    const taken = [...this.messages];
    this.messages = [];
    return taken;
  }

  /** The events that no local scene took. Each may reach every scene, until {@link offerToUi} finds otherwise. */
  events(): FrameEvent[] | undefined {
    const { queue } = this.simulation.services.input;
    if (queue.length === 0) return undefined;
    const reach = this.simulation.stack.state.running.length;
    this.origins.clear();
    for (const queued of queue) if (!queued.taken) this.origins.set({ event: queued.event, reach }, queued);
    return [...this.origins.keys()];
  }

  /** Shows an event to the UI of the scene `depth` from the top, and ends its reach there if that takes it. */
  offerToUi(entry: FrameEvent, scene: RunningScene, depth: number): void {
    if (!this.simulation.services.gate.run("new", false, () => scene.context.ui.handleEvent(entry.event))) return;
    entry.reach = depth;
    this.take(entry);
  }

  take(entry: FrameEvent): void {
    this.simulation.services.input.take(this.origins.get(entry)!);
  }

  /** Resolves the events into actions, and completes the frame with those and with what they did to widgets. */
  readonly complete = (frame: InputFrame): void => {
    const { input } = this.simulation.services;
    input.sample(frame.isPaused);
    if (frame.isPaused) return;
    for (let index = 0; index < input.players.length; index++) {
      const { seat } = input.players[index];
      const changes = seat && this.seatFrame(index, seat.index, seat.state);
      if (changes) (frame.seats ??= []).push(changes);
    }
    const widgets = this.widgets();
    if (widgets) frame.widgets = widgets;
  };

  /** What one of this machine's players has done that `known` does not show yet. */
  seatFrame(player: number, seat: number, known: TickState): SeatFrame | undefined {
    const { input, renderer } = this.simulation.services;
    const { visible, width, height } = renderer.display;
    const last = this.view;
    const isSame = last
      ? visible.x === last.x && visible.y === last.y && visible.width === last.width && visible.height === last.height
      : visible.x === 0 && visible.y === 0 && visible.width === width && visible.height === height && !known.view;
    if (!isSame) this.view = { x: visible.x + 0, y: visible.y + 0, width: visible.width, height: visible.height };
    return input.players[player].frameFor(seat, known, this.view);
  }

  /** What has been done to the widgets of the shared scenes that tick, top first. */
  widgets(): WidgetFrame[] | undefined {
    const { state, firstTicking } = this.simulation.stack;
    let widgets: WidgetFrame[] | undefined;
    for (let place = state.running.length - 1; place >= firstTicking; place--) {
      const activations = state.running[place].context.ui.poll();
      if (activations) (widgets ??= []).push({ place, activations });
    }
    return widgets;
  }

  /** Gives a function that puts back what is held down and what is waiting. */
  save(): () => void {
    const { messages } = this;
    const restoreDevices = this.simulation.services.input.saveDevices();
    return () => {
      this.messages = messages;
      restoreDevices();
    };
  }

  private get hasHeardEvents(): boolean {
    const { services, layers } = this.simulation;
    return services.input.queue.length > 0 && layers.isListening && services.input.queue.some(({ taken }) => !taken);
  }
}
