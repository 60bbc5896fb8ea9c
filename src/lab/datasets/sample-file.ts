// Opens one sample, whether it is a program, a picture or a hex dump.
import { hasPngSignature } from 'fast-png';
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { InputError } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import type { GreyGrid } from './grey.ts';
import { readHexDump, startsLikeHexDump } from './hex-dump.ts';
import { readGreyJpeg } from './jpeg.ts';
import { MAX_SAMPLE_BYTES } from './limits.ts';
import { readGreyPng } from './png.ts';

const START_BYTES = 64;
const JPEG_START = '\xff\xd8\xff';

/** The file is not a sample at all, as opposed to a damaged sample. */
export class StrayFileError extends InputError {}

export interface SampleFile {
  /** A resized picture no longer holds the file's bytes. A JPEG counts as one, since it is lossy. */
  kind: 'program' | 'byte image' | 'hex dump' | 'resized picture';
  /** What the sample stands for. Decoded bytes stay in memory. */
  bytes: ByteSource;
  /** Only for a picture. Whether a PNG was resized is known only from the other pictures' sizes. */
  grid?: GreyGrid;
}

/** Zeros fill the last row, and a file that ends with its row gets a whole row of them. */
function withoutPadding({ levels, width }: GreyGrid): Uint8Array {
  let length = levels.length;
  while (length > levels.length - width && levels[length - 1] === 0) length--;
  return levels.subarray(0, length);
}

export async function sampleKindOf(source: ByteSource): Promise<SampleFile['kind']> {
  const start = await source.read(0, START_BYTES);
  const text = String.fromCharCode(...start);
  if (text.startsWith('MZ')) return 'program';
  if (hasPngSignature(start)) return 'byte image';
  if (startsLikeHexDump(start)) return 'hex dump';
  if (text.startsWith(JPEG_START)) return 'resized picture';
  throw new StrayFileError('The file is not a program, a PNG, a JPEG or a hex dump.');
}

export async function openSampleFile(source: ByteSource): Promise<SampleFile> {
  const kind = await sampleKindOf(source);
  if (source.size > MAX_SAMPLE_BYTES) {
    throw new InputError(`The file is larger than ${formatSize(MAX_SAMPLE_BYTES)}.`);
  }
  if (kind === 'program') return { kind, bytes: source };
  const file = await source.read(0, source.size);
  if (kind === 'hex dump') return { kind, bytes: memorySource(readHexDump(file)) };
  const grid = kind === 'byte image' ? await readGreyPng(file) : readGreyJpeg(file);
  return { kind, bytes: memorySource(withoutPadding(grid)), grid };
}

/** The bytes that a sample stands for. Any other file gets an InputError. */
export async function openSample(source: ByteSource): Promise<ByteSource> {
  const { kind, bytes } = await openSampleFile(source);
  if (kind !== 'resized picture') return bytes;
  throw new InputError('This is a JPEG, so the original bytes cannot be recovered from it.');
}
