const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Folds a 32-bit word into a digest. The constants are those of MurmurHash3's finalizer, by Austin Appleby. */
export function mixWord(hash: number, word: number): number {
  hash = (hash + 0x9e3779b9) ^ word;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

export function mixNumber(hash: number, value: number): number {
  // Machines disagree on the bits of NaN.
  if (Number.isNaN(value)) return mixWord(hash, -1);
  bits.setFloat64(0, value);
  return mixWord(mixWord(hash, bits.getInt32(0)), bits.getInt32(4));
}

export function mixText(hash: number, text: string): number {
  for (let index = 0; index < text.length; index++) hash = mixWord(hash, text.charCodeAt(index));
  return mixWord(hash, text.length);
}

/** `bytes` must start on a word of its buffer. */
export function mixBytes(hash: number, bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  for (let index = 0; index < words.length; index++) hash = mixWord(hash, words[index]);
  for (let index = 4 * words.length; index < bytes.length; index++) hash = mixWord(hash, bytes[index]);
  return mixWord(hash, bytes.length);
}
