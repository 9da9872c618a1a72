// What saved games refer to by name. Keep a name once players have saves with it.

import * as foes from "./play/foes.js";
import { Hero } from "./play/hero.js";
import * as props from "./play/props.js";
import { ending } from "./scenes/ending.js";
import { level } from "./scenes/level.js";

export const registry = { ...foes, ...props, Hero, level, ending };
