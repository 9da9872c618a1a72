import { circle, distance, type EntityList, polar, type Sprite } from "sprocket2d";
import { COLORS, type Context } from "../assets.js";
import { addMeadow, keepUnder, LAYER } from "../meadow.js";
import { place, recordNight } from "../records.js";
import { costOf, FIRST_RANKS, LATE_RANKS, MAX_RANK, type Upgrade, UPGRADE_NAMES } from "../upgrades.js";
import { Feedback } from "./feedback.js";
import { Foe, Queen } from "./foe.js";
import { Hero } from "./hero.js";
import { Horde, rimOf } from "./horde.js";
import { DAWN, startOf, TURN, WAVES } from "./waves.js";
import { Lantern } from "./weapons.js";

/** Added to the night's blue, it makes the meadow green. */
const DAYLIGHT = "#3f7312";
const SUNRISE_SECONDS = 5;
/** Far enough out to see the whole swarm. */
const SUNRISE_ZOOM = 0.25;

/** A night, from the start of a wave until dawn or the last heart. */
export class Run {
  context!: Context;
  phase: "night" | "dawn" | "lost" = "night";
  /** Seconds since dusk. */
  clock: number;
  wave = 0;
  kills = 0;
  /** How far the sunrise has spread from the hero. */
  daylight = 0;
  /** The upgrades that the player is to choose among, if a level has just been gained. */
  offers: Upgrade[] = [];
  /** Whether the night has ended, and its last sight too. */
  isOver = false;
  hero!: Hero;
  horde!: Horde;
  foes!: EntityList<Foe>;
  feedback!: Feedback;
  private lantern!: Lantern;
  private meadow!: Sprite;

  constructor(readonly firstWave: number) {
    this.clock = startOf(firstWave);
  }

  setup(context: Context): void {
    const { entities, camera, audio, assets } = (this.context = context);
    this.feedback = entities.add(new Feedback());
    this.horde = entities.add(new Horde(this));
    this.hero = entities.add(new Hero(this, this.firstWave === 0 ? FIRST_RANKS : LATE_RANKS));
    this.lantern = entities.add(new Lantern(this));
    this.foes = entities.all(Foe);
    this.meadow = addMeadow(context, { body: this.hero.body });
    camera.zoom = WAVES[0].zoom;
    camera.follow(this.hero.body, { smoothing: 0.1 });
    audio.playMusic(assets.battle, { fade: 0.5 });
    this.beginWave(context, this.firstWave);
  }

  tick(context: Context): void {
    const { hero } = this;
    if (this.phase === "dawn") this.spreadDaylight(context);
    if (this.phase !== "night") return;
    this.clock = Math.min(this.clock + context.time.delta, DAWN);
    keepUnder(this.meadow, hero.body);

    if (hero.hearts === 0) this.lose(context);
    else if (this.clock === DAWN) this.win(context);
    else if (this.clock >= startOf(this.wave + 1)) this.beginWave(context, this.wave + 1);
    else if (this.offers.length === 0 && hero.gems >= costOf(hero.level)) this.gainLevel(context);
  }

  close(): void {
    this.isOver = true;
  }

  private beginWave({ entities, audio, assets, time, camera }: Context, wave: number): void {
    const { queens, zoom } = WAVES[wave];
    this.wave = wave;
    audio.play(assets.bell, { priority: 2 });
    time.tween(camera, { zoom }, { duration: 2.5, ease: "sineInOut" });
    for (let index = 0; index < queens; index++) {
      entities.add(new Queen(this, polar((TURN * index) / queens, 380 / zoom, this.hero.body)));
    }
  }

  private gainLevel({ random }: Context): void {
    const { hero } = this;
    hero.gems -= costOf(hero.level++);
    this.feedback.shockwave(hero.body, 40, COLORS.mint);
    const open = UPGRADE_NAMES.filter((name) => hero.ranks[name] < MAX_RANK);
    if (open.length === 0) hero.hearts = hero.maxHearts;
    else this.offers = random.shuffle(open).slice(0, 3);
  }

  private finish({ entities, time, audio, game }: Context, phase: Run["phase"], seconds: number): void {
    this.phase = phase;
    this.hero.body.type = "static";
    entities.remove(this.lantern);
    audio.stopMusic({ fade: 1 });
    recordNight(this);
    place.forget(game);
    time.after(seconds, [this, "close"]);
  }

  private lose(context: Context): void {
    this.finish(context, "lost", 1.4);
    this.hero.sprite.visible = false;
    this.feedback.burst("fire", this.hero.body, 150);
    context.audio.play(context.assets.dark, { priority: 2 });
    context.time.tween(context.camera, { zoom: 2.5 }, { duration: 1.4, ease: "cubicOut" });
  }

  private win(context: Context): void {
    const { world, time, camera, audio, assets } = context;
    const { body, sprite } = this.hero;
    this.finish(context, "dawn", SUNRISE_SECONDS + 1.5);
    sprite.alpha = 1;
    sprite.play(assets.art.clip("stand"));
    audio.play(assets.dawn, { priority: 2 });
    const radius = 1.5 * rimOf(WAVES[this.wave].size);
    const look = {
      shape: circle({ radius }),
      scale: 0,
      tint: DAYLIGHT,
      blend: "additive",
      layer: LAYER.light,
    } as const;
    const spread = { duration: SUNRISE_SECONDS, ease: "quadIn" } as const;
    time.tween(world.addSprite({ body, ...look }), { scale: 1 }, spread);
    time.tween(this, { daylight: radius }, spread);
    time.tween(camera, { zoom: SUNRISE_ZOOM }, { duration: 1.5, ease: "cubicOut" });
    time.tween(camera, { zoom: 1.5 }, { delay: SUNRISE_SECONDS, duration: 1.5, ease: "cubicInOut" });
  }

  private spreadDaylight({ entities }: Context): void {
    for (const foe of this.foes) {
      if (distance(foe.body, this.hero.body) > this.daylight) continue;
      this.feedback.burst("fire", foe.body, 1);
      entities.remove(foe);
    }
  }
}
