import { type Callback, checkCallback, type Target, targetOf } from "../../common/callback.js";
import { finite, nonNegative, refuse } from "../../common/check.js";
import { checkOptionNames } from "../../common/option-names.js";
import type { Ownership } from "../../common/ownership.js";
import { declareState } from "../../common/state.js";
import { LONGEST_STEP } from "../../world/physics/physics-world.js";
import { SHORTEST_REPEAT } from "./run.js";
import { startStep } from "./sequence.js";
import { type SequenceStep, StepReader, type Subjects } from "./steps.js";
import { type Cue, Timer } from "./timer.js";
import { planTween, type TweenOptions, type TweenValues } from "./tween-plan.js";
import { Tween, type TweensByTarget } from "./tween.js";
import { Delay, Interval } from "./waits.js";

/** How a sequence ends. */
export interface SequenceOptions {
  /** Called after its last step, also when it is skipped. */
  onComplete?: Callback;
}

/** A scene's own clock. It drives the scene's world, animation, timers, tweens and sequences. */
export class SceneTime {
  private readonly clock = {
    ticks: 0,
    now: 0,
    delta: 0,
    scale: 1,
    paused: false,
    timers: [] as Timer[],
    tweens: new Map() as TweensByTarget,
  };

  /** @internal */
  constructor(
    private readonly tickSeconds: number,
    private readonly ownership: Ownership,
    private readonly entities: Pick<Subjects, "subjectOf">,
  ) {}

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

  /** How fast scene time runs, from the next tick on: 0.5 is half speed. One tick may take a second of it at most. */
  get scale(): number {
    return this.clock.scale;
  }

  set scale(scale: number) {
    if (nonNegative(scale, "time.scale") * this.tickSeconds > LONGEST_STEP) {
      refuse("time.scale", `${Math.round(LONGEST_STEP / this.tickSeconds)} at most, at this tick rate`, scale);
    }
    this.clock.scale = scale;
  }

  /** Stops scene time from the next tick on. The scene's `tick` still runs, so that it can read input. */
  get paused(): boolean {
    return this.clock.paused;
  }

  set paused(paused: boolean) {
    this.clock.paused = paused;
  }

  /** Calls back once, in the first tick at least `seconds` from now. */
  after(seconds: number, callback: Callback): Timer {
    const cue = this.cue(callback, "The callback");
    return this.start(new Timer(new Delay(nonNegative(seconds, "The delay")), [cue.subject], cue));
  }

  /** Calls back every `seconds`, without drift, until it is cancelled. */
  every(seconds: number, callback: Callback): Timer {
    if (finite(seconds, "The interval") < SHORTEST_REPEAT) {
      refuse("The interval", `${SHORTEST_REPEAT} or more`, seconds);
    }
    const cue = this.cue(callback, "The callback");
    return this.start(new Timer(new Interval(seconds, cue), [cue.subject]));
  }

  /**
   * Moves numeric properties of `target` to new values. As it starts, it takes them from older tweens. It stops by
   * itself if the target is destroyed.
   */
  tween<Target extends object>(target: Target, to: TweenValues<Target>, options: TweenOptions): Timer;
  /** The same, in the form that the compiler can check for `this` and for a property that may be undefined. */
  tween<Key extends string>(
    target: Record<NoInfer<Key>, number | undefined>,
    to: Record<Key, number>,
    options: TweenOptions,
  ): Timer;
  tween(target: object, to: object, options: TweenOptions): Timer {
    const plan = planTween(target, this.subjectOf(target), to, options, ["onComplete"]);
    const onComplete = options.onComplete && this.cue(options.onComplete, "onComplete");
    const tween = new Tween(plan, this.clock.tweens);
    return this.start(new Timer(tween, [tween], onComplete));
  }

  /** Runs steps one after another, from the next tick on: a cutscene, or a pattern of attacks. */
  sequence(steps: readonly SequenceStep[], options: SequenceOptions = {}): Timer {
    checkOptionNames(options, ["onComplete"], "A sequence");
    const reader = new StepReader(this);
    const series = reader.series(steps, "steps");
    const onComplete = options.onComplete && reader.cue(options.onComplete, "onComplete");
    return this.start(new Timer(startStep(series, this.clock.tweens), [...reader.subjects], onComplete));
  }

  /** @internal */
  subjectOf(target: object): Target {
    return this.entities.subjectOf(target);
  }

  /** @internal */
  cue(given: Callback, name: string): Cue {
    const callback = checkCallback(given, name);
    const target = targetOf(callback);
    return { callback, subject: target && this.subjectOf(target) };
  }

  /** @internal To its scene, each timer is a callback of its own. */
  advance(scene?: { beginCallback(): void }): void {
    const { clock } = this;
    const { timers } = clock;
    clock.ticks++;
    clock.delta = clock.paused ? 0 : this.tickSeconds * clock.scale;
    clock.now += clock.delta;
    // Timers that the callbacks start wait for the next tick.
    const count = clock.delta > 0 ? timers.length : 0;
    for (let index = 0; index < count; index++) {
      timers[index].advance(clock.delta);
      scene?.beginCallback();
    }

    let kept = 0;
    for (let index = 0; index < timers.length; index++) {
      if (timers[index].isActive) timers[kept++] = timers[index];
      else timers[index].cancel();
    }
    timers.length = kept;
  }

  private start(timer: Timer): Timer {
    this.clock.timers.push(timer);
    return this.ownership.claim(timer);
  }
}

declareState(SceneTime, { name: "SceneTime", state: ["clock"] });
