import { circle, defineScene, type Scene } from "sprocket2d";
import { assets, COLORS, type Context } from "../assets.js";
import { addMeadow, keepUnder, LAYER } from "../meadow.js";
import { hud } from "../menus/hud.js";
import { title } from "../menus/title.js";
import { orderIn } from "../orders.js";
import { recordNight } from "../records.js";
import { costOf, FIRST_RANKS, LATE_RANKS, MAX_RANK, UPGRADE_NAMES } from "../upgrades.js";
import { burst, createFeedback, floatNumbers, shockwave } from "./feedback.js";
import { distance, TURN } from "./geometry.js";
import { createHero, learn, moveHero } from "./hero.js";
import { addFoe, around, gather, removeFoe, rimOf, steer } from "./horde.js";
import { drawOverlay } from "./overlay.js";
import { attract } from "./pickups.js";
import type { Run } from "./run.js";
import { DAWN, startOf, WAVES } from "./waves.js";
import { createWeapons, fight } from "./weapons.js";

/** Added to the night's blue, it makes the meadow green. */
const DAYLIGHT = "#3f7312";
const SUNRISE_SECONDS = 5;
/** Far enough out to see the whole swarm. */
const SUNRISE_ZOOM = 0.25;

/** A night, from the start of a wave until dawn or the last heart. */
export const night: Scene<Run, { wave: number }> = defineScene({
  name: "night",
  context: "Gameplay",
  hud,
  assets,
  // A foe is half a meter wide. The solver's tolerances scale with this, and looser ones would make needless contacts.
  world: { layers: ["foe", "flame"], sleep: false, unitsPerMeter: 16 },
  setup(context, { wave }: { wave: number }) {
    const { camera, audio, assets } = context;
    const hero = createHero(context, wave === 0 ? FIRST_RANKS : LATE_RANKS);
    const run: Run = {
      phase: "night",
      clock: startOf(wave),
      wave,
      firstWave: wave,
      kills: 0,
      daylight: 0,
      offers: [],
      isOver: false,
      hero,
      foes: [],
      queens: [],
      pickups: [],
      weapons: createWeapons(),
      feedback: createFeedback(context),
      meadow: addMeadow(context, { body: hero.body }),
    };
    camera.zoom = WAVES[0].zoom;
    camera.follow(hero.body, { smoothing: 0.1 });
    audio.playMusic(assets.battle, { fade: 0.5 });
    beginWave(context, run, wave);
    return run;
  },
  tick(context, run) {
    steer(context, run);
    if (run.phase === "night") survive(context, run);
    else if (run.phase === "dawn") spreadDaylight(run);
    floatNumbers(context, run.feedback);
  },
  draw: drawOverlay,
  onEvent({ scenes }, event, run) {
    const { wave, leave, learn: upgrade } = orderIn(event);
    if (upgrade && run.offers.splice(0).includes(upgrade)) learn(run.hero, upgrade);
    if (wave !== undefined) scenes.replaceAll(night, { wave }, { fade: 0.5 });
    if (leave) {
      recordNight(run);
      scenes.replaceAll(title, undefined, { fade: 0.5 });
    }
  },
});

function survive(context: Context, run: Run): void {
  const { time } = context;
  run.clock = Math.min(run.clock + time.delta, DAWN);
  moveHero(context, run);
  fight(context, run);
  attract(context, run);
  gather(context, run);
  keepUnder(run.meadow, run.hero.body);

  if (run.hero.hearts === 0) lose(context, run);
  else if (run.clock === DAWN) win(context, run);
  else if (run.clock >= startOf(run.wave + 1)) beginWave(context, run, run.wave + 1);
  else if (run.offers.length === 0 && run.hero.gems >= costOf(run.hero.level)) gainLevel(context, run);
}

function beginWave(context: Context, run: Run, wave: number): void {
  const { queens, zoom } = WAVES[wave];
  run.wave = wave;
  context.audio.play(context.assets.bell, { priority: 2 });
  context.time.tween(context.camera, { zoom }, { duration: 2.5, ease: "sineInOut" });
  for (let index = 0; index < queens; index++) {
    const place = around(run.hero.body, (TURN * index) / queens, 380 / zoom);
    run.queens.push(addFoe(context, run, "queen", place));
  }
}

function gainLevel(context: Context, run: Run): void {
  const { hero } = run;
  hero.gems -= costOf(hero.level++);
  shockwave(context, hero.body, 40, COLORS.mint);
  const open = UPGRADE_NAMES.filter((name) => hero.ranks[name] < MAX_RANK);
  if (open.length === 0) hero.hearts = hero.maxHearts;
  else run.offers = context.random.shuffle(open).slice(0, 3);
}

function finish({ time, audio }: Context, run: Run, phase: Run["phase"], seconds: number): void {
  const { hero, weapons } = run;
  run.phase = phase;
  hero.body.type = "static";
  for (const body of [...weapons.wisps.splice(0), ...weapons.sparks.splice(0).map(({ body }) => body)]) body.destroy();
  audio.stopMusic({ fade: 1 });
  recordNight(run);
  time.after(seconds, () => (run.isOver = true));
}

function lose(context: Context, run: Run): void {
  finish(context, run, "lost", 1.4);
  run.hero.sprite.visible = false;
  burst(run.feedback, "fire", run.hero.body, 150);
  context.audio.play(context.assets.dark, { priority: 2 });
  context.time.tween(context.camera, { zoom: 2.5 }, { duration: 1.4, ease: "cubicOut" });
}

function win(context: Context, run: Run): void {
  const { world, time, camera, audio, assets } = context;
  finish(context, run, "dawn", SUNRISE_SECONDS + 1.5);
  run.hero.sprite.alpha = 1;
  run.hero.sprite.play(assets.art.clip("stand"));
  audio.play(assets.dawn, { priority: 2 });
  const { body } = run.hero;
  const radius = 1.5 * rimOf(WAVES[run.wave].size);
  const spread = { duration: SUNRISE_SECONDS, ease: "quadIn" } as const;
  const day = world.addSprite({
    body,
    shape: circle({ radius }),
    scale: 0,
    tint: DAYLIGHT,
    blend: "additive",
    layer: LAYER.light,
  });
  time.tween(day, { scale: 1 }, spread);
  time.tween(run, { daylight: radius }, spread);
  time.tween(camera, { zoom: SUNRISE_ZOOM }, { duration: 1.5, ease: "cubicOut" });
  time.tween(camera, { zoom: 1.5 }, { delay: SUNRISE_SECONDS, duration: 1.5, ease: "cubicInOut" });
}

function spreadDaylight(run: Run): void {
  for (let index = run.foes.length - 1; index >= 0; index--) {
    const foe = run.foes[index];
    if (distance(foe.body, run.hero.body) > run.daylight) continue;
    burst(run.feedback, "fire", foe.body, 1);
    removeFoe(run, foe);
  }
}
