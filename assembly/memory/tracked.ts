// Notes where long lists are written, so that snapshots and hashes need to read only that.
//
// The write map has a byte for each cell of memory, and wraps around: two cells may share one, which only costs a
// needless copy. The host reads the map and clears it.

/** A cell is 4 KiB. @host */
export const WRITE_CELL_BITS = 12;
/** In bytes. @host */
export const WRITE_MAP_SIZE = 32 * 1024;
/** Everything below is kept for the constants of games' own kernels. @host */
export const WRITE_MAP = 128 * 1024;

/** It looks first, so that threads do not fight over the map's cache lines. @inline */
export function noteWrite(record: usize): void {
  const cell = (record >> WRITE_CELL_BITS) & (WRITE_MAP_SIZE - 1);
  if (load<u8>(cell, WRITE_MAP) == 0) store<u8>(cell, 1, WRITE_MAP);
}

/**
 * A record of which a world may have very many that seldom change. The build makes every assignment to one of its
 * fields call `noteWrite`, and so does taking it from a pool. Code that stores into it in any other way must call that.
 */
@unmanaged
export class Tracked {}

/** A tracked record that mostly serves as scratch, so its assignments note nothing. Code that changes a listed one must. */
@unmanaged
export class SelfTracked extends Tracked {}

/** Known when it is compiled. @inline */
export function isTracked<T>(): bool {
  if (isReference<T>()) return changetype<T>(0) instanceof Tracked;
  else return false;
}
