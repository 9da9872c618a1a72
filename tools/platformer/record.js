// Plays the platformer from its title to its ending, and saves the keys as the script that the tests replay.
// Run it after a change to the levels, the hero or the physics:
//
//   node --import=tsx tools/platformer/record.js
//
// It tries each move of a route. When one hurts or misses, it restores a snapshot and waits a little longer first.

import { writeFileSync } from "node:fs";
import { createGame } from "sprocket2d";
import { Beetle } from "../../examples/platformer/play/foes.js";
import { dialogue } from "../../examples/platformer/scenes/dialogue.js";
import { level } from "../../examples/platformer/scenes/level.js";
import { title } from "../../examples/platformer/scenes/title.js";
import { advance, changeKeys } from "../../test/support/platformer/keyboard.js";
import { fromRoot } from "../paths.js";
import { ROUTES } from "./routes.js";

const TILE = 16;
/** Ticks: the longest wait before a move, the step between waits, and the longest move. */
const [MAX_WAIT, WAIT_STEP, MAX_MOVE] = [560, 10, 400];

const game = await createGame({ config: fromRoot("assets/platformer/config.json"), scene: title });
/** The keys held in each tick so far. */
const tape = [];

async function hold(keys, ticks = 1) {
  for (let tick = 0; tick < ticks; tick++) {
    changeKeys(game, tape.at(-1) ?? "", keys);
    tape.push(keys);
    await advance(game);
  }
}

async function tap(key, pause) {
  await hold(key, 4);
  await hold("", pause);
}

/** Whether the move ends where it should, with no heart lost. */
async function attempt({ column, row, key = "", then, gems }, wait) {
  const hero = game.scenes.stateOf(level);
  const { body, hearts } = hero;
  let x = (column + 0.5) * TILE;
  let stalled = 0;
  for (let tick = -wait; tick < MAX_MOVE && hero.hearts >= hearts && stalled < 30; tick++) {
    while (game.scenes.stack.includes(dialogue)) await tap("Enter", 30);
    if (hero.mode === "leaving") return true;
    if (then && hero.gems === gems) x = (then + 0.5) * TILE;
    const miss = x - body.x - 0.06 * body.vx;
    const isOnRow = row === undefined || Math.abs(body.y + 8 - row * TILE) < 10;
    if (tick > 3 && body.isGrounded) {
      if (Math.abs(x - body.x) < (key ? 9 : 4) && isOnRow && !(hero.gems < gems)) return true;
      if (key === "Space") return false;
    }
    const steer = Math.abs(miss) < 2 ? "" : miss < 0 ? "ArrowLeft" : "ArrowRight";
    const isInTheWay = ({ body: foe }) =>
      Math.abs(foe.x - body.x - 20 * Math.sign(miss)) < 16 && Math.abs(foe.y - body.y) < 20;
    const hop = !key && body.isGrounded && [...hero.context.entities.all(Beetle)].some(isInTheWay) ? "Space" : "";
    const isRising = !key && body.vy < -200 && tape.at(-1).includes("Space");
    const extra = key === "Space" && tick === 0 ? "" : isRising ? "Space" : key || hop;
    stalled = tick > 0 && Math.abs(body.vx) + Math.abs(body.vy) < 1 ? stalled + 1 : 0;
    await hold(tick < 0 ? "" : `${steer} ${extra}`.trim());
  }
  return false;
}

/** A move that cannot be made sends it back to make the one before later. */
async function follow(route) {
  const tries = [];
  let furthest = 0;
  for (let at = 0; at < route.length;) {
    const here = (tries[at] ??= { snapshot: game.snapshot(), length: tape.length, wait: -WAIT_STEP });
    game.restore(here.snapshot);
    tape.length = here.length;
    here.wait += WAIT_STEP;
    if (here.wait > MAX_WAIT) {
      tries.pop().snapshot.dispose();
      if (--at < furthest - 1) throw new Error(`No way to make ${JSON.stringify(route[furthest])}.`);
    } else if (await attempt(route[at], here.wait)) furthest = Math.max(furthest, ++at);
  }
}

await hold("", 30);
await tap("Enter", 30);
// Off on the wrong foot, and back by rewinding; then a look at the pause menu.
await hold("ArrowLeft", 40);
await hold("KeyR", 25);
await tap("Escape", 20);
await tap("Enter", 10);
for (const route of Object.values(ROUTES)) {
  await follow(route);
  await hold("", 130);
}
await hold("", 240);

const script = [];
for (const keys of tape) {
  if (script.at(-1)?.[1] === keys) script.at(-1)[0]++;
  else script.push([1, keys]);
}
writeFileSync(fromRoot("test/support/platformer/walkthrough.json"), `${JSON.stringify(script)}\n`);
console.log(`Recorded ${tape.length} ticks.`);
game.destroy();
