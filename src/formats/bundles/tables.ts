// The limits on an index that is read into memory.
import type { ByteRange, ByteSource } from '../../bytes/byte-source.ts';
import { DamageError } from '../../bytes/damage.ts';
import { MAX_INDEX_BYTES, MAX_ROWS } from './limits.ts';

export function checkRows(count: number): number {
  if (count > MAX_ROWS) throw new DamageError('too-many-entries');
  return count;
}

export async function readIndex(
  source: ByteSource,
  { offset, size }: ByteRange = { offset: 0, size: source.size },
): Promise<Uint8Array> {
  if (offset < 0 || offset + size > source.size) throw new DamageError('past-the-end');
  if (size > MAX_INDEX_BYTES) {
    throw new DamageError('too-large');
  }
  return source.read(offset, size);
}
