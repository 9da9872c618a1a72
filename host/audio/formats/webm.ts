import { Bytes } from "../../resources/data/bytes.js";
import type { SoundHeader } from "./header.js";

const enum Id {
  Segment = 0x18538067,
  Info = 0x1549a966,
  TimestampScale = 0x2ad7b1,
  Duration = 0x4489,
  Tracks = 0x1654ae6b,
  TrackEntry = 0xae,
  Codec = 0x86,
  Audio = 0xe1,
  SamplingFrequency = 0xb5,
  Channels = 0x9f,
}

/** Opus counts samples at this rate, whatever it was made from. */
const OPUS_RATE = 48_000;
/** The format's defaults. A duration counts in steps of this many nanoseconds. */
const [DEFAULT_STEP, DEFAULT_RATE] = [1e6, 8000];

/** Undefined if it has no track of sound. */
export function readWebm(file: Bytes): SoundHeader | undefined {
  const [segment] = elementsOf(file, Id.Segment);
  const [[info], [tracks]] = [elementsOf(segment, Id.Info), elementsOf(segment, Id.Tracks)];
  for (const track of elementsOf(tracks, Id.TrackEntry)) {
    const [[audio], [codec]] = [elementsOf(track, Id.Audio), elementsOf(track, Id.Codec)];
    if (!audio) continue;
    const sampleRate = codec?.has("A_OPUS") ? OPUS_RATE : (floatIn(audio, Id.SamplingFrequency) ?? DEFAULT_RATE);
    const seconds = ((floatIn(info, Id.Duration) ?? 0) * (integerIn(info, Id.TimestampScale) ?? DEFAULT_STEP)) / 1e9;
    return { sampleRate, channels: integerIn(audio, Id.Channels) ?? 1, length: Math.round(seconds * sampleRate) };
  }
  return undefined;
}

/** The contents of each child with an id. An element is an id, a size and its contents. */
function* elementsOf(parent: Bytes | undefined, wanted: Id): Generator<Bytes> {
  for (let at = 0; parent && at < parent.length;) {
    // In both numbers, the zeros before the first 1 count the bytes that follow.
    const idWidth = Math.clz32(parent.big(at, 1)) - 23;
    const width = Math.clz32(parent.big(at + idWidth, 1)) - 23;
    const digits = [...parent.slice(at + idWidth, width)];
    digits[0] &= 0xff >> width;
    // A recorder that could not know the size writes all ones.
    const isOpen = digits.every((digit, place) => digit === (place === 0 ? 0xff >> width : 0xff));
    const start = at + idWidth + width;
    const size = isOpen ? parent.length - start : digits.reduce((sum, digit) => sum * 256 + digit, 0);
    if (parent.big(at, idWidth) === wanted) yield new Bytes(parent.slice(start, size));
    at = start + size;
  }
}

function integerIn(parent: Bytes | undefined, id: Id): number | undefined {
  const [element] = elementsOf(parent, id);
  return element?.big(0, element.length);
}

function floatIn(parent: Bytes | undefined, id: Id): number | undefined {
  const [element] = elementsOf(parent, id);
  if (element?.length !== 4 && element?.length !== 8) return undefined;
  const view = new DataView(element.data.buffer, element.data.byteOffset);
  return element.length === 4 ? view.getFloat32(0) : view.getFloat64(0);
}
