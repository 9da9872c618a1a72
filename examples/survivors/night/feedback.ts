import { circle, type Emitter, type Sprite, type Vec2 } from "sprocket2d";
import { COLORS, type Context } from "../assets.js";
import { LAYER } from "../meadow.js";

const EFFECTS = ["lilacDust", "roseDust", "skyDust", "twinkles", "embers", "fire"] as const;
/** More than this at once could not be read. A critical hit shows all the same. */
const MAX_NUMBERS = 48;
/** Hundreds of blows land in a second, so each of these sounds waits this long before it plays again. */
const QUIET_SECONDS = 0.07;

/** What the player sees and hears of a blow. */
export class Feedback {
  private context!: Context;
  private readonly emitters: Record<string, Emitter> = {};
  private readonly quietUntil = { hit: 0, pop: 0, gem: 0, blast: 0 };
  private numbers = 0;

  setup(context: Context): void {
    const { world, assets } = (this.context = context);
    for (const name of EFFECTS)
      this.emitters[name] = world.addEmitter({ particles: assets[name], glow: 1, layer: LAYER.effects });
  }

  burst(effect: (typeof EFFECTS)[number], at: Vec2, count: number): void {
    this.emitters[effect].burst(count, at);
  }

  playNoise(noise: keyof Feedback["quietUntil"], pitch = 1): void {
    const { audio, assets, time, random } = this.context;
    if (time.now < this.quietUntil[noise]) return;
    this.quietUntil[noise] = time.now + QUIET_SECONDS;
    audio.play(assets[noise], { pitch: pitch * random.range(0.92, 1.08), volume: 0.55, limit: 3 });
  }

  showDamage({ x, y }: Vec2, damage: number, isCritical: boolean): void {
    if (this.numbers >= MAX_NUMBERS && !isCritical) return;
    const { world, assets, time, camera } = this.context;
    const look = isCritical ? { text: `${damage}!`, tint: COLORS.gold } : { text: `${damage}`, tint: COLORS.cream };
    const place = { x, y: y - 7, scale: 1.6 / camera.zoom, glow: 1, layer: LAYER.numbers };
    const number = world.addText({ ...look, ...place, style: { font: assets.font } });
    this.numbers++;
    time.tween(number, { scale: 1 / camera.zoom }, { duration: 0.09 });
    time.tween(number, { y: y - 18 }, { duration: 0.6, ease: "quadOut" });
    time.tween(number, { alpha: 0 }, { delay: 0.45, duration: 0.15, onComplete: [this, "erase", number] });
  }

  erase(number: Sprite): void {
    this.numbers--;
    number.destroy();
  }

  /** A flash that swells into a ring. */
  shockwave({ x, y }: Vec2, radius: number, tint = COLORS.gold): void {
    const { world, time } = this.context;
    const place = { x, y, shape: circle({ radius }), scale: 0.3, glow: 1, layer: LAYER.effects };
    const flash = world.addSprite({ ...place, tint: COLORS.amber, alpha: 0.5, blend: "additive" });
    const ring = world.addSprite({ ...place, tint, stroke: 3 });
    for (const sprite of [flash, ring]) {
      time.tween(sprite, { scale: 1 }, { duration: 0.25, ease: "quartOut" });
      time.tween(sprite, { alpha: 0 }, { duration: 0.4, ease: "quadIn", onComplete: [sprite, "destroy"] });
    }
  }
}
