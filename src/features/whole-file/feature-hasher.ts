// scikit-learn's FeatureHasher: a name's MurmurHash3 picks a column, and a sign.

const encoder = new TextEncoder();
/** Holds the longest name: two library names and a function's, each of 512 bytes at most. */
const scratch = new Uint8Array(2048);
const words = new DataView(scratch.buffer);

function rotate(value: number, bits: number): number {
  return (value << bits) | (value >>> (32 - bits));
}

function scramble(word: number): number {
  return Math.imul(rotate(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593);
}

/** MurmurHash3_x86_32 of the name's UTF-8, with seed 0, as a signed number. */
export function murmurHash(name: string): number {
  const length = encoder.encodeInto(name, scratch).written;
  let hash = 0;
  let at = 0;
  for (; at + 4 <= length; at += 4) {
    hash = (Math.imul(rotate(hash ^ scramble(words.getInt32(at, true)), 13), 5) + 0xe6546b64) | 0;
  }
  let tail = 0;
  for (let last = length - 1; last >= at; last--) tail = (tail << 8) | scratch[last];
  hash ^= scramble(tail) ^ length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

export function addHashed(columns: Float64Array, name: string, value = 1): void {
  const hash = murmurHash(name);
  columns[Math.abs(hash) % columns.length] += hash < 0 ? -value : value;
}

/** With `alternate_sign=False`. */
export function countHashed(columns: Float64Array, name: string): void {
  columns[Math.abs(murmurHash(name)) % columns.length]++;
}
