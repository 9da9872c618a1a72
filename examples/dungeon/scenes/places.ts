// The town and the floors under it. They are the same alone, on one sofa and online.

import { defineScene, type GameEvent, type Scene, type SceneContext, sound, tilemap } from "sprocket2d";
import { ASSETS, type Context, WORLD } from "../assets.js";
import { hud } from "../menus/hud.js";
import { type Journey, LAST_FLOOR, newJourney } from "../play/journey.js";
import { Party } from "../play/party.js";
import { Chest, Fixture, Stairs, Torch } from "../play/props.js";
import { Vault, VAULT_ASSETS } from "../play/vault.js";
import { title } from "./title.js";

export const TOWN_ASSETS = { ...ASSETS, map: tilemap("town.ldtk"), music: sound("village.wav") };

export function layOutTown(context: SceneContext<typeof TOWN_ASSETS>, journey: Journey): Party {
  const { world, entities, camera, audio, assets } = context;
  const party = entities.add(new Party(journey, "#7078b0"));
  const level = world.addTilemap({
    map: assets.map,
    collision: { classes: { solid: "solid" } },
    spawn: {
      classes: {
        Start: ({ x, y }) => (party.start = { x, y }),
        Tree: (at) => entities.add(new Fixture(party, at, "tree")),
        Well: (at) => entities.add(new Fixture(party, at, "well")),
        Villager: (at) => entities.add(new Fixture(party, at, at.properties.who)),
        Torch: (at) => entities.add(new Torch(party, at)),
        Chest: (at) => journey.outcome || entities.add(new Chest(party, at)),
        Stairs: (at) => entities.add(new Stairs(party, at)),
      },
    },
  });
  camera.bounds = level.bounds;
  audio.playMusic(assets.music, { fade: 1 });
  return party;
}

function travel({ scenes, time }: Context, party: Party): void {
  if (!party.next || party.departure) return;
  const next: Journey = party.next.floor > LAST_FLOOR ? { ...party.next, floor: 0, outcome: "won" } : party.next;
  const pause = next.outcome === "lost" ? 2 : 0;
  party.departure = time.after(pause, [scenes, "replace", next.floor === 0 ? town : floor, next, { fade: 0.6 }]);
}

function hear({ scenes }: Context, event: GameEvent, party: Party): void {
  if (event.type !== "message") return;
  if (event.data === "quit" && !party.journey.isOnline) scenes.replace(title, undefined, { fade: 0.4 });
  else party.obey(event.data);
}

export const town: Scene<Party, Journey | undefined> = defineScene({
  name: "town",
  context: "Gameplay",
  hud,
  assets: TOWN_ASSETS,
  world: WORLD,
  setup: (context, journey: Journey = newJourney()) => layOutTown(context, structuredClone(journey)).arrive(),
  tick: travel,
  onEvent: hear,
});

export const floor: Scene<Party, Journey> = defineScene({
  name: "floor",
  context: "Gameplay",
  hud,
  assets: { ...VAULT_ASSETS, music: sound("depths.wav") },
  world: WORLD,
  setup({ entities, audio, assets }, journey: Journey) {
    const party = entities.add(new Party(structuredClone(journey), "#504c70"));
    party.vault = entities.add(new Vault(party));
    audio.playMusic(assets.music, { fade: 1 });
    return party.arrive();
  },
  tick: travel,
  onEvent: hear,
});
