// Counts a stream's bytes, and its high nibbles by the entropy around them (Saxe and Berlin, 2015).
import { BYTE_VALUES } from '../../bytes/byte-counts.ts';
import { viewOf } from '../../bytes/bytes.ts';

/** A window is two blocks, and moves on by one. */
export const BLOCK_BYTES = 1024;
const WINDOW_BYTES = 2 * BLOCK_BYTES;
const NIBBLES = 16;
const ENTROPY_BINS = 16;

/** -p log2 p, for each count that a window can hold. */
const ENTROPY_TERMS = Float32Array.from({ length: WINDOW_BYTES + 1 }, (_, count) =>
  count === 0 ? 0 : (count / WINDOW_BYTES) * Math.log2(WINDOW_BYTES / count),
);

/** Of the piece in hand. Integers are quicker to count in than the totals, which may pass 2^32. */
const tallies = new Int32Array(BYTE_VALUES);

function tally(view: DataView, start: number, end: number): void {
  const counts = tallies;
  let at = start;
  let zeros = 0;
  for (; at + 8 <= end; at = (at + 8) | 0) {
    const left = view.getInt32(at, true);
    const right = view.getInt32((at + 4) | 0, true);
    // In padding, each count would wait for the last.
    if ((left | right) === 0) {
      zeros = (zeros + 8) | 0;
      continue;
    }
    counts[left & 0xff]++;
    counts[(left >>> 8) & 0xff]++;
    counts[(left >>> 16) & 0xff]++;
    counts[left >>> 24]++;
    counts[right & 0xff]++;
    counts[(right >>> 8) & 0xff]++;
    counts[(right >>> 16) & 0xff]++;
    counts[right >>> 24]++;
  }
  counts[0] += zeros;
  for (; at < end; at++) counts[view.getUint8(at)]++;
}

function talliedWith(nibble: number): number {
  const counts = tallies;
  let sum = 0;
  for (let value = nibble << 4, end = value + 16; value < end; value += 4) {
    sum = (sum + counts[value] + counts[value + 1] + counts[value + 2] + counts[value + 3]) | 0;
  }
  return sum;
}

function addWindow(histogram: Float64Array, window: Int32Array): void {
  let bits = 0;
  for (let nibble = 0; nibble < NIBBLES; nibble++) bits += ENTROPY_TERMS[window[nibble]];
  const row = NIBBLES * Math.min(ENTROPY_BINS - 1, Math.floor(4 * Math.fround(bits)));
  for (let nibble = 0; nibble < NIBBLES; nibble++) histogram[row + nibble] += window[nibble];
}

export class ByteHistograms {
  readonly bytes = new Float64Array(BYTE_VALUES);
  private readonly byEntropy = new Float64Array(ENTROPY_BINS * NIBBLES);
  /** The tallies of each nibble where the open block began; negative if in an earlier piece. */
  private readonly blockStart = new Int32Array(NIBBLES);
  private readonly lastBlock = new Int32Array(NIBBLES);
  private readonly window = new Int32Array(NIBBLES);
  private size = 0;

  update(piece: Uint8Array): void {
    const view = viewOf(piece);
    tallies.fill(0);
    for (let at = 0, room = BLOCK_BYTES - (this.size % BLOCK_BYTES); at < piece.length;) {
      const length = Math.min(room, piece.length - at);
      tally(view, at, (at += length));
      this.size += length;
      if (length === room) this.closeBlock();
      room = BLOCK_BYTES;
    }
    for (let nibble = 0; nibble < NIBBLES; nibble++) this.blockStart[nibble] -= talliedWith(nibble);
    for (let value = 0; value < BYTE_VALUES; value++) this.bytes[value] += tallies[value];
  }

  /** Rows of entropy, columns of nibbles. Only whole windows count, unless there is none. */
  entropyHistogram(): Float64Array {
    const histogram = this.byEntropy.slice();
    if (this.size < WINDOW_BYTES) {
      addWindow(
        histogram,
        this.lastBlock.map((count, nibble) => count - this.blockStart[nibble]),
      );
    }
    return histogram;
  }

  private closeBlock(): void {
    const { blockStart, lastBlock, window } = this;
    for (let nibble = 0; nibble < NIBBLES; nibble++) {
      const count = talliedWith(nibble) - blockStart[nibble];
      blockStart[nibble] += count;
      window[nibble] = lastBlock[nibble] + count;
      lastBlock[nibble] = count;
    }
    if (this.size >= WINDOW_BYTES) addWindow(this.byEntropy, window);
  }
}
