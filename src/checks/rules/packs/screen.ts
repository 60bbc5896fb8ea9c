// Finds the few rules that could match a file, so that YARA-X need not compile or run the others.
// A rule's strings are reduced to n-grams, and its condition to which of those must be present.

/** The key of an n-gram, or the name of a probe: a small rule that stands in for many rules' hash checks. */
export type Clue = number | string;
/** A clue that must be found, a size not to exceed, or `[n, ...needs]`: at least n of those needs. */
export type Prefilter = Clue | { maxSize: number } | [number, ...Prefilter[]];

export const NO_PREFILTER: Prefilter = [0];
export const GRAM_SIZES = [8, 4, 2];

/** Makes the two cases of each letter alike, which serves strings marked `nocase`. */
const FOLD_CASE = 0x20;
// Keys have 30 bits, which JavaScript engines hold without allocating. A clash costs only time.
const KEY_BITS = 30;
const FILTER_BITS = 22;

const shortKey = (word: number): number => Math.imul(word, 0x9e3779b1) >>> (32 - KEY_BITS);
const longKey = (older: number, word: number): number =>
  shortKey(Math.imul(older ^ (older >>> 15), 0x85ebca6b) ^ word);
const wordOf = (bytes: Uint8Array): number =>
  bytes.reduce((word, byte) => (word << 8) | byte | FOLD_CASE, 0);

/** `gram` has one of the `GRAM_SIZES`. */
export function gramKey(gram: Uint8Array): number {
  if (gram.length <= 4) return shortKey(wordOf(gram));
  return longKey(wordOf(gram.subarray(0, 4)), wordOf(gram.subarray(4)));
}

/** Stands for a file's first two bytes, such as "MZ". It is negative, so no n-gram has it. */
export function startKey([first = 0, second = 0]: Uint8Array): number {
  return -1 - (first << 8) - second;
}

function isMet(need: Prefilter, clues: Set<Clue>, size: number): boolean {
  if (typeof need !== 'object') return clues.has(need);
  if (!Array.isArray(need)) return size <= need.maxSize;
  let lacking = need[0];
  for (let i = 1; lacking > 0 && i + lacking <= need.length; i++) {
    if (isMet(need[i], clues, size)) lacking--;
  }
  return lacking === 0;
}

export class Screen {
  private readonly wanted = new Set<number>();
  /** A Bloom filter of `wanted`, which is several times quicker to ask. */
  private readonly filter = new Uint8Array(2 ** FILTER_BITS / 8);

  constructor(private readonly needs: Prefilter[]) {
    const add = (need: Prefilter): void => {
      if (Array.isArray(need)) return need.slice(1).forEach(add);
      if (typeof need !== 'number' || need < 0) return;
      const bit = need >>> (KEY_BITS - FILTER_BITS);
      this.filter[bit >>> 3] |= 1 << (bit & 7);
      this.wanted.add(need);
    };
    needs.forEach(add);
  }

  /** The keys in these bytes that some rule needs, found in one pass. */
  findClues(bytes: Uint8Array): Set<Clue> {
    const { filter, wanted } = this;
    const clues = new Set<Clue>([startKey(bytes)]);
    const note = (key: number): void => {
      const bit = key >>> (KEY_BITS - FILTER_BITS);
      if (filter[bit >>> 3] & (1 << (bit & 7)) && wanted.has(key)) clues.add(key);
    };
    let older = 0;
    let word = 0;
    for (let i = 0; i < bytes.length; i++) {
      older = (older << 8) | (word >>> 24);
      word = (word << 8) | bytes[i] | FOLD_CASE;
      note(longKey(older, word));
      note(shortKey(word));
      note(shortKey(word & 0xffff));
    }
    return clues;
  }

  /** The indexes of the needs that are met. */
  pass(clues: Set<Clue>, size: number): number[] {
    return [...this.needs.keys()].filter((index) => isMet(this.needs[index], clues, size));
  }
}
