import { refuse } from "../../common/check.js";
import type { Core } from "../../core/core.js";
import physicsModule from "../../core/generated/physics.binary.js";
import { type Exports, MAX_THREADS, TeamField } from "../../core/generated/physics.js";
import { startWorker } from "../../platform/workers.js";
import { Pace } from "./pace.js";

/** Milliseconds. Workers that take longer to start join in when they have. */
const LONGEST_START = 500;

export function checkThreads(threads: number): void {
  if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
    refuse("threads", `a whole number from 1 to ${MAX_THREADS}`, threads);
  }
}

/** One world's use of a team. */
export class Sharing {
  private readonly pace = new Pace();
  private start = 0;

  constructor(private readonly core: Core) {}

  beginStep(): void {
    const { i32, team } = this.core;
    i32[(team!.address >> 2) + TeamField.isResting] = Number(!this.pace.isSharing);
    this.start = performance.now();
  }

  endStep(): void {
    this.pace.record(performance.now() - this.start);
  }
}

/** The workers of one memory. They serve all its worlds, and end with it. */
export class Team {
  readonly address: number;
  private workers = 0;
  private isOver = false;

  constructor(private readonly core: Core) {
    this.address = this.wasm.createTeam(core.heap.createArena());
  }

  /** Starts workers until there are `threads` with the main one. Any failure leaves the main one to work alone. */
  async hire(threads: number): Promise<void> {
    const { core } = this;
    const failed = ({ message = "a worker's script did not load" }: Partial<Error>): void => {
      if (!this.isOver) core.log.warn(`Physics runs on one thread: ${message}`);
      this.disband();
    };
    try {
      const message = [await physicsModule(), core.memory, this.address];
      for (; !this.isOver && this.workers + 1 < threads; this.workers++) startWorker(message, failed, core.workerUrl);
    } catch (error) {
      failed(error as Error);
    }
  }

  /** A browser starts workers only while the main thread is idle, which a caller about to step in a loop never is. */
  async started(): Promise<void> {
    const deadline = performance.now() + LONGEST_START;
    const started = (): number => this.core.i32[(this.address >> 2) + TeamField.workersWord];
    do await new Promise((resolve) => setTimeout(resolve));
    while (!this.isOver && started() < this.workers && performance.now() < deadline);
  }

  /** By a flag in the memory: terminating a sleeping worker would leak it. */
  disband(): void {
    if (!this.isOver) this.wasm.disband(this.address);
    this.isOver = true;
  }

  private get wasm(): Exports {
    return this.core.exportsOf(physicsModule);
  }
}
