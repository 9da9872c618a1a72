// The list of NAME=value comments that Vorbis, Opus and FLAC share.

import type { Bytes } from "../../resources/data/bytes.js";
import type { SoundHeader } from "./header.js";

/** A longer comment is no loop point. It may be a whole cover picture. */
const LONGEST_TAG = 40;

/** The comments by which game music commonly marks its loop. The list is at `start`, after the encoder's name. */
export function readLoopTags(file: Bytes, start: number): Pick<SoundHeader, "loopStart" | "loopEnd"> {
  const tags: Record<string, number | undefined> = {};
  let at = start + 4 + file.little(start, 4) + 4;
  for (let left = file.little(at - 4, 4); left > 0; left--) {
    const size = file.little(at, 4);
    const comment = size > LONGEST_TAG ? "" : String.fromCharCode(...file.slice(at + 4, size));
    const [, name, samples] = /^LOOP(START|LENGTH|END)=(\d+)$/.exec(comment.toUpperCase()) ?? [];
    if (name) tags[name] = Number(samples);
    at += 4 + size;
  }
  return { loopStart: tags.START, loopEnd: tags.LENGTH ? (tags.START ?? 0) + tags.LENGTH : tags.END };
}
