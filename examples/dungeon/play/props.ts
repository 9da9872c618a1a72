import { type Body, box, circle, type Contact, distance, type Sprite, towards, type Vec2 } from "sprocket2d";
import { COLORS, type Context, LAYER } from "../assets.js";
import { announce } from "./effects.js";
import { HEARTS } from "./hero.js";
import { type Item, ITEMS } from "./journey.js";
import type { Party } from "./party.js";

const TOUCHED_BY_HEROES = { type: "static", sensor: true, layer: "barrel", collidesWith: ["hero"] } as const;

/** Something that stands at a place. */
abstract class Prop {
  readonly place: Vec2;

  constructor(
    protected readonly party: Party,
    { x, y }: Vec2,
  ) {
    this.place = { x, y };
  }
}

export class Torch extends Prop {
  setup({ world, assets, time, random }: Context): void {
    const { x, y } = this.place;
    world.addSprite({ x, y, animation: assets.art.clip("torch"), layer: LAYER.actors, glow: 1 });
    const light = this.party.lighting.addLight({ x, y: y + 10, radius: 105, color: "#c87030" });
    time.tween(light, { radius: 115 }, { duration: random.range(0.12, 0.2), yoyo: true, repeat: Infinity });
  }
}

/** A coin or a heart, which flies to a knight who comes near. */
export class Loot {
  private readonly start: Vec2;
  private sprite!: Sprite;

  constructor(
    private readonly party: Party,
    private readonly kind: "coin" | "heart",
    { x, y }: Vec2,
  ) {
    this.start = { x, y };
  }

  setup({ world, assets, time }: Context): void {
    this.sprite = world.addSprite({ ...this.start, image: assets.art.frame(this.kind), scale: 0, layer: LAYER.floor });
    time.tween(this.sprite, { scale: 1 }, { duration: 0.35, ease: "backOut" });
  }

  tick({ entities, audio, assets }: Context): void {
    const { party, sprite } = this;
    for (const hero of party.heroes) {
      const isWanted = hero && hero.hearts > 0 && (this.kind === "coin" || hero.hearts < HEARTS);
      if (!isWanted || distance(sprite, hero.body) > 34) continue;
      const step = towards(sprite, hero.body, 2.5);
      sprite.x += step.x;
      sprite.y += step.y;
      if (distance(sprite, hero.body) > 6) return;
      if (this.kind === "coin") party.journey.coins++;
      else hero.hearts++;
      audio.play(assets.coin, { pitch: this.kind === "coin" ? 1 : 0.7, volume: 0.5, limit: 2 });
      return entities.remove(this);
    }
  }
}

export class Chest extends Prop {
  private sprite!: Sprite;
  private item!: Item;

  setup({ world, assets, random }: Context): void {
    const body = world.addBody({ ...this.place, shape: circle({ radius: 10 }), ...TOUCHED_BY_HEROES });
    this.sprite = world.addSprite({ body, image: assets.art.frame("chest"), layer: LAYER.actors });
    this.item = random.pick(["potion", "potion", "bomb", "blade", "boots", "charm"]);
  }

  onContact(context: Context, { body }: Contact): void {
    if (!this.party.stow(this.item)) return announce(context, body, "The bag is full", COLORS.steel);
    body.enabled = false;
    this.sprite.image = context.assets.art.frame("open chest");
    context.audio.play(context.assets.loot);
    announce(context, body, ITEMS[this.item].name, COLORS.gold);
  }
}

/** The way down. Its guard, if it has one, must fall first. */
export class Stairs extends Prop {
  guard: object | undefined;
  private body!: Body;
  private sprite!: Sprite;

  setup({ world, assets }: Context): void {
    this.body = world.addBody({ ...this.place, shape: box({ width: 10, height: 10 }), ...TOUCHED_BY_HEROES });
    this.sprite = world.addSprite({ body: this.body, image: assets.art.frame("stairs"), layer: LAYER.floor });
  }

  tick({ world, entities }: Context): void {
    const { party } = this;
    this.sprite.visible = !this.guard || !entities.has(this.guard);
    if (!this.sprite.visible || world.contacts(this.body).length === 0) return;
    party.next ??= { ...party.journey, floor: party.journey.floor + 1, outcome: undefined };
  }
}

/** A tree, a well or a villager, which is solid at its foot. */
export class Fixture extends Prop {
  constructor(
    party: Party,
    place: Vec2,
    readonly name: string,
  ) {
    super(party, place);
  }

  get isVillager(): boolean {
    return this.name === "elder" || this.name === "smith";
  }

  setup({ world, assets: { art } }: Context): void {
    const shape = circle({ radius: this.name === "well" ? 9 : 4 });
    const look = this.isVillager ? { animation: art.clip(this.name) } : { image: art.frame(this.name) };
    const body = world.addBody({ type: "static", ...this.place, shape });
    world.addSprite({ body, ...look, pivot: { x: 0.5, y: this.name === "tree" ? 0.9 : 0.7 }, layer: LAYER.actors });
  }
}
