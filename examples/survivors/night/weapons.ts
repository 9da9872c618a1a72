import { angleTo, type Body, circle, type Contact, distance, polar, type Shape, type Vec2 } from "sprocket2d";
import type { Context } from "../assets.js";
import { LAYER } from "../meadow.js";
import { type Blow, Foe } from "./foe.js";
import type { Run } from "./run.js";
import { TURN } from "./waves.js";

const SPARK = { damage: 11, force: 50, speed: 270, seconds: 0.8, fan: 0.16, shape: circle({ radius: 4 }) };
const WISP = { damage: 13, force: 90, orbit: 36, spin: 3.6, shape: circle({ radius: 7 }) };
const FLARE = { damage: 15, force: 150 };
const STAR = { damage: 28, force: 90, radius: 30, seconds: 0.4 };
/** Seconds between the volleys of each weapon. */
const RELOAD = { sparks: 0.55, flare: 2.8, stars: 2 };
const VOLLEYS = ["sparks", "flare", "stars"] as const;
/** Searched in turn for a target, so that a crowd close by spares the wider searches. */
const SIGHTS = [40, 90, 170].map((radius) => circle({ radius }));
const FLAME = { sensor: true, layer: "flame", collidesWith: ["foe"] };

/** Fires all the hero's weapons by itself. */
export class Lantern {
  private readonly cooldowns = { sparks: 0, flare: 0, stars: 0 };

  constructor(private readonly run: Run) {}

  tick(context: Context): void {
    const { entities, time } = context;
    const { ranks } = this.run.hero;
    for (const name of VOLLEYS) {
      this.cooldowns[name] -= time.delta * (1 + 0.15 * ranks.haste);
      if (this.cooldowns[name] > 0 || ranks[name] === 0) continue;
      this.cooldowns[name] = RELOAD[name];
      this[name](context, ranks[name]);
    }
    const { size } = entities.all(Wisp);
    if (ranks.wisps > 0 && size <= ranks.wisps) entities.add(new Wisp(this.run, size));
  }

  teardown({ entities }: Context): void {
    for (const flame of [...entities.all(Wisp), ...entities.all(Spark)]) entities.remove(flame);
  }

  explode(center: Vec2, radius: number, blow: Blow): void {
    const { feedback, horde } = this.run;
    feedback.shockwave(center, radius);
    feedback.burst("fire", center, radius / 2);
    feedback.playNoise("blast", 0.7 + 20 / radius);
    horde.strikeAround(center, radius, blow);
  }

  private foesIn({ world }: Context, shape: Shape): Body[] {
    const { x, y } = this.run.hero.body;
    return world.overlapShape({ x, y, shape, layers: ["foe"] });
  }

  private sparks(context: Context, rank: number): void {
    const { entities, assets, audio, random } = context;
    const { body } = this.run.hero;
    const found = SIGHTS.reduce<Body[]>((near, shape) => (near.length > 0 ? near : this.foesIn(context, shape)), []);
    if (found.length === 0) return;
    const target = found.reduce((a, b) => (distance(a, body) <= distance(b, body) ? a : b));
    audio.play(assets.shoot, { volume: 0.5, pitch: random.range(0.9, 1.1) });
    for (let index = 0; index < rank; index++) {
      // The first flies true, and the others fan out to either side.
      const angle = angleTo(body, target) + SPARK.fan * Math.ceil(index / 2) * (index % 2 ? 1 : -1);
      entities.add(new Spark(this.run, angle, rank + 1));
    }
  }

  private flare({ camera }: Context, rank: number): void {
    this.explode(this.run.hero.body, 48 + 12 * rank, { ...FLARE, damage: FLARE.damage + 2 * rank });
    camera.shake({ strength: 2, duration: 0.2 });
  }

  private stars(context: Context, rank: number): void {
    const { world, assets, random, time } = context;
    const targets = this.foesIn(context, SIGHTS[2]);
    for (let index = 0; index < Math.min(rank, targets.length); index++) {
      const { x, y } = random.pick(targets);
      const star = world.addSprite({
        image: assets.art.frame("star"),
        x: x + 110,
        y: y - 260,
        glow: 1,
        layer: LAYER.effects,
      });
      world.addEmitter({ parent: star, particles: assets.embers, rate: 240, layer: LAYER.effects });
      time.sequence([
        { tween: star, to: { x, y, angle: -5 }, duration: STAR.seconds + 0.09 * index },
        { call: [star, "destroy"] },
        { call: [this, "explode", { x, y }, STAR.radius + 2 * rank, STAR] },
      ]);
    }
  }
}

export class Spark {
  private body!: Body;

  constructor(
    private readonly run: Run,
    private readonly angle: number,
    private pierce: number,
  ) {}

  setup({ world, entities, assets, time }: Context): void {
    const { x, y } = this.run.hero.body;
    const { x: vx, y: vy } = polar(this.angle, SPARK.speed);
    this.body = world.addBody({ x, y, angle: this.angle, vx, vy, shape: SPARK.shape, ...FLAME });
    world.addSprite({ body: this.body, image: assets.art.frame("spark"), glow: 1, layer: LAYER.effects });
    time.after(SPARK.seconds, [entities, "remove", this]);
  }

  tick(): void {
    this.run.feedback.burst("embers", this.body, 1);
  }

  onContact({ entities }: Context, { other }: Contact): void {
    entities.of(other, Foe)?.strike(this.run.hero.body, SPARK);
    if (--this.pierce === 0) entities.remove(this);
  }
}

export class Wisp {
  private body!: Body;

  constructor(
    private readonly run: Run,
    private readonly place: number,
  ) {}

  setup({ world, assets }: Context): void {
    const { x, y } = this.run.hero.body;
    const body = (this.body = world.addBody({ x, y, shape: WISP.shape, ...FLAME }));
    world.addSprite({ body, image: assets.art.frame("wisp"), glow: 1, layer: LAYER.effects });
    world.addEmitter({ body, particles: assets.embers, rate: 50, layer: LAYER.effects, depth: -1 });
  }

  tick({ time }: Context): void {
    const { body: hero, ranks } = this.run.hero;
    const goal = polar(
      WISP.spin * time.now + (TURN * this.place) / (ranks.wisps + 1),
      WISP.orbit + 2 * ranks.wisps,
      hero,
    );
    this.body.vx = hero.vx + 30 * (goal.x - this.body.x);
    this.body.vy = hero.vy + 30 * (goal.y - this.body.y);
  }

  onContact({ entities }: Context, { other }: Contact): void {
    entities.of(other, Foe)?.strike(this.run.hero.body, WISP);
  }
}
