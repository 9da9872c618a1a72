import type { Simulation } from "./simulation.js";

/** Runs `work`, which may restore and tick, unseen: only the state in which it leaves the game is shown. */
export function rehearse<Result>(simulation: Simulation, work: () => Result): Result {
  simulation.isRehearsing = true;
  try {
    return work();
  } finally {
    simulation.isRehearsing = false;
    simulation.director.arrange();
  }
}
