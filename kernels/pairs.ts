// Finds the places in a block where one of a few pairs of bytes ends.
import { BLOCK, STATE } from './memory';

/** The state is `count` pairs. Returns the first place from `start` on of a pair's second byte, or -1. */
export function findPair(start: i32, length: i32, count: i32): i32 {
  for (let from = start; from < length; from += 16) {
    const firsts = v128.load(BLOCK + from - 1);
    const seconds = v128.load(BLOCK + from);
    let hits = i8x16.splat(0);
    for (let pair = STATE; pair < STATE + 2 * count; pair += 2) {
      const isFirst = i8x16.eq(firsts, v128.load8_splat(pair));
      hits = v128.or(hits, v128.and(isFirst, i8x16.eq(seconds, v128.load8_splat(pair, 1))));
    }
    if (!v128.any_true(hits)) continue;
    const place = from + ctz(i8x16.bitmask(hits));
    return place < length ? place : -1;
  }
  return -1;
}
