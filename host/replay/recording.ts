import { SprocketError } from "../common/errors.js";
import type { Game } from "../game/game.js";
import { isIdle } from "../game/input-frame.js";
import type { Beginning } from "../game/simulation.js";
import { hashOf } from "../game/state/game-snapshot.js";
import { wholeNumber } from "./check.js";
import { chunkIndexOf, MAX_TICKS } from "./file/reel.js";
import { encodeReplay } from "./file/replay-file.js";
import { Tape } from "./file/tape.js";

/** What {@link recordReplay} takes. */
export interface RecordReplayOptions {
  /** Ticks between the hashes by which playback notices that it has diverged: 60 by default. */
  hashInterval?: number;
}

/** A recording under way. */
export interface ReplayRecording {
  /** The replay file of the run so far. The recording goes on. */
  save(): Promise<Uint8Array<ArrayBuffer>>;
  /** Ends the recording here. It can still be saved. */
  stop(): void;
}

/** Records a game from its first tick. What a rewind or a restore undoes is left out of the recording. */
export function recordReplay(game: Game, { hashInterval = 60 }: RecordReplayOptions = {}): ReplayRecording {
  game.checkUsable();
  wholeNumber(hashInterval, "hashInterval");
  if (game.ticks > 0) {
    const message = `A replay starts at the first tick, but ${game.ticks} have run. Record before game.start().`;
    throw new SprocketError("INVALID_STATE", message);
  }
  const { simulation } = game;
  let tape = new Tape();
  /** Set once it has stopped. */
  let ending: { ticks: number; beginning: Beginning } | undefined;

  const unobserve = simulation.observe({
    ticked(frame) {
      const tick = game.ticks;
      const isHashed = tick === 1 || tick % hashInterval === 0;
      if (!isHashed && isIdle(frame)) return;
      const hash = isHashed ? hashOf(simulation, { lenient: true }) : undefined;
      goOn(tape.with({ tick, frame: isIdle(frame) ? undefined : frame, hash }));
    },
    threw: (frame) => goOn(tape.with({ tick: game.ticks, frame })),
    intruded: (how) => goOn(tape.endingAt({ ticks: game.ticks, reason: `${how} itself, and not by game.send()` })),
    jumped() {
      if (game.ticks === 0) tape = new Tape();
    },
    save() {
      const saved = tape;
      return () => (tape = saved);
    },
    destroy: stop,
  });

  function goOn(next: Tape): void {
    warnOfCut(next);
    tape = next;
  }

  function warnOfCut({ cut }: Tape): void {
    if (cut && cut !== tape.cut) game.log.warn(`The recording ends at tick ${cut.ticks}, since ${cut.reason}.`);
  }

  /** The tape, with the hash of the present tick if that can be had. */
  function upToNow(): Tape {
    // A game that has ended may have run code since its last tick, and `ready()` may have changed scenes.
    const isLive = game.status === "running" || game.status === "stopped";
    if (!isLive || !simulation.isAtTickEnd) return tape;
    return tape.with({ tick: game.ticks, hash: hashOf(simulation, { lenient: true }) });
  }

  function stop(): void {
    unobserve();
    if (ending) return;
    tape = upToNow();
    ending = { ticks: game.ticks, beginning: simulation.beginning };
  }

  async function save(): Promise<Uint8Array<ArrayBuffer>> {
    // Lets a tick that called this finish first.
    if (simulation.isTicking) await Promise.resolve();
    const { ticks, beginning } = ending ?? simulation;
    const whole = (ending ? tape : upToNow()).seal();
    warnOfCut(whole);
    const tickRate = game.config.performance.tick_rate;
    const length = Math.min(whole.cut?.ticks ?? ticks, MAX_TICKS);
    return encodeReplay({
      ticks: length,
      tickRate,
      beginning,
      chunks: whole.chunks.slice(0, chunkIndexOf(length) + 1),
    });
  }

  return { save, stop: () => game.loop.whenIdle(stop) };
}
