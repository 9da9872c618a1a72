import { SprocketError } from "../../common/errors.js";
import type { Game } from "../../game/game.js";
import { type InputFrame, isIdle } from "../../game/input-frame.js";
import { restartGame } from "../../game/restart.js";
import type { Scene } from "../../game/scenes/scene.js";
import type { Beginning, FrameSource } from "../../game/simulation.js";
import { encodeTape } from "../../replay/file/replay-file.js";
import { Tape } from "../../replay/file/tape.js";
import { Blending } from "../prediction/blending.js";
import { Checkpoints } from "../prediction/checkpoints.js";
import { EffectLedger } from "../prediction/ledger.js";
import { type Checkpoint, Rollback } from "../prediction/rollback.js";
import { Timing } from "../prediction/timing.js";
import type { Clock } from "../protocol/channel.js";
import { hashIntervalOf, MAX_MESSAGE_LENGTH, type Packet, type PacketOf, StateParts } from "../protocol/packets.js";
import { statePartsOf, TICK_STEPS, type Welcome } from "../protocol/packets.js";
import { Feed } from "./feed.js";
import type { Link } from "./link.js";
import { OwnInputs } from "./own-inputs.js";
import { loadState, saveState } from "./state-transfer.js";
import { offerEventsToUis } from "./widgets.js";

/** Milliseconds that one step may spend on ticks. A machine that needs more falls behind, but never spirals. */
const STEP_BUDGET = 25;
const MAX_TICKS_A_STEP = 2000;
/** With this many confirmed ticks still to run, it is catching up, and not yet playing. */
const CAUGHT_UP = 90;
/** A backlog that would take longer than this many milliseconds is worth a state, if there is one. */
const LONG_BACKLOG = 3000;
const BEHIND_INTERVAL = 15_000;
const EAGER_PINGS = 10;
/** The server compares no hash that is older than this many ticks. */
const OLD_HASH = 300;

export interface SessionListener {
  confirmed(tick: number, hash: number): void;
  differed(tick: number): void;
}

/** One machine's part in a match, from its welcome on. It is the source of the game's frames. */
export class Session implements FrameSource {
  readonly kind = "predicted";
  readonly maxMessageLength = MAX_MESSAGE_LENGTH;
  readonly seats: readonly number[];
  readonly timing: Timing;
  readonly rollback: Rollback;
  /** The loading and saving of states, one after another. It never rejects: a failure ends the game. */
  work = Promise.resolve();
  private feed: Feed | undefined;
  private readonly inputs: OwnInputs;
  private readonly ledger: EffectLedger;
  private readonly checkpoints = new Checkpoints();
  private readonly blending: Blending;
  private readonly beginning: Beginning;
  /** How many ticks had been confirmed when this machine joined. */
  private readonly welcomedAt: number;
  /** The server's latest word on where to start, with the parts of its state while those are coming. */
  private order: (PacketOf<"start"> & { parts?: StateParts }) | undefined;
  /** The order that the simulation has obeyed. */
  private obeyed: Session["order"];
  /** What has been settled since then, and the state that it began from. */
  private tape = new Tape();
  private firstState: Uint8Array | undefined;
  /** What settled ticks have caused, to be done once the simulation is at rest. */
  private readonly due: (() => void)[] = [];
  private lastReported = 0;
  private isReady = false;
  private isOver = false;
  /** True from a return or a new start until the ack that ends its backlog of frames. */
  private awaitsAck = false;
  private askedForStateAt = -Infinity;
  private readonly pings = new Map<number, number>();
  private beats = 0;
  private deadline = 0;
  private ticksLeft = 0;

  constructor(
    private readonly game: Game,
    scene: Scene<unknown, never>,
    welcome: Welcome,
    private readonly link: Link,
    private readonly clock: Clock,
    private readonly listener: SessionListener,
  ) {
    const { simulation } = game;
    const { seed, args, seats, ownSeats, tickRate, tick, received } = welcome;
    this.seats = ownSeats;
    this.welcomedAt = tick;
    this.beginning = { seed, scene, args, seats, isOnline: true };
    this.timing = new Timing(1000 / tickRate, ownSeats.length === 0);
    this.inputs = new OwnInputs(simulation, link, ownSeats, received);
    // Those who are there from the start also see to the effects of the first setup.
    this.ledger = new EffectLedger(tick === 0 ? -1 : tick);
    const blending = (this.blending = new Blending(simulation));
    this.rollback = new Rollback(simulation, this.ledger, hashIntervalOf(tickRate), {
      settled: (...settled) => this.settled(...settled),
      willCorrect: () => blending.notePoses(),
      corrected: () => blending.absorbChanges(),
    });
  }

