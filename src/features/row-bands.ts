// Averages a file's rows into the rows of a picture.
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
    const { width } = totals;
    const rowsPerBand = this.rowCount / this.bandCount;
    const bands = new Float64Array(this.bandCount * width);
    const above = new Float64Array(width);
    this.edges().forEach(({ start, fraction }, edge) => {
      const present = Math.max(1, Math.min(this.rowBytes, this.size - start));
      const weight = fraction * (stretchLastRow ? this.rowBytes / present : 1);
      const [before, after] = [totals.upTo(start), totals.upTo(start + this.rowBytes)];
      for (let i = 0; i < width; i++) {
        const sum = before[i] + weight * (after[i] - before[i]);
        if (edge > 0) bands[(edge - 1) * width + i] = (sum - above[i]) / rowsPerBand;
        above[i] = sum;
      }
    });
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
