// Looks up every run of two, four and eight bytes of a block in a set of keys.
//
// A set is a Bloom filter of 2 ** FILTER_BITS bits, and then a hash table of 2 ** `bits` slots. A slot
// holds a key, and the number of the last search that found it.
import { BATCH, BATCH_BYTES, BLOCK } from './memory';

/** Makes the two cases of each letter alike, which serves strings marked `nocase`. */
const FOLD_CASE: u64 = 0x2020202020202020;
const FILTER_BITS = 21;
export const GRAM_FILTER_BYTES = 1 << (FILTER_BITS - 3);

/** Keys have 30 bits, which JavaScript holds without allocating, and are never 0. A clash costs only time. */
function keyOf(gram: u64): u32 {
  return (<u32>((gram * 0x9e3779b97f4a7c15) >> 34)) | 1;
}

/** The eight bytes that end at `end`, so that a shorter gram is in the high bits. */
function windowAt(end: usize): u64 {
  return load<u64>(end - 8) | FOLD_CASE;
}

/** Of the gram that fills the block. */
export function gramKey(size: i32): u32 {
  return keyOf(windowAt(BLOCK + size) >> (64 - 8 * size));
}

function passesFilter(set: usize, key: u32): u32 {
  const bit = key >> (30 - FILTER_BITS);
  return (load<u32>(set + ((bit >> 5) << 2)) >> bit) & 1;
}

/** The slot that holds the key, or the empty one where it would go. */
function slotOf(set: usize, bits: i32, key: u32): usize {
  let index = key >> 1;
  let slot: usize;
  do slot = set + GRAM_FILTER_BYTES + ((index++ & ((1 << bits) - 1)) << 3);
  while (load<u32>(slot) != key && load<u32>(slot) != 0);
  return slot;
}

export function addGram(set: usize, bits: i32, key: u32): void {
  const bit = key >> (30 - FILTER_BITS);
  const word = set + ((bit >> 5) << 2);
  store<u32>(word, load<u32>(word) | (1 << bit));
  store<u32>(slotOf(set, bits, key), key);
}

function note(set: usize, bits: i32, search: u32, key: u32, found: usize): usize {
  if (!passesFilter(set, key)) return found;
  const slot = slotOf(set, bits, key);
  if (load<u32>(slot) == 0 || load<u32>(slot, 4) == search) return found;
  store<u32>(slot, search, 4);
  store<u32>(found, key);
  return found + 4;
}

/** A flag for each pair of bytes. Pairs are too common to be looked up at every place. */
const PAIRS = memory.data(0x10000, 16);

/** Writes a byte to the batch for each place: whether a gram that ends there passes the filter. */
function sift(set: usize, start: usize, count: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const window = windowAt(start + i + 1);
    store<u8>(<usize>(window >> 48), 1, PAIRS);
    store<u8>(i, passesFilter(set, keyOf(window)) | passesFilter(set, keyOf(window >> 32)), BATCH);
  }
  v128.store(count, i8x16.splat(0), BATCH);
}

function flagsAt(at: usize): i32 {
  return i8x16.bitmask(i8x16.ne(v128.load(at), i8x16.splat(0)));
}

/**
 * Appends the keys that this search has not found before to the list that ends at `found`, and
 * returns its new end. Pairs wait for `findPairGrams`, which must follow the file's last block.
 */
export function findGrams(length: usize, set: usize, bits: i32, search: u32, found: usize): usize {
  let last: u64 = 0;
  for (let from: usize = 0; from < length; from += BATCH_BYTES) {
    const count = min<usize>(BATCH_BYTES, length - from);
    sift(set, BLOCK + from, count);
    for (let i: usize = 0; i < count; i += 16) {
      for (let flags = flagsAt(BATCH + i); flags != 0; flags &= flags - 1) {
        const window = windowAt(BLOCK + from + i + ctz(flags) + 1);
        // Padding passes the filter at every place.
        if (window == last) continue;
        last = window;
        found = note(set, bits, search, keyOf(window), found);
        found = note(set, bits, search, keyOf(window >> 32), found);
      }
    }
  }
  return found;
}

export function findPairGrams(set: usize, bits: i32, search: u32, found: usize): usize {
  for (let pair: usize = 0; pair < 0x10000; pair += 16) {
    for (let flags = flagsAt(PAIRS + pair); flags != 0; flags &= flags - 1) {
      found = note(set, bits, search, keyOf(pair + ctz(flags)), found);
    }
  }
  memory.fill(PAIRS, 0, 0x10000);
  return found;
}
