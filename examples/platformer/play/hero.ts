// How Tock runs, jumps and climbs, and what hurts him.

import { box, type Character, clamp, lerp, type Sprite, type Timer, type Vec2 } from "sprocket2d";
import { COLORS } from "../look.js";
import type { Context } from "./assets.js";
import { burst, floatNumber, jolt, Layer } from "./effects.js";
import { MAX_HEARTS, type Run, TILE } from "./play.js";
import { Thing } from "./thing.js";

export const GRAVITY = 1000;

const HALF_HEIGHT = 8;
const RUN_SPEED = 115;
const CLIMB_SPEED = 70;
const MAX_FALL_SPEED = 340;
/** Pixels a second squared. */
const GRIP = { ground: 1100, air: 800 };
/** Clears three and a half tiles. */
const JUMP_SPEED = 335;
/** What is left of a rise when the button comes up. */
const JUMP_CUT = 0.45;
/** A jump still counts this long after he has run off an edge, and this long before he lands. */
const COYOTE_TICKS = 6;
const BUFFER_TICKS = 7;
/** How far a stick must lean to climb. */
const LEAN = 0.5;
const HANDS = box({ width: 10, height: 1 });
/** Seconds. */
const STUN = 0.3;
const GRACE = 1.5;
const TIME_TO_REGRET = 2;
const PRICE_OF_BREAKING = 100;

export class Hero {
  context!: Context;
  body!: Character;
  sprite!: Sprite;
  mode: "free" | "climbing" | "stunned" | "broken" | "leaving" = "free";
  hearts = MAX_HEARTS;
  score: number;
  gems = 0;
  bonus = 0;
  seconds = 0;
  hint: string | undefined;
  checkpoint: Vec2;
  /** Runs from when he reaches the door. */
  farewell: Timer | undefined;
  /** The height past which he has fallen out of the level. */
  bottom = Infinity;
  /** Ticks since he last stood on something. */
  airTicks = 0;
  /** How fast he fell in the last step, which a landing has already taken from the body. */
  private fallSpeed = 0;
  /** Whether letting go of the button still cuts his rise short. */
  private isJumping = false;
  /** Nothing hurts him before this time. */
  private safeUntil = 0;

  constructor(
    foot: Vec2,
    readonly start: Run,
  ) {
    this.score = start.score;
    this.checkpoint = { x: foot.x, y: foot.y - HALF_HEIGHT };
  }

  private get feet(): Vec2 {
    return { x: this.body.x, y: this.body.y + HALF_HEIGHT };
  }

  setup(context: Context): void {
    const { world, assets } = (this.context = context);
    const body = (this.body = world.addCharacter({ character: assets.hero, ...this.checkpoint, layer: "hero" }));
    // The pivot is at his feet, so that he squashes onto the ground.
    this.sprite = world.addSprite({ body, y: HALF_HEIGHT, pivot: { x: 0.5, y: 22 / 28 }, layer: Layer.hero });
    this.animate(context);
  }

  tick(context: Context): void {
    const { body } = this;
    this.hint = this.mode === "broken" ? "undo" : undefined;
    if (this.mode !== "broken" && this.mode !== "leaving") this.meetThings(context);
    if (this.mode !== "leaving") this.seconds += context.time.delta;
    if (body.isGrounded && this.fallSpeed > 150) this.land(context);
    this.airTicks = body.isGrounded || this.mode === "climbing" ? 0 : this.airTicks + 1;

    if (this.mode === "free") this.run(context);
    else if (this.mode === "climbing") this.climb(context);
    else if (body.isGrounded) body.vx *= 0.8;
    if (this.mode === "free" || this.mode === "climbing") this.jump(context);

    body.gravityScale = this.mode === "climbing" ? 0 : body.vy > 0 ? 1.2 : 1;
    this.fallSpeed = body.vy = Math.min(body.vy, MAX_FALL_SPEED);
    this.animate(context);
  }

  /** Throws him upward. With `isJump`, letting go of the button cuts it short. */
  launch(speed: number, isJump = false): void {
    this.airTicks = COYOTE_TICKS + 1;
    this.isJumping = isJump;
    if (this.mode === "climbing") this.mode = "free";
    this.body.vy = -speed;
    this.squash(-0.3);
  }

  award(points: number, at: Vec2): void {
    this.score = Math.max(this.score + points, 0);
    floatNumber(this.context, at, points);
  }

  hurt(fromX: number): void {
    const { context, body, sprite } = this;
    const { audio, assets, time } = context;
    if (time.now < this.safeUntil) return;
    this.safeUntil = time.now + GRACE;
    this.mode = "stunned";
    body.vx = body.x < fromX ? -90 : 90;
    this.launch(220);
    sprite.tint = COLORS.red;
    time.tween(sprite, { tint: 0xffffff }, { duration: 2 * STUN });
    audio.play(assets.hurt);
    jolt(context, 5);
    burst(context, "debris", body, 16, COLORS.gold);
    if (--this.hearts === 0) this.breakDown();
    else time.after(STUN, [this, "recover"]);
  }

