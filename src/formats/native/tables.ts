// Reads the tables of an ELF or Mach-O file.
import type { ByteRange, ByteSource } from '../../bytes/byte-source.ts';
import { DamageError } from '../../bytes/damage.ts';
import { MAX_NAME_BYTES, textUpToZero } from '../../bytes/reader.ts';
import { MAX_NATIVE_TABLE_BYTES } from './limits.ts';

export async function readTable(
  source: ByteSource,
  { offset, size }: ByteRange,
): Promise<Uint8Array> {
  if (size === 0) return new Uint8Array();
  if (offset + size > source.size) throw new DamageError('past-the-end');
  if (size > MAX_NATIVE_TABLE_BYTES) throw new DamageError('too-large');
  return source.read(offset, size);
}

export const nameAt = (names: Uint8Array, at: number): string =>
  textUpToZero(names.subarray(at, at + MAX_NAME_BYTES));

/** A range of the file that is loaded at an address. */
export interface Mapped extends ByteRange {
  address: number;
}

/** Where in the file an address lies, or null if no segment holds it. */
export function offsetOfAddress(segments: Mapped[], address: number): number | null {
  const segment = segments.find(
    (one) => one.address <= address && address < one.address + one.size,
  );
  return segment ? segment.offset + address - segment.address : null;
}
