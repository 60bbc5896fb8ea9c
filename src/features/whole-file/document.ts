// EMBER2024's features of a file that is not a PE file. All the groups of a PE's structure stay at zero.
import { ContentScanner, setContentFeatures } from './content.ts';
import { FEATURE_COUNT, START } from './layout.ts';

export function beginContentFeatures(head: Uint8Array): {
  update(chunk: Uint8Array): void;
  finish(): Float32Array;
} {
  const scanner = new ContentScanner();
  return {
    update: (chunk) => scanner.update(chunk),
    finish() {
      const vector = new Float64Array(FEATURE_COUNT);
      vector.set(head.subarray(0, 4), START.firstBytes);
      setContentFeatures(vector, scanner.finish());
      return new Float32Array(vector);
    },
  };
}
