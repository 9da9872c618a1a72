// The rows that a party's joints lock come last, and are solved at once, as a band. Taken one by one, they would need
// thousands of sweeps to carry a blow along a beam.

import { LEAST_PIVOT } from "../solver/band";
import { Solver } from "../solver/solver";
import { Party } from "./party";

/** A mechanism that would need a wider band is solved in parts. */
export const WIDEST_BAND = 48;

/** The first lock that acts on a mover, given that the one at `index` does. */
function firstLockOn(party: Party, mover: i32, index: i32): i32 {
  if (!party.has(mover)) return index;
  const member = party.memberOf(mover);
  member.firstLock = min(member.firstLock, index);
  return member.firstLock;
}

export function factorLocks(party: Party): void {
  const rows = party.rows;
  const first = party.firstLock;
  for (let i = first; i < rows.length; i++) {
    rows[i].band = min(firstLockOn(party, rows[i].moverA, i), firstLockOn(party, rows[i].moverB, i));
  }
  for (let i = rows.length - 2; i >= first; i--) rows[i].band = min(rows[i].band, rows[i + 1].band);
  party.bands.factors.clear();
  for (let i = first, begin = first; i < rows.length; i++) {
    if (i - max(rows[i].band, begin) > WIDEST_BAND) begin = i;
    // This only shares out the load among rows that repeat each other.
    rows[i].give = LEAST_PIVOT / rows[i].mass;
    party.bands.place(i, max(rows[i].band, begin));
    party.bands.factor(i);
  }
}

/** The locks' part of a sweep. */
export function sweepLocks(solver: Solver, party: Party): void {
  const rows = party.rows.items;
  const velocities = solver.velocities.items;
  for (let begin = party.firstLock; begin < party.rows.length;) {
    const end = party.bands.endOf(begin);
    for (let i = begin; i < end; i++) rows[i].change = rows[i].correction = -rows[i].excessIn(velocities);
    party.bands.substitute(begin, end);
    for (let i = begin; i < end; i++) rows[i].push(velocities, rows[i].change);
    begin = end;
  }
}
