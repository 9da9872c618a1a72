import type { Audio } from "../audio/audio.js";
import { callable, nonNegative, refuse } from "../common/check.js";
import { SprocketError } from "../common/errors.js";
import type { Logger } from "../common/logger.js";
import type { Snapshot } from "../core/state/state-copy.js";
import type { Input } from "../input/index.js";
import { hideError, showError } from "../platform/error-overlay.js";
import { describeEvent, type GameEvent } from "../platform/events.js";
import type { Assets } from "../resources/manager/assets.js";
import type { ResolvedConfig } from "./config/schema.js";
import type { GameOptions } from "./create-game.js";
import type { EventHandler } from "./event-layers.js";
import { reportOf } from "./failure.js";
import { type GameStats, Loop } from "./loop.js";
import { Scenes } from "./scenes/scenes.js";
import type { Cleanup, Services } from "./services.js";
import { Simulation } from "./simulation.js";
import { GameSnapshot, hashOf } from "./state/game-snapshot.js";

/** `"stopped"` can be started or stepped. `"quit"` and `"failed"` run no more ticks unless a snapshot is restored. */
export type GameStatus = "stopped" | "running" | "quit" | "failed" | "destroyed";

/** A game, as {@link createGame} gives it. */
export class Game {
  /** As it was loaded, with its defaults filled in. */
  readonly config: ResolvedConfig;
  readonly log: Logger;
  /** The first player's input. */
  readonly input: Input;
  readonly assets: Assets;
  /** The volumes, and sounds that outlive scenes. */
  readonly audio: Audio;
  readonly scenes: Scenes;
  private failure?: unknown;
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
    seed: number | string,
  ) {
    ({ config: this.config, log: this.log, assets: this.assets, audio: this.audio } = services);
    this.input = services.input.input;
    this.simulation = new Simulation(this, services, seed);
    this.scenes = new Scenes(this.simulation);
    this.loop = new Loop(this.simulation, (error) => this.fail(error));
  }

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

  /** True in ticks that have been played before, when a game should not save or post scores. */
  get isReplaying(): boolean {
    return this.simulation.isResimulating || this.simulation.playback !== undefined;
  }

  /** Where the time of the last frame went. The object is reused. */
  get stats(): Readonly<GameStats> {
    return this.loop.stats;
  }

  /** Browsers enter full screen only just after a click or a key press. Always false when headless. */
  get fullscreen(): boolean {
    return this.services.surface?.isFullscreen ?? false;
  }

  set fullscreen(on: boolean) {
    void this.services.surface?.setFullscreen(on);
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
    if (this.ending) return;
    this.end("quit");
    this.afterTick(() => this.options.onQuit?.());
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

  /** Calls back once the current tick is over, or at once if none is running. */
  afterTick(callback: () => void): void {
    this.loop.whenIdle(callback);
  }

  /** Takes an event as if from the platform. Game code sees it at the start of the next tick. */
  dispatch(event: GameEvent): void {
    if (this.ending) return;
    const { layers } = this.simulation;
    if (!this.simulation.playback) this.services.input.feed(event);
    if (this.log.enabled("trace")) this.log.trace(describeEvent(event));
    // No frame follows these two, and they are a game's last chance to save.
    if (event.type === "visibility" && !event.visible && this.loop.isRunning) this.afterTick(() => this.step());
    if (event.type === "close") {
      this.afterTick(() => {
        this.end("quit");
        layers.deliver();
        this.options.onQuit?.();
      });
    }
  }

  /** Adds a handler above every scene and every earlier handler. Returns the way to remove it. */
  onEvent(handler: EventHandler): () => void {
    const { layers } = this.simulation;
    layers.handlers = [callable(handler, "The handler"), ...layers.handlers];
    return () => void (layers.handlers = layers.handlers.filter((other) => other !== handler));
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
    this.afterTick(() => {
      if (this.ending === "destroyed") return;
      const { simulation, services } = this;
      this.loop.stop();
      try {
        for (const observer of simulation.observers) observer.destroy?.();
        simulation.stack.clear();
      } finally {
        this.ending = "destroyed";
        // A snapshot that is never disposed must not keep the wasm memory alive.
        for (const scene of simulation.stack.unreleased) scene.destroy();
        simulation.observers = simulation.layers.handlers = [];
        if (services.canvas) hideError(services.canvas);
        this.cleanup.run();
      }
    });
  }

  /** @internal Lets a game that has quit or failed go on, once its state has been replaced. */
  revive(): void {
    if (this.ending === "failed" && this.services.canvas) hideError(this.services.canvas);
    this.ending = this.failure = undefined;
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
    this.afterTick(() => {
      for (const { context } of this.simulation.stack.state.running) context.audio.close();
      this.audio.close();
      this.services.mixer.update(this.services.mixer.time);
    });
  }

  private fail(error: unknown): void {
    if (this.ending === "failed" || this.ending === "destroyed") return;
    // Whoever stepped the game by hand gets the error thrown instead.
    if (this.loop.isRunning) this.log.error(reportOf(error));
    this.failure = error;
    this.end("failed");
    if (this.services.canvas) showError(this.services.canvas, reportOf(error));
    this.options.onError?.(error);
  }
}
