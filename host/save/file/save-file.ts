// A save is a header, a card for menus if it has one, and then its JSON and its binary part, gzipped or not.

import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { type BinaryPart, wordAligned } from "./binary-part.js";
import { abridged, checkGraph, type Graph, type SaveDocument } from "./document.js";
import { damaged, overLimit } from "./refusals.js";

const MAGIC = "SPSV";
const FORMAT = 1;
const MIB = 2 ** 20;
/** Parsed JSON takes many times its size, which is why it has the lower limit. */
const MAX_JSON_BYTES = 32 * MIB;
const MAX_CARD_BYTES = MIB;
const MAX_BYTES = 256 * MIB;

/** Offsets in bytes. The words are little-endian. */
const enum Header {
  Format = 4,
  IsGzipped = 5,
  JsonLength = 8,
  BinaryLength = 12,
  Checksum = 16,
  CardLength = 20,
  CardChecksum = 24,
  SIZE = 28,
}

/** What the loading functions take. */
export type SaveSource = Uint8Array | ArrayBuffer | Blob;

/** With xxHash's round, by Yann Collet. Two chains, so that one multiplies while the other waits. */
function checksumOf(body: Uint8Array): number {
  const words = new Int32Array(body.buffer, body.byteOffset, body.length >> 2);
  const round = (hash: number, word: number): number => {
    const sum = (hash + Math.imul(word, 0x85ebca77)) | 0;
    return Math.imul((sum << 13) | (sum >>> 19), 0x9e3779b1);
  };
  let even = words.length;
  let odd = words.length % 2 === 0 ? 0 : words[words.length - 1];
  for (let at = 1; at < words.length; at += 2) {
    even = round(even, words[at - 1]);
    odd = round(odd, words[at]);
  }
  return round(even, odd) >>> 0;
}

function checkSizes(jsonLength: number, binaryLength: number): void {
  if (jsonLength > MAX_JSON_BYTES) overLimit(`${MAX_JSON_BYTES / MIB} MiB of objects`);
  if (jsonLength + binaryLength > MAX_BYTES) overLimit(`${MAX_BYTES / MIB} MiB, unpacked`);
}

/** A whole file, not gzipped. It refuses what could not be read back. */
export function writeSave(facts: object, graph: Graph, binary: BinaryPart): Uint8Array<ArrayBuffer> {
  const json = new TextEncoder().encode(JSON.stringify({ facts, graph: abridged(graph) }));
  checkSizes(json.length, binary.length);
  const at = Header.SIZE + wordAligned(json.length);
  const file = new Uint8Array(at + binary.length);
  file.set([...new TextEncoder().encode(MAGIC), FORMAT]);
  file.set(json, Header.SIZE);
  binary.writeTo(file.subarray(at));
  const header = new DataView(file.buffer);
  header.setUint32(Header.JsonLength, json.length, true);
  header.setUint32(Header.BinaryLength, binary.length, true);
  header.setUint32(Header.Checksum, checksumOf(file.subarray(Header.SIZE)), true);
  return file;
}

/** The same save, smaller. It must have no card yet. */
export async function gzipSave(file: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const header = file.slice(0, Header.SIZE);
  header[Header.IsGzipped] = 1;
  const body = new Blob([file.subarray(Header.SIZE)]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Blob([header, await new Response(body).blob()]).arrayBuffer());
}

export async function bytesOfSave(source: SaveSource): Promise<Uint8Array<ArrayBuffer>> {
  if (source instanceof Uint8Array) return source as Uint8Array<ArrayBuffer>;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (!(source instanceof Blob)) refuse("A save", "a Uint8Array, an ArrayBuffer or a Blob", source);
  checkSizes(0, source.size - 2 * MAX_CARD_BYTES);
  return new Uint8Array(await source.arrayBuffer());
}

