// Totals over a stream, from which those of any planned range follow.

/** Adds `bytes`, which start at `offset` in the file, to the totals. */
export type Accumulate = (totals: Float64Array, bytes: Uint8Array, offset: number) => void;

/** Gets the totals at each of its offsets as the stream passes them. They are not kept for it. */
export interface TotalsWatcher {
  cuts: number[];
  onCut(offset: number, totals: Float64Array): void;
}

/**
 * Totals over a stream, remembered at offsets chosen beforehand. The totals of any range between
 * two of those are then one subtraction, so each byte is visited once however ranges overlap, and
 * memory does not depend on the file's size.
 */
export class RunningTotals {
  private readonly totals: Float64Array;
  private readonly difference: Float64Array;
  private readonly snapshots = new Map<number, Float64Array>();
  /** Descending, so that the next one is last. */
  private readonly pendingCuts: number[];
  private offset = 0;

  constructor(
    readonly width: number,
    private readonly size: number,
    cuts: number[],
    private readonly accumulate: Accumulate,
    private readonly watcher?: TotalsWatcher,
  ) {
    this.totals = new Float64Array(width);
    this.difference = new Float64Array(width);
    // One allocation, as hundreds of small ones take longer than counting a small file.
    const kept = [...new Set([0, ...cuts, size])].filter((cut) => cut <= size);
    const room = new Float64Array(kept.length * width);
    kept.forEach((cut, i) => this.snapshots.set(cut, room.subarray(i * width, (i + 1) * width)));
    this.pendingCuts = [...new Set([...kept, ...(watcher?.cuts ?? [])])]
      .filter((cut) => cut > 0)
      .sort((a, b) => b - a);
  }

  update(chunk: Uint8Array): void {
    for (let rest = chunk; rest.length > 0;) {
      const cut = this.pendingCuts[this.pendingCuts.length - 1];
      const part = rest.subarray(0, Math.min(rest.length, cut - this.offset));
      this.accumulate(this.totals, part, this.offset);
      this.offset += part.length;
      rest = rest.subarray(part.length);
      if (this.offset === cut) {
        this.snapshots.get(cut)?.set(this.totals);
        this.watcher?.onCut(cut, this.totals);
        this.pendingCuts.pop();
      }
    }
  }

  /** The result lasts until the next call. */
  between(start: number, end: number): Float64Array {
    const [before, after, { difference }] = [this.upTo(start), this.upTo(end), this];
    for (let i = 0; i < difference.length; i++) difference[i] = after[i] - before[i];
    return difference;
  }

  /** The result is not a copy, so do not change it. */
  upTo(offset: number): Float64Array {
    const snapshot = this.snapshots.get(Math.min(offset, this.size));
    if (!snapshot) throw new Error(`No totals were kept at offset ${offset}`);
    return snapshot;
  }
}
