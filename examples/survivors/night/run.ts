import type { Sprite } from "sprocket2d";
import type { Upgrade } from "../upgrades.js";
import type { Feedback } from "./feedback.js";
import type { Hero } from "./hero.js";
import type { Foe } from "./horde.js";
import type { Pickup } from "./pickups.js";
import type { Weapons } from "./weapons.js";

/** All that changes in a night. It is plain data and engine handles, so the engine can snapshot and replay it. */
export interface Run {
  phase: "night" | "dawn" | "lost";
  /** Seconds since dusk. */
  clock: number;
  wave: number;
  firstWave: number;
  kills: number;
  /** How far the sunrise has spread from the hero. */
  daylight: number;
  /** The upgrades that the player is to choose among, if a level has just been gained. */
  offers: Upgrade[];
  /** Whether the night has ended, and its last sight too. */
  isOver: boolean;
  hero: Hero;
  foes: Foe[];
  /** They are among the foes too. */
  queens: Foe[];
  pickups: Pickup[];
  weapons: Weapons;
  feedback: Feedback;
  meadow: Sprite;
}
