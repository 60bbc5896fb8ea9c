// The limits on an index that is read into memory.
import type { ByteRange, ByteSource } from '../../bytes/byte-source.ts';
import { DamageError, PAST_THE_END } from '../../bytes/reader.ts';
import { formatCount, formatSize } from '../../common/format.ts';
import { MAX_INDEX_BYTES, MAX_ROWS } from './limits.ts';

export function checkRows(count: number): number {
  if (count > MAX_ROWS) throw new DamageError(`has over ${formatCount(MAX_ROWS)} entries`);
  return count;
}

export async function readIndex(
  source: ByteSource,
  { offset, size }: ByteRange = { offset: 0, size: source.size },
): Promise<Uint8Array> {
  if (offset < 0 || offset + size > source.size) throw new DamageError(PAST_THE_END);
  if (size > MAX_INDEX_BYTES) {
    throw new DamageError(`is an index of over ${formatSize(MAX_INDEX_BYTES)}`);
  }
  return source.read(offset, size);
}
