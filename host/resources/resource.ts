import { declareOutside } from "../common/state.js";

/** Something loaded, or playing. It is outside the simulation, so a snapshot keeps it by reference. */
export abstract class Resource {
  constructor(
    /** What messages call it: its name within its file, or the file. */
    readonly name: string,
  ) {}
}

declareOutside(Resource);
