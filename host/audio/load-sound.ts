import { nonNegative, positive, refuse } from "../common/check.js";
import { SprocketError } from "../common/errors.js";
import { checkOptionNames } from "../common/option-names.js";
import { closeStream, decodeAudio, hasAudioDevice, mayPlay, openStream } from "../platform/audio.js";
import { resolveUrl } from "../platform/files.js";
import { type Asset, defineAsset, type AssetLoader } from "../resources/asset.js";
import { MAX_DECOMPRESSED_SIZE } from "../resources/limits.js";
import { invalidFile } from "../resources/load-error.js";
import { readSoundHeader, type SoundHeader } from "./formats/header.js";
import type { Mixer } from "./mixer.js";
import { Conductor } from "./player.js";
import { takesOf } from "./resample.js";
import { type SoundData, Sound } from "./sound.js";

/** A sound file, or the same sound in several formats, best first. */
export type SoundSource = string | URL | readonly (string | URL)[];

/** How a sound is loaded, and where it loops. */
export interface SoundOptions {
  /** A file that plays once, straight before this one, and is left out of its loop. */
  intro?: SoundSource;
  /** Where a loop comes back to, in seconds. By default the file's own loop point, or its start. */
  loopStart?: number;
  /** Where a loop turns back, in seconds. By default the file's own loop point, or its end. */
  loopEnd?: number;
  /** Plays it as it downloads, in place of decoding all of it first. A stream loops whole, and may leave a gap. */
  stream?: boolean;
}

interface Samples extends SoundHeader {
  buffer: AudioBuffer | null;
}

const BYTES_PER_SAMPLE = 4;
/** For a format whose header is not read. */
const USUAL_RATE = 48_000;
/** Every browser decodes to these rates. */
const [LOWEST_RATE, HIGHEST_RATE] = [8000, 96_000];

/** Describes a sound effect or a piece of music. Of a list of files, it loads the first that the browser plays. */
export function sound(source: SoundSource, options: SoundOptions = {}): Asset<Sound> {
  checkOptionNames(options, ["intro", "loopStart", "loopEnd", "stream"], "sound()");
  const { intro, loopStart, loopEnd, stream = false } = options;
  const [url, ...others] = playable(source);
  nonNegative(loopStart ?? 0, "loopStart");
  positive(loopEnd ?? 1, "loopEnd");
  if (stream && (intro ?? loopStart ?? loopEnd) !== undefined) {
    throw new SprocketError("INVALID_ARGUMENT", `${url} is streamed, so it can have no intro or loop points.`);
  }
  return defineAsset<Sound>({
    kind: "sound",
    url,
    variant: [intro, loopStart, loopEnd, stream, ...others.map(String)],
    async load(loader) {
      const isStreamed = stream && hasAudioDevice();
      const own = async (): Promise<Sound> =>
        new Sound(String(url), await (isStreamed ? probeStream(loader) : decode(loader, options)));
      const loaded = await own().catch(orNext(loader, others, (urls) => sound(urls, options)));
      // From now, so that the gesture before the first `play` unlocks the device.
      playerOf(loader);
      return loaded;
    },
    update: (value, fresh) => (value.recording = fresh.recording),
  });
}

/** The files that are worth a try. If the browser owns up to none, the first gives the error. */
function playable(source: SoundSource): (string | URL)[] {
  const urls = [source].flat();
  if (urls.length === 0) refuse("A sound's list of files", "one or more", "empty");
  return urls.some(mayPlay) ? urls.filter(mayPlay) : urls.slice(0, 1);
}

/** A browser may claim a format and then fail to decode it. The next file gets its turn. */
function orNext<Value>(loader: AssetLoader, others: (string | URL)[], describe: (urls: string[]) => Asset<Value>) {
  return (error: SprocketError): Promise<Value> => {
    if (others.length === 0 || error.code !== "INVALID_FILE") throw error;
    return loader.load(describe(others.map((url) => resolveUrl(url, loader.baseUrl))));
  };
}

function playerOf({ mixer, signal }: AssetLoader): Conductor | undefined {
  return mixer && !signal.aborted ? Conductor.of(mixer as Mixer) : undefined;
}