  get pace(): number {
    return this.timing.pace;
  }

  get isGuessing(): boolean {
    return this.rollback.isGuessing;
  }

  /** What to tell the server on coming back, so that it sends only what is missing. */
  get position(): { tick?: number; epoch?: number } {
    return this.order && !this.order.parts ? { tick: this.feed!.last, epoch: this.order.epoch } : {};
  }

  /** From 0 to 1: how far it has come through the frames that it must run before it can play. */
  get progress(): number {
    if (!this.isRunnable) return 0;
    const [first, last, { ticks }] = [this.order!.tick, this.feed!.last, this.game];
    return last - ticks <= CAUGHT_UP ? 1 : (ticks - first) / (last - first);
  }

  private get isRunnable(): boolean {
    return this.order !== undefined && this.order === this.obeyed && !this.isOver;
  }

  /** Whether this machine's players are in their seats, and not someone who had those before. */
  private get hasEntered(): boolean {
    const { inputs } = this.game.simulation.services.input;
    return this.rollback.settled >= this.welcomedAt && inputs[this.seats[0]]?.isPresent;
  }

  /** Lets this machine's players enter. */
  enter(): void {
    this.isReady = true;
    this.link.post({ type: "ready" });
    this.beat();
    this.link.flush();
  }

  /** The line is back after a cut. */
  resume({ received }: Welcome): void {
    this.pings.clear();
    this.awaitsAck = true;
    if (!this.isReady) return;
    this.link.post({ type: "ready" });
    this.inputs.resume(received);
  }

  beat(): void {
    const id = this.beats++ % 128;
    // Once the line is known, half as many will do.
    if (this.beats > EAGER_PINGS && id % 2) return;
    this.pings.set(id, this.clock.now());
    this.link.post({ type: "ping", id });
  }

  receive(packet: Packet): void {
    const { order } = this;
    switch (packet.type) {
      case "frames":
        return this.feed!.add(packet);
      case "ack":
        this.awaitsAck = false;
        return this.inputs.acknowledge(packet.count);
      case "pong":
        return this.measure(packet);
      case "start":
        this.awaitsAck = true;
        this.order = packet.tick > 0 ? { ...packet, parts: new StateParts() } : packet;
        this.feed = new Feed(packet.tick);
        return packet.tick > 0 ? undefined : this.startOver(this.order);
      case "statePart": {
        const state = order!.parts!.add(packet);
        return state && this.startOver(Object.assign(order!, { parts: undefined }), state);
      }
      case "sendState":
        return this.enqueue(() => this.provideState(packet.tick));
      case "desync":
        return this.listener.differed(packet.tick);
    }
  }

  step(): void {
    const { link, timing, feed } = this;
    const isPlaying = this.isReady && link.isConnected;
    const { services } = this.game.simulation;
    if (isPlaying && this.seats.length > 0) offerEventsToUis(this.game.simulation);
    services.input.sample(!isPlaying);
    if (feed) timing.step(this.clock.now(), feed.last);
    if (isPlaying && this.seats.length > 0) this.inputs.gather(timing.cursor + timing.delay);
    // Before the work, so that input does not wait for it.
    link.flush();
    if (this.isRunnable) this.advance(this.isReady ? timing.cursor : 0);
    this.blending.decay();
  }

  /** Runs confirmed ticks for a while, for a machine that is not yet playing. */
  catchUp(): void {
    if (this.isRunnable) this.advance(this.feed!.last);
  }

  show(paint: () => void): void {
    this.blending.during(paint);
  }

  /** Another source has taken the game. */
  stop(): void {
    this.link.post({ type: "bye" });
    this.link.flush();
    this.link.end({ code: "left", message: "This machine has left the match." });
  }

  /** The match is over for this machine, which stands still at its last confirmed tick. */
  finish(): void {
    this.isOver = true;
    this.game.loop.whenIdle(() => this.letGo());
  }

  /** The confirmed ticks so far, as a replay file. */
  saveReplay(): Promise<Uint8Array<ArrayBuffer>> {
    const { tape, beginning, firstState, rollback, game } = this;
    const [firstTick, ticks] = this.obeyed ? [this.obeyed.tick, rollback.settled] : [0, 0];
    return encodeTape(tape, {
      firstTick,
      ticks,
      tickRate: game.config.performance.tick_rate,
      beginning,
      save: firstState,
    });
  }

  private readonly hasTime = (): boolean => --this.ticksLeft > 0 && this.clock.now() < this.deadline;

