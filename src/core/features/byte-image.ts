import { BYTE_IMAGE_SIDE, byteImageWidth } from './geometry.ts';
import type { Picture } from './picture.ts';
import { resizeGrid } from './resize.ts';
import { RowBands } from './row-bands.ts';
import { RunningTotals } from './running-totals.ts';

function addToColumns(columns: Float64Array, bytes: Uint8Array, offset: number): void {
  const width = columns.length;
  for (let at = 0, first = offset % width; at < bytes.length; first = 0) {
    const last = Math.min(width, first + bytes.length - at);
    for (let column = first; column < last; column++) columns[column] += bytes[at++];
  }
}

/** One byte a pixel, the last row padded with zeros, area-averaged to 224 x 224. */
export class ByteImage {
  private readonly bands: RowBands;
  private readonly columns: RunningTotals;

  constructor(size: number) {
    const width = byteImageWidth(size);
    this.bands = new RowBands(size, width, BYTE_IMAGE_SIDE);
    this.columns = new RunningTotals(width, size, this.bands.cuts(), addToColumns);
  }

  update(chunk: Uint8Array): void {
    this.columns.update(chunk);
  }

  finish(): Picture {
    const rows = this.bands.average(this.columns, { stretchLastRow: false });
    return resizeGrid(rows, this.columns.width, BYTE_IMAGE_SIDE);
  }
}
