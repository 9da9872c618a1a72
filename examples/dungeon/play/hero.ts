import {
  angleTo,
  type Body,
  circle,
  distance,
  type Input,
  type Light,
  polar,
  type Sprite,
  towards,
  type Vec2,
} from "sprocket2d";
import { COLORS, type Context, LAYER, SEAT_COLORS } from "../assets.js";
import { announce, chips } from "./effects.js";
import { Bomb } from "./hazards.js";
import type { Item } from "./journey.js";
import type { Party } from "./party.js";
import { Target } from "./target.js";

export const HEARTS = 6;

const SPEED = { walk: 88, boots: 108, crouch: 42, dash: 270 };
/** The share of the way to the wanted velocity that is made up in a tick. Blows and belts act against it. */
const GRIP = 0.25;
const SHAPE = { upright: circle({ radius: 5 }), crouched: circle({ radius: 3 }) };
/** A dash passes through foes and shots, and shots fly over a crouch. */
const MEETS = {
  upright: ["default", "foe", "barrel", "shot"],
  crouched: ["default", "foe", "barrel"],
  dashing: ["default", "barrel"],
  down: ["default"],
};
const SWORD = { frames: [1, 2], reach: 11, edge: circle({ radius: 16 }), aid: circle({ radius: 30 }) };
/** Seconds. */
const DASH = { lasts: 0.17, rests: 0.8 };
const GRACE = 1.1;
const TIME_TO_LIFT = 1.2;

/** One player's knight. */
export class Hero {
  body!: Body;
  hearts = HEARTS;
  stance: keyof typeof MEETS = "upright";
  private sprite!: Sprite;
  private lantern!: Light;
  private sword!: Sprite;
  private facing = 0;
  private dashedAt = -Infinity;
  private hurtAt = -Infinity;
  private lifted = 0;
  private isWarded = true;
  /** By this swing. */
  private struck: Target[] = [];
  private readonly start: Vec2;

  constructor(
    private readonly party: Party,
    readonly seat: number,
    { x, y }: Vec2,
  ) {
    this.start = { x: x + seat, y };
  }

  private get worn(): Item | null {
    return this.party.journey.worn[this.seat];
  }

  setup({ world }: Context): void {
    const options = { layer: "hero", collidesWith: MEETS.upright, fixedRotation: true, friction: 0, mass: 300 };
    const body = (this.body = world.addBody({ ...this.start, shape: SHAPE.upright, ...options }));
    this.sprite = world.addSprite({ body, pivot: { x: 0.5, y: 0.7 }, layer: LAYER.actors });
    this.sword = world.addSprite({ body, y: -2, visible: false, layer: LAYER.effects, glow: 1 });
    world.addSprite({ body, shape: circle({ radius: 22 }), tint: SEAT_COLORS[this.seat], layer: LAYER.pins });
    this.lantern = this.party.lighting.addLight({ body, radius: 150, color: "#ffd9a8" });
  }

  tick(context: Context): void {
    const { world, entities, assets, time } = context;
    const { body, sprite } = this;
    const input = context.input.players[this.seat];
    const move = input.vector("move");
    const isMoving = (move.x !== 0 || move.y !== 0) && this.hearts > 0;
    this.takeStance(context, input);
    if (isMoving && this.stance !== "dashing") this.facing = angleTo({ x: 0, y: 0 }, move);

    const walk = this.worn === "boots" ? SPEED.boots : SPEED.walk;
    const speed = { upright: walk, crouched: SPEED.crouch, dashing: 0, down: 0 }[this.stance];
    body.vx += (speed * move.x - body.vx) * GRIP;
    body.vy += (speed * move.y - body.vy) * GRIP;
    if (this.stance === "dashing") ({ x: body.vx, y: body.vy } = polar(this.facing, SPEED.dash));
    if (this.stance === "down") this.awaitHelp(context);
    else if (!this.sword.isPlaying && (input.consumePress("attack", 8) || input.isDown("attack"))) this.swing(context);
    for (const { other } of world.contacts(body)) if (entities.of(other, Target)?.isHostile) this.hurt(other);

    const clip = { upright: isMoving ? "run" : "stand", crouched: "crouch", dashing: "dash", down: "down" }[
      this.stance
    ];
    sprite.play(assets.art.clip(`${clip} ${this.seat}`));
    if (isMoving && move.x !== 0) sprite.flipX = move.x < 0;
    sprite.alpha = this.hearts > 0 && time.now < this.hurtAt + GRACE && time.ticks % 8 < 4 ? 0.4 : 1;
    this.sword.visible = this.sword.isPlaying;
    // Lights add up, and four at full strength would bleach the floor.
    this.lantern.intensity = this.party.vault ? 0.9 / Math.sqrt(entities.all(Hero).size) : 0;
  }

