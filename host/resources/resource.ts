import { declareOutside } from "../common/state.js";

/** Something loaded, or playing. It is outside the simulation, so a snapshot keeps it by reference. */
export abstract class Resource {
  /** The engine makes these; a game does not. */
  constructor(
    /** What messages call it: its name within its file, or the file. */
    readonly name: string,
  ) {}
}

declareOutside(Resource);
