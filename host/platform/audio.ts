// The browser's sound device, its decoders, and the gestures that it waits for.

/** Browsers differ on which of these count as the player's consent to sound. */
const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend", "click"];

export function hasAudioDevice(): boolean {
  return "AudioContext" in globalThis;
}

export function createAudioContext(): AudioContext {
  // An iPhone's silent switch mutes Web Audio, but not playback. A page that has chosen a type keeps it.
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession?.type === "auto") audioSession.type = "playback";
  return new AudioContext();
}

/** The samples of a sound file at `sampleRate`, or null where there is no decoder. It needs no gesture. */
export async function decodeAudio(bytes: Uint8Array<ArrayBuffer>, sampleRate: number): Promise<AudioBuffer | null> {
  if (!globalThis.OfflineAudioContext) return null;
  // The decoder takes the buffer away from its owner.
  return new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(bytes.slice().buffer);
}

/** One channel at another rate. The browser's good resampler is in its decoder, so the samples go in as a WAV file. */
export async function resampleAudio(
  samples: Float32Array<ArrayBuffer>,
  from: number,
  to: number,
): Promise<Float32Array<ArrayBuffer>> {
  const words = (...values: number[]): Uint32Array<ArrayBuffer> => Uint32Array.from(values);
  const [FLOATS_IN_ONE_CHANNEL, FOUR_BYTES_OF_32_BITS] = [0x0001_0003, 0x0020_0004];
  const format = words(16, FLOATS_IN_ONE_CHANNEL, from, 4 * from, FOUR_BYTES_OF_32_BITS);
  const size = samples.byteLength;
  const file = new Blob(["RIFF", words(36 + size), "WAVEfmt ", format, "data", words(size), samples]);
  return (await new OfflineAudioContext(1, 1, to).decodeAudioData(await file.arrayBuffer())).getChannelData(0);
}

/** By the ending of a file's name. Ogg's container is known to browsers that lack its codecs. */
const MEDIA_TYPES: Record<string, string> = {
  ogg: "audio/ogg; codecs=vorbis",
  oga: "audio/ogg; codecs=vorbis",
  opus: "audio/ogg; codecs=opus",
  webm: "audio/webm; codecs=opus",
  m4a: "audio/mp4; codecs=mp4a.40.2",
  aac: "audio/aac",
  flac: "audio/flac",
};

/** False if the browser says that it cannot play files with such a name. */
export function mayPlay(url: string | URL): boolean {
  const type = MEDIA_TYPES[/\.(\w+)(\?|$)/.exec(String(url))?.[1].toLowerCase() ?? ""];
  return !type || globalThis.document?.createElement("audio").canPlayType(type) !== "";
}

/** Calls `listener` at every gesture, and when the page comes back into view, until `signal` is aborted. */
export function watchChancesToResume(listener: () => void, signal: AbortSignal): void {
  for (const type of GESTURES) addEventListener(type, listener, { capture: true, passive: true, signal });
  document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
}

/** Whether the player has just done something. It is the only sign of a gamepad's button, which sends no event. */
export function isGestureActive(): boolean {
  return navigator.userActivation?.isActive ?? false;
}

/** An element that plays `url` as it downloads. */
export function openStream(url: string, preload: "metadata" | "auto"): HTMLAudioElement {
  const element = document.createElement("audio");
  // Without CORS, a file from another origin reaches Web Audio as silence.
  return Object.assign(element, { crossOrigin: "anonymous", preload, preservesPitch: false, src: url });
}

/** Ends the element's download and frees its decoder. */
export function closeStream(element: HTMLAudioElement): void {
  element.removeAttribute("src");
  element.load();
}
