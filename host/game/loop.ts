import { runFrames } from "../platform/frame-clock.js";
import type { RenderStats } from "../render/stats.js";
import { drawCurtain } from "./scenes/curtain.js";
import { firstDrawnOf, firstTickingOf } from "./scenes/scene-stack.js";
import type { FrameSource, Simulation } from "./simulation.js";
import { Pacer } from "./time/pacer.js";

/** What the last frame took. Times are milliseconds on the main thread. */
export interface GameStats extends RenderStats {
  /** From the frame before to this one. */
  frameTime: number;
  /** How many ticks ran. */
  ticks: number;
  /** All of those ticks: input, game code and worlds. */
  tickTime: number;
  /** The part of `tickTime` in `world.step`. */
  stepTime: number;
  /** All of drawing, with `batchTime` and `submitTime`. */
  drawTime: number;
}

/** Runs ticks and draws, by the clock or by hand. Whatever throws in them is told to `fail`, then thrown on. */
export class Loop {
  readonly stats: GameStats;
  /** How fast ticks come. */
  speed = 1;
  private readonly pacer: Pacer;
  private readonly deferred: (() => void)[] = [];
  private isBusy = false;
  /** Whether the simulation sat the last turn out, paused or waiting for a load. */
  private isStill = false;
  private stopFrames?: () => void;

  constructor(
    private readonly simulation: Simulation,
    private readonly fail: (error: unknown) => void,
  ) {
    const { config, renderer } = simulation.services;
    const { tick_rate, max_frame_time, target_fps } = config.performance;
    this.stats = Object.assign(renderer.stats, { frameTime: 0, ticks: 0, tickTime: 0, stepTime: 0, drawTime: 0 });
    this.pacer = new Pacer(tick_rate, max_frame_time, target_fps || Infinity);
  }

  get isRunning(): boolean {
    return this.stopFrames !== undefined;
  }

  private get hasEnded(): boolean {
    const { status } = this.simulation.game;
    return status !== "running" && status !== "stopped";
  }

  start(): void {
    this.stopFrames ??= runFrames((elapsed) => {
      try {
        this.frame(elapsed);
      } catch (error) {
        // Reported once, with the loop stopped: there is no caller to throw to.
        this.fail(error);
      }
    });
  }

  stop(): void {
    this.stopFrames?.();
    this.stopFrames = undefined;
  }

  /** Changes how fast ticks come. The simulation cannot tell. */
  setSpeed(speed: number): void {
    this.speed = speed;
  }

  /** Calls back now, or after the tick or the drawing that is under way. */
  whenIdle(callback: () => void): void {
    // It was called back when the tick first ran.
    if (this.simulation.services.gate.kind === "rerun") return;
    if (this.isBusy) this.deferred.push(callback);
    else callback();
  }

  frame(elapsed: number): void {
    const { pacer } = this;
    this.stats.frameTime = 1000 * elapsed;
    this.simulation.services.input.source?.poll();
    this.step(pacer.ticksDue(elapsed, this.speed * (this.simulation.source?.pace ?? 1)));
    if (pacer.isDrawDue(elapsed) && this.simulation.game.status !== "destroyed") {
      this.draw(this.speed === 0 ? 1 : pacer.alpha);
    }
  }

  step(ticks: number): void {
    const { simulation, stats } = this;
    const start = performance.now();
    const { stepTime } = simulation;
    let done = 0;
    for (; done < ticks && !this.hasEnded; done++) this.run(this.tick);
    stats.ticks = done;
    stats.stepTime = simulation.stepTime - stepTime;
    stats.tickTime = performance.now() - start;
  }

  draw(alpha = 1): void {
    const start = performance.now();
    this.run(this.show, alpha);
    this.stats.drawTime = performance.now() - start;
  }

  /** Runs a tick or a drawing. */
  run<Result>(work: (alpha: number) => Result, alpha = 1): Result {
    this.isBusy = true;
    try {
      return work.call(this, alpha);
    } catch (error) {
      this.fail(error);
      throw error;
    } finally {
      this.isBusy = false;
      while (this.deferred.length > 0) this.deferred.shift()!();
    }
  }

  private tick(): void {
    const { simulation } = this;
    const { director, ticks } = simulation;
    director.beginTick();
    simulation.step();
    this.isStill = simulation.ticks === ticks;
    if (this.isStill) simulation.services.mixer.idle(simulation.tickSeconds);
    director.endTick();
  }

  private show(alpha: number): void {
    const { source } = this.simulation;
    if (source?.show) this.showThrough(source, alpha);
    else this.paint(alpha);
  }

  private showThrough(source: FrameSource, alpha: number): void {
    source.show!(() => this.paint(alpha));
  }

  private paint(alpha: number): void {
    const { director, services, game, observers, hasJumped, source } = this.simulation;
    const { renderer, input } = services;
    director.follow();
    const { layers } = director;
    const firstTicking = firstTickingOf(layers);
    const isPaused = director.isPausing && source?.kind !== "predicted";
    const sharedAlpha = hasJumped || this.isStill || isPaused ? 1 : alpha;
    const firstShared = director.shared.state.running[director.shared.firstTicking];
    renderer.beginFrame();
    for (let index = firstDrawnOf(layers); index < layers.length; index++) {
      const scene = layers[index];
      if (scene.isLocal) scene.draw(index < firstTicking ? 1 : alpha);
      else scene.draw(scene.id < firstShared.id ? 1 : sharedAlpha);
    }
    input.overlay?.draw(renderer.screen);
    drawCurtain(renderer.screen, director.shared, hasJumped ? 1 : alpha, game.options.loadingBar);
    drawCurtain(renderer.screen, director.local, alpha, game.options.loadingBar);
    for (let index = 0; index < observers.length; index++) observers[index].draw?.();
    renderer.endFrame();
  }
}
