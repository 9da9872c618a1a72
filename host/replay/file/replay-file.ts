// A replay file is the four bytes "SPRK", one byte for the format's version, and then gzipped content.
// gzip's checksum is what detects damage. docs/replay.md describes the content.

import * as v from "valibot";
import { SprocketError } from "../../common/errors.js";
import type { Beginning } from "../../game/simulation.js";
import { FrameCodec, MAX_SEATS } from "../codec/frame-codec.js";
import { Reader, unfit, Writer } from "../codec/stream.js";
import { ENGINE_VERSION } from "../version.js";
import { readFormat1 } from "./format-1.js";
import { type Chunk, chunkIndexOf, entriesOf, MAX_TICKS, MAX_UNPACKED_BYTES } from "./reel.js";
import type { Tape } from "./tape.js";

const MAGIC = "SPRK";
const FORMAT = 2;
const PREFIX_LENGTH = 5;
const MAX_FACTS_BYTES = 2 ** 20;

/** A recorded run: how it began, and what entered each tick. */
export interface Replay {
  /** The version of the engine that recorded it. */
  readonly engineVersion: string;
  /** The seed of the recorded game. */
  readonly seed: number | string;
  /** The tick that it starts after: 0, unless it starts from a saved game. */
  readonly firstTick: number;
  /** The tick that it ends with. */
  readonly ticks: number;
  /** Ticks a second. */
  readonly tickRate: number;
  /** Set if the simulation may differ from the recorded one, so that it cannot be verified, and says why. */
  readonly warning?: string;
  /** @internal With no `seats`, it has as many as the game. */
  readonly beginning: Omit<Beginning, "scene" | "seats"> & { seats?: number };
  /** @internal The saved game at `firstTick`, which it starts from in place of its `beginning`. */
  readonly save?: Uint8Array;
  /** @internal By index. */
  readonly chunks: readonly (Chunk | undefined)[];
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the type is inferred from the schema
function factsSchema() {
  const upTo = (least: number, most: number): v.GenericSchema<number> =>
    v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
  return v.object({
    engineVersion: v.pipe(v.string(), v.maxLength(100)),
    seed: v.union([v.number(), v.string()]),
    firstTick: v.optional(upTo(0, MAX_TICKS), 0),
    ticks: upTo(0, MAX_TICKS),
    tickRate: v.number(),
    args: v.optional(v.unknown()),
    seats: v.optional(upTo(1, MAX_SEATS)),
    isOnline: v.optional(v.boolean()),
  });
}

/** The file of a tape, up to `ticks` or to where it is cut. */
export function encodeTape(
  tape: Tape,
  facts: Omit<Replay, "seed" | "engineVersion" | "chunks">,
): Promise<Uint8Array<ArrayBuffer>> {
  const { cut, chunks } = tape.seal();
  const ticks = Math.min(cut?.ticks ?? facts.ticks, MAX_TICKS);
  return encodeReplay({ ...facts, ticks, chunks: chunks.slice(0, chunkIndexOf(ticks) + 1) });
}

/** Refuses, with `LIMIT_EXCEEDED`, a run that could not be read back. */
async function encodeReplay(replay: Omit<Replay, "seed" | "engineVersion">): Promise<Uint8Array<ArrayBuffer>> {
  const { firstTick, ticks, tickRate, beginning, save = new Uint8Array() } = replay;
  const { seed, args, seats, isOnline, answers } = beginning;
  const facts = {
    engineVersion: ENGINE_VERSION,
    seed,
    firstTick,
    ticks,
    tickRate,
    args: args && JSON.parse(args),
    seats,
    isOnline,
  };
  const chunks = Array.from(replay.chunks, (chunk) => chunk ?? [new Uint8Array(), new Uint8Array()]);
  const head = new Writer();
  let content: Blob;
  try {
    head.text(JSON.stringify(facts), MAX_FACTS_BYTES);
    new FrameCodec().code(head, { answers });
    head.count(chunks.length, chunkIndexOf(ticks) + 1);
    for (const lane of chunks.flat()) head.count(lane.length, MAX_UNPACKED_BYTES);
    head.count(save.length, MAX_UNPACKED_BYTES);
    content = new Blob([
      head.bytes(),
      save,
      ...chunks.map(([plain]) => plain),
      ...chunks.map(([, noisy]) => noisy),
    ] as BlobPart[]);
    if (content.size > MAX_UNPACKED_BYTES) unfit("it is too large");
  } catch (cause) {
    throw new SprocketError("LIMIT_EXCEEDED", `The replay cannot be saved: ${(cause as Error).message}.`, { cause });
  }
  const packed = await new Response(content.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return new Uint8Array(await new Blob([MAGIC, Uint8Array.of(FORMAT), packed]).arrayBuffer());
}

/** Reads the bytes that `recording.save()` gave. A damaged file is refused with the cause. */
export async function readReplay(file: Uint8Array | ArrayBuffer | Blob): Promise<Replay> {
  const blob = new Blob([file as BlobPart]);
  const prefix = await blob.slice(0, PREFIX_LENGTH).text();
  if (!prefix.startsWith(MAGIC)) damaged(blob.size === 0 ? "it is empty" : `it does not start with "${MAGIC}"`);
  const format = prefix.charCodeAt(MAGIC.length);
  if (format > FORMAT) {
    const message = `The replay is in format ${format}, and Sprocket ${ENGINE_VERSION} reads only up to ${FORMAT}.`;
    throw new SprocketError("UNSUPPORTED_FORMAT", message);
  }
  const content = await unpack(blob.slice(PREFIX_LENGTH));
  try {
    return format === FORMAT ? decode(content) : decodeFormat1(content);
  } catch (cause) {
    return damaged(cause instanceof SprocketError ? cause.message : "its content is wrong", cause);
  }
}

function decode(content: Uint8Array): Replay {
  const reader = new Reader(content);
  const facts = checkFacts(JSON.parse(reader.text("", MAX_FACTS_BYTES)), FORMAT);
  const { answers } = new FrameCodec().code(reader);
  const size = (): number => reader.count(0, MAX_UNPACKED_BYTES);
  const sizes = Array.from({ length: reader.count(0, chunkIndexOf(facts.ticks) + 1) }, () => [size(), size()]);
  const save = reader.raw(size());
  const plains = sizes.map(([plain]) => reader.raw(plain));
  const chunks = sizes.map(([, noisy], index): Chunk => [plains[index], reader.raw(noisy)]);
  // So that playing it cannot fail halfway.
  for (const [index, chunk] of chunks.entries()) {
    for (const { tick } of entriesOf(chunk, index)) checkTick(tick, facts.ticks);
  }
  return { ...facts, beginning: { ...facts.beginning, answers }, save: save.length > 0 ? save : undefined, chunks };
}

function decodeFormat1(content: Uint8Array): Replay {
  const { facts: given, tape, lastTick } = readFormat1(content);
  const facts = checkFacts(given, 1);
  checkTick(lastTick, facts.ticks);
  return { ...facts, chunks: tape.chunks };
}

function checkTick(tick: number, ticks: number): void {
  if (tick > ticks) unfit(`it has ${ticks} ticks, but input for tick ${tick}`);
}

function checkFacts(given: unknown, format: number): Omit<Replay, "chunks"> {
  const parsed = v.safeParse(factsSchema(), given, { abortEarly: true });
  if (!parsed.success)
    unfit(`its ${v.getDotPath(parsed.issues[0]) ?? "content"} is wrong (${parsed.issues[0].message})`);
  const { engineVersion, seed, firstTick, ticks, tickRate, args, seats, isOnline } = parsed.output;
  const warning =
    engineVersion === ENGINE_VERSION && format === FORMAT
      ? undefined
      : `The replay was recorded with Sprocket ${engineVersion}, and this is ${ENGINE_VERSION}, so the simulation may differ and it could not be verified.`;
  const beginning = { seed, args: JSON.stringify(args), seats, isOnline };
  return { engineVersion, seed, firstTick, ticks, tickRate, warning, beginning };
}

async function unpack(packed: Blob): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > MAX_UNPACKED_BYTES) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
  try {
    const stream = packed.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    if (size <= MAX_UNPACKED_BYTES) damaged("it is cut off or has been changed", cause);
    throw new SprocketError("LIMIT_EXCEEDED", `The replay unpacks to more than ${MAX_UNPACKED_BYTES / 2 ** 20} MiB.`);
  }
}

function damaged(reason: string, cause?: unknown): never {
  throw new SprocketError("INVALID_FILE", `The file is not a usable replay: ${reason}.`, { cause });
}
