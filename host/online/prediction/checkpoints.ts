import type { Checkpoint } from "./rollback.js";

/** Four seconds' worth, which is longer than the server takes to hear from everyone. */
const MAX_KEPT = 8;

/** The recent settled states, of which the server may ask for the one that the players agree on. */
export class Checkpoints {
  /** Oldest first. */
  private kept: Checkpoint[] = [];
  private agreed = 0;

  add(checkpoint: Checkpoint): void {
    if (checkpoint.snapshot) this.kept.push(checkpoint);
    // The agreed one stays for as long as there is no later, as when a player is left alone.
    const oldest = this.kept.find(({ tick }) => tick !== this.agreed);
    if (this.kept.length > MAX_KEPT) this.drop((each) => each === oldest);
  }

  /** The server will ask for none before the one that it last named, since this may have crossed its request. */
  agreeOn(tick: number): void {
    if (tick <= this.agreed) return;
    this.drop((checkpoint) => checkpoint.tick < this.agreed);
    this.agreed = tick;
  }

  at(tick: number): Checkpoint | undefined {
    return this.kept.find((checkpoint) => checkpoint.tick === tick);
  }

  clear(): void {
    this.drop(() => true);
  }

  private drop(isOver: (checkpoint: Checkpoint) => boolean): void {
    for (const checkpoint of this.kept) if (isOver(checkpoint)) checkpoint.snapshot!.dispose();
    this.kept = this.kept.filter((checkpoint) => !isOver(checkpoint));
  }
}
