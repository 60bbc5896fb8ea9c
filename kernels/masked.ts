// Counts the places in a block that have given bytes, of which only some bits may be fixed.
import { BLOCK, STATE } from './memory';

function isAt(start: usize, size: usize): bool {
  for (let i: usize = 0; i < size; i++) {
    if ((load<u8>(start + i) & load<u8>(STATE + size + i)) != load<u8>(STATE + i)) return false;
  }
  return true;
}

/**
 * The state is `size` bytes and then their masks. Those at `first` and `second` are compared at 16
 * places at once. `lead` is how many bytes before the block a match may start. It stops at `most`.
 */
export function countMasked(
  length: i32,
  lead: i32,
  size: i32,
  first: i32,
  second: i32,
  most: i32,
): i32 {
  const firstValue = v128.load8_splat(STATE + first);
  const firstMask = v128.load8_splat(STATE + size + first);
  const secondValue = v128.load8_splat(STATE + second);
  const secondMask = v128.load8_splat(STATE + size + second);
  let count = 0;
  const last = BLOCK + length - size;
  for (let at = BLOCK - lead; at <= last; at += 16) {
    const hasFirst = i8x16.eq(v128.and(v128.load(at + first), firstMask), firstValue);
    const hasSecond = i8x16.eq(v128.and(v128.load(at + second), secondMask), secondValue);
    for (let lanes = i8x16.bitmask(v128.and(hasFirst, hasSecond)); lanes != 0; lanes &= lanes - 1) {
      const start = at + ctz(lanes);
      if (start <= last && isAt(start, size) && ++count == most) return count;
    }
  }
  return count;
}
