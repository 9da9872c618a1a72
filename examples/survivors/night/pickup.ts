import { distance, type Sprite, towards, type Vec2 } from "sprocket2d";
import { COLORS, type Context } from "../assets.js";
import { LAYER } from "../meadow.js";
import { costOf } from "../upgrades.js";
import type { Run } from "./run.js";

/** Past this many, the oldest pickup gives way, and a new gem takes over its worth. */
const MAX_PICKUPS = 300;
const BIG_GEM = 5;
const REACH = 8;
const ACCELERATION = 900;

export class Pickup {
  sprite!: Sprite;
  private readonly start: Vec2;
  private isDrawn = false;
  /** Towards the hero. It starts below 0, so that the pickup hops back before it flies. */
  private speed = -90;

  constructor(
    private readonly run: Run,
    private readonly kind: "gem" | "heart" | "magnet",
    { x, y }: Vec2,
    public worth = 0,
  ) {
    this.start = { x, y };
  }

  setup({ world, entities, assets }: Context): void {
    const { kind } = this;
    if (kind === "gem" && entities.all(Pickup).size > MAX_PICKUPS) {
      const [oldest] = entities.all(Pickup);
      this.worth += oldest.worth;
      entities.remove(oldest);
    }
    const image = assets.art.frame(this.worth >= BIG_GEM ? "big gem" : kind);
    this.sprite = world.addSprite({
      image,
      ...this.start,
      glow: 1,
      layer: kind === "gem" ? LAYER.pickups : LAYER.effects,
    });
  }

  tick(context: Context): void {
    const { sprite, run } = this;
    const gap = distance(sprite, run.hero.body);
    this.isDrawn ||= gap < 42 + 22 * run.hero.ranks.magnet;
    if (!this.isDrawn || run.phase !== "night") return;
    this.speed += ACCELERATION * context.time.delta;
    const { x, y } = towards(sprite, run.hero.body, Math.min(this.speed * context.time.delta, gap));
    sprite.x += x;
    sprite.y += y;
    if (gap < REACH) this.collect(context);
  }

  private collect({ entities, audio, assets }: Context): void {
    const { hero, feedback } = this.run;
    entities.remove(this);
    feedback.burst("twinkles", this.sprite, 1);
    hero.gems += this.worth;
    // The pitch climbs as the next level comes near.
    if (this.kind === "gem") return feedback.playNoise("gem", 1 + Math.min(hero.gems / costOf(hero.level), 1));
    if (this.kind === "heart") hero.hearts = Math.min(hero.hearts + 1, hero.maxHearts);
    else for (const pickup of entities.all(Pickup)) pickup.isDrawn ||= pickup.kind === "gem";
    feedback.shockwave(hero.body, this.kind === "heart" ? 24 : 160, COLORS.mint);
    audio.play(assets.confirm);
  }
}
