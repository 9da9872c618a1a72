import type { Patch } from "./patch.js";
import { Ramp } from "./ramp.js";

/** Nodes that a signal goes into at `first` and comes out of at `last`. */
export interface Stage {
  first: AudioNode;
  last: AudioNode;
}

/** The nodes of one bus: input -> stages -> volume. */
export class Strip {
  readonly input: GainNode;
  readonly output: GainNode;
  readonly volume: Ramp;
  /** Present once the game has mixed this bus. */
  effects: { apply(seconds: number): void } | undefined;
  private stages: Stage[] = [];

  constructor(patch: Patch, volume: number) {
    this.input = patch.gain();
    this.output = patch.gain();
    this.input.connect(this.output);
    this.volume = new Ramp(this.output.gain, volume);
  }

  /** Adds a stage after the others, and gives the way to take it out. */
  insert(stage: Stage): () => void {
    this.rewire([...this.stages, stage]);
    return () => this.rewire(this.stages.filter((other) => other !== stage));
  }

  private rewire(stages: Stage[]): void {
    const link = (chain: Stage[], how: "connect" | "disconnect"): void => {
      const outlets = [this.input, ...chain.map(({ last }) => last)];
      outlets.forEach((outlet, index) => outlet[how](chain[index]?.first ?? this.output));
    };
    link(this.stages, "disconnect");
    link((this.stages = stages), "connect");
  }
}
