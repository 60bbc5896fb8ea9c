import type { RunningTotals } from './running-totals.ts';

/** A file read as rows of `rowBytes`, to be area-averaged down (or up) to `bandCount` rows. */
export class RowBands {
  private readonly rowCount: number;

  constructor(
    private readonly size: number,
    private readonly rowBytes: number,
    private readonly bandCount: number,
  ) {
    this.rowCount = Math.max(1, Math.ceil(size / rowBytes));
  }

  /** The offsets at which totals are needed: both ends of each row that a band's edge crosses. */
  cuts(): number[] {
    return this.edges().flatMap(({ start }) => [start, start + this.rowBytes]);
  }

  /**
   * The mean row of each band. With `stretchLastRow`, a short last row is scaled up to weigh as
   * much as a full one; otherwise it counts as padded with zeros.
   */
  average(totals: RunningTotals, { stretchLastRow }: { stretchLastRow: boolean }): Float64Array {
    const sumsUpToEdge = this.edges().map(({ start, fraction }) => {
      const present = Math.max(1, Math.min(this.rowBytes, this.size - start));
      const weight = fraction * (stretchLastRow ? this.rowBytes / present : 1);
      const crossed = totals.between(start, start + this.rowBytes);
      return totals.between(0, start).map((sum, index) => sum + weight * crossed[index]);
    });
    const rowsPerBand = this.rowCount / this.bandCount;
    const bands = new Float64Array(this.bandCount * totals.width);
    for (let band = 0; band < this.bandCount; band++) {
      const [above, below] = [sumsUpToEdge[band], sumsUpToEdge[band + 1]];
      bands.set(
        below.map((sum, index) => (sum - above[index]) / rowsPerBand),
        band * totals.width,
      );
    }
    return bands;
  }

  /** For each edge between bands: where the row that it crosses starts, and the share above it. */
  private edges(): { start: number; fraction: number }[] {
    return Array.from({ length: this.bandCount + 1 }, (_, edge) => {
      const position = (edge * this.rowCount) / this.bandCount;
      const row = Math.min(Math.floor(position), this.rowCount - 1);
      return { start: row * this.rowBytes, fraction: position - row };
    });
  }
}
