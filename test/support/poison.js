import { listsIn } from "../../host/core/arena.ts";
import { Keep, RawListField } from "../../host/core/generated/memory.js";

/** As floats these are NaN, infinity and a huge number; as indices, -1 and two that are far out of range. */
const POISONS = [0xffffffff, 0x7f800000, 0x7e7e7e7e];

/**
 * Spoils all the memory of a world's physics that its next step must not depend on: every scratch list, and the unused
 * capacity of every other. A world that is poisoned between steps must go through the same hashes as one that is not.
 * Each `round` uses another poison. A list that has to last from step to step is `Keep.Cache`, and is spared.
 */
export function poisonScratch({ arena }, round = 0) {
  const { u8, u32 } = arena.core;
  const poison = new Uint8Array(Uint32Array.of(POISONS[round % POISONS.length]).buffer);
  for (const list of listsIn(arena)) {
    const field = (name) => u32[(list >> 2) + RawListField[name]];
    // Records hold the addresses of the lists.
    if (field("isRecord")) continue;
    const start = field("data") + (field("keep") === Keep.Scratch ? 0 : field("length") * field("stride"));
    const end = field("data") + field("capacity") * field("stride");
    for (let at = start; at < end; at++) u8[at] = poison[at & 3];
  }
}
