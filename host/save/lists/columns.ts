// Turns records into a column for each field, and back. Columns do not depend on where a build puts its fields, and
// they compress far better than rows.

import { damaged, quoted } from "../file/refusals.js";

const SIZES: Readonly<Record<string, number>> = {
  bool: 1,
  i8: 1,
  u8: 1,
  i16: 2,
  u16: 2,
  i32: 4,
  u32: 4,
  usize: 4,
  f32: 4,
  i64: 8,
  u64: 8,
  f64: 8,
  v128: 16,
};

/** The types that a field may change between, from one release to the next. */
const NUMBERS = {
  bool: "Uint8",
  i8: "Int8",
  u8: "Uint8",
  i16: "Int16",
  u16: "Uint16",
  i32: "Int32",
  u32: "Uint32",
  f32: "Float32",
  f64: "Float64",
} as const;

/** Rows are taken a block at a time, so that each stays in the cache while all its fields are copied. */
const BLOCK_ROWS = 128;

export function sizeOf(type: string): number {
  const size = Object.hasOwn(SIZES, type) ? SIZES[type] : Number(/^(\d{1,7}) bytes$/.exec(type)?.[1]);
  return size >= 0 ? size : damaged(`${quoted(type)} is no type of field`);
}

/** Where one field's values are. Offsets and strides count bytes. */
export interface Column {
  readonly type: string;
  readonly offset: number;
  readonly stride: number;
}

/** Copies `count` values for each pair of columns. Both arrays start on a word. */
export function copyColumns(from: Uint8Array, to: Uint8Array, pairs: readonly [Column, Column][], count: number): void {
  const [fromWords, toWords] = [from, to].map(
    (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2),
  );
  const lanes: number[] = [];
  for (const [source, target] of pairs) {
    const size = sizeOf(source.type);
    if (source.type !== target.type) convert(from, to, source, target, count);
    else if (source.stride === size && target.stride === size)
      to.set(from.subarray(source.offset, source.offset + count * size), target.offset);
    else if ((size | source.offset | source.stride | target.offset | target.stride) & 3)
      copyBytes(from, to, source, target, count);
    else {
      for (let at = 0; at < size; at += 4) {
        lanes.push((source.offset + at) >> 2, source.stride >> 2, (target.offset + at) >> 2, target.stride >> 2);
      }
    }
  }
  copyWords(fromWords, toWords, Int32Array.from(lanes), count);
}

/** `lanes` has four numbers for each word of a row: its index and stride in `from`, and then in `to`. */
function copyWords(from: Int32Array, to: Int32Array, lanes: Int32Array, count: number): void {
  for (let first = 0; first < count; first += BLOCK_ROWS) {
    const rows = Math.min(BLOCK_ROWS, count - first);
    for (let lane = 0; lane < lanes.length; lane += 4) {
      const fromStride = lanes[lane + 1];
      const toStride = lanes[lane + 3];
      let source = lanes[lane] + first * fromStride;
      let target = lanes[lane + 2] + first * toStride;
      for (let row = 0; row < rows; row++, source += fromStride, target += toStride) to[target] = from[source];
    }
  }
}

function copyBytes(from: Uint8Array, to: Uint8Array, source: Column, target: Column, count: number): void {
  const [fromStride, toStride] = [source.stride, target.stride];
  for (let at = sizeOf(source.type) - 1; at >= 0; at--) {
    const [first, start] = [source.offset + at, target.offset + at];
    for (let row = 0; row < count; row++) to[start + row * toStride] = from[first + row * fromStride];
  }
}

function convert(from: Uint8Array, to: Uint8Array, source: Column, target: Column, count: number): void {
  const [read, write] = [source, target].map(({ type }) =>
    Object.hasOwn(NUMBERS, type)
      ? NUMBERS[type as keyof typeof NUMBERS]
      : damaged(`a field of ${source.type} is now one of ${target.type}`),
  );
  const [input, output] = [from, to].map((bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  for (let row = 0; row < count; row++) {
    const value = input[`get${read}`](source.offset + row * source.stride, true);
    output[`set${write}`](target.offset + row * target.stride, value, true);
  }
}
