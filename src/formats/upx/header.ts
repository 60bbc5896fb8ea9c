// The header that UPX writes before the packed data of a Windows program.
import { sum } from 'd3-array';
import { asText, viewOf } from '../../bytes/bytes.ts';
import type { ByteRange, ByteSource } from '../../bytes/byte-source.ts';
import { KIB } from '../../common/sizes.ts';
import type { PeLayout } from '../pe/parse.ts';

const HEADER_BYTES = 32;
/** Versions before 3.0 or so put it at the start of the second section, and later ones just before it. */
const SEARCHED = { before: 64, size: KIB };
const FIRST_WITH_CHECKSUM = 10;
const CHECKSUM_MODULUS = 251;
/** Windows programs for x86 and x64. */
const FORMATS = [9, 36];

export interface UpxHeader {
  method: number;
  packed: ByteRange;
  size: number;
  /** Adler-32 of the unpacked bytes, before the filter is undone. */
  checksum: number;
  filter: number;
  /** The byte that marks each address which the filter changed. */
  filterMark: number;
}

/** `changed` if it is missing or fails its own checksum, and `unsupported` for other versions and processors. */
export async function readUpxHeader(
  source: ByteSource,
  { sections }: PeLayout,
): Promise<UpxHeader | 'changed' | 'unsupported'> {
  const start = Math.max(0, (sections[1]?.offset ?? 0) - SEARCHED.before);
  const near = await source.read(start, SEARCHED.size);
  const at = asText(near).indexOf('UPX!');
  const bytes = near.subarray(at, at + HEADER_BYTES);
  if (at < 0 || bytes.length < HEADER_BYTES) return 'changed';
  const [version, format, method] = bytes.subarray(4);
  if (version < FIRST_WITH_CHECKSUM) return 'unsupported';
  if (sum(bytes.subarray(4, -1)) % CHECKSUM_MODULUS !== bytes.at(-1)) return 'changed';
  if (!FORMATS.includes(format)) return 'unsupported';
  const [checksum, size, packedSize] = [8, 16, 20].map((offset) =>
    viewOf(bytes).getUint32(offset, true),
  );
  const packed = { offset: start + at + HEADER_BYTES, size: packedSize };
  return { method, packed, size, checksum, filter: bytes[28], filterMark: bytes[29] };
}
