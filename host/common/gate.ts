import { type ErrorCode, SprocketError } from "./errors.js";

/**
 * Why a tick is running: for the first time, again after a rewind, ahead of the server's word, or in a replay.
 * Code outside any tick counts as new.
 */
export type TickKind = "new" | "rerun" | "predicted" | "watched";

/** What the outside told the simulation, when asked by `name`: a value as JSON, an error, or nothing. */
export interface Answer {
  name: string;
  json?: string;
  error?: [code: ErrorCode, message: string];
}

/** How to take back an effect that a predicted tick turns out not to have caused. */
export interface Undoing<Handle> {
  stop(handle: Handle): void;
  /** Whether it goes on until stopped, as a loop does, so that it is worth starting however late. */
  lasts: boolean;
}

/** Keeps the effects of predicted ticks, which may yet be run again with other input. */
export interface Ledger {
  /**
   * Does it once the tick is confirmed, unless the tick is run again first. With `isOnce`, it is left out for a tick
   * that has had its turn here, or that came before this machine joined.
   */
  defer(effect: () => void, isOnce?: boolean): void;
  /** Starts it, unless an earlier run did: it then gives what that run got. */
  claim<Handle>(key: unknown, start: () => Handle, undoing?: Undoing<Handle>): Handle | undefined;
}

let openGate: Gate | undefined;

/** The gate of the game whose code is running, for objects that belong to no game, such as stores. */
export const currentGate = (): Gate | undefined => openGate;

/** The one place where the simulation touches the outside. It records what comes in, and decides what goes out. */
export class Gate {
  private tickKind: TickKind = "new";
  private simulating = false;
  private ledger: Ledger | undefined;
  /** In a new tick, those given so far. Otherwise, the recorded ones that have not been asked for yet. */
  private answers: Answer[] = [];
  /** So that a store that is read in every tick is held in memory once. */
  private readonly lastJson = new Map<string, string | undefined>();

  get kind(): TickKind {
    return this.tickKind;
  }

  /** Whether the running code is the simulation's, and not a local scene's, a `draw` or the page's. */
  get isSimulating(): boolean {
    return this.simulating;
  }

  /** Runs `work` as code of the given kind. */
  run<Result, A, B>(kind: TickKind, isSimulating: boolean, work: (a: A, b: B) => Result, a?: A, b?: B): Result {
    const { tickKind, simulating } = this;
    const outer = openGate;
    this.tickKind = kind;
    this.simulating = isSimulating;
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- stores find their game by it
    openGate = this;
    try {
      return work(a!, b!);
    } finally {
      this.tickKind = tickKind;
      this.simulating = simulating;
      openGate = outer;
    }
  }

  /** Predicted ticks need a ledger. */
  useLedger(ledger: Ledger | undefined): void {
    this.ledger = ledger;
  }

  /** Gives the answers so far, and goes on with `next`. */
  swapAnswers(next?: readonly Answer[]): Answer[] | undefined {
    const given = this.answers.length > 0 ? this.answers : undefined;
    if (given || next) this.answers = next ? [...next] : [];
    return given;
  }

  /** For what lasts, such as a change of volume. It happens once, and never for a watcher. */
  commit(effect: () => void): void {
    if (this.tickKind === "new") effect();
    else if (this.tickKind === "predicted") this.ledger!.defer(effect, true);
  }

  /** For what cannot be taken back, such as stopping a sound. A predicted tick does it once it is confirmed. */
  whenSure(effect: () => void): void {
    if (this.tickKind === "predicted") this.ledger!.defer(effect);
    else effect();
  }

  /** For what passes, such as a sound. It happens at once, also for a watcher. `key` tells one from another. */
  perform<Handle>(key: unknown, start: () => Handle, undoing?: Undoing<Handle>): Handle | undefined {
    if (this.tickKind === "rerun") return undefined;
    return this.tickKind === "predicted" ? this.ledger!.claim(key, start, undoing) : start();
  }

  /** Asks the outside for JSON data. A re-run or a replay gets what the first run got. */
  read<Value>(name: string, get: () => Value): Value {
    if (!this.simulating || this.tickKind === "predicted") return get();
    const answer = this.tickKind === "new" ? this.ask(name, get) : this.recall(name);
    return answer ? (open(answer) as Value) : this.run(this.tickKind, false, get);
  }

  /** As {@link commit}, for an effect that can fail. A re-run or a replay fails as the first run did. */
  write(name: string, effect: () => void): void {
    if (!this.simulating || this.tickKind === "predicted") return this.commit(effect);
    const answer = this.tickKind === "new" ? this.ask(name, () => void effect()) : this.recall(name);
    if (answer) open(answer);
  }

  private ask(name: string, get: () => unknown): Answer {
    try {
      const fresh = JSON.stringify(this.run("new", false, get));
      if (fresh !== this.lastJson.get(name)) this.lastJson.set(name, fresh);
      const answer = { name, json: this.lastJson.get(name) };
      this.answers.push(answer);
      return answer;
    } catch (error) {
      if (error instanceof SprocketError) this.answers.push({ name, error: [error.code, error.message] });
      throw error;
    }
  }

  private recall(name: string): Answer | undefined {
    const index = this.answers.findIndex((answer) => answer.name === name);
    return index < 0 ? undefined : this.answers.splice(index, 1)[0];
  }
}

function open({ json, error }: Answer): unknown {
  if (error) throw new SprocketError(...error);
  return json === undefined ? undefined : JSON.parse(json);
}
