/** The stable codes of {@link SprocketError}. docs/errors.md says what each means. */
export type ErrorCode =
  | "INVALID_ARGUMENT"
  | "INVALID_STATE"
  | "INVALID_SHAPE"
  | "UNKNOWN_NAME"
  | "DESTROYED"
  | "FOREIGN_HANDLE"
  | "LIMIT_EXCEEDED"
  | "OUT_OF_MEMORY"
  | "UNSUPPORTED_PLATFORM"
  | "INVALID_CONFIG"
  | "LOAD_FAILED"
  | "LOAD_TIMEOUT"
  | "LOAD_CANCELLED"
  | "INVALID_FILE"
  | "UNSUPPORTED_FORMAT"
  | "CIRCULAR_REFERENCE"
  | "SHADER_FAILED"
  | "GAME_CODE_FAILED"
  | "STORAGE_FULL"
  | "STORAGE_BLOCKED"
  | "STORAGE_CORRUPT"
  | "STORAGE_NEWER"
  | "UNCAPTURABLE_STATE"
  | "DESYNC"
  | "CONNECTION_FAILED"
  | "MATCH_REFUSED"
  | "KERNEL_MISMATCH"
  | "WORKER_FAILED";

/** Every error that the engine throws. Branch on `code`; the message is for people and may change. */
export class SprocketError extends Error {
  /** Always "SprocketError", also in a subclass. */
  override readonly name = "SprocketError";

  /** Makes one, as a game's own asset loader may. */
  constructor(
    /** What kind of fault it is. Codes stay the same between releases, and messages may not. */
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
