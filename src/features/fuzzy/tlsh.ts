// TLSH (Oliver, Cheng and Chen, 2013) with 128 buckets and a one-byte checksum, and its distance.
import { hex } from '../../bytes/bytes.ts';

const MIN_BYTES = 50;
/** The most that the digest's one byte of length can stand for. */
const MAX_BYTES = 4_224_281_216;
const BUCKETS = 128;
const WINDOW_BYTES = 5;
const TRIPLETS = 6;
/** Many short calls are optimised better than one long one. */
const BLOCK_BYTES = 16_384;
const PREFIX = 'T1';

// prettier-ignore
/** Pearson's permutation of 1990, which the digest is defined by. */
const PEARSON = Uint8Array.of(
  1, 87, 49, 12, 176, 178, 102, 166, 121, 193, 6, 84, 249, 230, 44, 163, 14, 197, 213, 181, 161, 85,
  218, 80, 64, 239, 24, 226, 236, 142, 38, 200, 110, 177, 104, 103, 141, 253, 255, 50, 77, 101, 81,
  18, 45, 96, 31, 222, 25, 107, 190, 70, 86, 237, 240, 34, 72, 242, 20, 214, 244, 227, 149, 235, 97,
  234, 57, 22, 60, 250, 82, 175, 208, 5, 127, 199, 111, 62, 135, 248, 174, 169, 211, 58, 66, 154,
  106, 195, 245, 171, 17, 187, 182, 179, 0, 243, 132, 56, 148, 75, 128, 133, 158, 100, 130, 126, 91,
  13, 153, 246, 216, 219, 119, 68, 223, 78, 83, 88, 201, 99, 122, 11, 92, 32, 136, 114, 52, 10, 138,
  30, 48, 183, 156, 35, 61, 26, 143, 74, 251, 94, 129, 162, 63, 152, 170, 7, 115, 167, 241, 206, 3,
  150, 55, 59, 151, 220, 90, 53, 23, 131, 125, 173, 15, 238, 79, 95, 89, 16, 105, 137, 225, 224,
  217, 160, 37, 123, 118, 73, 2, 157, 46, 116, 9, 145, 134, 228, 207, 212, 202, 215, 69, 229, 27,
  188, 67, 124, 168, 252, 42, 4, 29, 108, 21, 247, 19, 205, 39, 203, 233, 40, 186, 147, 198, 192,
  155, 33, 164, 191, 98, 204, 165, 180, 117, 76, 140, 36, 210, 172, 41, 54, 159, 8, 185, 232, 113,
  196, 231, 47, 146, 120, 51, 65, 28, 144, 254, 221, 93, 189, 194, 139, 112, 43, 71, 109, 184, 209,
);

/** For each byte, the hash so far under each of four salts, packed into one word. */
function saltedWith(...salts: number[]): Int32Array {
  return Int32Array.from(PEARSON.keys(), (byte) =>
    salts.reduce((word, salt, i) => word | (PEARSON[PEARSON[salt] ^ byte] << (8 * i)), 0),
  );
}
const FIRST_SALTS = saltedWith(2, 3, 5, 7);
/** The last is the checksum's. */
const LAST_SALTS = saltedWith(11, 13, 0);

function lengthCode(size: number): number {
  const log = Math.fround(Math.log(Math.fround(size)));
  if (size <= 656) return Math.floor(log / 0.4054651);
  return Math.floor(size <= 3199 ? log / 0.26236426 - 8.72777 : log / 0.09531018 - 62.5472);
}

const swapNibbles = (byte: number): number => ((byte << 4) | (byte >> 4)) & 0xff;

