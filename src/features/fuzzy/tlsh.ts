// TLSH (Oliver, Cheng and Chen, 2013) with 128 buckets and a one-byte checksum, and its distance.
import { hex } from '../../bytes/bytes.ts';
import { KernelStream, kernels } from '../../bytes/kernels.ts';

const MIN_BYTES = 50;
/** The most that the digest's one byte of length can stand for. */
const MAX_BYTES = 4_224_281_216;
const BUCKETS = 128;
const WINDOW_BYTES = 5;
const TRIPLETS = 6;
const PREFIX = 'T1';

function lengthCode(size: number): number {
  const log = Math.fround(Math.log(Math.fround(size)));
  if (size <= 656) return Math.floor(log / 0.4054651);
  return Math.floor(size <= 3199 ? log / 0.26236426 - 8.72777 : log / 0.09531018 - 62.5472);
}

const swapNibbles = (byte: number): number => ((byte << 4) | (byte >> 4)) & 0xff;

export class Tlsh {
  /** The kernel's counts, and then the checksum. */
  private readonly state = new Int32Array(TRIPLETS * 256 + 1);
  private readonly stream = new KernelStream(this.state);

  update(chunk: Uint8Array): void {
    this.stream.feed(chunk, (length, offset) =>
      kernels().countTlshTriplets(Math.max(0, WINDOW_BYTES - 1 - offset), length),
    );
  }

  /** Null for a file that is too small, too even or too large. */
  digest(): string | null {
    const { size } = this.stream;
    if (size < MIN_BYTES || size > MAX_BYTES) return null;
    const all = new Uint32Array(256);
    const { pearson } = kernels();
    for (let i = 0; i < TRIPLETS * 256; i++) all[pearson(i & 0xff)] += this.state[i];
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
      swapNibbles(this.state[TRIPLETS * 256]),
      swapNibbles(lengthCode(size)),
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
