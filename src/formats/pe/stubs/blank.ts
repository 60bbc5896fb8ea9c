// Recognises a download that broke off after its space was reserved.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { Image } from '../image.ts';
import type { PeLayout } from '../parse.ts';
import { Reader } from '../../../bytes/reader.ts';
import { KIB } from '../../../common/sizes.ts';

const TAIL_BYTES = 4 * KIB;
/** None of these tables can start with so many zeros. */
const TABLE_START_BYTES = 20;

/**
 * Whether a table that the header promises, and the file's end, are only zeros. Downloaders that
 * reserve a file's whole size first leave it so when they break off.
 */
export async function endsBlank(
  source: ByteSource,
  { sections, directories }: PeLayout,
): Promise<boolean> {
  const isBlank = async (offset: number, length: number): Promise<boolean> =>
    (await source.read(offset, length)).every((byte) => byte === 0);
  if (!(await isBlank(Math.max(0, source.size - TAIL_BYTES), TAIL_BYTES))) return false;
  const image = new Image(new Reader(source), sections);
  for (const table of [directories.import, directories.resource, directories.relocation]) {
    const offset = table && table.size > TABLE_START_BYTES && image.locate(table.address);
    if (typeof offset === 'number' && (await isBlank(offset, TABLE_START_BYTES))) return true;
  }
  return false;
}
