/** Median milliseconds of each task, by name. They take turns, so that they share any disturbance. */
export function timeInTurns(tasks, { rounds = 15, repeats = 1 } = {}) {
  const times = Object.fromEntries(Object.keys(tasks).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, task] of Object.entries(tasks)) {
      const began = performance.now();
      for (let repeat = 0; repeat < repeats; repeat++) task(round * repeats + repeat);
      times[name].push((performance.now() - began) / repeats);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, all.sort((a, b) => a - b)[rounds >> 1]]));
}

/** Prints figures by name, as a table or, given `--json`, as JSON. */
export function printFigures(figures) {
  const rounded = Object.entries(figures).map(([name, value]) => [name, Number(value.toPrecision(3))]);
  if (process.argv.includes("--json")) console.log(JSON.stringify(figures, null, 2));
  else console.table(Object.fromEntries(rounded));
}
