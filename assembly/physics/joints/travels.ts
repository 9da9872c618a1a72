// Joints' arms turn with their bodies in every substep. A body has several joints, so its turn is worked out here, once.

import { cosines, sines, wrapAngles } from "../../math/angle";
import { column0, column1, column2, column3 } from "../../math/wide";
import { Solver } from "../solver/solver";

/** A job over fours of joined movers: their `shifts`, as poses. */
export function traceTravels(solver: Solver, begin: i32, end: i32): void {
  const shifts = solver.shifts.items;
  const travels = solver.joints.travels.items;
  for (let i = 4 * begin; i < 4 * end; i += 4) {
    const x = column0(shifts[i], shifts[i + 1], shifts[i + 2], shifts[i + 3]);
    const y = column1(shifts[i], shifts[i + 1], shifts[i + 2], shifts[i + 3]);
    const turn = wrapAngles(column2(shifts[i], shifts[i + 1], shifts[i + 2], shifts[i + 3]));
    const cos = cosines(turn);
    const sin = sines(turn);
    travels[i] = column0(x, y, cos, sin);
    travels[i + 1] = column1(x, y, cos, sin);
    travels[i + 2] = column2(x, y, cos, sin);
    travels[i + 3] = column3(x, y, cos, sin);
  }
}
