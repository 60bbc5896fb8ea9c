import { HASH_BLOCK_BYTES, HASH_SIDE } from './geometry.ts';
import { WHITE, type Picture } from './picture.ts';
import { RowBands } from './row-bands.ts';
import { RunningTotals } from './running-totals.ts';

const BYTE_VALUES = 256;
const GAMMA = 0.4;
const MAX_WINDOWS = 256;
/** Shorter windows make even random bytes look orderly. */
const MIN_WINDOW_BYTES = 1024;

export interface ByteRange {
  offset: number;
  size: number;
}

export interface Entropy {
  /** Bits a byte, from 0 to 8. */
  overall: number;
  windowBytes: number;
  /** The entropy of each window in turn. */
  profile: number[];
}

/** Four tallies, because a run of one value would make each count wait for the last. */
const tallies = new Uint32Array(4 * BYTE_VALUES);

export function countBytes(counts: Float64Array, bytes: Uint8Array): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const wordBytes = bytes.length - (bytes.length % 4);
  const tally = tallies.fill(0);
  for (let i = 0; i < wordBytes; i += 4) {
    const word = view.getInt32(i, true);
    tally[word & 0xff]++;
    tally[0x100 | ((word >>> 8) & 0xff)]++;
    tally[0x200 | ((word >>> 16) & 0xff)]++;
    tally[0x300 | (word >>> 24)]++;
  }
  for (let i = wordBytes; i < bytes.length; i++) counts[bytes[i]]++;
  for (let i = 0; i < tally.length; i++) counts[i & 0xff] += tally[i];
}

export function shannonEntropy(counts: Float64Array): number {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.reduce(
    (bits, count) => (count > 0 ? bits + (count / total) * Math.log2(total / count) : bits),
    0,
  );
}

/** All that comes from counting byte values: the histogram hash and every entropy. */
export class ByteStatistics {
  private readonly blocks: RowBands;
  private readonly windowBytes: number;
  private readonly windowStarts: number[];
  private readonly counts: RunningTotals;

  constructor(
    private readonly size: number,
    ranges: ByteRange[],
  ) {
    this.blocks = new RowBands(size, HASH_BLOCK_BYTES, HASH_SIDE);
    this.windowBytes = Math.max(MIN_WINDOW_BYTES, Math.ceil(size / MAX_WINDOWS));
    this.windowStarts = Array.from(
      { length: Math.ceil(size / this.windowBytes) },
      (_, index) => index * this.windowBytes,
    );
    const cuts = [
      ...this.blocks.cuts(),
      ...this.windowStarts,
      ...ranges.flatMap((range) => [range.offset, range.offset + range.size]),
    ];
    this.counts = new RunningTotals(BYTE_VALUES, size, cuts, countBytes);
  }

  update(chunk: Uint8Array): void {
    this.counts.update(chunk);
  }

  /** For the ranges given at the start. */
  entropyOf({ offset, size }: ByteRange): number {
    return shannonEntropy(this.counts.between(offset, offset + size));
  }

  entropy(): Entropy {
    const { size, windowBytes } = this;
    return {
      overall: this.entropyOf({ offset: 0, size }),
      windowBytes,
      profile: this.windowStarts.map((offset) => this.entropyOf({ offset, size: windowBytes })),
    };
  }

  histogramHash(): Picture {
    const rows = this.blocks.average(this.counts, { stretchLastRow: true });
    const brighten = (count: number): number =>
      WHITE * (Math.max(0, count) / HASH_BLOCK_BYTES) ** GAMMA;
    return { side: HASH_SIDE, pixels: Float32Array.from(rows.map(brighten)) };
  }
}
