import type { Scene } from "../scenes/scene.js";

/** A save that has been read and is not yet the game. Its objects are real ones, to be changed in place. */
export interface LoadedSave {
  /** Every instance of a class that the save holds. */
  all<Instance>(type: abstract new (...args: never[]) => Instance): Instance[];
  /** The state of a scene, if it is running in the save. */
  stateOf<State>(scene: Scene<State, never>): State | undefined;
}

/** How a game's saves outlast changes to its code. */
export interface SaveOptions {
  /** The version of the game's state: a whole number, 1 by default. */
  version?: number;
  /** For each version, the function that brings a save of the version before up to it. */
  migrations?: Record<number, (save: LoadedSave) => void>;
}
