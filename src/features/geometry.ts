// Maps the points of each picture to offsets in the file, and back.
import { KIB } from '../common/sizes.ts';
import type { Pictures } from './picture.ts';

export const BYTE_IMAGE_SIDE = 224;
export const HEAD_IMAGE_SIDE = 256;
export const HASH_SIDE = 256;
export const HASH_BLOCK_BYTES = 1024;

/** Nataraj et al., 2011: the width for files under each size in kB. */
const WIDTHS = [
  [10, 32],
  [30, 64],
  [60, 128],
  [100, 256],
  [200, 384],
  [500, 512],
  [1000, 768],
];
const WIDEST = 1024;

export function byteImageWidth(size: number): number {
  return WIDTHS.find(([limit]) => size < limit * KIB)?.[1] ?? WIDEST;
}

/** How a picture lays the file out before resizing. */
export interface Geometry {
  rowBytes: number;
  rowCount: number;
  /** False for the hash, whose columns are byte values. */
  columnsAreOffsets: boolean;
}

export function geometryOf(picture: keyof Pictures, size: number): Geometry {
  if (picture === 'headImage') {
    return { rowBytes: HEAD_IMAGE_SIDE, rowCount: HEAD_IMAGE_SIDE, columnsAreOffsets: true };
  }
  const columnsAreOffsets = picture === 'byteImage';
  const rowBytes = columnsAreOffsets ? byteImageWidth(size) : HASH_BLOCK_BYTES;
  return { rowBytes, rowCount: Math.max(1, Math.ceil(size / rowBytes)), columnsAreOffsets };
}

/** The file offset under a point, given as shares of the picture's width and height. */
export function offsetAt(geometry: Geometry, x: number, y: number): number {
  const { rowBytes, rowCount, columnsAreOffsets } = geometry;
  const cell = (share: number, count: number): number =>
    Math.max(0, Math.min(count - 1, Math.floor(share * count)));
  return cell(y, rowCount) * rowBytes + (columnsAreOffsets ? cell(x, rowBytes) : 0);
}

/** The reverse of `offsetAt`; null for an offset that the picture does not show. */
export function pointAt(geometry: Geometry, offset: number): [number, number] | null {
  const { rowBytes, rowCount, columnsAreOffsets } = geometry;
  const row = Math.floor(offset / rowBytes);
  const x = columnsAreOffsets ? ((offset % rowBytes) + 0.5) / rowBytes : 0.5;
  return row < rowCount ? [x, (row + 0.5) / rowCount] : null;
}

/** How far down the picture an offset lies, as a share of its height. */
export function depthOf({ rowBytes, rowCount }: Geometry, offset: number): number {
  return Math.min(1, offset / (rowBytes * rowCount));
}
