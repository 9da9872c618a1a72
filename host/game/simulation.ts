import { SprocketError } from "../common/errors.js";
import type { Answer, TickKind } from "../common/gate.js";
import { Random } from "../math/random.js";
import { EventLayers } from "./event-layers.js";
import type { Game } from "./game.js";
import { IDLE_FRAME, type InputFrame, isIdle, type WidgetFrame } from "./input-frame.js";
import { Intake } from "./intake.js";
import { Director } from "./scenes/director.js";
import type { SceneStack, StackState } from "./scenes/scene-stack.js";
import type { Scene } from "./scenes/scene.js";
import type { Services } from "./services.js";

/** Something that follows the ticks, such as a recording or a rewind history. */
export interface TickObserver {
  beforeTick?(): void;
  afterTick?(frame: InputFrame): void;
  /** Unlike the two above, this also follows ticks that are run again. */
  ticked?(frame: InputFrame): void;
  /** A tick has thrown, with this much of its frame let in. */
  threw?(frame: InputFrame): void;
  /** The game has been put in another state. */
  jumped?(): void;
  /** The simulation has been changed in a way that no frame holds. */
  intruded?(how: string): void;
  /** Returns the way to put the observer back as it is now, which snapshots keep. */
  save?(): () => void;
  /** Draws over the scenes. */
  draw?(): void;
  destroy?(): void;
}

/** Stands in for this machine's devices as the source of frames: a replay, or a match. */
export interface FrameSource {
  readonly kind: "watched" | "predicted";
  /** The seats of this machine's players, if they are not simply the first. */
  readonly seats?: readonly number[];
  /** Scales the game's speed. */
  readonly pace?: number;
  /** True in a tick that may be run again with other input, which therefore leaves its change of scene waiting. */
  readonly isGuessing?: boolean;
  /** In characters of JSON, if less than usual. */
  readonly maxMessageLength?: number;
  /** Draws a frame by calling `paint`. */
  show?(paint: () => void): void;
  /** Samples the devices, and runs whatever ticks are due. `isPaused` says that a local scene wants none. */
  step(isPaused: boolean): void;
  /** Another source has taken its place. */
  stop(): void;
}

/** All that decides a run, besides its frames. */
export interface Beginning {
  seed: number | string;
  scene?: Scene<unknown, never>;
  /** The first scene's arguments, as JSON. */
  args?: string;
  seats: number;
  /** Whether the seats start empty, as in a match. */
  isOnline?: boolean;
  /** What the outside told the first scenes' `setup`. */
  answers?: readonly Answer[];
  /** Whether the run has gone on from a saved game since, so that the rest of this no longer leads to it. */
  isLoaded?: boolean;
}

export interface Clock {
  ticks: number;
  knownChanges: number;
}

const NOBODY: readonly TickObserver[] = [];

/** The deterministic part of a game: from the same beginning and input frames, it goes through the same states. */
export class Simulation {
  readonly tickSeconds: number;
  readonly random: Random;
  readonly director: Director;
  /** The shared scenes. */
  readonly stack: SceneStack;
  readonly layers = new EventLayers(this);
  readonly intake = new Intake(this);
  beginning: Beginning;
  ticks = 0;
  /** Replaced, never changed, so that an observer may remove itself. */
  observers: readonly TickObserver[] = [];
  /** Undefined while the frames come from the devices. */
  source: FrameSource | undefined;
  /** Why the scenes last ticked, re-runs apart. Scenes that were only watched must not save as they end. */
  kind: TickKind = "new";
  isTicking = false;
  /** True from a jump in time to the next tick: there is no motion to interpolate. */
  hasJumped = false;
  /** True while ticks are run that may be thrown away: scenes keep their sounds and their UI's focus. */
  isRehearsing = false;
  /** How many restarts are putting a first state in place. No tick runs meanwhile. */
  openings = 0;
  /** Milliseconds in `world.step` so far. */
  stepTime = 0;
  /** The scene changes that input frames so far account for. */
  private knownChanges = 0;
  /** What the changes since then were told; or, of a recorded frame, what they have not asked for yet. */
  private changeAnswers: readonly Answer[] | undefined;
  /** The frame that the devices write next. It is used again for as long as nothing happens. */
  private draft: InputFrame = {};

  constructor(
    readonly game: Game,
    readonly services: Services,
    beginning: Beginning,
  ) {
    this.beginning = beginning;
    this.tickSeconds = 1 / services.config.performance.tick_rate;
    this.random = new Random(beginning.seed);
    this.director = new Director(this);
    this.stack = this.director.shared;
  }

  get seed(): number | string {
    return this.beginning.seed;
  }

  /** Whether the state is just as the last tick left it, with no change of scene since. */
  get isAtTickEnd(): boolean {
    return this.ticks > 0 && this.stack.state.changes === this.knownChanges;
  }

