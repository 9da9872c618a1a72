import { oneOf } from "./check.js";

/** How much is logged, from everything to nothing. */
export type LogLevel = "trace" | "debug" | "info" | "warn" | "error" | "silent";

/** Where messages go; the console by default. */
export type LogSink = (level: Exclude<LogLevel, "silent">, message: string) => void;

const RANKS: Record<LogLevel, number> = { trace: 0, debug: 1, info: 2, warn: 3, error: 4, silent: 5 };

// `console.trace` would print a stack with every message.
const toConsole: LogSink = (level, message) => console[level === "trace" ? "debug" : level](`[sprocket] ${message}`);

/** A game's log. Messages below `level` are dropped. */
export class Logger {
  /** It can be changed at any time. */
  level: LogLevel;
  private readonly sink: LogSink;

  /** @internal */
  constructor(level: LogLevel = "info", sink: LogSink = toConsole) {
    this.level = level;
    this.sink = sink;
    oneOf(RANKS, level, "The log level");
  }

  /** Ask before building a costly message. */
  enabled(level: LogLevel): boolean {
    return RANKS[level] >= RANKS[this.level];
  }

  /** Logs the finest detail, such as every event. */
  trace(message: string): void {
    this.write("trace", message);
  }

  /** Logs what helps to find a fault. It is hidden by default. */
  debug(message: string): void {
    this.write("debug", message);
  }

  /** Logs ordinary news. */
  info(message: string): void {
    this.write("info", message);
  }

  /** Logs a fault that the game gets past. */
  warn(message: string): void {
    this.write("warn", message);
  }

  /** Logs a failure. */
  error(message: string): void {
    this.write("error", message);
  }

  private write(level: Exclude<LogLevel, "silent">, message: string): void {
    if (this.enabled(level)) this.sink(level, message);
  }
}
