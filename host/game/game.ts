import type { Audio } from "../audio/audio.js";
import { type Callback, checkCallback, invoke, type MethodReference } from "../common/callback.js";
import { nonNegative, refuse } from "../common/check.js";
import { SprocketError } from "../common/errors.js";
import type { Logger } from "../common/logger.js";
import type { Snapshot } from "../core/state/state-copy.js";
import { WHOLE_GAME } from "../core/state/tracker.js";
import type { Input } from "../input/index.js";
import { describeEvent, type GameEvent } from "../platform/events.js";
import type { Assets } from "../resources/manager/assets.js";
import type { ResolvedConfig } from "./config/schema.js";
import type { GameOptions } from "./create-game.js";
import type { EventHandler } from "./event-layers.js";
import { hideFailure, reportOf, showFailure } from "./failure.js";
import { type GameStats, Loop } from "./loop.js";
import { Scenes } from "./scenes/scenes.js";
import type { Cleanup, Services } from "./services.js";
import { type Beginning, Simulation } from "./simulation.js";
import { toJson } from "./storage/json.js";
import { GameSnapshot, hashOf } from "./state/game-snapshot.js";

/** `"stopped"` can be started or stepped. `"quit"` and `"failed"` run no more ticks unless a snapshot is restored. */
export type GameStatus = "stopped" | "running" | "quit" | "failed" | "destroyed";

/** The longest JSON that `send` takes. */
const MAX_MESSAGE_LENGTH = 65_536;

/** A game, as {@link createGame} gives it. */
export class Game {
  /** As it was loaded, with its defaults filled in. */
  readonly config: ResolvedConfig;
  /** The game's log. */
  readonly log: Logger;
  /** The first player's input. */
  readonly input: Input;
  /** Loads assets that no scene lists. Each must be released. */
  readonly assets: Assets;
  /** The volumes, and sounds that outlive scenes. */
  readonly audio: Audio;
  /** The scene stack. Its requests speak for whichever scene is on top. */
  readonly scenes: Scenes;
  private failure?: unknown;
  /** One for each load that has failed. The player is asked once for all. */
  private readonly retries = new Set<() => void>();
  /** @internal */
  readonly simulation: Simulation;
  /** @internal */
  readonly loop: Loop;
  private ending?: "quit" | "failed" | "destroyed";

  /** @internal */
  constructor(
    private readonly services: Services,
    private readonly cleanup: Cleanup,
    /** @internal */
    readonly options: GameOptions,
    beginning: Beginning,
  ) {
    ({ config: this.config, log: this.log, assets: this.assets, audio: this.audio } = services);
    this.input = services.input.input;
    this.simulation = new Simulation(this, services, beginning);
    this.scenes = new Scenes(this.simulation);
    this.loop = new Loop(this.simulation, (error) => this.fail(error));
  }

  /** Whether the loop is running, and if not, why. */
  get status(): GameStatus {
    return this.ending ?? (this.loop.isRunning ? "running" : "stopped");
  }

  /** What made the game fail, if it has. */
  get error(): unknown {
    return this.failure;
  }

  /** The seed of the scenes' `random`. */
  get seed(): number | string {
    return this.simulation.seed;
  }

  /** How many ticks have run. */
  get ticks(): number {
    return this.simulation.ticks;
  }

  /** True in ticks that have been played before. Stores, sounds and `afterTick` need no such guard, but `fetch` does. */
  get isReplaying(): boolean {
    return this.services.gate.kind === "rerun" || this.simulation.source?.kind === "watched";
  }

  /** Where the time of the last frame went. The object is reused. */
  get stats(): Readonly<GameStats> {
    return this.loop.stats;
  }

  /** Browsers enter full screen only just after a click or a key press. Always false when headless. */
  get fullscreen(): boolean {
    return this.services.gate.read("fullscreen", () => this.services.surface?.isFullscreen ?? false);
  }

