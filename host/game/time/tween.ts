import type { SprocketError } from "../../common/errors.js";
import { declareState } from "../../common/state.js";
import { curveOf } from "../../math/easing.js";
import { clamp, lerp } from "../../math/scalar.js";
import { Body } from "../../world/physics/body.js";
import { type Conductor, type Run, RUNNING, SLACK } from "./run.js";
import type { TweenPlan } from "./tween-plan.js";

/** The tweens that wait or run on each target, oldest first. */
export type TweensByTarget = Map<object, Tween[]>;

/** The engine's properties that hold 0xRRGGBB. */
const COLORS = ["tint", "flashColor"];

/** Moves numeric properties. */
export class Tween implements Run {
  /** Seconds into the present pass. It is below 0 during a delay. */
  private elapsed: number;
  private pass = 0;
  private shownPass = 0;
  private starts: number[] | undefined = undefined;
  /** The plan's keys that no newer tween has taken. */
  private keys: readonly string[];

  constructor(
    private readonly plan: TweenPlan,
    private readonly tweens: TweensByTarget,
  ) {
    this.elapsed = -plan.delay;
    this.keys = plan.keys;
    tweens.set(plan.target, [...(tweens.get(plan.target) ?? []), this]);
    if (plan.delay === 0) this.retireOlder();
  }

  get remaining(): number {
    return this.plan.duration - this.elapsed;
  }

  /** Whether its target is gone, or newer tweens have taken all its properties. */
  get isDestroyed(): boolean {
    return Boolean(this.plan.subject.isDestroyed) || (this.keys.length === 0 && this.plan.keys.length > 0);
  }

  advance(seconds: number, { isSkipping }: Conductor): number {
    const { duration, repeat, repeatDelay, yoyo } = this.plan;
    this.elapsed += seconds;
    while (this.elapsed + SLACK >= duration) {
      this.show(1, isSkipping);
      this.elapsed -= duration;
      if (++this.pass % 2 === 1 && yoyo) continue;
      if (this.pass === (repeat + 1) * (yoyo ? 2 : 1) || (isSkipping && repeat === Infinity)) {
        this.stop();
        return Math.max(this.elapsed, 0);
      }
      this.elapsed -= repeatDelay;
    }
    if (this.elapsed > 0) this.show(this.elapsed / duration, isSkipping);
    return RUNNING;
  }

  stop(): void {
    const { tweens, plan } = this;
    const others = tweens.get(plan.target)?.filter((other) => other !== this);
    if (others?.length) tweens.set(plan.target, others);
    else tweens.delete(plan.target);
  }

  private retireOlder(): void {
    const { target } = this.plan;
    const all = this.tweens.get(target)!;
    for (const older of all) {
      if (older === this) break;
      older.keys = older.keys.filter((key) => !this.keys.includes(key));
    }
    // At once, or many tweens of one target in one tick would each go through all the others.
    const left = all.filter((tween) => !tween.isDestroyed);
    this.tweens.set(target, left);
  }

  private show(progress: number, isSkipping: boolean): void {
    if (this.isDestroyed) return;
    const { target, keys, ends, duration, delay, yoyo } = this.plan;
    const isJump = isSkipping || duration === 0 || (!yoyo && this.pass !== this.shownPass);
    this.shownPass = this.pass;
    if (!this.starts && delay > 0) this.retireOlder();
    const starts = (this.starts ??= readAll(target, keys));
    const time = yoyo && this.pass % 2 === 1 ? 1 - progress : progress;
    // The ends are exact, whatever the curve's rounding.
    const isAtEnd = time === 0 || time === 1;
    const fraction = isAtEnd ? time : curveOf(this.plan.ease)(time);
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      if (!this.keys.includes(key)) continue;
      const value = (COLORS.includes(key) ? mixColors : lerp)(starts[index], ends[index], fraction);
      try {
        if (target instanceof Body) target.tweenTo(key, value, isJump);
        else target[key] = value;
      } catch (error) {
        // A curve may swing past what the property allows, which then waits at its last legal value.
        if (isAtEnd || !Number.isFinite(fraction) || (error as SprocketError).code !== "INVALID_ARGUMENT") throw error;
      }
    }
  }
}

// A target may be outside the simulation, as a sound is. One that is inside is hashed itself.
declareState(Tween, { name: "Tween", cosmetic: ["starts"] });

const readAll = (target: Record<string, number>, keys: readonly string[]): number[] => keys.map((key) => target[key]);

/** Blends two 0xRRGGBB colors a channel at a time. */
function mixColors(from: number, to: number, fraction: number): number {
  let color = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    color |= clamp(lerp((from >> shift) & 255, (to >> shift) & 255, fraction), 0, 255) << shift;
  }
  return color;
}
