import { SprocketError } from "../common/errors.js";
import { showErrorScreen } from "../platform/error-screen.js";
import type { GameOptions } from "./create-game.js";

/** Shows a failure to the player. `retry` is given for a failed load. What it returns is called to hide it again. */
export type ErrorScreen = (error: unknown, retry: (() => void) | undefined) => (() => void) | void;

/** By canvas, since one may outlast its game. */
const hiders = /* @__PURE__ */ new WeakMap<HTMLCanvasElement, (() => void) | void>();

/** Gives whether anything is shown. */
export function showFailure(
  { canvas, errorScreen, onError }: GameOptions,
  error: unknown,
  retry?: () => void,
): boolean {
  if (!canvas || errorScreen === false) return false;
  hideFailure(canvas);
  // A game that handles its errors has players, who have no use for a stack trace.
  const contents = { report: reportOf(error), isReportOpen: !retry && !onError, retry };
  hiders.set(canvas, errorScreen ? errorScreen(error, retry) : showErrorScreen(canvas, contents));
  return true;
}

export function hideFailure(canvas: HTMLCanvasElement | undefined): void {
  if (!canvas) return;
  const hide = hiders.get(canvas);
  hiders.delete(canvas);
  if (typeof hide === "function") hide();
}

/** Says where game code threw. An error of the engine's keeps its code. */
export function gameCodeError(cause: unknown, where: string, tick: number): SprocketError {
  const isOurs = cause instanceof SprocketError;
  const message = `${isOurs ? cause.message : String(cause)}\n  in ${where}, at tick ${tick}`;
  return new SprocketError(isOurs ? cause.code : "GAME_CODE_FAILED", message, { cause });
}

/** An error as a developer wants to read it: its code, its message, and the calls that led to its first cause. */
export function reportOf(error: unknown): string {
  const { code = "ERROR", message = String(error), cause } = Object(error) as Partial<SprocketError>;
  const stack = ((cause ?? error) as Error | undefined)?.stack ?? "";
  // Only some browsers start a stack with the message.
  const calls = stack.split("\n").filter((line) => /:\d+:\d+\)?$/.test(line));
  return `${code}: ${message}\n\n${calls.join("\n")}`;
}