  set fullscreen(on: boolean) {
    this.services.gate.commit(() => void this.services.surface?.setFullscreen(on));
  }

  /** The page's language, such as `"zh"`, which screen readers and fonts go by. Only a game with a canvas sets it. */
  set language(tag: string) {
    const { gate, canvas } = this.services;
    gate.commit(() => canvas?.ownerDocument.documentElement.setAttribute("lang", tag));
  }

  /** The page's language, such as "zh", for screen readers and fonts. */
  get language(): string {
    return this.services.gate.read("language", () => this.services.canvas?.ownerDocument.documentElement.lang ?? "");
  }

  /** Runs the loop, at the display's rate. */
  start(): void {
    this.checkUsable();
    if (this.ending) throw new SprocketError("INVALID_STATE", "The game has quit. To pause the loop, use stop().");
    this.loop.start();
  }

  /** Halts the loop until the next `start`. */
  stop(): void {
    this.loop.stop();
  }

  /** Ends the loop for good, after the current tick, and silences the game. `destroy` frees it. */
  quit(): void {
    const { gate } = this.services;
    const { kind } = gate;
    if (kind === "predicted") return this.afterTick(() => this.quit());
    if (this.ending) return;
    this.end("quit");
    // If a replay has quit, `onQuit` must not save either.
    this.loop.whenIdle(() => gate.run(kind, false, () => this.options.onQuit?.()));
  }

  /** Runs ticks at once, without drawing. Throws what game code throws. */
  step(ticks = 1): void {
    this.checkUsable("step()");
    if (!Number.isInteger(ticks) || ticks < 0) refuse("The number of ticks", "a whole number, 0 or more", ticks);
    this.loop.step(ticks);
  }

  /** Draws the latest tick at once. */
  draw(): void {
    this.checkUsable("draw()");
    this.loop.draw();
  }

  /** Runs one frame as the loop would after `elapsed` seconds, for a loop of your own or a test. */
  frame(elapsed: number): void {
    this.checkUsable("frame()");
    this.loop.frame(nonNegative(elapsed, "The elapsed time"));
  }

  /** Calls back once the current tick is over, or at once if none is running. A re-run or a replay does not. */
  afterTick(callback: Callback): void {
    const checked = checkCallback(callback, "The callback");
    this.services.gate.commit(() => this.loop.whenIdle(() => invoke(checked)));
  }

  /** Tells the simulation something, as JSON data. The next tick's `onEvent` gets a `"message"`, and replays hold it. */
  send(data: unknown, { player = 0 }: { player?: number } = {}): void {
    const { gate, input } = this.services;
    const json = toJson(data as object, "The message");
    const most = this.simulation.source?.maxMessageLength ?? MAX_MESSAGE_LENGTH;
    if (json.length > most) {
      throw new SprocketError("LIMIT_EXCEEDED", `A message may be up to ${most} characters of JSON.`);
    }
    const { seat } = input.localInputs[0].player(player).own;
    if (gate.kind === "predicted") {
      throw new SprocketError("INVALID_STATE", "In a match, a shared scene cannot send, since every machine would.");
    }
    if (this.ending || !seat || this.isReplaying) return;
    this.simulation.intake.send({ seat: seat.index, json });
  }

  /** Takes an event as if from the platform. Game code sees it at the start of the next tick. */
  dispatch(event: GameEvent): void {
    if (this.ending) return;
    if (event?.type === "message") return this.send(event.data, event);
    const { simulation, loop } = this;
    // A tick that is run again has its events already.
    if (this.services.gate.kind !== "new") return;
    this.services.input.feed(event);
    if (this.log.enabled("trace")) this.log.trace(describeEvent(event));
    // No frame follows these two, and they are a game's last chance to save.
    if (event.type === "visibility" && !event.visible && loop.isRunning) loop.whenIdle(() => this.step());
    if (event.type === "close") {
      loop.whenIdle(() => {
        this.end("quit");
        simulation.director.deliverEvents();
        simulation.deliverLastEvents();
        this.options.onQuit?.();
      });
    }
  }

