// The records through which the threads on one memory share out a job.

import { Arena } from "../../memory/arena";
import { Keep } from "../../memory/list";
import { Job } from "../jobs";
import { createWorkspace, Workspace } from "../workspace";
import { World } from "../world";

/** With the main one. @host */
export const MAX_THREADS = 16;
/** Two cache lines, since processors fetch them in pairs. @host */
export const SEAT_SPACING = 128;

/** A word that several threads read and write. */
@unmanaged
export class Atom {
  /** @inline */
  get value(): i32 {
    return atomic.load<i32>(changetype<usize>(this));
  }

  /** @inline */
  set value(value: i32) {
    atomic.store<i32>(changetype<usize>(this), value);
  }

  /** Returns what it was. @inline */
  add(amount: i32): i32 {
    return atomic.add<i32>(changetype<usize>(this), amount);
  }
}

/** One thread's share of the running job. Its plain fields hold still only while a piece of it is unfinished. @host */
@unmanaged
export class Seat {
  private claimsWord!: i32;
  private unfinishedWord!: i32;
  private asleepWord!: i32;
  world!: World;
  job!: Job;
  begin!: i32;
  count!: i32;
  workspace!: Workspace;

  /** The pieces that nobody has taken: the first in the low half, and the one past the last in the high. @inline */
  get claims(): Atom {
    return changetype<Atom>(changetype<usize>(this) + offsetof<Seat>("claimsWord"));
  }

  /** @inline */
  get unfinished(): Atom {
    return changetype<Atom>(changetype<usize>(this) + offsetof<Seat>("unfinishedWord"));
  }

  /** @inline */
  get asleep(): Atom {
    return changetype<Atom>(changetype<usize>(this) + offsetof<Seat>("asleepWord"));
  }

  /** @inline */
  get hasPieces(): bool {
    const claims = this.claims.value;
    return claims >> 16 > (claims & 0xffff);
  }

  wake(): void {
    if (!this.asleep.value) return;
    this.asleep.value = 0;
    atomic.notify(changetype<usize>(this.asleep), 1);
  }
}

/** The threads of one memory, for all its worlds. It is never freed, since a worker may be slow to leave. @host */
@unmanaged
export class Team {
  private workersWord!: i32;
  private overWord!: i32;
  private inStepWord!: i32;
  /** Set by the host for a step that should stay on one thread. */
  isResting!: i32;

  /** How many have started and not yet left. @inline */
  get workers(): Atom {
    return changetype<Atom>(changetype<usize>(this) + offsetof<Team>("workersWord"));
  }

  /** Set for good when the game ends or any worker fails. @inline */
  get over(): Atom {
    return changetype<Atom>(changetype<usize>(this) + offsetof<Team>("overWord"));
  }

  /** Whether another job is likely soon. @inline */
  get inStep(): Atom {
    return changetype<Atom>(changetype<usize>(this) + offsetof<Team>("inStepWord"));
  }

  /** The seats follow the record. Seat 0 is the main thread's. @inline */
  seat(index: i32): Seat {
    return changetype<Seat>(changetype<usize>(this) + usize((index + 1) * SEAT_SPACING));
  }
}

export function createTeam(arena: Arena): Team {
  const team = changetype<Team>(arena.block((MAX_THREADS + 1) * SEAT_SPACING, Keep.Scratch));
  // No job sweeps, so none needs a world's own tolerance.
  for (let index = 0; index < MAX_THREADS; index++) team.seat(index).workspace = createWorkspace(arena, 0);
  return team;
}

/** Has every worker leave once it has finished the pieces that it holds. */
export function disband(team: Team): void {
  team.over.value = 1;
  for (let index = 1; index < MAX_THREADS; index++) team.seat(index).wake();
}

/** How many threads a world's jobs can have now. */
export function countThreads(world: World): i32 {
  const team = world.team;
  return team && !team.over.value ? min(world.mostThreads, team.workers.value + 1) : 1;
}

/** How many workspaces a job of this step may run in. A worker that another world hired may lend a hand too. */
export function countWorkspaces(world: World): i32 {
  return world.threads > 1 ? 2 + world.team!.workers.value : 1;
}

export function workspaceAt(world: World, index: i32): Workspace {
  return index == 0 ? world.workspace : world.team!.seat(index - 1).workspace;
}
