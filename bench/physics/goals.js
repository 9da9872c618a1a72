// What Sprocket aims for on one thread, at the scenes' full size. `speedup` is Box2D's time over Sprocket's.

const atLeast = (limit) => ({ goal: `>= ${limit}`, test: (value) => value >= limit });
const atMost = (limit) => ({ goal: `<= ${limit}`, test: (value) => value <= limit });
const within = (limit) => ({ goal: `within ${limit}`, test: (value) => Math.abs(value) <= limit });
const exactly = (limit) => ({ goal: `= ${limit}`, test: (value) => value === limit });

const CONTAINED = { escaped: exactly(0) };
/** At rest is a mean speed, in m/s, under the one at which Box2D lets a body sleep. */
const PILE = { ...CONTAINED, worstOverlap: atMost(0.1), meanSpeed: atMost(0.05) };
const SWARM = { ...CONTAINED, worstOverlap: atMost(0.19), energyChangePercent: within(12) };
/** The varied scenes ask only that the lead is not lost. */
const AHEAD = { speedup: atLeast(1) };

const GOALS = {
  pyramid: { speedup: atLeast(2), topDrop: atMost(0.8), topDrift: atMost(0.02) },
  circles: { speedup: atLeast(1.7), ...PILE },
  mixed: { speedup: atLeast(1.7), ...PILE },
  joints: { speedup: atLeast(1.5), worstJointGap: atMost(0.035) },
  swarm: { speedup: atLeast(15), ...SWARM, readMs: atMost(0.1), bytesPerBody: atMost(1000) },
  rays: { speedup: atLeast(3), hits: exactly(9363) },
  settled: { stepMs: atMost(0.02), stillMoving: exactly(0) },
  sizes: { ...AHEAD, ...CONTAINED },
  outliers: { ...AHEAD, ...SWARM },
  motley: { speedup: atLeast(8), ...CONTAINED },
  churn: { ...AHEAD, ...CONTAINED },
  tumbler: { ...AHEAD, ...CONTAINED },
  obstacles: { ...AHEAD, ...CONTAINED },
  scaling: { timeGrowth: atMost(14), memoryGrowth: atMost(11), ...CONTAINED },
};

/** Sprocket's figures beside their goals. A figure that the run did not produce is left out. */
export function judge(rows) {
  return rows
    .filter((row) => row.engine === "sprocket" && !row.error)
    .flatMap(({ scene, quality, ...row }) => {
      const figures = { ...row, ...quality, bytesPerBody: row.memoryBytes / row.count };
      return Object.entries(GOALS[scene])
        .filter(([figure]) => figures[figure] !== undefined)
        .map(([figure, { goal, test }]) => {
          const value = figures[figure];
          // JSON carries NaN as null, which would compare as zero.
          return { scene, figure, value, goal, met: value !== null && test(value) };
        });
    });
}
