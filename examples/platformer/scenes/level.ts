import { defineScene, type ObjectSpawner, type Scene, sound, tilemap } from "sprocket2d";
import { PLAY_ASSETS } from "../play/assets.js";
import { Layer } from "../play/effects.js";
import * as foes from "../play/foes.js";
import { GRAVITY, Hero } from "../play/hero.js";
import { LEVELS, type Run, TILE } from "../play/play.js";
import * as props from "../play/props.js";
import { ending } from "./ending.js";
import { hud } from "./hud.js";
import { title } from "./title.js";

/** Seconds of cheering at the door. */
const FAREWELL = 1.6;
/** What the map's objects become. Their classes in Tiled are these names in lower case. */
const THINGS = { ...props, ...foes, Cog: props.Pickup, Gem: props.Pickup, Heart: props.Pickup };

export const level: Scene<Hero, Run> = defineScene({
  name: "level",
  context: "Gameplay",
  hud,
  assets: (run: Run) => ({ ...PLAY_ASSETS, map: tilemap(`${run.level}.tmj`), music: sound(`${run.level}.wav`) }),
  world: { gravity: { x: 0, y: GRAVITY }, unitsPerMeter: TILE, layers: ["hero"] },
  setup({ world, entities, camera, audio, assets }, start: Run) {
    const hero = entities.add(new Hero(assets.map.object("start"), start));
    const classes: Record<string, ObjectSpawner> = {};
    for (const [name, Kind] of Object.entries(THINGS)) classes[name.toLowerCase()] = (at) => entities.add(new Kind(at));
    const map = world.addTilemap({
      map: assets.map,
      collision: {
        classes: { wall: "solid", oneWay: "one-way", ladder: { sensor: "ladder" }, spikes: { sensor: "spikes" } },
      },
      spawn: { classes },
    });
    map.layer("water").layer = Layer.hero + 1;
    camera.bounds = map.bounds;
    hero.bottom = map.bounds.height - 2.5 * TILE;
    camera.follow(hero.body, { smoothing: 0.12, deadZone: { width: 16, height: 36 }, offset: { x: 0, y: -16 } });
    world.addEmitter({ particles: assets.motes, body: hero.body, layer: Layer.effects });
    audio.playMusic(assets.music, { fade: 0.5 });
    return hero;
  },
  tick({ scenes, time }, hero) {
    if (hero.mode !== "leaving" || hero.farewell) return;
    const { start, score, gems, seconds } = hero;
    const next = LEVELS[LEVELS.indexOf(start.level) + 1];
    const run = { level: next ?? start.level, score, gems: start.gems + gems, seconds: start.seconds + seconds };
    hero.farewell = time.after(FAREWELL, [scenes, "replaceAll", next ? level : ending, run, { fade: 0.8 }]);
  },
  // What the pause menu sends.
  onEvent({ scenes }, event, { start }) {
    if (event.type !== "message") return;
    if (event.data === "restart") scenes.replaceAll(level, start, { fade: 0.3 });
    else if (event.data === "quit") scenes.replaceAll(title, undefined, { fade: 0.3 });
  },
});
