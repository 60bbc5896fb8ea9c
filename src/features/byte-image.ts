// Draws a file's byte image from a stream.
import { withState, eachBlock, kernels } from '../bytes/kernels.ts';
import { BYTE_IMAGE_SIDE, byteImageWidth } from './geometry.ts';
import type { Picture } from './picture.ts';
import { rowResizer } from './resize.ts';
import { RowBands } from './row-bands.ts';
import { RunningTotals } from './running-totals.ts';

function addToColumns(columns: Float64Array, bytes: Uint8Array, offset: number): void {
  const width = columns.length;
  withState(columns, () =>
    eachBlock(bytes, (length, at) => kernels().addColumnSums(length, width, (offset + at) % width)),
  );
}

/** One byte a pixel, the last row padded with zeros, area-averaged to 224 x 224. */
export class ByteImage {
  private readonly pixels = new Float32Array(BYTE_IMAGE_SIDE ** 2);
  private readonly columns: RunningTotals;

  constructor(size: number) {
    const width = byteImageWidth(size);
    const resize = rowResizer(width, BYTE_IMAGE_SIDE);
    const bands = new RowBands(
      { size, rowBytes: width, width, bandCount: BYTE_IMAGE_SIDE, stretchLastRow: false },
      (band, row) => this.pixels.set(resize(row), band * BYTE_IMAGE_SIDE),
    );
    this.columns = new RunningTotals(width, size, [], addToColumns, bands);
  }

  update(chunk: Uint8Array): void {
    this.columns.update(chunk);
  }

  finish(): Picture {
    return { side: BYTE_IMAGE_SIDE, pixels: this.pixels };
  }
}
