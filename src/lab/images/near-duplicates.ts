import type { Picture } from '../../core/features/picture.ts';

const BLOCK_PIXELS = 64;
/** A block with fewer distinct values is padding or a table, and is alike in any file. */
const LEAST_DISTINCT_VALUES = 16;
/** Near-duplicates share at least this much of their blocks (Jaccard's index). */
const LEAST_SHARED = 0.5;

export type Fingerprint = Set<string>;

/** The telling blocks of a picture with a byte in each pixel, such as the head image. */
export function fingerprintOf({ pixels }: Picture): Fingerprint {
  const blocks: Fingerprint = new Set();
  for (let at = 0; at < pixels.length; at += BLOCK_PIXELS) {
    const block = pixels.subarray(at, at + BLOCK_PIXELS);
    if (new Set(block).size > LEAST_DISTINCT_VALUES) blocks.add(String.fromCharCode(...block));
  }
  return blocks;
}

/** A group number for each fingerprint. A chain of near-duplicates is one group. */
export function groupNearDuplicates(fingerprints: Fingerprint[]): number[] {
  const parents = fingerprints.map((_, i) => i);
  const rootOf = (i: number): number => {
    while (parents[i] !== i) i = parents[i] = parents[parents[i]];
    return i;
  };
  const holders = new Map<string, number[]>();
  fingerprints.forEach((blocks, i) => {
    const shared = new Map<number, number>();
    for (const block of blocks) {
      const earlier = holders.get(block) ?? [];
      for (const other of earlier) shared.set(other, (shared.get(other) ?? 0) + 1);
      earlier.push(i);
      holders.set(block, earlier);
    }
    for (const [other, count] of shared) {
      const union = blocks.size + fingerprints[other].size - count;
      if (count / union >= LEAST_SHARED) parents[rootOf(i)] = rootOf(other);
    }
  });
  return parents.map((_, i) => rootOf(i));
}