/** Gives the header, once it is known to be a save's. */
function headerOf(file: Uint8Array): DataView {
  if (String.fromCharCode(...file.subarray(0, MAGIC.length)) !== MAGIC) {
    damaged(file.length === 0 ? "it is empty" : `it does not start with "${MAGIC}"`);
  }
  if (file.length < Header.SIZE) damaged("it is cut off");
  if (file[Header.Format] > FORMAT) {
    const message = `The save is in format ${file[Header.Format]}, and this release of Sprocket reads up to ${FORMAT}.`;
    throw new SprocketError("UNSUPPORTED_FORMAT", message);
  }
  const header = new DataView(file.buffer, file.byteOffset);
  if (file[Header.Format] === 0 || header.getUint32(Header.Format, true) >>> 8 > 1) damaged("its header is wrong");
  return header;
}

/** The text on a save's card, which can be read without unpacking the rest. */
export function cardOf(file: Uint8Array): string {
  const header = headerOf(file);
  const length = header.getUint32(Header.CardLength, true);
  if (length > MAX_CARD_BYTES || length % 4 !== 0) damaged("its header is wrong");
  const card = new Uint8Array(file.subarray(Header.SIZE, Header.SIZE + length));
  if (card.length < length) damaged("it is cut off");
  if (checksumOf(card) !== header.getUint32(Header.CardChecksum, true)) damaged("it has been changed");
  return new TextDecoder().decode(card).trimEnd();
}

/** The same save, with this text on its card. */
export function withCard(file: Uint8Array, text: string): Uint8Array<ArrayBuffer> {
  const letters = new TextEncoder().encode(text);
  if (letters.length > MAX_CARD_BYTES) overLimit(`${MAX_CARD_BYTES / MIB} MiB of label and thumbnail`);
  const card = new Uint8Array(wordAligned(letters.length)).fill(" ".charCodeAt(0));
  card.set(letters);
  const body = bodyOf(file);
  const result = new Uint8Array(Header.SIZE + card.length + body.length);
  result.set(file.subarray(0, Header.SIZE));
  result.set(card, Header.SIZE);
  result.set(body, Header.SIZE + card.length);
  const header = new DataView(result.buffer);
  header.setUint32(Header.CardLength, card.length, true);
  header.setUint32(Header.CardChecksum, checksumOf(card), true);
  return result;
}

function bodyOf<File extends ArrayBufferLike>(file: Uint8Array<File>): Uint8Array<File> {
  return file.subarray(Header.SIZE + headerOf(file).getUint32(Header.CardLength, true));
}

/** Checks that a file is a whole save, and gives what it holds. */
export async function readSave(source: SaveSource, { mayShare = false } = {}): Promise<SaveDocument> {
  const file = await bytesOfSave(source);
  const header = headerOf(file);
  cardOf(file);
  const jsonLength = header.getUint32(Header.JsonLength, true);
  const binaryLength = header.getUint32(Header.BinaryLength, true);
  const checksum = header.getUint32(Header.Checksum, true);
  checkSizes(jsonLength, binaryLength);

  const size = wordAligned(jsonLength) + binaryLength;
  const rest = bodyOf(file);
  // A copy starts on a word, and stays as it is while a game's assets load.
  const isShared = mayShare && rest.byteOffset % 4 === 0;
  const body = file[Header.IsGzipped] ? await gunzip(rest, size) : isShared ? rest : new Uint8Array(rest);
  if (body.length < size) damaged("it is cut off");
  if (body.length > size || checksumOf(body) !== checksum) damaged("it has been changed");
  const { facts, graph } = parse(body.subarray(0, jsonLength));
  return { facts, graph: checkGraph(graph), binary: body.subarray(wordAligned(jsonLength)) };
}

function parse(json: Uint8Array): { facts?: unknown; graph?: unknown } {
  try {
    return Object(JSON.parse(new TextDecoder().decode(json)));
  } catch (cause) {
    return damaged("its objects are not JSON", cause);
  }
}

/** It stops as soon as there is more than `size`. */
async function gunzip(packed: Uint8Array<ArrayBuffer>, size: number): Promise<Uint8Array> {
  const body = new Uint8Array(size);
  let length = 0;
  function write(chunk: Uint8Array): void {
    body.set(chunk, length);
    length += chunk.length;
  }
  try {
    await new Blob([packed])
      .stream()
      .pipeThrough(new DecompressionStream("gzip"))
      .pipeTo(new WritableStream({ write }));
  } catch (cause) {
    damaged("it is cut off or has been changed", cause);
  }
  return body.subarray(0, length);
}
