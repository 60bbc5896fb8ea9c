// Looks up every run of two, four and eight bytes of a block in a set of keys.
//
// A set is a Bloom filter of 2 ** FILTER_BITS bits, and then a hash table of 2 ** `bits` slots. A slot
// holds a key, and the number of the last search that found it.
import { BLOCK } from './memory';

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
  const slot = slotOf(set, bits, key);
  if (load<u32>(slot) == 0 || load<u32>(slot, 4) == search) return found;
  store<u32>(slot, search, 4);
  store<u32>(found, key);
  return found + 4;
}

const BATCH_BYTES: usize = 1024;
/** The keys of a batch that passed the filter. Collecting them needs no branch, which would often be guessed wrong. */
const PASSED = memory.data(3 * 4 * <i32>BATCH_BYTES + 4, 16);

function sift(set: usize, key: u32, next: usize): usize {
  store<u32>(next, key);
  return next + (passesFilter(set, key) << 2);
}

/** Appends the keys that this search has not found before to the list that ends at `found`. Returns its new end. */
export function findGrams(length: i32, set: usize, bits: i32, search: u32, found: usize): usize {
  const end = BLOCK + length;
  for (let start = BLOCK; start < end; start += BATCH_BYTES) {
    let next = PASSED;
    for (let at = start + 1, last = min(end, start + BATCH_BYTES); at <= last; at++) {
      const window = windowAt(at);
      next = sift(set, keyOf(window), next);
      next = sift(set, keyOf(window >> 32), next);
      next = sift(set, keyOf(window >> 48), next);
    }
    for (let key = PASSED; key < next; key += 4) {
      found = note(set, bits, search, load<u32>(key), found);
    }
  }
  return found;
}
