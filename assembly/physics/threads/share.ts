// Shares a job out. Each thread gets the same part of every range, which keeps that part in its cache, and claims it
// piece by piece. Whoever is done first takes pieces from the end of the others' parts, so the main thread waits only
// for work that has begun, and never for a worker to wake.

import { Job, runJob } from "../jobs";
import { World } from "../world";
import { workerLost } from "./host";
import { countThreads, disband, Seat, Team } from "./team";

/** In a share. @host */
export const PIECES = 8;
/** With fewer awake bodies, passing work between cores that share no cache costs more than it gains. @host */
export const FEWEST_SHARED_BODIES = 3000;
/**
 * Looks at an unfinished piece before its worker counts as dead: many seconds' worth, where a piece takes
 * microseconds. Unlike a clock, a count stands still while the whole process is suspended.
 */
const PATIENCE: u32 = u32.MAX_VALUE;

/** Runs what is left of a share: from the front if it is the thread's own, and else from the back. */
export function runShare(share: Seat, own: Seat): void {
  let finished = 0;
  for (let claims: i32; (claims = share.claims.value) >> 16 > (claims & 0xffff);) {
    const claimed = share == own ? claims + 1 : claims - (1 << 16);
    if (atomic.cmpxchg<i32>(changetype<usize>(share.claims), claims, claimed) != claims) continue;
    const piece = share == own ? claims & 0xffff : claimed >> 16;
    const begin = share.begin + (share.count * piece) / PIECES;
    const end = share.begin + (share.count * (piece + 1)) / PIECES;
    runJob(share.world, own.workspace, share.job, begin, end);
    finished++;
  }
  if (finished > 0) share.unfinished.add(-finished);
}

/** A browser's main thread may not sleep, so it spins. */
function awaitShare(team: Team, share: Seat): void {
  for (let looks = PATIENCE; share.unfinished.value > 0; looks--) {
    // A worker that fails sends the others away, and none is writing once all have left.
    if (looks > 0 && (team.workers.value > 0 || share.unfinished.value == 0)) continue;
    disband(team);
    workerLost();
  }
}

export function shareJob(world: World, job: Job, count: i32): void {
  const team = world.team!;
  const threads = world.threads;
  for (let index = threads - 1, end = count; index >= 0; index--) {
    const seat = team.seat(index);
    seat.world = world;
    seat.job = job;
    seat.count = end / (index + 1);
    seat.begin = end -= seat.count;
    seat.unfinished.value = PIECES;
    seat.claims.value = PIECES << 16;
    seat.wake();
  }
  for (let index = 0; index < threads; index++) runShare(team.seat(index), team.seat(0));
  for (let index = 0; index < threads; index++) awaitShare(team, team.seat(index));
}

/** Settles how many threads a step has. */
export function beginSharing(world: World): void {
  const threads = world.awakeBodies.length < FEWEST_SHARED_BODIES ? 1 : countThreads(world);
  world.threads = threads > 1 && world.team!.isResting ? 1 : threads;
  if (world.threads > 1) world.team!.inStep.value = 1;
}

/** Lets the workers sleep. */
export function endSharing(world: World): void {
  if (world.threads > 1) world.team!.inStep.value = 0;
  world.threads = 1;
}
