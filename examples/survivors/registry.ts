// What saved games refer to by name. Keep a name once players have saves with it.

import { Feedback } from "./night/feedback.js";
import { Foe, Queen } from "./night/foe.js";
import { Hero } from "./night/hero.js";
import { Horde } from "./night/horde.js";
import { night } from "./night/night.js";
import { Pickup } from "./night/pickup.js";
import { Run } from "./night/run.js";
import { KINDS, WAVES } from "./night/waves.js";
import { Lantern, Spark, Wisp } from "./night/weapons.js";

export const registry = { Feedback, Foe, Hero, Horde, Lantern, Pickup, Queen, Run, Spark, Wisp, KINDS, WAVES, night };
