import { type InputFrame, isIdle, type Message } from "../../game/input-frame.js";
import type { Simulation } from "../../game/simulation.js";
import { type ActionChange, ActionLevel, type SeatFrame } from "../../input/frame.js";
import { TickState } from "../../input/tick-state.js";
import { FrameCodec } from "../../replay/codec/frame-codec.js";
import { Writer } from "../../replay/codec/stream.js";
import { type Input, SHARED_ACTIVATIONS } from "../protocol/inputs.js";
import { MAX_MESSAGE_LENGTH } from "../protocol/packets.js";
import type { Link } from "./link.js";

/** Unlike any real one, so that the first frame says what the window shows. */
const UNKNOWN_VIEW = { x: 0, y: 0, width: 0, height: 0 };

/** Turns what this machine's players do into inputs, sends them, and keeps each until the server has confirmed it. */
export class OwnInputs {
  /** Oldest first. */
  readonly pending: Input[] = [];
  /** How many came before the first of `pending`. */
  private confirmed: number;
  private codec = new FrameCodec();
  /** Each seat as it will be once all that has been sent is in. */
  private readonly sent: TickState[];
  private readonly messages: Message[] = [];
  private lastTick = 0;

  constructor(
    private readonly simulation: Simulation,
    private readonly link: Link,
    private readonly seats: readonly number[],
    received: number,
  ) {
    this.confirmed = received;
    this.sent = seats.map((seat) => {
      const state = new TickState(simulation.services.input.catalog, () => {});
      state.apply({ seat, view: UNKNOWN_VIEW });
      return state;
    });
  }

  /** Sends what has happened since the last call, for `tick`. */
  gather(tick: number): void {
    const { intake } = this.simulation;
    const frame: InputFrame = {};
    for (let player = 0; player < this.seats.length; player++) {
      const changes = intake.seatFrame(player, this.seats[player], this.sent[player]);
      if (!changes) continue;
      delete changes.captured;
      this.sent[player].apply(changes);
      (frame.seats ??= []).push(changes);
    }
    frame.messages = this.takeMessages();
    frame.widgets = this.takeWidgets();
    frame.changes = this.dueChange();
    if (!isIdle(frame)) this.add(tick, frame);
  }

  /** The server has put this many in confirmed frames. */
  acknowledge(count: number): void {
    if (count <= this.confirmed) return;
    this.pending.splice(0, count - this.confirmed);
    this.confirmed = count;
  }

  /** After a cut, sends again what the server missed. It has let go of everything, so what is still held is said too. */
  resume(received: number): void {
    this.codec = new FrameCodec();
    for (const input of this.pending.slice(received - this.confirmed)) this.send(input);
    const seats = this.sent.map((state, player): SeatFrame => {
      const held = state.records.filter(({ level, x, y }) => level === ActionLevel.Down || x !== 0 || y !== 0);
      const actions = held.map(({ action, level, x, y }): ActionChange => [
        action,
        level === ActionLevel.Down ? ActionLevel.Held : level,
        x,
        y,
      ]);
      return { seat: this.seats[player], actions };
    });
    if (seats.some(({ actions }) => actions!.length > 0)) this.add(this.lastTick, { seats });
  }

  private add(tick: number, frame: InputFrame): void {
    this.lastTick = Math.max(this.lastTick, tick);
    this.pending.push(this.send({ tick: this.lastTick, frame }));
  }

  /** Gives the input as the server will read it. */
  private send({ tick, frame }: Input): Input {
    const writer = new Writer();
    const read = this.codec.code(writer, frame);
    this.link.post({ type: "input", tick, bytes: writer.bytes() });
    return { tick, frame: read };
  }

  /** As many as one input may hold. The rest wait. */
  private takeMessages(): Message[] | undefined {
    const { messages } = this;
    const fresh = this.simulation.intake.takeMessages();
    if (fresh) messages.push(...fresh);
    let count = 0;
    for (let length = 0; count < messages.length; count++) {
      length += messages[count].json.length + MESSAGE_OVERHEAD;
      if (count > 0 && length > MAX_MESSAGE_LENGTH) break;
    }
    return count > 0 ? messages.splice(0, count) : undefined;
  }

  private takeWidgets(): InputFrame["widgets"] {
    const { intake, stack } = this.simulation;
    const widgets = intake.widgets()?.flatMap(({ place, activations: all }) => {
      const activations = all.filter(
        (activation) => activation.length === 2 && SHARED_ACTIVATIONS.includes(activation[1]),
      );
      return activations.length > 0 ? [{ place, sceneId: stack.state.running[place].id, activations }] : [];
    });
    return widgets?.length ? widgets : undefined;
  }

  /** The first machine to have loaded a scene says when it starts. */
  private dueChange(): number | undefined {
    const { stack } = this.simulation;
    if (!stack.isDue(true) || stack.isDue(false) || this.pending.some(({ frame }) => frame.changes)) return undefined;
    return stack.state.changes + 1;
  }
}

/** What a message costs besides its text, in characters. */
const MESSAGE_OVERHEAD = 24;
