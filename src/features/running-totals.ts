/** Adds `bytes`, which start at `offset` in the file, to the totals. */
export type Accumulate = (totals: Float64Array, bytes: Uint8Array, offset: number) => void;

/**
 * Totals over a stream, remembered at offsets chosen beforehand. The totals of any range between
 * two of those are then one subtraction, so each byte is visited once however ranges overlap, and
 * memory does not depend on the file's size.
 */
export class RunningTotals {
  private readonly totals: Float64Array;
  private readonly snapshots = new Map<number, Float64Array>();
  /** Descending, so that the next one is last. */
  private readonly pendingCuts: number[];
  private offset = 0;

  constructor(
    readonly width: number,
    private readonly size: number,
    cuts: number[],
    private readonly accumulate: Accumulate,
  ) {
    this.totals = new Float64Array(width);
    this.snapshots.set(0, this.totals.slice());
    this.pendingCuts = [...new Set([...cuts, size])]
      .filter((cut) => cut > 0 && cut <= size)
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
        this.snapshots.set(cut, this.totals.slice());
        this.pendingCuts.pop();
      }
    }
  }

  between(start: number, end: number): Float64Array {
    const [before, totals] = [this.upTo(start), this.upTo(end).slice()];
    for (let i = 0; i < totals.length; i++) totals[i] -= before[i];
    return totals;
  }

  /** Not a copy, so only to be read. */
  upTo(offset: number): Float64Array {
    const snapshot = this.snapshots.get(Math.min(offset, this.size));
    if (!snapshot) throw new Error(`No totals were kept at offset ${offset}`);
    return snapshot;
  }
}
