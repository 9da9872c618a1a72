/** Each holds one of Sprocket's cases against the best of some peers, on one figure. */
const RATIOS = [
  ["bunnies/sprocket/sprite", "cpuMs", 8, "bunnies/pixi/sprite", "bunnies/phaser/image"],
  ["bunnies/sprocket/bulk", "cpuMs", 2.5, "bunnies/pixi/particle"],
  ["ropes/sprocket/rope", "cpuMs", 5, "ropes/pixi/rope"],
  ["sorted/sprocket/sprite", "cpuMs", 10, "sorted/pixi/sprite", "sorted/phaser/image"],
  ["world/sprocket/sprite", "cpuMs", 10, "world/littlejs/tile"],
  ["bunnies/sprocket/sprite", "wholeMs", 1, "bunnies/pixi/sprite"],
  ["bunnies/sprocket/bulk", "wholeMs", 1, "bunnies/pixi/particle"],
  ["sorted/sprocket/sprite", "wholeMs", 1, "sorted/pixi/sprite"],
  ["world/sprocket/sprite", "wholeMs", 1, "world/pixi/culled"],
];
/** Milliseconds, for a machine like the one in docs/benchmarks.md. */
const BUDGETS = [
  ["flashes/sprocket/sprite", "batchMs", 0.6],
  ["lights/sprocket/shadows", "cpuMs", 1.5],
];
/** Measured only to stand beside ours. */
const BASELINES = ["bunnies/phaser/gpu", "world/phaser/gpu", "flashes/pixi/sprite", "lights/sprocket/plain"];
const MAX_HEAP_BYTES = 2000;

export const CASES = [
  ...new Set([
    ...RATIOS.flatMap(([ours, , , ...peers]) => [ours, ...peers]),
    ...BUDGETS.map(([name]) => name),
    ...BASELINES,
  ]),
].sort();

/** The goals whose figures have all been measured. */
export function judge(results) {
  const find = (name) => results.find((result) => result.name === name && !result.error);
  const ratios = RATIOS.filter(([ours, , , ...peers]) => [ours, ...peers].every(find)).map(
    ([ours, figure, target, ...peers]) => {
      const value = Math.min(...peers.map((peer) => find(peer)[figure])) / find(ours)[figure];
      return { goal: `${ours}: ${figure} ${target}x better than ${peers.join(" and ")}`, value, met: value >= target };
    },
  );
  const budgets = BUDGETS.filter(([name]) => find(name)).map(([name, figure, most]) => {
    const value = find(name)[figure];
    return { goal: `${name}: ${figure} under ${most}`, value, met: value < most };
  });
  const limits = results
    .filter(({ name, error }) => name.includes("/sprocket/") && !error)
    .flatMap(({ name, heapBytes, drawCalls }) => [
      { goal: `${name}: under ${MAX_HEAP_BYTES} heap bytes`, value: heapBytes, met: heapBytes < MAX_HEAP_BYTES },
      {
        goal: `${name}: one draw call, and one for lights`,
        value: drawCalls,
        met: drawCalls === (name.startsWith("lights") ? 2 : 1),
      },
    ]);
  return [...ratios, ...budgets, ...limits].filter(({ value }) => value >= 0);
}
