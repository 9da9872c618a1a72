import type { Game } from "../game/game.js";
import type { RunningScene } from "../game/scenes/running-scene.js";
import type { Scene } from "../game/scenes/scene.js";
import { Tilemap } from "../levels/model/tilemap.js";
import { noteFormerAssets } from "../save/game-names.js";
import { repaint } from "./maps.js";

/** The latest edition of each map that a scene has. */
const latest = new WeakMap<Tilemap, Tilemap>();

/** Loads what a running scene lists now. Gives the way to hand that to it, which says whether a level has changed. */
export async function loadAssetsAgain(
  game: Game,
  running: RunningScene,
  { assets = {} }: Scene["options"],
): Promise<() => boolean> {
  const list = typeof assets === "function" ? assets(running.request.args) : assets;
  // Never released, since the state may hold on to any of them. A load that fails ends only its own scope.
  const loaded = await game.assets.scope("an edited scene").loadAll(list);
  return () => {
    const { context } = running;
    const held = context.assets as Record<string, unknown>;
    let hasRepainted = false;
    for (const [name, fresh] of Object.entries(loaded)) {
      const old = held[name];
      if (old === fresh) continue;
      if (old instanceof Tilemap && fresh instanceof Tilemap && repaintLevels(running, old, fresh)) {
        hasRepainted ||= latest.get(old) !== fresh;
        latest.set(old, fresh);
      } else {
        noteFormerAssets(running, { [name]: old });
        held[name] = fresh;
      }
    }
    return hasRepainted;
  };
}

/** Gives false if no level was made from the map. Otherwise the scene must keep it, since a level takes no other's tiles. */
function repaintLevels({ context: { world } }: RunningScene, old: Tilemap, fresh: Tilemap): boolean {
  const placements = world.systems.find(old.system)?.placements ?? [];
  const levels = placements.map(({ level }) => level).filter(({ map }) => old.worlds.includes(map));
  if (latest.get(old) !== fresh) {
    for (const level of levels) repaint(level, fresh.worlds[old.worlds.indexOf(level.map)] ?? fresh);
  }
  return levels.length > 0;
}
