import { type Body, circle, type Contact, type Sprite, towards, type Vec2 } from "sprocket2d";
import { COLORS, type Context, type Drawing } from "../assets.js";
import { LAYER } from "../meadow.js";
import type { Ranks, Upgrade } from "../upgrades.js";
import { Foe } from "./foe.js";
import { drawBarAt } from "./overlay.js";
import type { Run } from "./run.js";

const HEARTS = 5;
const SPEED = 72;
const DASH = { speed: 330, seconds: 0.2, damage: 30, force: 170 };
/** A dash pressed this many ticks before it is ready still counts. */
const DASH_BUFFER = 8;
/** Being hurt clears some room, and gives time to use it. */
const RECOIL = { radius: 46, damage: 8, force: 190, seconds: 1.3 };
const CHARGE_BAR = { below: 11, width: 12, height: 1, color: COLORS.gold };

export class Hero {
  body!: Body;
  sprite!: Sprite;
  readonly ranks: Ranks;
  level: number;
  gems = 0;
  hearts: number;
  maxHearts: number;
  /** In scene time. */
  hurtAt = -Infinity;
  private dashedAt = -Infinity;
  private dash: Vec2 = { x: DASH.speed, y: 0 };

  constructor(
    private readonly run: Run,
    ranks: Ranks,
  ) {
    this.ranks = { ...ranks };
    this.level = Object.values(ranks).reduce((sum, rank) => sum + rank);
    this.hearts = this.maxHearts = HEARTS + ranks.vigor;
  }

  setup({ world, assets }: Context): void {
    this.body = world.addBody({ shape: circle({ radius: 4 }), density: 40, friction: 0, fixedRotation: true });
    this.sprite = world.addSprite({
      body: this.body,
      y: -2,
      animation: assets.art.clip("stand"),
      glow: 1,
      layer: LAYER.hero,
    });
  }

  tick(context: Context): void {
    const { input, time, assets, audio, world } = context;
    const { run, body, sprite } = this;
    if (run.phase !== "night") return;
    const move = input.vector("move");
    const isMoving = move.x !== 0 || move.y !== 0;
    if (isMoving) this.dash = towards({ x: 0, y: 0 }, move, DASH.speed);
    if (move.x !== 0) sprite.flipX = move.x < 0;
    if (this.charge(time.now) >= 1 && input.consumePress("dash", DASH_BUFFER)) {
      this.dashedAt = time.now;
      audio.play(assets.dash);
    }

    if (time.now < this.dashedAt + DASH.seconds) {
      body.vx = this.dash.x;
      body.vy = this.dash.y;
      sprite.image = assets.art.frame("hit walk");
      return run.feedback.burst("embers", body, 8);
    }
    const speed = SPEED * (1 + 0.1 * this.ranks.boots);
    body.vx += (speed * move.x - body.vx) * 0.3;
    body.vy += (speed * move.y - body.vy) * 0.3;
    sprite.play(assets.art.clip(isMoving ? "walk" : "stand"));

    const isRecovering = time.now < this.hurtAt + RECOIL.seconds;
    sprite.alpha = isRecovering && time.ticks % 8 < 4 ? 0.35 : 1;
    const isSafe = isRecovering || time.now < this.dashedAt + 2 * DASH.seconds;
    if (!isSafe && world.contacts(body).length > 0) this.hurt(context);
  }

  onContact({ entities, time }: Context, { other }: Contact): void {
    if (time.now < this.dashedAt + DASH.seconds) entities.of(other, Foe)?.strike(this.body, DASH);
  }

  draw(context: Drawing): void {
    const charge = this.charge(context.time.now);
    if (charge < 1 && this.run.phase === "night") drawBarAt(context, this.sprite, CHARGE_BAR, charge);
  }

  learn(upgrade: Upgrade): void {
    this.ranks[upgrade]++;
    if (upgrade === "vigor") this.hearts = ++this.maxHearts;
  }

  /** From 0, just after a dash, to 1 when the next is ready. */
  private charge(now: number): number {
    return (now - this.dashedAt) / (1.8 - 0.2 * this.ranks.boots);
  }

  private hurt({ time, audio, assets, camera, input }: Context): void {
    this.hearts--;
    this.hurtAt = time.now;
    audio.play(assets.hurt, { priority: 2 });
    camera.shake({ strength: 8, duration: 0.35 });
    input.rumble({ duration: 0.25, strong: 0.8 });
    this.run.feedback.shockwave(this.body, RECOIL.radius, COLORS.ember);
    this.run.horde.strikeAround(this.body, RECOIL.radius, RECOIL);
  }
}
