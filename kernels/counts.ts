// Counts a block's byte values, and adds it up by columns.
import { BLOCK, STATE } from './memory';

/** Four sets, because in a run of one value each count would wait for the last. */
const TALLIES = memory.data(4 * 1024, 16);

function tally(set: usize, byte: u32): void {
  const at = TALLIES + 1024 * set + (byte << 2);
  store<i32>(at, load<i32>(at) + 1);
}

function addToTotals(totals: usize, counts: v128): void {
  const high = i32x4.shuffle(counts, counts, 2, 3, 2, 3);
  v128.store(totals, f64x2.add(v128.load(totals), f64x2.convert_low_i32x4_s(counts)));
  v128.store(totals, f64x2.add(v128.load(totals, 16), f64x2.convert_low_i32x4_s(high)), 16);
}

/** The state is a float for each byte value. */
export function addByteCounts(length: i32): void {
  const end = BLOCK + length;
  let at = BLOCK;
  for (; at + 4 <= end; at += 4) {
    const word = load<u32>(at);
    tally(0, word & 0xff);
    tally(1, (word >> 8) & 0xff);
    tally(2, (word >> 16) & 0xff);
    tally(3, word >> 24);
  }
  for (; at < end; at++) tally(0, load<u8>(at));
  for (let offset: usize = 0; offset < 1024; offset += 16) {
    const from = TALLIES + offset;
    const first = i32x4.add(v128.load(from), v128.load(from, 1024));
    const second = i32x4.add(v128.load(from, 2048), v128.load(from, 3072));
    addToTotals(STATE + 2 * offset, i32x4.add(first, second));
  }
  memory.fill(TALLIES, 0, 4 * 1024);
}

/** So many rows of 255 still fit in 16 bits. */
const ROWS_AT_ONCE: usize = 256;

function addRows(start: usize, end: usize, width: usize): void {
  for (let column: usize = 0; column < width; column += 16) {
    let left = i16x8.splat(0);
    let right = left;
    for (let at = start + column; at < end; at += width) {
      const bytes = v128.load(at);
      left = i16x8.add(left, i16x8.extend_low_i8x16_u(bytes));
      right = i16x8.add(right, i16x8.extend_high_i8x16_u(bytes));
    }
    const totals = STATE + 8 * column;
    addToTotals(totals, i32x4.extend_low_i16x8_u(left));
    addToTotals(totals + 32, i32x4.extend_high_i16x8_u(left));
    addToTotals(totals + 64, i32x4.extend_low_i16x8_u(right));
    addToTotals(totals + 96, i32x4.extend_high_i16x8_u(right));
  }
}

/** The state is a float for each column. `width` is a multiple of 16, and the block starts in `column`. */
export function addColumnSums(length: i32, width: usize, column: usize): void {
  const end = BLOCK + length;
  for (let at = BLOCK; at < end;) {
    if (column == 0 && at + width <= end) {
      const bytes = min(ROWS_AT_ONCE, (end - at) / width) * width;
      addRows(at, at + bytes, width);
      at += bytes;
    } else {
      const total = STATE + 8 * column;
      store<f64>(total, load<f64>(total) + <f64>load<u8>(at++));
      if (++column == width) column = 0;
    }
  }
}
