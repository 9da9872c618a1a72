// The two ways that samples reach a channel.

import { closeStream, openStream } from "../../platform/audio.js";
import type { Voice } from "../voice.js";

export interface AudioSource {
  readonly node: AudioNode;
  readonly isMono: boolean;
  /** Seconds into the sound, where the context's clock cannot tell. */
  readonly time?: number;
  setPitch(pitch: number): void;
  /** Ends it at a time on the context's clock. */
  stopAt(time: number): void;
  /** The device has started or stopped, or a gesture may let it start. */
  setRunning?(isRunning: boolean): void;
  dispose(): void;
}

/** Decoded samples. The audio thread loops them by itself, so joins are exact and need no frame or timer. */
export function bufferSource(
  context: BaseAudioContext,
  voice: Voice,
  startTime: number,
  onEnd: () => void,
): AudioSource {
  const { once, looped } = voice.sound.recording;
  const { buffer, start: loopStart, end: loopEnd } = (voice.loop ? looped : once)!;
  const node = Object.assign(context.createBufferSource(), { buffer, loop: voice.loop, loopStart, loopEnd });
  node.playbackRate.value = voice.pitch;
  node.onended = onEnd;
  node.start(startTime, voice.time, voice.loop ? undefined : Math.max(loopEnd - voice.time, 0));
  return {
    node,
    isMono: buffer.numberOfChannels === 1,
    setPitch: (pitch) => (node.playbackRate.value = pitch),
    stopAt: (time) => node.stop(time),
    dispose() {
      node.onended = null;
      node.stop();
    },
  };
}

/** A media element, which decodes as it downloads. */
export function streamSource(
  context: AudioContext,
  voice: Voice,
  startTime: number,
  onEnd: (problem?: string) => void,
): AudioSource {
  const element = openStream(voice.sound.recording.streamUrl!, "auto");
  Object.assign(element, { loop: voice.loop, playbackRate: voice.pitch, currentTime: voice.time });
  element.onended = () => onEnd();
  element.onerror = () => onEnd(element.error?.message || "the download or decoding failed");
  const at = (time: number, action: () => void): ReturnType<typeof setTimeout> =>
    setTimeout(action, (time - context.currentTime) * 1000);
  let isDue = startTime <= context.currentTime;
  // A refusal only means that the browser wants a gesture, and each gesture tries again.
  const setRunning = (isRunning: boolean): void =>
    void (isRunning && isDue ? element.play().catch(() => {}) : element.pause());
  const start = (): void => {
    isDue = true;
    setRunning(context.state === "running");
  };
  const timers = isDue ? [] : [at(startTime, start)];
  if (isDue) start();
  return {
    node: context.createMediaElementSource(element),
    isMono: false,
    get time() {
      return element.currentTime;
    },
    setPitch: (pitch) => (element.playbackRate = pitch),
    stopAt: (time) => timers.push(at(time, onEnd)),
    setRunning,
    dispose() {
      timers.forEach(clearTimeout);
      element.onended = element.onerror = null;
      closeStream(element);
    },
  };
}
