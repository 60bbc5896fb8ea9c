// Takes one member's bytes from a pass, and decides whether they can be trusted to be whole.
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import type { Gap } from '../finding.ts';
import type { Context } from '../format.ts';
import { joinedSource } from './joined-source.ts';
import { MAX_MEMBER_BYTES, STALL_SECONDS } from './limits.ts';
import type { Member } from './seven-zip/listing.ts';
import type { Pass } from './seven-zip/pass.ts';

export const STALLED: Gap = { code: 'limit', limit: 'stalled-seconds', max: STALL_SECONDS };
/** 7-Zip's words for it. The member itself is whole. */
export const TRAILING_DATA = 'There are some data after the end of the payload data';
const LARGER_THAN_CLAIMED: Gap = { code: 'damaged', fault: 'larger-than-claimed' };

/** By 7-Zip's words for what went wrong. */
export function gapForUnpackError(error: string): Gap {
  if (/password/i.test(error)) return { code: 'locked' };
  if (/Unexpected end/i.test(error)) return { code: 'truncated' };
  if (/Unavailable|Missing volume/i.test(error)) return { code: 'split-archive' };
  if (/Unsupported/i.test(error)) return { code: 'unknown-compression' };
  if (/CRC/.test(error)) return { code: 'damaged', fault: 'bad-checksum' };
  if (/Headers/.test(error)) return { code: 'damaged', fault: 'conflicting-headers' };
  return { code: 'damaged', fault: 'bad-compression' };
}

/** For a member that 7-Zip did not reach or did not finish, and gave no reason for. */
export function gapForUnfinished({ isEncrypted }: Member): Gap {
  return isEncrypted ? { code: 'locked' } : { code: 'damaged', fault: 'bad-compression' };
}

/** Fills a buffer of the claimed size, so a member that lies about it is stopped at once. */
async function receiveSized(pass: Pass, size: number): Promise<ByteSource | Gap> {
  const bytes = new Uint8Array(size);
  let length = 0;
  for (let chunk; (chunk = await pass.nextBytes()); length += chunk.length) {
    if (length + chunk.length > size) return LARGER_THAN_CLAIMED;
    bytes.set(chunk, length);
  }
  return memorySource(bytes.subarray(0, length));
}

/** Asks the budget in doubling steps, as many small ones would use up its reserve for small files. */
async function receiveUnsized(pass: Pass, budget: Context['budget']): Promise<ByteSource | Gap> {
  const chunks: ByteSource[] = [];
  let [length, admitted] = [0, 0];
  for (let chunk; (chunk = await pass.nextBytes()); chunks.push(memorySource(chunk.slice()))) {
    length += chunk.length;
    if (length > MAX_MEMBER_BYTES) return { code: 'oversized', maxBytes: MAX_MEMBER_BYTES };
    if (length <= admitted) continue;
    const step = Math.max(length - admitted, Math.min(admitted, MAX_MEMBER_BYTES - admitted));
    const refusal = budget.admit(step);
    if (refusal) return refusal;
    admitted += step;
  }
  return joinedSource(chunks);
}

/** The pass stands at the member's start. It is closed if the member had to be left halfway. */
export async function receive(
  pass: Pass,
  member: Member,
  { budget }: Context,
): Promise<ByteSource | Gap> {
  const { size, isSizeExact } = member;
  const result = await (size === null ? receiveUnsized(pass, budget) : receiveSized(pass, size));
  if ('code' in result) {
    await pass.close();
    return result;
  }
  if (pass.ending === 'stalled') return STALLED;
  if (pass.error && pass.error !== TRAILING_DATA) return gapForUnpackError(pass.error);
  if (size !== null && isSizeExact ? result.size === size : pass.isPast) return result;
  return gapForUnfinished(member);
}
