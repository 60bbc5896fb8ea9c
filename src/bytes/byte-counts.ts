// Counts byte values, and gives their entropy.
export const BYTE_VALUES = 256;
const WORD_BYTES = 4;

/** One for each byte of a word, because a run of one value would make each count wait for the last. */
const tallies = new Int32Array(WORD_BYTES * BYTE_VALUES);

function tallyWords(words: Int32Array): void {
  // A local, so that a bundle does not look the array up for every byte.
  const tally = tallies;
  tally.fill(0);
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    tally[word & 0xff]++;
    tally[0x100 | ((word >>> 8) & 0xff)]++;
    tally[0x200 | ((word >>> 16) & 0xff)]++;
    tally[0x300 | (word >>> 24)]++;
  }
}

/** Adds how often each value occurs in `bytes`. */
export function countBytes(counts: Float64Array, bytes: Uint8Array): void {
  const start = Math.min(bytes.length, -bytes.byteOffset & (WORD_BYTES - 1));
  const wordCount = Math.floor((bytes.length - start) / WORD_BYTES);
  for (let i = 0; i < start; i++) counts[bytes[i]]++;
  if (wordCount > 0) {
    tallyWords(new Int32Array(bytes.buffer, bytes.byteOffset + start, wordCount));
    for (let i = 0; i < tallies.length; i++) counts[i & 0xff] += tallies[i];
  }
  for (let i = start + wordCount * WORD_BYTES; i < bytes.length; i++) counts[bytes[i]]++;
}

/** In bits a byte, from 0 to 8. */
export function shannonEntropy(counts: Float64Array): number {
  let total = 0;
  for (let value = 0; value < counts.length; value++) total += counts[value];
  let bits = 0;
  for (let value = 0; value < counts.length; value++) {
    if (counts[value] > 0) bits += (counts[value] / total) * Math.log2(total / counts[value]);
  }
  return bits;
}
