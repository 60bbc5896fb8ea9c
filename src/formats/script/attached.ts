// The archive or program that a self-extracting shell script carries after its last line.
import { sliceOf, type ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { MIB } from '../../common/sizes.ts';
import { kindOfContent } from '../archive/kinds.ts';
import { startsFile } from './encodings.ts';

const MAX_SCRIPT_BYTES = 4 * MIB;
/** Every such format has a zero among its first bytes. */
const NEAR_BYTES = 512;

/** Where it starts, or null. */
export async function findAttachedFile(source: ByteSource): Promise<number | null> {
  const bytes = await source.read(0, MAX_SCRIPT_BYTES);
  const zero = bytes.indexOf(0);
  if (zero < 0 || !/\bexit\b/.test(asText(bytes.subarray(0, zero)))) return null;
  for (let offset = Math.max(1, zero - NEAR_BYTES); offset <= zero; offset++) {
    if (bytes[offset - 1] !== 0x0a) continue;
    const rest = sliceOf(source, { offset, size: source.size });
    if (startsFile(bytes.subarray(offset)) || (await kindOfContent(rest))) return offset;
  }
  return null;
}