  /** Adds a handler above every shared scene and every earlier handler. Returns the way to remove it. */
  onEvent(handler: EventHandler | MethodReference): () => void {
    return this.simulation.layers.add(checkCallback(handler, "The handler"));
  }

  /** A copy of the whole game, in memory. It is not a save format. Dispose of it when done. */
  snapshot(): Snapshot {
    this.checkUsable("snapshot()");
    return new GameSnapshot(this.simulation);
  }

  /** Puts the game back as it was, in place: objects and handles keep their identity. */
  restore(snapshot: Snapshot): void {
    if (this.ending === "destroyed") this.checkUsable();
    this.simulation.checkBetweenTicks("restore()");
    if (this.simulation.source?.kind === "predicted") {
      throw new SprocketError("INVALID_STATE", "A snapshot cannot be restored during a match. Leave it first.");
    }
    if (!(snapshot instanceof GameSnapshot && snapshot.simulation === this.simulation)) {
      throw new SprocketError("FOREIGN_HANDLE", "This is not a snapshot of this game.");
    }
    snapshot.restore(!this.loop.isRunning);
    this.revive();
  }

  /** A 32-bit digest of everything that decides the game's future. It is the same on every machine. */
  hash(): number {
    if (this.ending === "destroyed") this.checkUsable();
    return hashOf(this.simulation);
  }

  /** Ends the scenes and releases everything, last made first. Inside a tick, it waits for the tick's end. */
  destroy(): void {
    this.loop.whenIdle(() => {
      if (this.ending === "destroyed") return;
      const { simulation, services } = this;
      this.loop.stop();
      try {
        for (const observer of simulation.observers) observer.destroy?.();
        simulation.director.destroy();
      } finally {
        this.ending = "destroyed";
        simulation.observers = [];
        simulation.layers.clear();
        hideFailure(services.canvas);
        this.cleanup.run();
        WHOLE_GAME.letGo();
      }
    });
  }

  /** @internal Lets a game that has quit or failed go on, once its state has been replaced. */
  revive(): void {
    if (this.ending === "failed") hideFailure(this.services.canvas);
    this.ending = this.failure = undefined;
  }

  /** @internal Lets the player have a failed load tried again, if there is one. Gives the way to withdraw the offer. */
  offerRetry(error: unknown, retry: () => void): (() => void) | undefined {
    // Whoever awaits the scene, or steps the game by hand, gets the error instead.
    if (this.status !== "running" || this.simulation.director.waiters > 0) return undefined;
    const { retries } = this;
    if (!showFailure(this.options, error, () => retries.forEach((each) => each()))) return undefined;
    retries.add(retry);
    this.log.error(reportOf(error));
    return () => {
      retries.delete(retry);
      if (retries.size === 0 && !this.ending) hideFailure(this.services.canvas);
    };
  }

  /** @internal */
  checkUsable(method?: string): void {
    if (this.ending === "destroyed") throw new SprocketError("DESTROYED", "The game has been destroyed.");
    if (this.ending === "failed") throw this.failure;
    if (method) this.simulation.checkBetweenTicks(method);
  }

  private end(ending: "quit" | "failed"): void {
    this.ending = ending;
    this.loop.stop();
    this.loop.whenIdle(() => {
      for (const { context } of this.simulation.director.layers) context.audio.close();
      this.audio.close();
      this.services.mixer.update();
    });
  }

  /** @internal */
  fail(error: unknown): void {
    if (this.ending === "failed" || this.ending === "destroyed") return;
    // Whoever stepped the game by hand gets the error thrown instead.
    if (this.loop.isRunning) this.log.error(reportOf(error));
    this.failure = error;
    this.end("failed");
    showFailure(this.options, error);
    this.options.onError?.(error);
  }
}
