// A set of any size as 64 letters (b-bit MinHash: Li and König, 2010), and how alike two sets are.

export const SKETCH_LETTERS = 64;
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const FNV = { offset: 0x811c9dc5, prime: 0x01000193 };
const GOLDEN_RATIO = 0x9e3779b1;

/** FNV-1a, for sketches and hash tables. */
export function hashText(text: string, from = 0, until = text.length): number {
  let hash = FNV.offset;
  for (let i = from; i < until; i++) hash = Math.imul(hash ^ text.charCodeAt(i), FNV.prime);
  return hash >>> 0;
}

/** Libraries store these, so changed output needs a new version of the library file. */
export function sketchOf(members: string[]): string {
  const least = new Uint32Array(SKETCH_LETTERS).fill(2 ** 32 - 1);
  for (const member of members) {
    const hash = hashText(member);
    for (let draw = 0; draw < SKETCH_LETTERS; draw++) {
      let mixed = Math.imul(hash ^ Math.imul(draw + 1, GOLDEN_RATIO), GOLDEN_RATIO);
      mixed = Math.imul(mixed ^ (mixed >>> 15), GOLDEN_RATIO);
      least[draw] = Math.min(least[draw], (mixed ^ (mixed >>> 16)) >>> 0);
    }
  }
  return Array.from(least, (value) => LETTERS[value % LETTERS.length]).join('');
}

/** Estimates the share of their members that two sets have in common (Jaccard's index). */
export function sharedShare(a: string, b: string): number {
  let same = 0;
  for (let i = 0; i < SKETCH_LETTERS; i++) if (a.charCodeAt(i) === b.charCodeAt(i)) same++;
  return same / SKETCH_LETTERS;
}