/** In a closure, since there the engine takes the tables for constants and drops their bounds checks. */
const countTriplets = (() => {
  const [table, firstSalts, lastSalts] = [PEARSON, FIRST_SALTS, LAST_SALTS];
  const tally = new Int32Array(TRIPLETS * 256);
  function tallyBlock(block: Uint8Array, state: Int32Array): void {
    let window = state[0];
    let checksum = state[1];
    for (let i = 0; i < block.length; i++) {
      const byte = block[i];
      const first = firstSalts[byte];
      const last = lastSalts[byte];
      const a = window & 0xff;
      const b = (window >> 8) & 0xff;
      const c = (window >> 16) & 0xff;
      const d = window >>> 24;
      // Every look-up comes before the first count, as a load may have to wait for earlier stores.
      const ab = table[(first & 0xff) ^ a] ^ b;
      const ac = table[((first >> 8) & 0xff) ^ a] ^ c;
      const bc = table[((first >> 16) & 0xff) ^ b] ^ c;
      const bd = table[(first >>> 24) ^ b] ^ d;
      const ad = table[(last & 0xff) ^ a] ^ d;
      const cd = table[((last >> 8) & 0xff) ^ c] ^ d;
      checksum = table[table[(last >> 16) ^ a] ^ checksum];
      tally[ab]++;
      tally[0x100 | ac]++;
      tally[0x200 | bc]++;
      tally[0x300 | bd]++;
      tally[0x400 | ad]++;
      tally[0x500 | cd]++;
      window = (window << 8) | byte;
    }
    state[0] = window;
    state[1] = checksum;
  }
  return (bytes: Uint8Array, state: Int32Array, counts: Int32Array): void => {
    tally.set(counts);
    for (let at = 0; at < bytes.length; at += BLOCK_BYTES)
      tallyBlock(bytes.subarray(at, at + BLOCK_BYTES), state);
    counts.set(tally);
  };
})();

export class Tlsh {
  /**
   * By the hash before its last step, which is the same for all and is left to the end.
   * Each triplet of the window has its own 256, so that its count does not wait for another's.
   */
  private readonly counts = new Int32Array(TRIPLETS * 256);
  /** The last four bytes, the newest lowest; and the checksum. */
  private readonly state = new Int32Array(2);
  private size = 0;

  update(chunk: Uint8Array): void {
    let i = 0;
    for (; i < chunk.length && this.size + i < WINDOW_BYTES - 1; i++)
      this.state[0] = (this.state[0] << 8) | chunk[i];
    countTriplets(chunk.subarray(i), this.state, this.counts);
    this.size += chunk.length;
  }

  /** Null for a file that is too small, too even or too large. */
  digest(): string | null {
    if (this.size < MIN_BYTES || this.size > MAX_BYTES) return null;
    const all = new Uint32Array(256);
    this.counts.forEach((count, i) => (all[PEARSON[i & 0xff]] += count));
    const buckets = all.subarray(0, BUCKETS);
    const sorted = buckets.toSorted();
    const quartiles = [1, 2, 3].map((quarter) => sorted[(quarter * BUCKETS) / 4 - 1]);
    if (quartiles[1] === 0) return null;
    const body = new Uint8Array(BUCKETS / 4);
    buckets.forEach((count, i) => {
      const rank = quartiles.filter((quartile) => count > quartile).length;
      body[body.length - 1 - (i >> 2)] |= rank << (2 * (i & 3));
    });
    const [low, middle] = quartiles.map(
      (quartile) => Math.floor((quartile * 100) / quartiles[2]) % 16,
    );
    const header = [
      swapNibbles(this.state[1]),
      swapNibbles(lengthCode(this.size)),
      (low << 4) | middle,
    ];
    return PREFIX + hex(Uint8Array.of(...header, ...body)).toUpperCase();
  }
}

/** On a circle of `range` values. */
function gap(a: number, b: number, range: number): number {
  return Math.min(Math.abs(a - b), range - Math.abs(a - b));
}

/** The distance of two hex digits of the body, each of which holds two ranks. */
const DIGIT_DISTANCES = Uint8Array.from({ length: 256 }, (_, pair) =>
  [0, 2].reduce((sum, shift) => {
    const steps = Math.abs(((pair >> (4 + shift)) & 3) - ((pair >> shift) & 3));
    return sum + (steps === 3 ? 6 : steps);
  }, 0),
);

function digitAt(digest: string, index: number): number {
  const code = digest.charCodeAt(PREFIX.length + index);
  return code < 65 ? code - 48 : code - 55;
}

/** 0 for the same file. Unrelated files are usually well over 100 apart. */
export function tlshDistance(a: string, b: string): number {
  const lengthOf = (digest: string): number => digitAt(digest, 2) | (digitAt(digest, 3) << 4);
  const lengths = gap(lengthOf(a), lengthOf(b), 256);
  let distance = Number(a.slice(2, 4) !== b.slice(2, 4)) + (lengths > 1 ? 12 * lengths : lengths);
  for (const index of [4, 5]) {
    const ratios = gap(digitAt(a, index), digitAt(b, index), 16);
    distance += ratios > 1 ? 12 * (ratios - 1) : ratios;
  }
  for (let i = 6; i < 6 + BUCKETS / 2; i++)
    distance += DIGIT_DISTANCES[(digitAt(a, i) << 4) | digitAt(b, i)];
  return distance;
}
