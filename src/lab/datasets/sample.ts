// A labelled file of a data set, and how to open it again.
import type { ByteSource } from '../../bytes/byte-source.ts';
import type { Entry } from '../../bytes/entry.ts';
import { naming } from '../../common/errors.ts';
import { BYTE_IMAGE_SIDE } from '../../features/geometry.ts';
import type { Picture } from '../../features/picture.ts';
import { resizeGrid } from '../../features/resize.ts';
import type { Grouped } from '../images/folds.ts';
import { openSampleFile, type SampleFile } from './sample-file.ts';

export type SampleKind = SampleFile['kind'];

export interface Sample extends Grouped {
  entry: Entry;
  kind: SampleKind;
  /** The SHA-256 of what it stands for, and how many bytes that is. */
  hash: string;
  size: number;
}

/** It was readable when it was surveyed, so a failure names it. */
function reopen<T>({ entry }: Sample, use: (file: SampleFile) => Promise<T>): Promise<T> {
  return entry.open(async (source) => use(await openSampleFile(source))).catch(naming(entry.path));
}

export function withBytes<T>(sample: Sample, use: (bytes: ByteSource) => Promise<T>): Promise<T> {
  return reopen(sample, ({ bytes }) => use(bytes));
}

/** A resized picture, at the size of a byte image. */
export function asByteImage(sample: Sample): Promise<Picture> {
  return reopen(sample, async ({ grid }) => resizeGrid(grid!.levels, grid!.width, BYTE_IMAGE_SIDE));
}
