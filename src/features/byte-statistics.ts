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

function hashBands(size: number, pixels: Float32Array): RowBands {
  const [rowBytes, width] = [HASH_BLOCK_BYTES, BYTE_VALUES];
  const banding = { size, rowBytes, width, bandCount: HASH_SIDE, stretchLastRow: true };
  return new RowBands(banding, (band, row) => {
    for (let i = 0; i < width; i++) {
      if (row[i] > 0) pixels[band * width + i] = WHITE * (row[i] / rowBytes) ** GAMMA;
    }
  });
}

/** All that comes from counting byte values: the histogram hash and every entropy. */
export class ByteStatistics {
  private readonly hashPixels: Float32Array;
  private readonly windowBytes: number;
  private readonly windowStarts: number[];
  private readonly counts: RunningTotals;

  constructor(
    private readonly size: number,
    ranges: ByteRange[],
    { withHash = true } = {},
  ) {
    this.hashPixels = new Float32Array(withHash ? HASH_SIDE ** 2 : 0);
    this.windowBytes = Math.max(MIN_WINDOW_BYTES, Math.ceil(size / MAX_WINDOWS));
    this.windowStarts = Array.from(
      { length: Math.ceil(size / this.windowBytes) },
      (_, index) => index * this.windowBytes,
    );
    const cuts = [
      ...this.windowStarts,
      ...ranges.flatMap((range) => [range.offset, range.offset + range.size]),
    ];
    this.counts = new RunningTotals(
      BYTE_VALUES,
      size,
      cuts,
      countBytes,
      withHash ? hashBands(size, this.hashPixels) : undefined,
    );
  }

  update(chunk: Uint8Array): void {
    this.counts.update(chunk);
  }

  /** Only for the ranges that were given to the constructor. */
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

  /** Empty if `withHash` is false. For a small file, the hash is most of the work. */
  histogramHash(): Picture {
    return { side: HASH_SIDE, pixels: this.hashPixels };
  }
}
