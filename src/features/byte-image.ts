// Draws a file's byte image from a stream.
import { BYTE_IMAGE_SIDE, byteImageWidth } from './geometry.ts';
import type { Picture } from './picture.ts';
import { resizeGrid } from './resize.ts';
import { RowBands } from './row-bands.ts';
import { RunningTotals } from './running-totals.ts';

const ALTERNATE_BYTES = 0x00ff_00ff;
/** So many rows of 255 still fit in 15 bits, and so few stay in the processor's cache. */
const ROWS_AT_ONCE = 64;

function addPacked(columns: Float64Array, first: number, even: number, odd: number): void {
  columns[first] += even & 0xffff;
  columns[first + 1] += odd & 0xffff;
  columns[first + 2] += even >>> 16;
  columns[first + 3] += odd >>> 16;
}

/** Adds whole rows, eight columns to a step: two 16-bit sums share each integer. */
function addRows(columns: Float64Array, rows: DataView): void {
  const width = columns.length;
  const end = rows.byteLength;
  for (let column = 0; column < width; column += 8) {
    let leftEven = 0,
      leftOdd = 0,
      rightEven = 0,
      rightOdd = 0;
    for (let at = column; at < end; at = (at + width) | 0) {
      const left = rows.getInt32(at, true);
      const right = rows.getInt32((at + 4) | 0, true);
      leftEven = (leftEven + (left & ALTERNATE_BYTES)) | 0;
      leftOdd = (leftOdd + ((left >>> 8) & ALTERNATE_BYTES)) | 0;
      rightEven = (rightEven + (right & ALTERNATE_BYTES)) | 0;
      rightOdd = (rightOdd + ((right >>> 8) & ALTERNATE_BYTES)) | 0;
    }
    addPacked(columns, column, leftEven, leftOdd);
    addPacked(columns, column + 4, rightEven, rightOdd);
  }
}

function addToColumns(columns: Float64Array, bytes: Uint8Array, offset: number): void {
  const width = columns.length;
  let column = offset % width;
  for (let at = 0; at < bytes.length;) {
    const rows = column === 0 ? Math.min(ROWS_AT_ONCE, Math.floor((bytes.length - at) / width)) : 0;
    if (rows > 0) {
      addRows(columns, new DataView(bytes.buffer, bytes.byteOffset + at, rows * width));
      at += rows * width;
    } else {
      columns[column] += bytes[at++];
      column = (column + 1) % width;
    }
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
