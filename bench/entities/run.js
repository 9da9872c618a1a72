// What entities add to a tick, beside a plain loop over the same objects.
//
//   node bench/entities/run.js [--json]

import { circle, createGame, defineScene } from "sprocket2d";
import { printFigures, timeInTurns } from "../timing.js";

const COUNT = 20_000;
const PAIRS = 100;

// V8 looks a method up in a table once a call has met more than four classes.
const KINDS = [
  class {
    tick() {}
  },
  class {
    hp = 1;
    tick() {}
  },
  class {
    age = 1;
    tick() {}
  },
  class {
    speed = 1;
    tick() {}
  },
  class {
    phase = 1;
    tick() {}
  },
  class {
    ammo = 1;
    tick() {}
  },
];
const mixed = () => Array.from({ length: COUNT }, (_, index) => new KINDS[index % KINDS.length]());

/** Jumps in and out of its neighbor, so that contacts keep beginning. */
class Listener {
  constructor(index) {
    this.index = index;
  }

  setup({ world, time }) {
    if (this.index >= 2 * PAIRS) return;
    this.body = world.addBody({ y: 50 * (this.index >> 1), shape: circle({ radius: 5 }), sensor: true });
    if (this.index % 2) time.every(1 / 60, [this, "jump"]);
  }

  jump() {
    this.body.x = 100 - this.body.x;
  }

  onContact() {
    contacts++;
  }
}
let contacts = 0;
const listeners = (count) => Array.from({ length: count }, (_, index) => new Listener(index));

async function gameWith(objects) {
  const scene = defineScene({ setup: ({ entities }) => (objects.forEach((each) => entities.add(each)), entities) });
  const game = await createGame({ scene });
  return Object.assign(() => game.step(), { entities: game.scenes.stateOf(scene) });
}

// First, while the engine's call of `tick` has met only one class.
const alike = Array.from({ length: COUNT }, () => new KINDS[0]());
const first = timeInTurns(
  { empty: await gameWith([]), alike: await gameWith(alike), plain: () => alike.forEach((each) => each.tick()) },
  { repeats: 100 },
);

const plain = mixed();
const ticks = timeInTurns(
  {
    empty: await gameWith([]),
    mixed: await gameWith(mixed()),
    plain: () => plain.forEach((each) => each.tick()),
    few: await gameWith(listeners(2 * PAIRS)),
    many: await gameWith(listeners(COUNT)),
  },
  { repeats: 100 },
);
if (contacts === 0) throw new Error("No contact was reported.");

/** Removes the oldest entity and adds it again. */
async function churnAmong(count) {
  const objects = mixed().slice(0, count);
  const { entities } = await gameWith(objects);
  return (turn) => (entities.remove(objects[turn % count]), entities.add(objects[turn % count]));
}
const churn = timeInTurns({ few: await churnAmong(200), many: await churnAmong(COUNT) }, { repeats: COUNT });

printFigures({
  "20,000 entities of one class with an empty tick, ms": first.alike - first.empty,
  "A plain loop over them, ms": first.plain,
  "20,000 of six classes in turn, ms": ticks.mixed - ticks.empty,
  "A plain loop over those, ms": ticks.plain,
  "A tick with 50 new contacts among 200 listeners, ms": ticks.few,
  "The same among 20,000 listeners, ms": ticks.many,
  "Removing and adding one among 200, µs": 1000 * churn.few,
  "The same among 20,000, µs": 1000 * churn.many,
});