async function decode(loader: AssetLoader, options: SoundOptions): Promise<SoundData> {
  const body = await readSamples(loader, { isStreamed: options.stream });
  const { sampleRate, length } = body;
  const intro = options.intro ? await loader.load(introOf(options.intro, loader, body.sampleRate)) : undefined;
  const lead = intro ? (intro.buffer?.duration ?? intro.length / intro.sampleRate) : 0;
  const toSeconds = (given: number | undefined, stored: number): number =>
    (given === undefined ? stored : Math.round(given * sampleRate)) / sampleRate;
  // Decoders may give a little more or less than the header says, and a loop must end on the last real sample.
  const end = body.buffer?.duration ?? length / sampleRate;
  const loopStart = toSeconds(options.loopStart, body.loopStart ?? 0);
  const loopEnd = Math.min(toSeconds(options.loopEnd, body.loopEnd ?? Infinity), end);
  if (!(loopStart < loopEnd)) throw invalidFile(`Its loop would start at ${loopStart} s and end at ${loopEnd} s.`);
  const buffer = intro?.buffer && body.buffer ? join(intro.buffer, body.buffer) : body.buffer;
  const deviceRate = playerOf(loader)?.output?.context.sampleRate;
  if (buffer && deviceRate) checkSize(buffer.duration * deviceRate, buffer.numberOfChannels);
  return {
    duration: (intro ? intro.length / intro.sampleRate : 0) + length / sampleRate,
    loopStart: lead + loopStart,
    loopEnd: lead + loopEnd,
    ...(buffer && (await takesOf(buffer, lead + loopStart, lead + loopEnd, deviceRate ?? buffer.sampleRate))),
  };
}

function introOf(source: SoundSource, { baseUrl }: AssetLoader, sampleRate: number): Asset<Samples> {
  const [url, ...others] = playable(source);
  return {
    kind: "intro",
    url: resolveUrl(url, baseUrl),
    variant: sampleRate,
    load: (loader) =>
      readSamples(loader, { sampleRate }).catch(orNext(loader, others, (urls) => introOf(urls, loader, sampleRate))),
  };
}

function checkSize(length: number, channels: number): void {
  if (length * channels * BYTES_PER_SAMPLE <= MAX_DECOMPRESSED_SIZE) return;
  throw new SprocketError("LIMIT_EXCEEDED", "It is over 1 GiB once decoded. Load it with { stream: true }.");
}

/** At the file's own rate unless told: the decoder would blur the two ends, and a loop would click. */
async function readSamples(
  loader: AssetLoader,
  { sampleRate, isStreamed }: { sampleRate?: number; isStreamed?: boolean },
): Promise<Samples> {
  const bytes = await loader.bytes();
  const header = readSoundHeader(bytes);
  if (header && !(header.sampleRate > 0 && header.channels > 0)) throw invalidFile("Its header is damaged.");
  if (header && !isStreamed) checkSize(header.length, header.channels);
  const rate = Math.min(Math.max(sampleRate ?? header?.sampleRate ?? USUAL_RATE, LOWEST_RATE), HIGHEST_RATE);
  const buffer = await decodeAudio(bytes, rate).catch((cause: unknown) => {
    throw invalidFile("The browser cannot decode it as sound.", cause);
  });
  if (header && header.length > 0) return { ...header, buffer };
  if (buffer) return { sampleRate: rate, channels: buffer.numberOfChannels, length: buffer.length, buffer };
  throw invalidFile(
    header ? "It has no samples, or does not say how many." : "It is not a WAV, MP3, Ogg, FLAC, M4A or WebM sound.",
  );
}

function join(intro: AudioBuffer, body: AudioBuffer): AudioBuffer {
  const numberOfChannels = Math.max(intro.numberOfChannels, body.numberOfChannels);
  const joined = new AudioBuffer({ numberOfChannels, length: intro.length + body.length, sampleRate: body.sampleRate });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    joined.copyToChannel(intro.getChannelData(channel % intro.numberOfChannels), channel);
    joined.copyToChannel(body.getChannelData(channel % body.numberOfChannels), channel, intro.length);
  }
  return joined;
}

/** Reads only the start of the file, to learn its duration and that it can be played. */
async function probeStream(loader: AssetLoader): Promise<SoundData> {
  const element = openStream(loader.url, "metadata");
  const isPlayable = await new Promise<boolean>((resolve) => {
    element.onloadedmetadata = () => resolve(true);
    element.onerror = () => resolve(false);
    loader.signal.addEventListener("abort", () => resolve(false));
  });
  const { duration } = element;
  closeStream(element);
  if (isPlayable) return { duration, loopStart: 0, loopEnd: duration, streamUrl: loader.url };
  // An element does not say why it failed. Reading the file does.
  readSoundHeader(await loader.bytes());
  throw invalidFile("The browser cannot decode it as sound.");
}
