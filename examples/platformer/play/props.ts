// What the hero collects, uses and rides.

import { box, circle, type Shape } from "sprocket2d";
import { COLORS } from "../look.js";
import { dialogue } from "../scenes/dialogue.js";
import type { Context } from "./assets.js";
import { burst, Layer } from "./effects.js";
import type { Hero } from "./hero.js";
import { MAX_HEARTS } from "./play.js";
import { Thing, TO_AND_FRO } from "./thing.js";

const PICKUPS = {
  cog: { points: 10, sparks: 8, sound: "cog", pitch: 1, hearts: 0, gems: 0 },
  heart: { points: 20, sparks: 14, sound: "lamp", pitch: 1.5, hearts: 1, gems: 0 },
  gem: { points: 200, sparks: 24, sound: "gem", pitch: 1, hearts: 0, gems: 1 },
} as const;
const SPRING_SPEED = 480;
/** The time bonus is 5 for each second under this. */
const PAR = 120;
/** Tall, so that a jump does not miss it. */
const post = (width: number): Shape => box({ width, height: 80 });

export class Pickup extends Thing {
  private readonly kind = this.object.className as keyof typeof PICKUPS;

  setup(context: Context): void {
    this.place(context, circle({ radius: 8 }), 8, { animation: context.assets.art.clip(this.kind) });
    if (this.kind !== "cog") context.time.tween(this.sprite, { y: -3 }, { duration: 0.8, ...TO_AND_FRO });
  }

  override meet(context: Context, hero: Hero): void {
    const { entities, audio, assets, random } = context;
    const { points, sparks, sound, pitch, hearts, gems } = PICKUPS[this.kind];
    hero.hearts = Math.min(hero.hearts + hearts, MAX_HEARTS);
    hero.gems += gems;
    hero.award(points, this.body);
    audio.play(assets[sound], { pitch: pitch * random.range(0.97, 1.06) });
    burst(context, "sparkle", this.body, sparks);
    if (gems) burst(context, "debris", this.body, 20, COLORS.cyan);
    entities.remove(this);
  }
}

export class Spring extends Thing {
  setup(context: Context): void {
    this.place(context, box({ width: 12, height: 6 }), 3, { image: context.assets.art.frame("spring 3"), y: -5 });
  }

  override meet(context: Context, hero: Hero): void {
    if (hero.body.vy < 0) return;
    hero.launch(SPRING_SPEED);
    this.sprite.play(context.assets.art.clip("spring"), { repeat: 1, restart: true });
    context.audio.play(context.assets.spring);
    burst(context, "dust", this.body, 8);
  }
}

export class Lamp extends Thing {
  setup(context: Context): void {
    this.place(context, post(12), 40, { image: context.assets.art.frame("lamp unlit"), y: 28 });
  }

  override meet(context: Context, hero: Hero): void {
    const { world, audio, assets } = context;
    const { x, y } = this.object;
    const flame = { x, y: y - 19 };
    this.body.enabled = false;
    hero.checkpoint = { x, y: y - 10 };
    this.sprite.play(assets.art.clip("lamp"));
    world.addEmitter({ particles: assets.halo, ...flame, layer: Layer.effects });
    burst(context, "sparkle", flame, 24);
    audio.play(assets.lamp);
  }
}

export class Sign extends Thing {
  setup(context: Context): void {
    this.place(context, post(88), 40, { image: context.assets.art.frame("sign"), y: 35 });
  }

  override meet(_: Context, hero: Hero): void {
    hero.hint ??= this.object.properties.hint;
  }
}

export class Owl extends Thing {
  setup(context: Context): void {
    this.place(context, post(48), 40, { animation: context.assets.art.clip("owl"), y: 32 });
  }

  override meet({ scenes }: Context, { body, start }: Hero): void {
    if (!body.isGrounded) return;
    this.body.enabled = false;
    body.vx = 0;
    scenes.push(dialogue, start.level);
  }
}

export class Door extends Thing {
  setup(context: Context): void {
    this.place(context, box({ width: 4, height: 40 }), 20, { image: context.assets.art.frame("door") });
  }

  override meet(context: Context, hero: Hero): void {
    hero.mode = "leaving";
    hero.body.vx = 0;
    hero.bonus = 5 * Math.max(Math.ceil(PAR - hero.seconds), 0);
    hero.score += hero.bonus;
    burst(context, "sparkle", this.body, 60);
    context.audio.stopMusic({ fade: 0.3 });
    context.audio.play(context.assets.door);
  }
}

export class Crate extends Thing {
  setup(context: Context): void {
    const options = { fixedRotation: true, density: 0.5, friction: 0.1, linearDamping: 8, gravityScale: 1.5 };
    const image = context.assets.art.frame("crate");
    this.place(context, box({ width: 16, height: 16, radius: 1 }), 8, { image }, options);
  }
}

export class Lift extends Thing {
  setup(context: Context): void {
    const image = context.assets.art.frame("lift");
    this.place(context, box({ width: 48, height: 8 }), 0, { image }, { type: "kinematic", oneWay: true });
    this.shuttle(context, this.object.points[1], 55);
  }
}
