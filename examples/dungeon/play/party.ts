import { addLighting, type Color, distance, type Lighting, type Sprite, type Timer, type Vec2 } from "sprocket2d";
import { CHART_LAYERS, type Context, LAYER } from "../assets.js";
import { Hero } from "./hero.js";
import { type Item, type Journey, POTION_PRICE } from "./journey.js";
import type { Vault } from "./vault.js";

/** A knight farther than this from the leader would be off the screen, and is called back. */
const TETHER = { x: 400, y: 220 };

/** The knights, their bag and the camera that they share. It is the state of the town and of each floor. */
export class Party {
  context!: Context;
  lighting!: Lighting;
  /** There is none in the town. */
  vault: Vault | undefined;
  /** By seat. */
  readonly heroes: (Hero | undefined)[] = [];
  /** Where the party is going, once it has been decided. */
  next: Journey | undefined;
  departure: Timer | undefined;
  start: Vec2 = { x: 0, y: 0 };
  middle!: Sprite;

  constructor(
    readonly journey: Journey,
    private readonly ambient: Color,
  ) {}

  get standing(): Hero[] {
    return [...this.context.entities.all(Hero)].filter((hero) => hero.hearts > 0);
  }

  setup(context: Context): void {
    const { world, camera } = (this.context = context);
    this.lighting = addLighting(world, { ambient: this.ambient });
    this.middle = world.addSprite();
    world.setLayer(LAYER.actors, { sort: "y" });
    camera.layers = { except: CHART_LAYERS };
  }

  /** Call it once the place has been laid out. */
  arrive(): this {
    const { x, y } = this.start;
    this.middle.teleport(x, y);
    this.context.camera.teleport(x, y);
    this.context.camera.follow(this.middle, { smoothing: 0.15 });
    this.muster(this.context);
    return this;
  }

  tick(context: Context): void {
    this.muster(context);
    const { standing, middle, journey } = this;
    if (standing.length === 0) {
      const coins = Math.floor(journey.coins / 2);
      if (this.heroes.some(Boolean)) this.next ??= { ...journey, floor: 0, coins, outcome: "lost" };
      return;
    }
    const [leader] = standing;
    for (const { body } of standing) {
      const isAstray = Math.abs(body.x - leader.body.x) > TETHER.x || Math.abs(body.y - leader.body.y) > TETHER.y;
      if (isAstray) body.teleport(leader.body.x, leader.body.y);
    }
    const [xs, ys] = [standing.map(({ body }) => body.x), standing.map(({ body }) => body.y)];
    middle.x = (Math.min(...xs) + Math.max(...xs)) / 2;
    middle.y = (Math.min(...ys) + Math.max(...ys)) / 2;
  }

  nearestTo(point: Vec2): Hero | undefined {
    return this.standing.sort((a, b) => distance(a.body, point) - distance(b.body, point))[0];
  }

  /** Whether there was room for it. */
  stow(item: Item): boolean {
    const free = this.journey.bag.indexOf(null);
    if (free >= 0) this.journey.bag[free] = item;
    return free >= 0;
  }

  /** Carries out what a menu has sent. Online that may be anything, so each part is checked. */
  obey(order: unknown): void {
    const { journey } = this;
    const { bag } = journey;
    const [verb, from, to] = Array.isArray(order) ? order : [];
    const isCell = (index: number): boolean => Number.isInteger(index) && index in bag;
    if (verb === "move" && isCell(from) && isCell(to)) [bag[from], bag[to]] = [bag[to], bag[from]];
    else if (verb === "give" && isCell(from) && isCell(to) && this.heroes[to])
      bag[from] = this.heroes[to].take(bag[from]);
    else if (verb === "buy" && journey.coins >= POTION_PRICE && this.stow("potion")) journey.coins -= POTION_PRICE;
  }

  /** A seat's knight comes in as its player first moves or strikes, and goes when the player does. */
  private muster({ entities, input }: Context): void {
    const { heroes, journey } = this;
    input.players.slice(0, journey.hasJoined.length).forEach((player, seat) => {
      const { x, y } = player.vector("move");
      journey.hasJoined[seat] ||= x !== 0 || y !== 0 || player.isPressed("attack");
      const isWanted = player.isPresent && journey.hasJoined[seat];
      if (isWanted) heroes[seat] ??= entities.add(new Hero(this, seat, this.standing[0]?.body ?? this.start));
      else if (heroes[seat]) entities.remove(heroes[seat]);
      if (!isWanted) heroes[seat] = undefined;
    });
  }
}
