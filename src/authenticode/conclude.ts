// Turns the signatures found in a file, of whatever format, into one answer.
import { sum } from 'd3-array';
import { formatSize } from '../common/format.ts';
import { sizeOf } from './asn1.ts';
import type { FoundSignature, FoundSignatures } from './found.ts';
import { doubtingSummary, judge, type Circumstances } from './judge.ts';
import { ENVELOPE_BYTES } from './limits.ts';
import type { Signature, SignatureDetail } from './signature.ts';

export const UNSIGNED = 'This file carries no digital signature.';

/** The answer for a file with no signature to judge. */
export function withoutSignatures(status: Signature['status'], summary: string): Signature {
  return { status, trusted: false, summary, signatures: [], unsignedBytes: 0 };
}

/** What hides among the signatures: more than their certificates and time stamps could need. */
function excessOf(found: FoundSignature[], details: SignatureDetail[], size: number): number {
  const vouched = [];
  // By signature value, so that copies of one signature earn no more room.
  const room = new Map<string, number>();
  for (const [i, { signature }] of found.entries()) {
    const { status, trusted } = details[i];
    if (typeof signature === 'string' || status !== 'intact') continue;
    if (trusted) vouched.push(signature.content);
    room.set(
      String(signature.signer.signatureValue),
      ENVELOPE_BYTES[trusted ? 'trusted' : 'intact'],
    );
  }
  const envelope = size - sizeOf(vouched);
  const allowed = ENVELOPE_BYTES.spare + sum(room.values());
  return vouched.length > 0 && envelope > allowed ? envelope : 0;
}

function distrusted(detail: SignatureDetail, unsignedBytes: number): SignatureDetail {
  if (unsignedBytes === 0 || detail.status !== 'intact') return detail;
  const problem = `the file carries ${formatSize(unsignedBytes)} of data that the signature does not cover`;
  return { ...detail, trusted: false, summary: doubtingSummary(detail.signer?.name, problem) };
}

/** One broken signature breaks the file's; otherwise the best one speaks for it. */
export async function concludeSignature(
  { found, strayBytes, size }: FoundSignatures,
  circumstances: Circumstances,
): Promise<Signature> {
  const details = await Promise.all(found.map((one) => judge(one, circumstances)));
  const unsignedBytes = strayBytes || excessOf(found, details, size);
  const signatures = details.map((detail) => distrusted(detail, unsignedBytes));
  const { status, trusted, summary } =
    signatures.find((detail) => detail.status === 'broken') ??
    signatures.find((detail) => detail.trusted) ??
    signatures.find((detail) => detail.status === 'intact') ??
    signatures[0];
  return { status, trusted, summary, signatures, unsignedBytes };
}
