import { gunzipSync } from 'node:zlib';
import { InputError, messageOf } from '../core/errors.ts';
import { formatSize } from '../core/format.ts';
import { withFileSource } from './disk.ts';

const LARGEST_TABLE = 128 * 1024 ** 2;
const TOO_LARGE = `The table is larger than ${formatSize(LARGEST_TABLE)}. Split it into parts.`;

function unzip(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: LARGEST_TABLE });
  } catch (error) {
    if (error instanceof RangeError) throw new InputError(TOO_LARGE);
    throw new InputError(`It could not be read as gzip: ${messageOf(error)}.`);
  }
}

/** The text of a UTF-8 table, unpacked if its name ends in .gz. */
export async function readTableText(path: string): Promise<string> {
  const bytes = await withFileSource(path, (source) => {
    if (source.size > LARGEST_TABLE) throw new InputError(TOO_LARGE);
    return source.read(0, source.size);
  });
  return new TextDecoder().decode(/\.gz$/i.test(path) ? unzip(bytes) : bytes);
}
