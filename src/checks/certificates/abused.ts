// Looks a file's signers up in the list of certificates that have signed malware.
import type { Signature, SignatureFault } from '../../authenticode/signature.ts';
import type { Finding, Gap } from '../../formats/finding.ts';
import { messageOf } from '../../common/errors.ts';

export interface CertificateList {
  title: string;
  date: string;
  /** From a certificate's SHA-1 or SHA-256 to the malware that it signed, or to '' if that has no name. */
  certificates: Record<string, string>;
}

export interface AbusedCertificate {
  signer: string;
  thumbprint: string;
  malware: string | null;
  list: string;
  /** Of the list. */
  date: string;
}

export function findAbused(
  { title, date, certificates }: CertificateList,
  { signatures }: Signature,
): AbusedCertificate | null {
  for (const { signer } of signatures) {
    if (!signer) continue;
    const { name, thumbprint, sha256 } = signer;
    const malware = certificates[thumbprint] ?? certificates[sha256];
    if (malware === undefined) continue;
    return { signer: name, thumbprint, malware: malware || null, list: title, date };
  }
  return null;
}

function distrust(signature: Signature, { signer }: AbusedCertificate): Signature {
  const fault: SignatureFault = { code: 'certificate-abused', owner: signer };
  return {
    ...signature,
    trusted: false,
    fault,
    signatures: signature.signatures.map((detail) =>
      detail.trusted ? { ...detail, trusted: false, fault } : detail,
    ),
  };
}

/** Returns the signature, which loses its trust if any of its signers is listed. */
export async function checkCertificates(
  signature: Signature | undefined,
  findAbusedCertificate?: (signature: Signature) => Promise<AbusedCertificate | null>,
): Promise<{ signature?: Signature; findings?: Finding[]; gaps?: Gap[] }> {
  if (!signature?.signatures.length) return { signature };
  const abused = await findAbusedCertificate?.(signature).catch(messageOf);
  if (!abused) return { signature };
  if (typeof abused === 'string') {
    return { signature, gaps: [{ code: 'certificate-unchecked', cause: abused }] };
  }
  return {
    signature: signature.trusted ? distrust(signature, abused) : signature,
    findings: [{ code: 'abused-certificate', ...abused }],
  };
}