  /** Starts the first scene. No tick may run until it resolves. */
  async open(): Promise<void> {
    const { beginning, kind } = this;
    const { seed, scene, args, seats, isOnline, answers } = beginning;
    const { input } = this.services;
    this.changeAnswers = kind === "watched" ? answers : undefined;
    Object.assign(this.random.words, new Random(seed).words);
    input.resetSeats(seats, !isOnline);
    if (!scene?.options.context || scene.options.local) for (const seat of input.inputs) seat.pushContext("Gameplay");
    if (scene) this.director.open(scene, args === undefined ? undefined : JSON.parse(args));
    await this.director.ready();
    if (kind === "new") this.beginning = { ...beginning, answers: this.changeAnswers };
    this.changeAnswers = undefined;
  }

  /** Goes back to before the first tick, for {@link open} to start from another beginning. The scenes have ended. */
  reset(beginning: Beginning, kind: TickKind): void {
    Object.assign(this, { beginning: { ...beginning, isLoaded: false }, kind, ticks: 0, knownChanges: 0 });
    this.intake.takeMessages();
    this.announceJump();
  }

  saveClock(): Clock {
    return { ticks: this.ticks, knownChanges: this.knownChanges };
  }

  /** Goes on from a saved game, whose scenes have been built. The earlier ones have ended. */
  resume({ seed, clock, random }: { seed: number | string; clock: Clock; random: number[] }, scenes: StackState): void {
    const beginning = { ...this.beginning, seed, isLoaded: true };
    Object.assign(this, clock, { beginning, changeAnswers: undefined, kind: this.source?.kind ?? "new" });
    Object.assign(this.random.words, random);
    this.intake.takeMessages();
    this.stack.restore(scenes);
    this.announceJump();
  }

  /** Tears the shared scenes down. */
  endScenes(): void {
    this.outsideTick(this.kind, clear);
  }

  /** Makes the first pending change of the shared scenes now, between ticks. The next frame will say so. */
  commitChange(): void {
    this.outsideTick(this.kind, commit);
  }

  /** Makes `source` the source of frames; with none, the devices. */
  useSource(source: FrameSource | undefined): void {
    const former = this.source;
    this.source = source;
    if (source === former) return;
    former?.stop();
    if (source || this.kind !== "watched") this.kind = source?.kind ?? "new";
    this.services.input.seatPlayers(source?.seats);
  }

  /** Gives the source, or the devices, a turn. */
  step(): void {
    const { source, director } = this;
    if (this.openings > 0) this.services.input.sample(true);
    else if (source) source.step(director.isPausing);
    else this.stepFromDevices(director.isPausing);
  }

  /** Runs the next tick from the devices. While paused, it runs one only if there is news. */
  stepFromDevices(isPaused: boolean): void {
    if (isPaused && !this.intake.hasNews) return this.services.input.sample(true);
    if (isPaused) this.draft.isPaused = true;
    this.advance(this.draft, "new");
  }

  /** Delivers what is waiting with no tick, for a game that will have no more. */
  deliverLastEvents(): void {
    const { intake, layers } = this;
    if (this.source) return;
    this.outsideTick(this.kind, () => layers.deliver({ events: intake.events() }, intake));
  }

  /**
   * Makes the scene changes that come before a recorded frame's tick, as far as their loads allow, and gives the load
   * that the tick must wait for, if any. One scene's `setup` may be what asks for the next.
   */
  prepare(frame: InputFrame, kind: TickKind): Promise<void> | undefined {
    const { stack } = this;
    for (let next = stack.state.pending[0]; next && stack.state.changes < (frame.changes ?? 0);) {
      if (next.isLoading) return next.loading;
      if (stack.state.changes === this.knownChanges || !this.changeAnswers) this.changeAnswers = frame.changeAnswers;
      this.outsideTick(kind, commit);
      next = stack.state.pending[0];
    }
    return undefined;
  }

  /** Runs a tick that moves time on. */
  advance(frame: InputFrame, kind: TickKind): void {
    // A match keeps its own history, and its ticks come more than once.
    const observers = this.source?.kind === "predicted" ? NOBODY : this.observers;
    if (this.hasJumped) this.services.mixer.stopSoundsAfter(this.ticks);
    this.hasJumped = false;
    if (kind !== "rerun") this.kind = kind;
    for (let index = 0; index < observers.length; index++) observers[index].beforeTick?.();
    const whole = this.tick(frame, kind);
    for (let index = 0; index < observers.length; index++) observers[index].afterTick?.(whole);
  }

  /** The one way into a tick. A new tick's frame is written as it runs, and is given back whole. */
  tick(frame: InputFrame, kind: TickKind): InputFrame {
    const { ticks, observers } = this;
    this.isTicking = true;
    try {
      this.changeScenes(frame, kind);
      this.ticks++;
      this.services.mixer.beginTick(this, kind === "rerun");
      this.services.gate.swapAnswers(frame.answers);
      this.services.gate.run(kind, true, kind === "new" ? this.runNewTick : this.runTick, frame);
    } catch (error) {
      const part = this.closeFrame(frame, kind);
      if (this.ticks > ticks) for (const observer of observers) observer.threw?.(part);
      throw error;
    } finally {
      this.isTicking = false;
    }
    const whole = this.closeFrame(frame, kind);
    this.knownChanges = this.stack.state.changes;
    for (let index = 0; index < observers.length; index++) observers[index].ticked?.(whole);
    return whole;
  }

