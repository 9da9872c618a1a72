// Gzip finds few repeats in wasm, because like runs of instructions differ in their operands. With each kind of operand
// moved to a stream of its own, a module compresses to a sixth less. The build splits it, and the page joins it again.

const enum Stream {
  Opcodes,
  Reads,
  Writes,
  Offsets,
  VectorOffsets,
  Integers,
  Callees,
  Constants,
  Shuffles,
}

const enum Opcode {
  Call = 0x10,
  LocalGet = 0x20,
  LocalSet = 0x21,
  LocalTee = 0x22,
  FirstLoad = 0x28,
  LastStore = 0x3e,
  I32Const = 0x41,
  F32Const = 0x43,
  Vector = 0xfd,
}

/** What follows `Opcode.Vector`. The loads come before the store. */
const enum VectorOpcode {
  Store = 11,
  Const = 12,
  Shuffle = 13,
}

/**
 * Calls `take` for each of `length` bytes in turn, with the stream that it belongs to, and is given the byte. It reads
 * everything as instructions. Where that is wrong it only compresses worse, since splitting and joining are wrong alike.
 */
export function walkStreams(length: number, take: (stream: number) => number): void {
  const byte = (stream: Stream): number => (length-- > 0 ? take(stream) : 0);
  const bytes = (stream: Stream, count: number): void => {
    while (count-- > 0) byte(stream);
  };
  /** In LEB128. Gives its first byte. */
  const integer = (stream: Stream): number => {
    const first = byte(stream);
    for (let last = first; last > 127;) last = byte(stream);
    return first;
  };
  const alignmentAndOffset = (stream: Stream): void => {
    byte(Stream.Opcodes);
    integer(stream);
  };

  while (length > 0) {
    const opcode: Opcode = byte(Stream.Opcodes);
    if (opcode === Opcode.LocalGet) integer(Stream.Reads);
    else if (opcode === Opcode.LocalSet || opcode === Opcode.LocalTee) integer(Stream.Writes);
    else if (opcode >= Opcode.FirstLoad && opcode <= Opcode.LastStore) alignmentAndOffset(Stream.Offsets);
    else if (opcode === Opcode.I32Const) integer(Stream.Integers);
    else if (opcode === Opcode.F32Const) bytes(Stream.Constants, 4);
    else if (opcode === Opcode.Call) integer(Stream.Callees);
    else if (opcode === Opcode.Vector) {
      const vector: VectorOpcode = integer(Stream.Opcodes);
      if (vector <= VectorOpcode.Store) alignmentAndOffset(Stream.VectorOffsets);
      else if (vector === VectorOpcode.Const) bytes(Stream.Constants, 16);
      else if (vector === VectorOpcode.Shuffle) bytes(Stream.Shuffles, 16);
    }
  }
}

/** A module from its streams, which lie end to end from the given starts. */
export function joinStreams(streams: Uint8Array, starts: readonly number[]): Uint8Array<ArrayBuffer> {
  const module = new Uint8Array(streams.length);
  const next = [...starts];
  let length = 0;
  walkStreams(streams.length, (stream) => (module[length++] = streams[next[stream]++]));
  return module;
}
