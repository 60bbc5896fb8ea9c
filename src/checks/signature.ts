// What a file's signature adds to the evidence.
import { trustedSigner, type Signature } from '../authenticode/signature.ts';
import APPLE_ROOT from '../formats/apple/root.json' with { type: 'json' };
import type { Finding, Gap } from '../formats/finding.ts';

/** A Mac download that broke off is reported as incomplete, which is all that its signature shows. */
export function weighSignature(
  signature: Signature,
  isForMac = false,
): { findings: Finding[]; gaps: Gap[] } {
  const { status, fault, signerName, unsignedBytes: bytes } = signature;
  const signer = trustedSigner(signature);
  const findings: Finding[] = [];
  // Tools that change a library often leave its ad hoc signature behind, which never proved anything.
  const isExcused =
    fault?.code === 'ad-hoc-changed' || (isForMac && fault?.code === 'file-truncated');
  if (status === 'broken' && !isExcused)
    findings.push({ code: 'broken-signature', fault, signerName });
  else if (signer) {
    const isApple = signature.signatures.some(({ root }) => root === APPLE_ROOT.name);
    findings.push({ code: 'trusted-signature', signer, ...(isApple && { isApple }) });
  } else if (status !== 'none') findings.push({ code: 'untrusted-signature', fault, signerName });
  return { findings, gaps: bytes > 0 ? [{ code: 'beside-signature', bytes }] : [] };
}
