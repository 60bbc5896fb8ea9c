import { hasPngSignature } from 'fast-png';
import { memorySource, type ByteSource } from '../../core/byte-source.ts';
import { InputError } from '../../core/errors.ts';
import { formatSize } from '../../core/format.ts';
import { MAX_SAMPLE_BYTES } from '../datasets/limits.ts';
import { readGreyPng } from '../datasets/png.ts';

const SIGNATURE_BYTES = 8;

/** Zeros fill the last row, and a file that ends with its row gets a whole row of them. */
function withoutPadding(bytes: Uint8Array, width: number): Uint8Array {
  let length = bytes.length;
  while (length > bytes.length - width && bytes[length - 1] === 0) length--;
  return bytes.subarray(0, length);
}

/**
 * The bytes that a sample stands for: a program's own, or the pixels of a byte image, which stay
 * in memory. Any other file gets an InputError.
 */
export async function openSample(source: ByteSource): Promise<ByteSource> {
  const start = await source.read(0, SIGNATURE_BYTES);
  if (String.fromCharCode(start[0], start[1]) === 'MZ') return source;
  if (!hasPngSignature(start)) throw new InputError('It is neither a program nor a PNG.');
  if (source.size > MAX_SAMPLE_BYTES) {
    throw new InputError(`It is a picture of more than ${formatSize(MAX_SAMPLE_BYTES)}.`);
  }
  const { levels, width } = await readGreyPng(await source.read(0, source.size));
  return memorySource(withoutPadding(levels, width));
}

/** The label of `<label>/.../<file>`, a path below a data set's folder. */
export function labelOf(path: string): string {
  const [label, ...rest] = path.split(/[\\/]/);
  if (rest.length === 0) throw new InputError('It is not in a folder that names its label.');
  return label;
}
