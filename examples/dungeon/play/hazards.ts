import { angleTo, type Body, box, circle, type Contact, type Rect, type Sprite, towards, type Vec2 } from "sprocket2d";
import { COLORS, type Context, LAYER } from "../assets.js";
import { chips } from "./effects.js";
import { Hero } from "./hero.js";
import type { Party } from "./party.js";
import { Target } from "./target.js";

const BLAST_RADIUS = 58;
const BLAST_DAMAGE = 8;
/** Pixels a second, added in each tick. */
const BELT_PUSH = 15;

/** Throws and harms all around, but for the one who made it. */
export function blast({ context, lighting }: Party, { x, y }: Vec2, radius: number, maker?: Target): void {
  const { world, entities, assets, audio, camera, time } = context;
  const hits = world.explode({ x, y, radius, impulse: 20_000, layers: ["hero", "foe", "barrel"], ignore: maker?.body });
  for (const { body, fraction } of hits) {
    entities.of(body, Target)?.hit(BLAST_DAMAGE, { x, y });
    if (fraction < 0.7) entities.of(body, Hero)?.hurt({ x, y });
  }
  world.addEmitter({ particles: assets.fire, x, y, burst: radius, once: true, layer: LAYER.effects, glow: 1 });
  const glare = lighting.addLight({ x, y, radius: 4 * radius, color: "#ffc070" });
  time.tween(glare, { radius: 1 }, { duration: 0.5, ease: "quadIn", onComplete: [glare, "destroy"] });
  audio.play(assets.blast, { limit: 3 });
  camera.shake({ strength: 6, duration: 0.4 });
}

/** A keg of powder, which goes off a moment after it is struck. */
export class Barrel extends Target {
  readonly isHostile = false;
  protected sprite!: Sprite;
  private readonly start: Vec2;
  private isLit = false;

  constructor(
    private readonly party: Party,
    { x, y }: Vec2,
  ) {
    super();
    this.start = { x, y };
  }

  setup({ world, assets }: Context): void {
    const shape = circle({ radius: 5 });
    this.body = world.addBody({ ...this.start, shape, layer: "barrel", linearDamping: 6, fixedRotation: true });
    this.sprite = world.addSprite({ body: this.body, image: assets.art.frame("barrel"), y: -1, layer: LAYER.actors });
  }

  hit(damage: number, from: Vec2): void {
    if (damage < BLAST_DAMAGE) this.body.applyImpulse(towards(from, this.body, 34_000));
    this.light(damage < BLAST_DAMAGE ? 3 : 1);
  }

  goOff(): void {
    blast(this.party, this.body, BLAST_RADIUS, this);
    this.party.context.entities.remove(this);
  }

  protected light(blinks: number): void {
    if (this.isLit) return;
    this.isLit = true;
    const fuse = { duration: 0.11, yoyo: true, repeat: blinks - 1, onComplete: [this, "goOff"] } as const;
    this.party.context.time.tween(this.sprite, { flash: 1 }, fuse);
  }
}

export class Bomb extends Barrel {
  override setup(context: Context): void {
    super.setup(context);
    this.sprite.image = context.assets.art.frame("bomb");
    this.light(7);
  }
}

/** A dart or a fireball. It flies at the height of a standing knight. */
export class Shot {
  private readonly motion: Vec2 & { vx: number; vy: number; angle: number };

  constructor(
    private readonly party: Party,
    private readonly look: "dart" | "fireball",
    { x, y }: Vec2,
    velocity: Vec2,
  ) {
    this.motion = { x, y, vx: velocity.x, vy: velocity.y, angle: angleTo({ x: 0, y: 0 }, velocity) };
  }

  setup({ world, entities, assets, time }: Context): void {
    const shape = circle({ radius: 2.5 });
    const body = world.addBody({
      ...this.motion,
      shape,
      sensor: true,
      layer: "shot",
      collidesWith: ["default", "hero"],
    });
    world.addSprite({
      body,
      image: assets.art.frame(this.look),
      layer: LAYER.effects,
      glow: Number(this.look === "fireball"),
    });
    if (this.look === "fireball") this.party.lighting.addLight({ body, radius: 34, color: "#50240c" });
    time.after(4, [entities, "remove", this]);
  }

  onContact(context: Context, { body, other }: Contact): void {
    context.entities.of(other, Hero)?.hurt(body);
    chips(context, body, COLORS.amber, 4);
    context.entities.remove(this);
  }
}

/** A stone face that spits darts down from a wall. */
export class Spout {
  constructor(
    private readonly party: Party,
    private readonly place: Vec2,
  ) {}

  setup({ world, assets, time, random }: Context): void {
    world.addSprite({ ...this.place, image: assets.art.frame("spout"), layer: LAYER.floor });
    time.every(random.range(1.1, 1.6), [this, "spit"]);
  }

  spit(): void {
    const { party, place } = this;
    party.context.entities.add(new Shot(party, "dart", { x: place.x, y: place.y + 12 }, { x: 0, y: 150 }));
  }
}

/** A conveyor, one tile wide, which drags whatever stands on it. */
export class Belt {
  private body!: Body;

  constructor(
    private readonly area: Rect,
    private readonly direction: 1 | -1,
  ) {}

  setup({ world, assets }: Context): void {
    const { x, y, width, height } = this.area;
    const middle = { x: x + width / 2, y: y + height / 2 };
    const riders = ["hero", "foe", "barrel"];
    this.body = world.addBody({
      type: "static",
      ...middle,
      shape: box({ width, height: 6 }),
      sensor: true,
      collidesWith: riders,
    });
    const look = { animation: assets.art.clip("belt"), tile: true, flipX: this.direction < 0 };
    world.addSprite({ ...middle, width, height, ...look, layer: LAYER.floor });
  }

  tick({ world }: Context): void {
    for (const { other } of world.contacts(this.body)) other.vx += this.direction * BELT_PUSH;
  }
}
