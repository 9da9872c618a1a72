import { SprocketError } from "../../common/errors.js";
import { type Snapshot, StateCopy } from "../../core/state/state-copy.js";
import { hashState } from "../../core/state/walk.js";
import { mixWord } from "../../math/hash.js";
import { release, retain } from "../scenes/scene-stack.js";
import type { Simulation } from "../simulation.js";
import { rootOf } from "./root.js";

const warned = /* @__PURE__ */ new WeakSet<Simulation>();

/** `lenient` warns of what cannot be captured, once, and goes on: a replay needs no snapshot, so it works with any state. */
export function hashOf(simulation: Simulation, { lenient = false } = {}): number {
  const warn = ({ message }: SprocketError): void => {
    if (!warned.has(simulation)) simulation.services.log.warn(`A replay cannot be verified in full. ${message}`);
    warned.add(simulation);
  };
  const hash = hashState(rootOf(simulation), { onUnseen: lenient ? warn : undefined });
  return mixWord(mixWord(hash, simulation.ticks), simulation.services.input.hash()) >>> 0;
}

/** A whole game between two ticks. It keeps its scenes and their assets alive until it is disposed. */
export class GameSnapshot implements Snapshot {
  readonly ticks: number;
  private readonly copy: StateCopy;
  private putBack?: (devices: boolean) => void;
  private free?: () => void;

  constructor(readonly simulation: Simulation) {
    const { ticks, stack } = simulation;
    const { state } = stack;
    // Before anything is held, because it may refuse.
    this.copy = new StateCopy(rootOf(simulation));
    this.ticks = ticks;
    const restoreSimulation = simulation.save();
    retain(state);

    this.putBack = (devices) => {
      restoreSimulation(devices);
      this.copy.restore();
      simulation.announceJump();
    };
    this.free = () => {
      this.copy.dispose();
      release(state);
    };
  }

  get byteLength(): number {
    return this.copy.byteLength;
  }

  /** With `devices`, the keys that were held come back too, which suits a script but not a player's hands. */
  restore(devices = false): void {
    if (!this.putBack) throw new SprocketError("DESTROYED", "This snapshot has been disposed.");
    this.putBack(devices);
  }

  dispose(): void {
    // A destroyed game has already freed everything.
    if (this.simulation.game.status !== "destroyed") this.free?.();
    this.putBack = this.free = undefined;
  }
}
