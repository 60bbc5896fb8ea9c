// Names the kind of data in a resource or an overlay.
import { memorySource, type ByteRange, type ByteSource } from '../../../bytes/byte-source.ts';
import { DamageError } from '../../../bytes/damage.ts';
import { describeOther } from '../../other/kinds.ts';
import { describePe } from '../describe.ts';
import { readHeaders } from '../headers.ts';
import { Reader } from '../../../bytes/reader.ts';

const SNIFFED_BYTES = 4096;

/** What a stretch of the file starts like, such as "ZIP archive". */
export async function describeContent(
  source: ByteSource,
  { offset, size }: ByteRange,
): Promise<string> {
  const head = await source.read(offset, Math.min(size, SNIFFED_BYTES));
  try {
    const headers = await readHeaders(new Reader(memorySource(head)));
    if (headers) return describePe(headers);
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
  }
  return (await describeOther({ name: '', head })).type;
}
