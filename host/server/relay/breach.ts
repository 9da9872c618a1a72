import type { MatchEnd } from "../../online/protocol/packets.js";

/** Thrown to drop the client whose packet is being handled. */
export class Breach extends Error {
  constructor(
    readonly code: MatchEnd["code"],
    message: string,
  ) {
    super(message);
  }
}
