// The first scene of each of `GAMES`, for tests in Node. They are imported statically, because mocha loads a test with
// `require`, and an `import()` from there would bring a second copy of the engine.

import { title as dungeon } from "../../examples/dungeon/scenes/title.ts";
import { title as platformer } from "../../examples/platformer/scenes/title.ts";
import { title as survivors } from "../../examples/survivors/menus/title.ts";

export const TITLES = { dungeon, platformer, survivors };