  recover(): void {
    if (this.mode === "stunned") this.mode = "free";
  }

  /** Starts him again at the last lamp. */
  mend(): void {
    const { context, body, checkpoint } = this;
    body.teleport(checkpoint.x, checkpoint.y);
    body.vx = body.vy = 0;
    this.mode = "free";
    this.hearts = MAX_HEARTS;
    this.safeUntil = context.time.now + GRACE;
    this.award(-PRICE_OF_BREAKING, body);
    burst(context, "sparkle", this.feet, 20);
  }

  /** Leaves the player a moment to rewind. */
  private breakDown(): void {
    if (this.mode === "broken") return;
    this.mode = "broken";
    this.hearts = this.body.vx = 0;
    this.context.time.after(TIME_TO_REGRET, [this, "mend"]);
  }

  private meetThings(context: Context): void {
    const { world, entities, audio, assets, time } = context;
    const { body } = this;
    for (const { other } of world.contacts(body)) {
      if (other.data?.collider === "spikes") this.hurt(body.x + body.vx * time.delta);
      else entities.of(other, Thing)?.meet?.(context, this);
    }
    if (body.y <= this.bottom) return;
    audio.play(assets.splash);
    burst(context, "spray", body, 30);
    this.breakDown();
  }

  private run(context: Context): void {
    const { input, time } = context;
    const { body, sprite } = this;
    const { x, y } = input.vector("move");
    // A diagonal is still full speed.
    const wanted = RUN_SPEED * clamp(1.5 * x, -1, 1);
    const change = (body.isGrounded ? GRIP.ground : GRIP.air) * time.delta;
    body.vx += clamp(wanted - body.vx, -change, change);
    if (x !== 0) sprite.flipX = x < 0;
    if (body.isGrounded && Math.abs(body.vx) > 80 && time.ticks % 12 === 0) burst(context, "dust", this.feet, 1);

    const reach = y < -LEAN ? 0 : y > LEAN && body.isGrounded ? HALF_HEIGHT + 2 : undefined;
    // Just after a jump he lets ladders pass, or he could not jump off one.
    if (reach === undefined || body.vy < -CLIMB_SPEED || !this.hasLadder(reach)) return;
    this.mode = "climbing";
    body.vx = body.vy = 0;
  }

  private climb({ input }: Context): void {
    const { body } = this;
    const { y } = input.vector("move");
    const isOnLadder = this.hasLadder(HALF_HEIGHT + Math.sign(y) + 0.5) || this.hasLadder(0);
    const isAtFoot = body.isGrounded && y >= 0 && !this.hasLadder(HALF_HEIGHT + 2);
    body.vx = 15 * ((Math.floor(body.x / TILE) + 0.5) * TILE - body.x);
    body.vy = CLIMB_SPEED * y;
    if (y > 0) body.dropThrough();
    if (!isOnLadder || isAtFoot || (body.isGrounded && y === 0)) this.mode = "free";
  }

  private hasLadder(below: number): boolean {
    const hands = { shape: HANDS, x: this.body.x, y: this.body.y + below, sensors: true };
    return this.context.world.overlapShape(hands).some(({ data }) => data?.collider === "ladder");
  }

  private jump(context: Context): void {
    const { input, audio, assets } = context;
    const { body } = this;
    if (this.airTicks <= COYOTE_TICKS && input.consumePress("jump", BUFFER_TICKS)) {
      if (body.isGrounded && input.vector("move").y > 0.8) return body.dropThrough();
      this.launch(JUMP_SPEED, true);
      audio.play(assets.jump);
      burst(context, "dust", this.feet, 5);
    }
    if (this.isJumping && body.vy < 0 && !input.isDown("jump")) {
      body.vy *= JUMP_CUT;
      this.isJumping = false;
    }
  }

  private land(context: Context): void {
    const force = this.fallSpeed / MAX_FALL_SPEED;
    context.audio.play(context.assets.land, { volume: force });
    burst(context, "dust", this.feet, Math.round(8 * force));
    this.squash(0.35 * force);
  }

  private squash(amount: number): void {
    this.sprite.scaleX = 1 + amount;
    this.sprite.scaleY = 1 - amount;
  }

  private animate({ assets, input, time }: Context): void {
    const { body, sprite, mode } = this;
    const onFoot = input.vector("move").x === 0 ? "idle" : body.isOnWall ? "push" : "run";
    const free = body.isGrounded ? onFoot : body.vy < 0 ? "jump" : "fall";
    const clip = { free, climbing: "climb", stunned: "hurt", broken: "hurt", leaving: "cheer" }[mode];
    sprite.play(assets.art.clip(clip), { speed: mode === "climbing" ? Math.abs(body.vy) / CLIMB_SPEED : 1 });
    this.squash(lerp(sprite.scaleX - 1, 0, 0.2));
    sprite.alpha = time.now < this.safeUntil && time.ticks % 8 < 4 ? 0.45 : 1;
  }
}