  /** The sword bites on the frames in which it is drawn widest. */
  cut(frame: number): void {
    if (!SWORD.frames.includes(frame)) return;
    const { world, entities } = this.party.context;
    const tip = polar(this.sword.angle, SWORD.reach, this.body);
    for (const body of world.overlapShape({ ...tip, shape: SWORD.edge, layers: ["foe", "barrel"] })) {
      const target = entities.of(body, Target);
      if (!target || this.struck.includes(target)) continue;
      this.struck.push(target);
      target.hit(this.worn === "blade" ? 2 : 1, this.body);
    }
  }

  hurt(from: Vec2): void {
    const { context } = this.party;
    const { time, audio, assets, camera, input } = context;
    if (this.stance === "dashing" || this.hearts === 0 || time.now < this.hurtAt + GRACE) return;
    this.hurtAt = time.now;
    ({ x: this.body.vx, y: this.body.vy } = towards(from, this.body, 260));
    this.isWarded = !this.isWarded;
    if (this.worn === "charm" && !this.isWarded) return announce(context, this.body, "Warded", COLORS.violet);
    this.hearts--;
    audio.play(assets.hurt);
    camera.shake({ strength: 3, duration: 0.25 });
    input.players[this.seat].rumble({ duration: 0.2, strong: 0.7 });
    chips(context, this.body, COLORS.red);
  }

  /** Uses an item or puts it on, and gives back what should go in the bag in its place. */
  take(item: Item | null): Item | null {
    const { context, journey } = this.party;
    const { worn } = this;
    if (!item) return null;
    context.audio.play(context.assets.loot);
    if (item === "potion") this.hearts = HEARTS;
    else if (item === "bomb") context.entities.add(new Bomb(this.party, this.body));
    else journey.worn[this.seat] = item;
    return item === "potion" || item === "bomb" ? null : worn;
  }

  private takeStance(context: Context, input: Input): void {
    const { time, audio, assets } = context;
    const rest = this.worn === "boots" ? DASH.rests / 2 : DASH.rests;
    if (this.hearts > 0 && time.now > this.dashedAt + rest && input.consumePress("dash", 8)) {
      this.dashedAt = time.now;
      audio.play(assets.dash);
    }
    const isDashing = time.now < this.dashedAt + DASH.lasts;
    if (isDashing) chips(context, this.body, SEAT_COLORS[this.seat], 2);
    const stance = this.hearts === 0 ? "down" : isDashing ? "dashing" : input.isDown("crouch") ? "crouched" : "upright";
    if (stance === this.stance) return;
    this.stance = stance;
    this.body.shape = stance === "crouched" ? SHAPE.crouched : SHAPE.upright;
    this.body.collidesWith = MEETS[stance];
  }

  /** It turns to the nearest foe in reach, so that eight ways of walking are enough to aim. */
  private swing({ world, audio, assets, random }: Context): void {
    const { body, sword } = this;
    const near = world.overlapShape({ x: body.x, y: body.y, shape: SWORD.aid, layers: ["foe"] });
    const [foe] = near.sort((a, b) => distance(a, body) - distance(b, body));
    sword.angle = foe ? angleTo(body, foe) : this.facing;
    sword.flipY = !sword.flipY;
    sword.tint = this.worn === "blade" ? COLORS.amber : COLORS.white;
    sword.play(assets.art.clip("slash"), { repeat: 1, onFrame: [this, "cut"] });
    this.struck = [];
    audio.play(assets.swing, { pitch: random.range(0.9, 1.15) });
  }

  private awaitHelp(context: Context): void {
    const friend = this.party.nearestTo(this.body);
    this.lifted = friend && distance(friend.body, this.body) < 20 ? this.lifted + context.time.delta : 0;
    if (this.lifted < TIME_TO_LIFT) return;
    this.hearts = HEARTS / 2;
    this.hurtAt = context.time.now;
    announce(context, this.body, "On your feet!", COLORS.lime);
  }
}
