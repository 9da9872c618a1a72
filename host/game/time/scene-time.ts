import { callable, finite, nonNegative, refuse } from "../../common/check.js";
import { declareState } from "../../common/state.js";
import { Timer, type TimerPlan } from "./timer.js";
import { planTween, SHORTEST_REPEAT, type TweenOptions, type TweenValues } from "./tween.js";

/** A scene's own clock. It drives the scene's world, animation, timers and tweens. */
export class SceneTime {
  private readonly clock = { ticks: 0, now: 0, delta: 0, scale: 1, paused: false, timers: [] as Timer[] };

  /** How many times the scene has ticked, counting this tick and paused ones. */
  get ticks(): number {
    return this.clock.ticks;
  }

  /** Seconds of scene time since the scene was set up. */
  get now(): number {
    return this.clock.now;
  }

  /** The seconds of scene time in this tick: 0 while paused. */
  get delta(): number {
    return this.clock.delta;
  }

  /** How fast scene time runs, from the next tick on: 0.5 is half speed. */
  get scale(): number {
    return this.clock.scale;
  }

  set scale(scale: number) {
    this.clock.scale = nonNegative(scale, "time.scale");
  }

  /** Stops scene time from the next tick on. The scene's `tick` still runs, so that it can read input. */
  get paused(): boolean {
    return this.clock.paused;
  }

  set paused(paused: boolean) {
    this.clock.paused = paused;
  }

  /** Calls back once, in the first tick at least `seconds` from now. */
  after(seconds: number, callback: () => void): Timer {
    return this.start({ duration: nonNegative(seconds, "The delay"), onLap: callable(callback, "The callback") });
  }

  /** Calls back every `seconds`, without drift, until it is cancelled. */
  every(seconds: number, callback: () => void): Timer {
    if (finite(seconds, "The interval") < SHORTEST_REPEAT)
      refuse("The interval", `${SHORTEST_REPEAT} or more`, seconds);
    return this.start({ duration: seconds, laps: Infinity, onLap: callable(callback, "The callback") });
  }

  /** Moves numeric properties of `target` to new values. It stops by itself if the target is destroyed. */
  tween<Target extends object>(target: Target, to: TweenValues<Target>, options: TweenOptions): Timer {
    return this.start(planTween(target, to, options));
  }

  /** @internal */
  advance(tickSeconds: number): void {
    const { clock } = this;
    const { timers } = clock;
    clock.ticks++;
    clock.delta = clock.paused ? 0 : tickSeconds * clock.scale;
    clock.now += clock.delta;
    if (clock.delta === 0) return;

    // Timers that the callbacks start wait for the next tick.
    for (let index = 0, count = timers.length; index < count; index++) timers[index].advance(clock.delta);
    let kept = 0;
    for (let index = 0; index < timers.length; index++) if (timers[index].isActive) timers[kept++] = timers[index];
    timers.length = kept;
  }

  private start(plan: TimerPlan): Timer {
    const timer = new Timer(plan);
    this.clock.timers.push(timer);
    return timer;
  }
}

declareState(SceneTime, { name: "SceneTime" });
