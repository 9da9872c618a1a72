// A fast 32-bit digest for telling simulations apart, with the round and primes of Yann Collet's xxHash.

const PRIME_1: u32 = 0x9e3779b1;
const PRIME_2: u32 = 0x85ebca77;

/** @inline */
function mix(hash: u32, word: u32): u32 {
  return rotl<u32>(hash + word * PRIME_2, 13) * PRIME_1;
}

/** @inline */
function mix4(hashes: v128, words: v128): v128 {
  const sum = i32x4.add(hashes, i32x4.mul(words, i32x4.splat(PRIME_2)));
  return i32x4.mul(v128.or(i32x4.shl(sum, 13), i32x4.shr_u(sum, 32 - 13)), i32x4.splat(PRIME_1));
}

export function hashBytes(seed: u32, start: usize, size: usize): u32 {
  const end = start + size;
  let at = start;
  // Two chains, so that one multiplies while the other waits.
  let even = i32x4.splat(seed);
  let odd = even;
  for (; at + 32 <= end; at += 32) {
    even = mix4(even, v128.load(at));
    odd = mix4(odd, v128.load(at, 16));
  }
  const lanes = mix4(mix4(even, odd), even);
  let hash = mix(seed, u32(size));
  hash = mix(mix(hash, i32x4.extract_lane(lanes, 0)), i32x4.extract_lane(lanes, 1));
  hash = mix(mix(hash, i32x4.extract_lane(lanes, 2)), i32x4.extract_lane(lanes, 3));
  for (; at < end; at++) hash = mix(hash, load<u8>(at));
  return hash ^ (hash >> 15);
}
