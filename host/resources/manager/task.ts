import { SprocketError } from "../../common/errors.js";

/** The longest delay that `setTimeout` takes, in milliseconds. */
const LONGEST_DELAY = 2 ** 31 - 1;

/** Work that several may hold. It ends, finished or not, when the last of them lets go. */
export abstract class Task<T> {
  readonly result: Promise<T>;
  isSettled = false;
  /** Set once it has succeeded. */
  outcome: { value: T } | undefined;

  private readonly controller = new AbortController();
  /** Aborted when the task ends. */
  readonly signal = this.controller.signal;
  private holders = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.result = new Promise<T>((resolve, reject) => {
      this.onEnd(() => reject(this.signal.reason));
      // Later, so that the subclass is constructed and the first holder is in place.
      queueMicrotask(() => this.signal.aborted || this.run().then(resolve, (error: unknown) => this.end(error)));
    });
    const settle = (): void => {
      this.isSettled = true;
      clearTimeout(this.timer);
    };
    this.result.then((value) => {
      this.outcome = { value };
      settle();
    }, settle);
  }

  hold(): void {
    this.holders++;
  }

  release(): void {
    if (--this.holders === 0) this.end();
  }

  end(reason: unknown = cancellation()): void {
    this.controller.abort(reason);
  }

  /** Calls `listener` when the task ends, or now if it has. */
  onEnd(listener: () => void): void {
    if (this.signal.aborted) listener();
    else this.signal.addEventListener("abort", listener);
  }

  protected abstract run(): Promise<T>;

  /** Fails the task unless it settles, or this is called again, within `seconds`. */
  protected expireIn(seconds: number): void {
    clearTimeout(this.timer);
    if (seconds * 1000 > LONGEST_DELAY || this.isSettled) return;
    const expire = (): void => this.end(new SprocketError("LOAD_TIMEOUT", `Nothing happened for ${seconds} s.`));
    this.timer = setTimeout(expire, seconds * 1000);
  }
}

export function cancellation(): SprocketError {
  return new SprocketError("LOAD_CANCELLED", "The load was cancelled.");
}
