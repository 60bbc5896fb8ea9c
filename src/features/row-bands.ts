// Averages a file's rows into the rows of a picture, as the file streams by.
import type { TotalsWatcher } from './running-totals.ts';

export interface Banding {
  size: number;
  /** The file is read as rows of this many bytes, each of which gives `width` totals. */
  rowBytes: number;
  width: number;
  /** The rows are area-averaged down, or up, to this many. */
  bandCount: number;
  /** A short last row is scaled up to weigh as much as a full one, rather than padded with zeros. */
  stretchLastRow: boolean;
}

export class RowBands implements TotalsWatcher {
  /** Both ends of each row that an edge between two bands crosses. */
  readonly cuts: number[];
  /** For each edge: where the row that it crosses starts and ends, and the share above it. */
  private readonly edges: { start: number; end: number; fraction: number }[];
  private readonly rowsPerBand: number;
  private nextEdge = 0;
  /** The totals at the start of the next edge's row, and those above the last edge. */
  private readonly before: Float64Array;
  private readonly above: Float64Array;
  private readonly mean: Float64Array;

  /** `onBand` gets the mean row of each band, which lasts only for that call. */
  constructor(
    private readonly banding: Banding,
    private readonly onBand: (band: number, row: Float64Array) => void,
  ) {
    const { size, rowBytes, width, bandCount } = banding;
    const rowCount = Math.max(1, Math.ceil(size / rowBytes));
    this.rowsPerBand = rowCount / bandCount;
    this.edges = Array.from({ length: bandCount + 1 }, (_, edge) => {
      const position = (edge * rowCount) / bandCount;
      const row = Math.min(Math.floor(position), rowCount - 1);
      const start = row * rowBytes;
      return { start, end: Math.min(size, start + rowBytes), fraction: position - row };
    });
    this.cuts = [...this.edges.map(({ start }) => start), ...this.edges.map(({ end }) => end)];
    [this.before, this.above, this.mean] = [0, 1, 2].map(() => new Float64Array(width));
  }

  onCut(offset: number, totals: Float64Array): void {
    while (this.edges[this.nextEdge]?.end === offset) this.cross(this.nextEdge++, totals);
    if (this.edges[this.nextEdge]?.start === offset) this.before.set(totals);
  }

  private cross(edge: number, after: Float64Array): void {
    const { before, above, mean, rowsPerBand } = this;
    const { start, end, fraction } = this.edges[edge];
    const { rowBytes, stretchLastRow } = this.banding;
    const weight = fraction * (stretchLastRow ? rowBytes / (end - start) : 1);
    for (let i = 0; i < mean.length; i++) {
      const sum = before[i] + weight * (after[i] - before[i]);
      mean[i] = (sum - above[i]) / rowsPerBand;
      above[i] = sum;
    }
    if (edge > 0) this.onBand(edge - 1, mean);
  }
}
