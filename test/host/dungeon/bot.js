// A knight who is played by keys alone. It runs in Node and in a page.

import { circle, distance } from "sprocket2d";
import { floor } from "../../../examples/dungeon/scenes/places.ts";

const WATCH = circle({ radius: 24 });
const KEYS = [
  { left: "KeyA", right: "KeyD", up: "KeyW", down: "KeyS", attack: "KeyJ" },
  { left: "ArrowLeft", right: "ArrowRight", up: "ArrowUp", down: "ArrowDown", attack: "Enter" },
];

/** Where it wants to be: by a fallen friend, a sword's length from the king, or on the stairs. */
function goalOf({ heroes, vault, context }, hero) {
  const fallen = heroes.find((other) => other?.hearts === 0);
  if (fallen) return { goal: fallen.body, gap: 10 };
  if (!context.entities.has(vault.king)) return { goal: vault.stairs.place, gap: 0 };
  return { goal: vault.king.body, gap: distance(hero.body, vault.king.body) < 60 ? 32 : 0 };
}

function wantedKeys(party, hero) {
  const { body } = hero;
  const { goal, gap } = goalOf(party, hero);
  const near = party.context.world.overlapShape({ x: body.x, y: body.y, shape: WATCH, layers: ["foe"] });
  const { points } = party.vault.grid.findPath(body, goal, { radius: 6 });
  const next = points.find((point) => distance(point, body) > 6) ?? goal;
  const [foe] = near.sort((a, b) => distance(a, body) - distance(b, body));
  const isCrowded = foe && distance(foe, body) < (foe === party.vault.king.body ? 29 : 19);
  const mayGo = !foe && distance(body, goal) > gap;
  const [x, y] = isCrowded ? [body.x - foe.x, body.y - foe.y] : mayGo ? [next.x - body.x, next.y - body.y] : [0, 0];
  const least = 0.4 * Math.hypot(x, y);
  return { left: x < -least, right: x > least, up: y < -least, down: y > least, attack: Boolean(foe) };
}

/** Gives a function that presses, for the next tick, the keys of this machine's `player`, who sits in `seat`. */
export function createBot(game, seat, player = 0) {
  const held = new Set();
  let drankAt = -Infinity;
  return () => {
    const party = game.scenes.stateOf(floor);
    const hero = party?.heroes[seat];
    const wanted = hero ? wantedKeys(party, hero) : { right: true };
    for (const [name, code] of Object.entries(KEYS[player])) {
      if (Boolean(wanted[name]) === held.has(code)) continue;
      game.dispatch({ type: wanted[name] ? "keydown" : "keyup", code });
      if (!held.delete(code)) held.add(code);
    }
    const potion = party?.journey.bag.indexOf("potion");
    if (hero?.hearts <= 1 && potion >= 0 && game.ticks > drankAt + 30) {
      game.send(["give", potion, seat]);
      drankAt = game.ticks;
    }
  };
}
