import { defineScene, type Scene, sound, tilemap } from "sprocket2d";
import { PLAY_ASSETS } from "../play/assets.js";
import { Layer } from "../play/effects.js";
import { meetThings } from "../play/encounters.js";
import { addHero, GRAVITY, moveHero } from "../play/hero.js";
import { LEVELS, type Play, type Run, TILE } from "../play/play.js";
import { moveThings, spawners } from "../play/things.js";
import { ending } from "./ending.js";
import { hud } from "./hud.js";
import { title } from "./title.js";

/** Seconds of cheering at the door. */
const FAREWELL = 1.6;

export const level: Scene<Play, Run> = defineScene({
  name: "level",
  context: "Gameplay",
  hud,
  assets: (run: Run) => ({ ...PLAY_ASSETS, map: tilemap(`${run.level}.tmj`), music: sound(`${run.level}.wav`) }),
  world: { gravity: { x: 0, y: GRAVITY }, unitsPerMeter: TILE, layers: ["hero"] },
  setup(context, start: Run) {
    const { world, camera, audio, assets } = context;
    const hero = addHero(context, assets.map.object("start"));
    const tally = { score: start.score, bonus: 0, gems: 0, seconds: 0 };
    const play: Play = { start, hero, beetles: [], shuttles: [], bottom: 0, hint: undefined, ...tally };

    const map = world.addTilemap({
      map: assets.map,
      collision: {
        classes: { wall: "solid", oneWay: "one-way", ladder: { sensor: "ladder" }, spikes: { sensor: "spikes" } },
      },
      spawn: { classes: spawners(context, play) },
    });
    map.layer("water").layer = Layer.hero + 1;
    camera.bounds = map.bounds;
    play.bottom = map.bounds.height - 2.5 * TILE;
    camera.follow(hero.body, { smoothing: 0.12, deadZone: { width: 16, height: 36 }, offset: { x: 0, y: -16 } });
    world.addEmitter({ particles: assets.motes, body: hero.body, layer: Layer.effects });

    audio.playMusic(assets.music, { fade: 0.5 });
    return play;
  },
  tick(context, play) {
    const { scenes, time } = context;
    const hadArrived = play.hero.mode === "leaving";
    meetThings(context, play);
    moveHero(context, play.hero);
    moveThings(context, play);
    if (play.hero.mode !== "leaving") play.seconds += time.delta;
    else if (!hadArrived) {
      const { start, score, gems, seconds } = play;
      const next = LEVELS[LEVELS.indexOf(start.level) + 1];
      const run = { level: next ?? start.level, score, gems: start.gems + gems, seconds: start.seconds + seconds };
      time.after(FAREWELL, () => scenes.replaceAll(next ? level : ending, run, { fade: 0.8 }));
    }
  },
  // What the pause menu sends.
  onEvent({ scenes }, event, { start }) {
    if (event.type !== "message") return;
    if (event.data === "restart") scenes.replaceAll(level, start, { fade: 0.3 });
    else if (event.data === "quit") scenes.replaceAll(title, undefined, { fade: 0.3 });
  },
});
