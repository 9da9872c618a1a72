// The parts of a step that are loops over independent items. A job writes only what belongs to its
// own range and never allocates, so its result is the same however the range is divided.

import { gatherRange } from "./broadphase/gather";
import { searchRange } from "./broadphase/search";
import { collideRange } from "./contacts/narrowphase";
import { traceTravels } from "./joints/travels";
import { prepareBatches, solveColor, storeBatches } from "./solver/stages";
import { advanceBodies } from "./solver/motion";
import { accelerateMovers, gatherMovers, rewindMovers, shiftMovers } from "./solver/movers";
import { shareJob } from "./threads/share";
import { Workspace } from "./workspace";
import { World } from "./world";

export const enum Job {
  GatherProxies,
  LocateProxies,
  FillGrid,
  SearchPairs,
  Collide,
  GatherMovers,
  PrepareBatches,
  RewindMovers,
  AccelerateMovers,
  SolveColor,
  ShiftMovers,
  TraceTravels,
  StoreBatches,
  AdvanceBodies,
}

export function runJob(world: World, workspace: Workspace, job: Job, begin: i32, end: i32): void {
  switch (job) {
    case Job.GatherProxies:
      return gatherRange(world, begin, end);
    case Job.LocateProxies:
      return world.broadphase.grid.locate(begin, end);
    case Job.FillGrid:
      return world.broadphase.grid.fill(begin, end);
    case Job.SearchPairs:
      return searchRange(world, workspace, begin, end);
    case Job.Collide:
      return collideRange(world, workspace, begin, end);
    case Job.GatherMovers:
      return gatherMovers(world, workspace, begin, end);
    case Job.PrepareBatches:
      return prepareBatches(world, workspace, begin, end);
    case Job.RewindMovers:
      return rewindMovers(world.solver, begin, end);
    case Job.AccelerateMovers:
      return accelerateMovers(world.solver, begin, end);
    case Job.SolveColor:
      return solveColor(world.solver, begin, end);
    case Job.ShiftMovers:
      return shiftMovers(world.solver, begin, end);
    case Job.TraceTravels:
      return traceTravels(world.solver, begin, end);
    case Job.StoreBatches:
      return storeBatches(world.solver, begin, end);
    case Job.AdvanceBodies:
      return advanceBodies(world, begin, end);
  }
}

/** The fewest items that repay handing a job out, which takes about a microsecond. @inline */
function fewestToShare(job: Job): i32 {
  if (job == Job.GatherProxies || job == Job.SearchPairs) return 2;
  if (job == Job.TraceTravels) return 256;
  return job == Job.RewindMovers || job == Job.AccelerateMovers || job == Job.ShiftMovers ? 1024 : 32;
}

/** Runs a job over `count` items, and returns when all are done. */
export function forRange(world: World, job: Job, count: i32): void {
  if (world.threads > 1 && count >= fewestToShare(job)) shareJob(world, job, count);
  else if (count > 0) runJob(world, world.workspace, job, 0, count);
}
