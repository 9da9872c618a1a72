import { type Body, type Sprite, towards, type Vec2 } from "sprocket2d";
import { COLORS, type Context, type Drawing } from "../assets.js";
import { LAYER } from "../meadow.js";
import { drawBarAt } from "./overlay.js";
import { Pickup } from "./pickup.js";
import type { Run } from "./run.js";
import { type Kind, KINDS, WAVES } from "./waves.js";

const FLASH_SECONDS = 0.09;
const CRITICAL_CHANCE = 0.08;
/** The chance that a drop is a heart or a magnet. */
const TREASURE_CHANCE = 0.016;
const HEALTH_BAR = { below: -20, width: 28, height: 2, color: COLORS.rose };

export interface Blow {
  damage: number;
  /** The speed at which it throws a foe. */
  force: number;
}

/** It has no `tick`: there are 20,000 of them, and the horde steers a few at a time. */
export class Foe {
  body!: Body;
  sprite!: Sprite;
  health: number;
  readonly fullHealth: number;
  private squad!: Set<Foe>;

  constructor(
    protected readonly run: Run,
    readonly kind: Kind,
    private readonly start: Vec2,
  ) {
    this.health = this.fullHealth = KINDS[kind].health * WAVES[run.wave].toughness;
  }

  setup({ world, assets, random }: Context): void {
    const { kind, start } = this;
    const { shape } = KINDS[kind];
    this.body = world.addBody({ x: start.x, y: start.y, shape, layer: "foe", friction: 0, fixedRotation: true });
    this.sprite = world.addSprite({ body: this.body, layer: LAYER.foes, depth: kind === "queen" ? 1 : 0 });
    this.sprite.play(assets.art.clip(kind), { speed: random.range(0.8, 1.2) });
    this.squad = this.run.horde.nextSquad().add(this);
  }

  teardown(): void {
    this.squad.delete(this);
  }

  strike(from: Vec2, blow: Blow): void {
    const { context, feedback, hero } = this.run;
    const { entities, random, assets, time } = context;
    const { body, sprite, kind } = this;
    const isCritical = random.chance(CRITICAL_CHANCE);
    const heat = (1 + 0.3 * hero.ranks.heat) * (isCritical ? 2.5 : 1);
    const damage = Math.round(blow.damage * heat * random.range(0.85, 1.15));
    feedback.showDamage(body, damage, isCritical);
    feedback.burst("twinkles", body, 1);
    this.health -= damage;
    feedback.playNoise(this.health > 0 ? "hit" : "pop");
    if (this.health <= 0) {
      this.run.kills++;
      this.die(context);
      return entities.remove(this);
    }
    sprite.image = assets.art.frame(`hit ${kind}`);
    time.after(FLASH_SECONDS, [sprite, "play", assets.art.clip(kind)]);
    if (kind !== "queen") ({ x: body.vx, y: body.vy } = towards(from, body, blow.force));
  }

  protected die({ entities, random }: Context): void {
    const { run, body } = this;
    const { dust, gems } = KINDS[this.kind];
    run.feedback.burst(dust, body, 6);
    if (!random.chance(WAVES[run.wave].luck)) return;
    const isTreasure = random.chance(TREASURE_CHANCE);
    entities.add(
      isTreasure ? new Pickup(run, random.pick(["heart", "magnet"]), body) : new Pickup(run, "gem", body, gems),
    );
  }
}

export class Queen extends Foe {
  constructor(run: Run, start: Vec2) {
    super(run, "queen", start);
  }

  draw(context: Drawing): void {
    drawBarAt(context, this.sprite, HEALTH_BAR, this.health / this.fullHealth);
  }

  protected override die({ entities, audio, assets, camera }: Context): void {
    const { run, body } = this;
    run.feedback.burst(KINDS.queen.dust, body, 120);
    run.feedback.shockwave(body, 60);
    audio.play(assets.blast, { pitch: 0.6 });
    camera.shake({ strength: 6, duration: 0.4 });
    entities.add(new Pickup(run, "heart", { x: body.x + 12, y: body.y }));
    entities.add(new Pickup(run, "gem", body, KINDS.queen.gems));
  }
}
