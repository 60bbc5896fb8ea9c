// What a report says of a file's signatures.
import type { Purpose } from './roots.ts';

/** Why a file's signature, or a time stamp, is not trusted. */
export type SignatureFault =
  | {
      code:
        // There is no signature that can be read.
        | 'unsigned'
        | 'signature-missing'
        | 'signature-damaged'
        | 'signature-unsupported'
        | 'signature-too-large'
        | 'signed-file-damaged'
        | 'file-damaged'
        | 'zip-directory-damaged'
        // The file or its signature was changed.
        | 'file-changed'
        | 'file-truncated'
        | 'parts-changed'
        | 'overlaps-headers'
        | 'signature-changed'
        | 'wrong-file-type'
        | 'resources-changed'
        | 'ad-hoc-changed'
        // The signature cannot be checked.
        | 'certificate-missing'
        | 'algorithm-unavailable'
        | 'md5-unchecked'
        // The certificate does not prove a name.
        | 'ad-hoc'
        | 'not-developer-id'
        | 'parts-differ'
        | 'self-signed'
        | 'untrusted-root'
        | 'issuer-not-authority'
        | 'lifetime-signing'
        | 'unknown-conditions'
        | 'short-key'
        | 'no-time-stamp'
        | 'not-valid-when-signed'
        // Only for time stamps.
        | 'stamp-unchecked'
        | 'stamp-mismatch';
    }
  | { code: 'data-appended' | 'data-uncovered'; bytes: number }
  | { code: 'wrong-purpose' | 'issuer-wrong-purpose'; purpose: Purpose }
  | { code: 'weak-digest' | 'weak-certificate'; digest: string }
  | { code: 'root-retired'; root: string }
  | { code: 'certificate-abused'; owner: string };

/** Whether the file is as it was signed. `trusted` tells whether the signer is confirmed. */
export type SignatureStatus = 'none' | 'intact' | 'broken' | 'unchecked';

/** A certificate's own claims, which anyone can write. Dates are ISO 8601, in UTC. */
export interface CertificateFacts {
  name: string;
  /** The full distinguished name. */
  subject: string;
  issuer: string;
  serialNumber: string;
  sha256: string;
  /** Its SHA-1 in lower-case hex, by which Windows and lists of abused certificates know it. */
  thumbprint: string;
  validFrom: string;
  validTo: string;
}

export interface TimeStamp {
  kind: 'RFC 3161' | 'counter-signature';
  /** ISO 8601, in UTC. */
  time: string;
  authority: string | null;
  /** It covers this signature, and comes from a time-stamping service under a pinned root. */
  verified: boolean;
  /** Null if it is verified. */
  fault: SignatureFault | null;
}

export interface SignatureDetail {
  status: Exclude<SignatureStatus, 'none'>;
  trusted: boolean;
  /** Null if it is trusted. */
  fault: SignatureFault | null;
  /** It lies inside another signature. */
  nested: boolean;
  signer: CertificateFacts | null;
  /** The pinned root that the signer's certificate leads to. */
  root: string | null;
  /** Such as "SHA-256". */
  digestAlgorithm: string | null;
  /** The signed digest is this file's. Null if that could not be checked. */
  digestMatches: boolean | null;
  /** The signer's key signed that digest. Null if that could not be checked. */
  signatureMatches: boolean | null;
  timeStamp: TimeStamp | null;
}

export interface Signature {
  status: SignatureStatus;
  trusted: boolean;
  /** Of the signature that decides the status. Both are null if the file was not looked at. */
  fault: SignatureFault | null;
  signerName: string | null;
  signatures: SignatureDetail[];
  /** Bytes hidden in the certificate table, or appended to it, that no signature covers. */
  unsignedBytes: number;
}

export function trustedSigner({ trusted, signatures }: Signature): string | undefined {
  return trusted ? signatures.find((detail) => detail.trusted)?.signer?.name : undefined;
}
