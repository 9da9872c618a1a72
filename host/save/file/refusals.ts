import { type ErrorCode, SprocketError } from "../../common/errors.js";

export function damaged(reason: string, cause?: unknown): never {
  throw new SprocketError("INVALID_FILE", `The file is not a usable save: ${reason}.`, { cause });
}

/** For something that this release does not know, and that it would otherwise lose. */
export function tooNew(what: string): never {
  throw new SprocketError("UNSUPPORTED_FORMAT", `The save has ${what}, which this release of Sprocket does not know.`);
}

export function overLimit(what: string): never {
  throw new SprocketError("LIMIT_EXCEEDED", `A save may hold up to ${what}.`);
}

/** Text from a file, made fit for a message. */
export const quoted = (text: unknown): string => JSON.stringify(String(text).slice(0, 200));

const OWN_CODES: ErrorCode[] = [
  "INVALID_FILE",
  "UNSUPPORTED_FORMAT",
  "UNKNOWN_NAME",
  "LIMIT_EXCEEDED",
  "OUT_OF_MEMORY",
  "KERNEL_MISMATCH",
];

/** Frees what a refused file had begun to build. That may be in no state to be freed, and the refusal says more. */
export function discard(free: () => void): void {
  try {
    free();
  } catch {
    // What is left goes with its wasm memory.
  }
}

/** Runs the engine's code on what a file holds. If that trips over it, the file is at fault. */
export function refusing<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof SprocketError && OWN_CODES.includes(cause.code)) throw cause;
    return damaged("its objects do not fit together", cause);
  }
}