  /**
   * Gives a function that puts back the simulation's own part of this moment: its clock, stack, seats and observers.
   * With `devices`, it also puts back which keys are down.
   */
  save(): (devices: boolean) => void {
    const { beginning, ticks, knownChanges, changeAnswers, kind } = this;
    const { state } = this.stack;
    const seats = this.services.input.saveSeats();
    const restoreDevices = this.intake.save();
    const observers = this.observers.map((observer) => observer.save?.());
    return (devices) => {
      Object.assign(this, { beginning, ticks, knownChanges, changeAnswers, kind: this.source?.kind ?? kind });
      this.stack.restore(state);
      this.services.input.restoreSeats(seats);
      if (devices) restoreDevices();
      for (const restoreObserver of observers) restoreObserver?.();
    };
  }

  /** Returns the way to stop. */
  observe(observer: TickObserver, order: "first" | "last" = "last"): () => void {
    this.observers = order === "first" ? [observer, ...this.observers] : [...this.observers, observer];
    return () => void (this.observers = this.observers.filter((other) => other !== observer));
  }

  announceJump(): void {
    if (this.isRehearsing) return;
    this.hasJumped = true;
    // A loop that a `setup` or a load starts next belongs to this tick, and not to the future that was left.
    this.services.mixer.beginTick(this, true);
    for (const observer of this.observers) observer.jumped?.();
  }

  countStepTime(milliseconds: number): void {
    this.stepTime += milliseconds;
  }

  /** Throws if game code called `method` in a tick, when the state is half made. */
  checkBetweenTicks(method: string): void {
    if (!this.isTicking) return;
    throw new SprocketError("INVALID_STATE", `${method} cannot run inside a tick. Call it from game.afterTick().`);
  }

  /** When a load ends is chance, so a new frame says how many changes came before its tick. */
  private changeScenes(frame: InputFrame, kind: TickKind): void {
    const { stack } = this;
    if (kind !== "new") {
      if (this.prepare(frame, kind)) {
        throw new SprocketError("DESYNC", `The scene that starts after tick ${this.ticks} has not loaded.`);
      }
    } else {
      if (stack.state.pending.length > 0) this.outsideTick(kind, settle);
      if (stack.state.changes !== this.knownChanges) frame.changes = stack.state.changes;
      if (this.changeAnswers) frame.changeAnswers = this.changeAnswers;
    }
    this.changeAnswers = undefined;
  }

  private readonly runNewTick = (frame: InputFrame): void => {
    const { intake } = this;
    frame.messages = intake.takeMessages();
    frame.events = intake.events();
    this.runTick(frame, intake);
  };

  private readonly runTick = (frame: InputFrame, intake?: Intake): void => {
    const { stack, services } = this;
    const { running } = stack.state;
    this.layers.deliver(frame, intake);
    if (intake) services.gate.run("new", false, intake.complete, frame);
    if (!frame.isPaused) {
      services.input.apply(frame.seats);
      for (let place = running.length - 1; place >= stack.firstTicking; place--) {
        running[place].activate(activationsAt(place, running[place].id, frame));
      }
      for (let place = stack.firstTicking; place < running.length; place++) running[place].tick();
    }
    if (!this.source?.isGuessing) stack.settle(false);
  };

  private closeFrame(frame: InputFrame, kind: TickKind): InputFrame {
    const answers = this.services.gate.swapAnswers();
    if (kind !== "new") return frame;
    frame.answers = answers;
    if (isIdle(frame)) return IDLE_FRAME;
    this.draft = {};
    return frame;
  }

  /** Runs simulation code that belongs to no tick, such as a `setup` that follows a load. */
  private outsideTick(kind: TickKind, work: (stack: SceneStack) => void): void {
    const { gate } = this.services;
    gate.swapAnswers(this.changeAnswers);
    try {
      gate.run(kind, true, work, this.stack);
    } finally {
      this.changeAnswers = gate.swapAnswers();
    }
  }
}

const clear = (stack: SceneStack): void => stack.clear();
const commit = (stack: SceneStack): void => stack.commit();
const settle = (stack: SceneStack): void => stack.settle(true);

function activationsAt(place: number, id: number, { widgets }: InputFrame): WidgetFrame["activations"] | undefined {
  if (!widgets) return undefined;
  let all: WidgetFrame["activations"] | undefined;
  for (const { place: at, sceneId = id, activations } of widgets) {
    if (at === place && sceneId === id) all = [...(all ?? []), ...activations];
  }
  return all;
}
