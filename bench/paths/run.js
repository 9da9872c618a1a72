// Paths, flow fields and steering on a 512 by 512 cave, beside two pathfinders from npm.
//
//   node bench/paths/run.js [--json]

import { addNavGrid, createWorld, Random } from "sprocket2d";
import { printFigures, timeInTurns } from "../timing.js";
import { makeCave } from "./cave.js";
import { lengthOf, peersFor } from "./peers.js";

const SIZE = 512;
const TRIPS = 40;
const CROWD = 20_000;

const rock = makeCave(SIZE, 1);
const world = await createWorld({ sleep: false });
const grid = addNavGrid(world, { columns: SIZE, rows: SIZE, cellSize: 1, x: -0.5, y: -0.5 });
grid.fill({ x: 0, y: 0, width: SIZE, height: SIZE }, (x, y) => (rock[y][x] ? Infinity : 1));

// Every trip begins and ends in the cavern that has the most floor.
const random = new Random(2);
const floor = rock.flatMap((row, y) => row.flatMap((isRock, x) => (isRock ? [] : { x, y })));
const field = grid.addFlowField();
let cavern = [];
while (cavern.length < floor.length / 2) {
  field.setGoal(random.pick(floor));
  cavern = floor.filter((cell) => field.costFrom(cell) < Infinity);
}
const trips = Array.from({ length: TRIPS }, () => [random.pick(cavern), random.pick(cavern)]);

/** Mean milliseconds for a trip, for each finder. It throws unless all find paths of the same length. */
function timeSearches(finders) {
  const times = Object.fromEntries(Object.keys(finders).map((name) => [name, 0]));
  // The first few are run twice, and count only the second time.
  [...trips.slice(0, 8), ...trips].forEach(([from, to], index) => {
    const lengths = Object.entries(finders).map(([name, { prepare, find }]) => {
      prepare?.();
      const began = performance.now();
      const path = find(from, to);
      if (index >= 8) times[name] += (performance.now() - began) / TRIPS;
      return lengthOf(path);
    });
    if (Math.max(...lengths) > 1.0001 * Math.min(...lengths)) throw new Error(`The paths differ: ${lengths}`);
  });
  return times;
}

const ours = { find: (from, to) => grid.findPath(from, to, { smooth: false }).points };
const { Sprocket, ...peers } = timeSearches({ Sprocket: ours, ...peersFor(rock) });

/** The least that a flow field could be in JavaScript: breadth first, four ways, with no costs. */
const cells = Uint8Array.from(rock.flat());
const [steps, queue] = [new Int32Array(cells.length), new Int32Array(cells.length)];
function breadthFirst({ x, y }) {
  steps.fill(-1);
  steps[(queue[0] = y * SIZE + x)] = 0;
  for (let head = 0, tail = 1; head < tail; head++) {
    for (let way = 0; way < 4; way++) {
      const next = queue[head] + (way & 1 ? 1 : -1) * (way & 2 ? SIZE : 1);
      if (cells[next] || steps[next] >= 0) continue;
      steps[next] = steps[queue[head]] + 1;
      queue[tail++] = next;
    }
  }
}
const searches = timeInTurns(
  {
    smoothed: (turn) => grid.findPath(...trips[turn % TRIPS]),
    field: (turn) => field.setGoal(trips[turn % TRIPS][0]),
    plain: (turn) => breadthFirst(trips[turn % TRIPS][0]),
  },
  { rounds: 5, repeats: TRIPS },
);

// The bodies have no shapes, so that a step is little besides the steering.
const places = Array.from({ length: CROWD }, () => random.pick(cavern)).flatMap(({ x, y }) => [x, y]);
const idle = await createWorld({ sleep: false });
const [crowd, others] = [world, idle].map((each) => each.addBodies({ positions: places }));
for (const body of crowd) field.steer(body, { speed: 3, acceleration: 30 });
function steerInScript() {
  for (const body of others) {
    const { x, y } = field.directionAt(body);
    body.vx = 3 * x;
    body.vy = 3 * y;
  }
}
const moves = timeInTurns({ steered: () => world.step(), idle: () => idle.step(), steerInScript }, { repeats: 40 });

printFigures({
  "A path, ms": Sprocket,
  ...Object.fromEntries(Object.entries(peers).map(([name, ms]) => [`${name}, ms`, ms])),
  "Times as fast as the fastest": Math.min(...Object.values(peers)) / Sprocket,
  "A smoothed path, ms": searches.smoothed,
  "Cells in the cavern": cavern.length,
  "A whole flow field, ms": searches.field,
  "A breadth-first fill in JavaScript, ms": searches.plain,
  "Steering 20,000 bodies, ms": moves.steered - moves.idle,
  "The same by directionAt in a loop, ms": moves.steerInScript,
});
