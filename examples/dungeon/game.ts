import type { GameOptions } from "sprocket2d";
import { Foe, King } from "./play/foes.js";
import { Barrel, Belt, Bomb, Shot, Spout } from "./play/hazards.js";
import { Hero } from "./play/hero.js";
import { Party } from "./play/party.js";
import { Chest, Fixture, Loot, Stairs, Torch } from "./play/props.js";
import { Vault } from "./play/vault.js";
import { floor, town } from "./scenes/places.js";
import { title } from "./scenes/title.js";

/** Saved games and late joiners know the scenes and classes by these names. */
const registry = {
  ...{ town, floor, Party, Hero, Vault, Foe, King },
  ...{ Barrel, Belt, Bomb, Shot, Spout, Chest, Fixture, Loot, Stairs, Torch },
};

export const EMBERVAULT = { config: "assets/dungeon/config.json", scene: title, registry } satisfies GameOptions;
