// Reads the Rich header, which lists Microsoft's build tools.
import { DamageError } from '../../../bytes/damage.ts';
import { hashOf } from '../../../bytes/hash.ts';
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { viewOf } from '../../../bytes/bytes.ts';
import type { Headers } from '../headers.ts';
import type { RichHeader } from './evidence.ts';
import { MAX_RICH_BYTES } from './limits.ts';

/** "DanS" opens the list, under a mask that follows the closing "Rich" and is also its checksum. */
const OPENING = 0x536e6144;
const CLOSING = 0x68636952;
const OPENING_WORDS = 4;
const PE_POINTER_WORD = 0x3c / 4;

function rotated(value: number, bits: number): number {
  return (value << bits) | (value >>> (32 - (bits & 31)));
}

function checksumOf(before: Uint8Array, entries: RichHeader['entries']): number {
  const terms = [
    ...Array.from(before, (byte, i) => (i >> 2 === PE_POINTER_WORD ? 0 : rotated(byte, i))),
    ...entries.map(({ product, build, count }) => rotated((product << 16) | build, count)),
  ];
  return terms.reduce((sum, term) => (sum + term) >>> 0, before.length);
}

export async function readRich(source: ByteSource, { dos }: Headers): Promise<RichHeader | null> {
  const bytes = await source.read(0, Math.min(dos.e_lfanew, MAX_RICH_BYTES));
  const view = viewOf(bytes);
  const words = Array.from({ length: bytes.length >> 2 }, (_, i) => view.getUint32(4 * i, true));
  const end = words.indexOf(CLOSING, PE_POINTER_WORD);
  if (end < 0) return null;
  const mask = words[end + 1];
  const clear = words.slice(0, end).map((word) => (word ^ mask) >>> 0);
  const start = clear.lastIndexOf(OPENING);
  if (start < 0) throw new DamageError('too-short');

  const entries: RichHeader['entries'] = [];
  for (let i = start + OPENING_WORDS; i + 1 < end; i += 2) {
    entries.push({ product: clear[i] >>> 16, build: clear[i] & 0xffff, count: clear[i + 1] });
  }
  return {
    offset: 4 * start,
    checksumMatches: checksumOf(bytes.subarray(0, 4 * start), entries) === mask,
    hash: await hashOf('MD5', Uint32Array.from(clear.slice(start))),
    entries,
  };
}
