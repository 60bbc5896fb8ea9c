// Turns the signatures found in a file, of whatever format, into one answer.
import { sum } from 'd3-array';
import { sizeOf } from './asn1.ts';
import type { FoundSignature, FoundSignatures } from './found.ts';
import { judge, type Circumstances } from './judge.ts';
import { ENVELOPE_BYTES } from './limits.ts';
import type { Signature, SignatureDetail, SignatureFault } from './signature.ts';

/** The answer for a file with no signature to judge. */
export function withoutSignatures(status: Signature['status'], fault: SignatureFault): Signature {
  return { status, trusted: false, fault, signerName: null, signatures: [], unsignedBytes: 0 };
}

/** The bytes around the signatures, if that is more than certificates and time stamps need. */
function excessOf(found: FoundSignature[], details: SignatureDetail[], size: number): number {
  const trustedContents = [];
  // By signature value, so that copies of one signature count once.
  const room = new Map<string, number>();
  for (const [i, { signature }] of found.entries()) {
    const { status, trusted } = details[i];
    if (typeof signature === 'string' || status !== 'intact') continue;
    if (trusted) trustedContents.push(signature.content);
    room.set(
      String(signature.signer.signatureValue),
      ENVELOPE_BYTES[trusted ? 'trusted' : 'intact'],
    );
  }
  const envelope = size - sizeOf(trustedContents);
  const allowed = ENVELOPE_BYTES.spare + sum(room.values());
  return trustedContents.length > 0 && envelope > allowed ? envelope : 0;
}

function distrusted(detail: SignatureDetail, unsignedBytes: number): SignatureDetail {
  if (unsignedBytes === 0 || detail.status !== 'intact') return detail;
  return { ...detail, trusted: false, fault: { code: 'data-uncovered', bytes: unsignedBytes } };
}

/** Any broken signature decides the file's status. Otherwise the best signature does. */
export async function concludeSignature(
  { found, strayBytes, size }: FoundSignatures,
  circumstances: Circumstances,
): Promise<Signature> {
  const details = await Promise.all(found.map((one) => judge(one, circumstances)));
  const unsignedBytes = strayBytes || excessOf(found, details, size);
  const signatures = details.map((detail) => distrusted(detail, unsignedBytes));
  const { status, trusted, fault, signer } =
    signatures.find((detail) => detail.status === 'broken') ??
    signatures.find((detail) => detail.trusted) ??
    signatures.find((detail) => detail.status === 'intact') ??
    signatures[0];
  return { status, trusted, fault, signerName: signer?.name ?? null, signatures, unsignedBytes };
}
