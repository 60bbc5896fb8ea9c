// Counts byte values, and gives their entropy.
import { eachBlock, kernels, withState } from './kernels.ts';

export const BYTE_VALUES = 256;

/** Adds how often each value occurs in `bytes`. */
export function countBytes(counts: Float64Array, bytes: Uint8Array): void {
  withState(counts, () => eachBlock(bytes, kernels().addByteCounts));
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
