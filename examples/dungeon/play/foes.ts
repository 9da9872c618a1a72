import { circle, distance, type FlowField, polar, type Sprite, type Timer, towards, type Vec2 } from "sprocket2d";
import { COLORS, type Context, LAYER } from "../assets.js";
import { announce, chips } from "./effects.js";
import { blast, Shot } from "./hazards.js";
import type { Party } from "./party.js";
import { Loot } from "./props.js";
import { Target } from "./target.js";

const KINDS = {
  slime: { radius: 4, health: 1, speed: 34, color: COLORS.lime },
  bat: { radius: 3.5, health: 1, speed: 62, color: COLORS.violet },
  skeleton: { radius: 4.5, health: 3, speed: 44, color: COLORS.white },
  king: { radius: 11, health: 45, speed: 36, color: COLORS.amber },
};
export type FoeKind = keyof typeof KINDS;

/** It needs no `tick`: the field steers it. */
export class Foe extends Target {
  readonly isHostile = true;
  health: number;
  protected sprite!: Sprite;

  constructor(
    protected readonly party: Party,
    protected readonly field: FlowField,
    protected readonly kind: FoeKind,
    private readonly start: Vec2,
  ) {
    super();
    this.health = KINDS[kind].health;
  }

  setup({ world, assets, random }: Context): void {
    const shape = circle({ radius: KINDS[this.kind].radius });
    const body = (this.body = world.addBody({ ...this.start, shape, layer: "foe", friction: 0, fixedRotation: true }));
    this.sprite = world.addSprite({ body, pivot: { x: 0.5, y: 0.65 }, layer: LAYER.actors });
    this.sprite.play(assets.art.clip(this.kind), { speed: random.range(0.85, 1.15) });
    this.chase(random.range(0.85, 1.15));
  }

  chase(haste: number): void {
    this.field.steer(this.body, { speed: haste * KINDS[this.kind].speed, acceleration: 520 });
  }

  hit(damage: number, from: Vec2): void {
    const { context } = this.party;
    const { time, audio, assets, random } = context;
    this.body.applyImpulse(towards(from, this.body, 11_000));
    this.sprite.flash = 1;
    time.tween(this.sprite, { flash: 0 }, { duration: 0.2 });
    audio.play(assets.hit, { pitch: random.range(0.8, 1.2), volume: 0.6, limit: 3 });
    this.health -= damage;
    if (this.health <= 0) this.die(context);
  }

  protected die(context: Context): void {
    const { entities, random } = context;
    chips(context, this.body, KINDS[this.kind].color);
    if (random.chance(0.3)) entities.add(new Loot(this.party, random.chance(0.15) ? "heart" : "coin", this.body));
    entities.remove(this);
  }
}

/** The Cinder King, who sleeps by the stairs until a knight comes near. */
export class King extends Foe {
  readonly fullHealth: number;
  pattern: Timer | undefined;

  constructor(party: Party, field: FlowField, start: Vec2) {
    super(party, field, "king", start);
    this.fullHealth = this.health *= party.journey.floor;
  }

  override setup(context: Context): void {
    super.setup(context);
    const { body } = this;
    this.chase(0);
    context.world.addSprite({ body, shape: circle({ radius: 30 }), tint: COLORS.amber, layer: LAYER.pins });
    this.party.lighting.addLight({ body, radius: 120, color: "#883810" });
    context.time.sequence([{ until: [this, "isRoused"] }, { call: [this, "wake"] }]);
  }

  teardown(): void {
    this.pattern?.cancel();
  }

  isRoused(): boolean {
    const hero = this.party.nearestTo(this.body);
    return this.health < this.fullHealth || (hero !== undefined && distance(hero.body, this.body) < 110);
  }

  wake(): void {
    const { context } = this.party;
    const { time, audio, assets } = context;
    const swell = { tween: this.sprite, to: { scale: 1.3 }, duration: 0.35, yoyo: true, ease: "quadOut" } as const;
    announce(context, this.body, "Who stirs my embers?", COLORS.amber);
    this.pattern = time.sequence([
      {
        repeat: [
          { call: [audio, "play", assets.roar] },
          { call: [this, "chase", 1] },
          { wait: 2.5 },
          { call: [this, "chase", 0] },
          swell,
          { repeat: [{ call: [this, "breathe"] }, { wait: 0.55 }], times: 2 + this.party.journey.floor },
          { call: [this, "chase", 3.2] },
          { wait: 1.1 },
          { call: [this, "chase", 0] },
          { ...swell, duration: 0.2, repeat: 2 },
          { call: [this, "stamp"] },
          { wait: 1 },
        ],
      },
    ]);
  }

  /** A ring of fire, to crouch under or dash through. */
  breathe(): void {
    const { entities, random } = this.party.context;
    const first = random.range(0, 1);
    for (let index = 0; index < 12; index++) {
      entities.add(new Shot(this.party, "fireball", this.body, polar(first + (index * Math.PI) / 6, 85)));
    }
  }

  stamp(): void {
    const { party, field, body } = this;
    blast(party, body, 44, this);
    for (let index = 0; index < 5; index++)
      party.context.entities.add(new Foe(party, field, "bat", polar(index, 18, body)));
  }

  protected override die(context: Context): void {
    const { party, body } = this;
    blast(party, body, 20, this);
    announce(context, body, "The stairs are open", COLORS.gold);
    for (let index = 0; index < 12; index++)
      context.entities.add(new Loot(party, "coin", polar(index, 2 * index, body)));
    super.die(context);
  }
}
