// The public API. Each folder's index.ts lists what that folder makes public.

export type { Callback, MethodReference } from "./common/callback.js";
export { type ErrorCode, SprocketError } from "./common/errors.js";
export type { Rect, Vec2 } from "./common/geometry.js";
export type { Logger, LogLevel, LogSink } from "./common/logger.js";
export type { Snapshot } from "./core/state/state-copy.js";
export * from "./audio/index.js";
export * from "./game/index.js";
export * from "./input/index.js";
export * from "./levels/index.js";
export * from "./math/index.js";
export * from "./navigation/index.js";
export * from "./render/index.js";
export * from "./replay/index.js";
export * from "./resources/index.js";
export * from "./save/index.js";
export * from "./text/index.js";
export * from "./ui/index.js";
export * from "./world/index.js";
export * from "./world/kernels/index.js";
export * from "./world/particles/index.js";
export * from "./world/physics/index.js";
