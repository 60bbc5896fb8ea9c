// ssdeep's rolling hash, which depends on the last seven bytes alone, and its hash of each piece.
import { BLOCK, STATE } from './memory';

const WINDOW_BYTES: u32 = 7;
const MIN_BLOCK_BYTES: u32 = 3;
/** The low six bits of FNV's prime, since no higher bit reaches a letter. */
const FNV_PRIME: u32 = 0x13;

/** Of the window that ends with the byte at `place` in the block. */
export function rollingHash(place: i32): u32 {
  let sum: u32 = 0;
  let shifted: u32 = 0;
  for (let age: u32 = 0; age < WINDOW_BYTES; age++) {
    const byte: u32 = load<u8>(BLOCK + place - age);
    sum += (WINDOW_BYTES + 1 - age) * byte;
    shifted ^= byte << (5 * age);
  }
  return sum + shifted;
}

/** The low 16 bits of the rolling hash at eight places in a row. */
function lowBits(at: usize): v128 {
  const first = at - 6;
  const b0 = v128.load8x8_u(first, 6);
  const b1 = v128.load8x8_u(first, 5);
  const b2 = v128.load8x8_u(first, 4);
  const b3 = v128.load8x8_u(first, 3);
  // Adding up the running sums weighs each byte by how new it is.
  const s1 = i16x8.add(b0, b1);
  const s2 = i16x8.add(s1, b2);
  const s3 = i16x8.add(s2, b3);
  const s4 = i16x8.add(s3, v128.load8x8_u(first, 2));
  const s5 = i16x8.add(s4, v128.load8x8_u(first, 1));
  const s6 = i16x8.add(s5, v128.load8x8_u(first));
  const newer = i16x8.add(i16x8.add(b0, s1), i16x8.add(s2, s3));
  const older = i16x8.add(i16x8.add(s4, s5), i16x8.add(s6, s6));
  const shifted = v128.xor(
    v128.xor(b0, i16x8.shl(b1, 5)),
    v128.xor(i16x8.shl(b2, 10), i16x8.shl(b3, 15)),
  );
  return i16x8.add(i16x8.add(newer, older), shifted);
}

/**
 * Writes the places from `start` on where a piece of block size 3 * 2 ** level ends, as integers to
 * the state. Returns how many, and stops once there are `most`.
 */
export function findSsdeepCuts(start: i32, length: i32, level: i32, most: i32): i32 {
  const mask: u32 = (1 << level) - 1;
  const masks = i16x8.splat(<i16>mask);
  let found = 0;
  for (let from = start; from < length; from += 8) {
    let lanes = i16x8.bitmask(i16x8.eq(v128.and(lowBits(BLOCK + from), masks), masks));
    for (; lanes != 0; lanes &= lanes - 1) {
      const place = from + ctz(lanes);
      const rolled = rollingHash(place);
      if (place >= length || (rolled & mask) != mask || rolled % MIN_BLOCK_BYTES != 2) continue;
      store<i32>(STATE + 4 * found, place);
      if (++found == most) return found;
    }
  }
  return found;
}

/** Carries on two hashes, which are the state's first two integers. */
export function hashSsdeepPieces(length: i32): void {
  let fine = load<u32>(STATE);
  let coarse = load<u32>(STATE, 4);
  for (let at = BLOCK, end = BLOCK + length; at < end; at++) {
    const byte: u32 = load<u8>(at);
    fine = (fine * FNV_PRIME) ^ byte;
    coarse = (coarse * FNV_PRIME) ^ byte;
  }
  store<u32>(STATE, fine);
  store<u32>(STATE, coarse, 4);
}
