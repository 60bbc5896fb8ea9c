// Groups files that share most of their first bytes, by MinHash.

const BLOCK_BYTES = 64;
/** A block with fewer distinct values is padding or a table, and is alike in any file. */
const LEAST_DISTINCT_VALUES = 16;
/** Near-duplicates share at least this much of their blocks (Jaccard's index). */
const LEAST_SHARED = 0.5;
/** Such a pair agrees on both MinHashes of a band one time in four, and in none 1 in 100,000. */
const BANDS = 40;
/** A band that many files agree on says little, and comparing them all would take squared time. */
const MAX_RIVALS = 4;
const FNV = { offset: 0x811c9dc5, prime: 0x01000193 };
const GOLDEN_RATIO = 0x9e3779b1;

/** The sorted hashes of a file's distinctive blocks. */
export type BlockHashes = Int32Array;

/** Of a file's first bytes, such as the head image's pixels. */
export function blockHashesOf(head: Uint8Array): BlockHashes {
  const hashes = new Set<number>();
  const lastSeenAt = new Int32Array(256).fill(-1);
  for (let at = 0; at < head.length; at += BLOCK_BYTES) {
    let [hash, distinct] = [FNV.offset | 0, 0];
    for (let i = at; i < at + BLOCK_BYTES; i++) {
      const byte = i < head.length ? head[i] : 0;
      hash = Math.imul(hash ^ byte, FNV.prime);
      if (lastSeenAt[byte] !== at) distinct++;
      lastSeenAt[byte] = at;
    }
    if (distinct > LEAST_DISTINCT_VALUES) hashes.add(hash);
  }
  return Int32Array.from(hashes).sort();
}

function areNear(a: BlockHashes, b: BlockHashes): boolean {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (a[i] === b[j]) shared++;
    if (a[i] < b[j]) i++;
    else j++;
  }
  return shared / (a.length + b.length - shared) >= LEAST_SHARED;
}

/** Two files give the same value as often as Jaccard's index says. */
function minHash(blocks: BlockHashes, draw: number): number {
  const salt = Math.imul(draw + 1, GOLDEN_RATIO);
  let least = Infinity;
  for (let i = 0; i < blocks.length; i++) {
    const mixed = Math.imul(blocks[i] ^ salt, GOLDEN_RATIO);
    least = Math.min(least, Math.imul(mixed ^ (mixed >>> 15), GOLDEN_RATIO));
  }
  return least;
}

/** A group number for each file. A chain of near-duplicates is one group. */
export function groupNearDuplicates(files: BlockHashes[]): number[] {
  const parents = files.map((_, i) => i);
  const rootOf = (i: number): number => {
    while (parents[i] !== i) i = parents[i] = parents[parents[i]];
    return i;
  };
  const compared = files.map(() => new Set<number>());
  for (let band = 0; band < BANDS; band++) {
    const buckets = new Map<string, number[]>();
    files.forEach((blocks, i) => {
      if (blocks.length === 0) return;
      const key = `${minHash(blocks, 2 * band)} ${minHash(blocks, 2 * band + 1)}`;
      const rivals = buckets.get(key) ?? [];
      for (const other of rivals) {
        if (rootOf(other) === rootOf(i) || compared[i].has(other)) continue;
        compared[i].add(other);
        if (areNear(blocks, files[other])) parents[rootOf(i)] = rootOf(other);
      }
      buckets.set(key, [i, ...rivals].slice(0, MAX_RIVALS));
    });
  }
  return parents.map((_, i) => rootOf(i));
}
