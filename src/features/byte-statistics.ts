// Entropies and the histogram hash, from one count of a stream's bytes.
import type { ByteRange } from '../bytes/byte-source.ts';
import { BYTE_VALUES, countBytes, shannonEntropy } from '../bytes/byte-counts.ts';
import { HASH_BLOCK_BYTES, HASH_SIDE } from './geometry.ts';
import { WHITE, type Picture } from './picture.ts';
import { RowBands } from './row-bands.ts';
import { RunningTotals } from './running-totals.ts';

const GAMMA = 0.4;
const MAX_WINDOWS = 256;
/** Shorter windows make even random bytes look orderly. */
const MIN_WINDOW_BYTES = 1024;

export interface Entropy {
  /** Bits a byte, from 0 to 8. */
  overall: number;
  windowBytes: number;
  /** The entropy of each window in turn. */
  profile: number[];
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
    { withHash = true } = {},
  ) {
    this.blocks = new RowBands(size, HASH_BLOCK_BYTES, HASH_SIDE);
    this.windowBytes = Math.max(MIN_WINDOW_BYTES, Math.ceil(size / MAX_WINDOWS));
    this.windowStarts = Array.from(
      { length: Math.ceil(size / this.windowBytes) },
      (_, index) => index * this.windowBytes,
    );
    const cuts = [
      ...(withHash ? this.blocks.cuts() : []),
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

  /** Unless `withHash` was turned off, which saves a small file most of the work. */
  histogramHash(): Picture {
    const rows = this.blocks.average(this.counts, { stretchLastRow: true });
    const pixels = new Float32Array(rows.length);
    for (let i = 0; i < rows.length; i++) {
      if (rows[i] > 0) pixels[i] = WHITE * (rows[i] / HASH_BLOCK_BYTES) ** GAMMA;
    }
    return { side: HASH_SIDE, pixels };
  }
}
