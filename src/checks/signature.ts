// What a file's signature adds to the evidence.
import type { Signature } from '../authenticode/signature.ts';
import type { Finding, Gap } from '../formats/finding.ts';

export function trustedSigner({ trusted, signatures }: Signature): string | undefined {
  return trusted ? signatures.find((detail) => detail.trusted)?.signer?.name : undefined;
}

export function weighSignature(signature: Signature): { findings: Finding[]; gaps: Gap[] } {
  const { status, fault, signerName, unsignedBytes: bytes } = signature;
  const signer = trustedSigner(signature);
  const findings: Finding[] = [];
  if (status === 'broken') findings.push({ code: 'broken-signature', fault, signerName });
  else if (signer) findings.push({ code: 'trusted-signature', signer });
  else if (status !== 'none') findings.push({ code: 'untrusted-signature', fault, signerName });
  return { findings, gaps: bytes > 0 ? [{ code: 'beside-signature', bytes }] : [] };
}
