import type { MatchEndCode } from "../../online/protocol/packets.js";

/** Thrown to drop the client whose packet is being handled. */
export class Breach extends Error {
  constructor(
    readonly code: MatchEndCode,
    message: string,
  ) {
    super(message);
  }
}
