// Finds many phrases at once: in any letter case, in ASCII or UTF-16, plain or under one XOR key.
//
// The differences between neighbouring characters are the same under every key, and but for one
// bit in either case. Only every fourth position is looked up, by the three differences there, so
// each phrase is filed under four positions in a row.
import { magic, viewOf } from '../../../bytes/bytes.ts';

export const MIN_PHRASE_LENGTH = 7;
const CASE_BIT = 0x20;
const FILTER_BITS = 18;
const BUCKET_MASK = 0x3fff;
const BATCH_BYTES = 16_384;
const EVEN_BYTES = 0x00ff_00ff;
const FREQUENT = /[etaoinsrlcdp ]|(.)\1/g;

export interface PhraseMatch {
  phrase: number;
  at: number;
  /** Bytes from one character to the next. */
  step: number;
  /** 0 for plain text. */
  key: number;
}

/** The hash, place and step of each candidate in a batch, of which eight bytes give three at most. */
const passed = new Int32Array((3 * 3 * BATCH_BYTES) / 8);

function pass(count: number, hash: number, at: number, step: number): number {
  passed[count] = hash;
  passed[count + 1] = at;
  passed[count + 2] = step;
  return count + 3;
}

/** Of four characters, the first in the lowest byte. */
function hashOf(word: number): number {
  return Math.imul((word ^ (word >>> 8)) & 0xdf_dfdf, 0x9e37_79b1) >>> (32 - FILTER_BITS);
}

/** Four characters from the even bytes of two words. */
function narrow(first: number, second: number): number {
  const low = first & EVEN_BYTES;
  const high = second & EVEN_BYTES;
  return ((low | (low >>> 8)) & 0xffff) | ((high | (high >>> 8)) << 16);
}

const isLetter = (code: number): boolean => (code | CASE_BIT) >= 0x61 && (code | CASE_BIT) <= 0x7a;

/** Where its least usual stretch starts, so that ordinary text seldom passes the filter. */
function rarestStart(phrase: string): number {
  const marked = phrase.toLowerCase().replace(FREQUENT, (found) => '\0'.repeat(found.length));
  let [best, bestScore, score] = [0, -1, 0];
  for (let end = 0; end < marked.length; end++) {
    const start = end - MIN_PHRASE_LENGTH + 1;
    score += Number(marked[end] !== '\0') - Number(start > 0 && marked[start - 1] !== '\0');
    if (start >= 0 && score > bestScore) [best, bestScore] = [start, score];
  }
  return best;
}

export class PhraseTable {
  private readonly filter = new Int32Array(2 ** (FILTER_BITS - 5));
  /** Each bucket's first entry, and each entry's next. Entry 0 ends a chain. */
  private readonly buckets = new Uint16Array(BUCKET_MASK + 1);
  private readonly next: Uint16Array;
  /** How far into its phrase an entry's four characters lie. */
  private readonly depths: Uint8Array;
  private readonly phrases: Uint8Array[];

  constructor(phrases: string[]) {
    this.phrases = phrases.map(magic);
    this.next = new Uint16Array(4 * phrases.length + 1);
    this.depths = new Uint8Array(this.next.length);
    this.phrases.forEach((bytes, phrase) => {
      const start = rarestStart(phrases[phrase]);
      const view = viewOf(bytes);
      for (let shift = 0; shift < 4; shift++) {
        const hash = hashOf(view.getInt32(start + shift, true));
        const [entry, bucket] = [4 * phrase + shift + 1, hash & BUCKET_MASK];
        this.filter[hash >>> 5] |= 1 << hash;
        this.depths[entry] = start + shift;
        this.next[entry] = this.buckets[bucket];
        this.buckets[bucket] = entry;
      }
    });
  }

  search(bytes: Uint8Array, onMatch: (match: PhraseMatch) => void): void {
    const view = viewOf(bytes);
    for (let start = 0; start < bytes.length; start += BATCH_BYTES) {
      const count = this.sift(view, start, Math.min(start + BATCH_BYTES, bytes.length - 3));
      for (let i = 0; i < count; i += 3) {
        const hash = passed[i];
        const step = passed[i + 2];
        for (let entry = this.buckets[hash & BUCKET_MASK]; entry; entry = this.next[entry]) {
          const phrase = (entry - 1) >> 2;
          const at = passed[i + 1] - step * this.depths[entry];
          const key = keyOf(this.phrases[phrase], bytes, at, step);
          if (key >= 0) onMatch({ phrase, at, step, key });
        }
      }
    }
  }

  /** Fills `passed`. A loop that calls nothing runs twice as fast. */
  private sift(view: DataView, start: number, end: number): number {
    const { filter } = this;
    let count = 0;
    const last = view.byteLength - 8;
    for (let at = start; at < end; at += 8) {
      const first = view.getInt32(at, true);
      const second = at <= last ? view.getInt32(at + 4, true) : 0;
      if ((first | second) === 0) continue;
      const one = hashOf(first);
      const two = hashOf(second);
      // In UTF-16, every other byte stays the same.
      const isOdd = ((first ^ second) & ~EVEN_BYTES) !== 0;
      const shift = Number(isOdd) << 3;
      const wide = hashOf(narrow(first >> shift, second >> shift));
      // At odd places, the first byte may lie before the text, so only the third is compared.
      const isWide = Number(!isOdd) | Number(((first ^ second) & 0xff_0000) === 0);
      const hasOne = filter[one >>> 5] >>> one;
      const hasTwo = filter[two >>> 5] >>> two;
      const hasWide = (filter[wide >>> 5] >>> wide) & isWide;
      // One test for all three, as the processor guesses each test wrong now and then.
      if (((hasOne | hasTwo | hasWide) & 1) === 0) continue;
      if (hasOne & 1) count = pass(count, one, at, 1);
      if (hasTwo & 1) count = pass(count, two, at + 4, 1);
      if (hasWide) count = pass(count, wide, at + (shift >> 3), 2);
    }
    return count;
  }
}

/** The key under which `phrase` stands at `at`, or -1. */
function keyOf(phrase: Uint8Array, bytes: Uint8Array, at: number, step: number): number {
  if (at < 0 || at + step * (phrase.length - 1) >= bytes.length) return -1;
  const rough = (bytes[at] ^ phrase[0]) & ~CASE_BIT;
  // Letters leave the key's case bit open. Any other character settles it.
  let key = -1;
  for (let i = 0; i < phrase.length; i++) {
    const difference = bytes[at + step * i] ^ phrase[i];
    if ((difference & ~CASE_BIT) !== rough) return -1;
    if (isLetter(phrase[i])) continue;
    if (key >= 0 && key !== difference) return -1;
    key = difference;
  }
  if (key >= 0) return key;
  return rough === 0 ? 0 : bytes[at + step] ^ phrase[1];
}
