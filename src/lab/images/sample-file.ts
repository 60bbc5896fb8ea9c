import type { ByteSource } from '../../core/byte-source.ts';
import { InputError } from '../../core/errors.ts';
import { openSampleFile } from '../datasets/sample-file.ts';

/** The bytes that a sample stands for. Any other file gets an InputError. */
export async function openSample(source: ByteSource): Promise<ByteSource> {
  return (await openSampleFile(source)).bytes;
}

/** The label of `<label>/.../<file>`, a path below a data set's folder. */
export function labelOf(path: string): string {
  const [label, ...rest] = path.split(/[\\/]/);
  if (rest.length === 0) throw new InputError('It is not in a folder that names its label.');
  return label;
}