  private advance(target: number): void {
    // The backlog so far may hold input that still counts as pending, which a guess would apply a second time.
    if (this.awaitsAck && this.inputs.pending.length > 0) return;
    const { rollback, timing, clock, game, ledger } = this;
    const feed = this.feed!;
    const start = clock.now();
    const before = rollback.ticksRun;
    this.deadline = start + STEP_BUDGET;
    this.ticksLeft = MAX_TICKS_A_STEP;
    // Nothing is guessed by a spectator, nor of ticks that this machine has already been through.
    const mayGuess = this.seats.length > 0 && !ledger.isPast(feed.last + 1);
    // Input from a seat that is still empty would put the game in a state that no confirmed tick can.
    const pending = this.hasEntered ? this.inputs.pending : [];
    rollback.advance(feed, pending, mayGuess ? target : Math.min(target, feed.last), this.hasTime);
    if (rollback.ticksRun > before) timing.noteTicks(rollback.ticksRun - before, clock.now() - start);

    if ((feed.last - game.ticks) * timing.tickCost > LONG_BACKLOG && start > this.askedForStateAt + BEHIND_INTERVAL) {
      this.askedForStateAt = start;
      this.link.post({ type: "behind", tick: game.ticks });
    }
    this.doWhatIsDue();
    this.link.flush();
  }

  private doWhatIsDue(): void {
    while (this.due.length > 0) this.due.shift()!();
  }

  private settled(tick: number, frame: InputFrame, checkpoint: Checkpoint | undefined): void {
    this.settleEffects(tick);
    if (checkpoint || !isIdle(frame)) {
      this.tape = this.tape.with({ tick, frame: isIdle(frame) ? undefined : frame, hash: checkpoint?.hash });
    }
    if (!checkpoint) return;
    const { hash } = checkpoint;
    this.checkpoints.add(checkpoint);
    if (tick > this.feed!.last - OLD_HASH) this.link.post({ type: "hash", epoch: this.obeyed!.epoch, tick, hash });
    if (tick <= this.lastReported) return;
    this.lastReported = tick;
    this.due.push(() => this.listener.confirmed(tick, hash));
  }

  private settleEffects(tick: number): void {
    for (const effect of this.ledger.settle(tick)) this.due.push(() => this.attempt(effect));
  }

  /** The tick that asked is long over, and cannot hear that a store was full. */
  private attempt(effect: () => void): void {
    try {
      effect();
    } catch (error) {
      if (!(error instanceof SprocketError && error.code.startsWith("STORAGE"))) throw error;
      this.game.log.warn(error.message);
    }
  }

  private measure({ id, position, held, agreed }: PacketOf<"pong">): void {
    const sentAt = this.pings.get(id);
    if (sentAt !== undefined && position > 0)
      this.timing.measure(sentAt, position / TICK_STEPS, Math.max(this.clock.now() - sentAt - held, 0));
    this.checkpoints.agreeOn(agreed);
  }

  private startOver(order: NonNullable<Session["order"]>, state?: Uint8Array): void {
    const restart = (open: () => Promise<void>): Promise<void> =>
      restartGame(this.game, this.beginning, this, () => {
        // The scenes that have just ended must not stop the music of those that take their place.
        this.ledger.dropDeferred();
        return open();
      });
    const obey = async (): Promise<void> => {
      if (order !== this.order || this.isOver) return;
      const { game, ledger } = this;
      this.letGo();
      game.simulation.services.gate.useLedger(ledger);
      ledger.beginTick(0, false);
      if (!state) await restart(() => game.simulation.open());
      else if (!(await loadState(game, state, order.hash, restart))) {
        return order === this.order ? this.link.post({ type: "badState" }) : undefined;
      }
      this.settleEffects(order.tick);
      this.doWhatIsDue();
      Object.assign(this, { obeyed: order, tape: new Tape(), firstState: state });
    };
    this.enqueue(obey);
  }

  private enqueue(job: () => Promise<void>): void {
    this.work = this.work.then(job).then(
      () => this.link.flush(),
      (error) => this.game.fail(error),
    );
  }

  private async provideState(tick: number): Promise<void> {
    const snapshot = this.checkpoints.at(tick)?.snapshot;
    const state = snapshot && (await saveState(this.game, snapshot));
    if (!state) return this.link.post({ type: "noState" });
    for (const part of statePartsOf(state)) {
      this.link.post(part);
      this.link.flush();
    }
  }

  /** Drops all that is only guessed, or kept for the server. */
  private letGo(): void {
    if (this.game.status === "destroyed") return;
    this.rollback.dropGuesses();
    this.checkpoints.clear();
  }
}
