import { Bytes } from "../../resources/data/bytes.js";
import { readLoopTags } from "./comments.js";
import type { SoundHeader } from "./header.js";

/** Opus counts samples at this rate, whatever it was made from. */
const OPUS_RATE = 48_000;

interface Page {
  stream: number;
  /** The samples up to its end. 0 in a page of headers, and in one in which no packet ends. */
  position: number;
  body: Bytes;
}

/** Undefined unless it holds Vorbis or Opus. */
export function readOgg(file: Bytes): SoundHeader | undefined {
  const all = pagesOf(file);
  const first = all.find(({ body }) => body.has("\x01vorbis") || body.has("OpusHead"));
  if (!first) return undefined;
  const pages = all.filter(({ stream }) => stream === first.stream);
  const firstWithSamples = pages.findIndex(({ position }) => position > 0);
  // The comments begin the second page, and a cover picture carries them over many.
  const comments = joined(pages.slice(1, firstWithSamples + 1 || undefined));
  const length = pages.findLast(({ position }) => position > 0)?.position ?? 0;
  const { body } = first;
  if (body.has("\x01vorbis")) {
    return { sampleRate: body.little(12, 4), channels: body.little(11, 1), length, ...readLoopTags(comments, 7) };
  }
  const skipped = body.little(10, 2);
  return { sampleRate: OPUS_RATE, channels: body.little(9, 1), length: length - skipped, ...readLoopTags(comments, 8) };
}

function pagesOf(file: Bytes): Page[] {
  const pages: Page[] = [];
  for (let page = 0; file.has("OggS", page);) {
    const sizes = file.slice(page + 27, file.little(page + 26, 1));
    const start = page + 27 + sizes.length;
    const size = sizes.reduce((sum, part) => sum + part, 0);
    const position = file.little(page + 13, 1) === 0xff ? 0 : file.little(page + 6, 8);
    pages.push({ stream: file.little(page + 14, 4), position, body: new Bytes(file.slice(start, size)) });
    page = start + size;
  }
  return pages;
}

function joined(pages: readonly Page[]): Bytes {
  const data = new Uint8Array(pages.reduce((sum, { body }) => sum + body.length, 0));
  pages.reduce((at, { body }) => (data.set(body.data, at), at + body.length), 0);
  return new Bytes(data);
}
