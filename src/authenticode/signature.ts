// What a report says of a file's signatures.
export const OFFLINE_LIMITS =
  'Bytelens works offline, so it cannot check whether a certificate has been revoked, or whether a file is signed through a Windows catalog, as most of Windows itself is.';

/** Whether the file is as it was signed. It says nothing of who signed it: `trusted` does. */
export type SignatureStatus = 'none' | 'intact' | 'broken' | 'unchecked';

/** What a certificate says of itself. Anyone can write these. Dates are ISO 8601, in UTC. */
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
  /** Why it is not verified, as a clause. */
  problem: string | null;
}

export interface SignatureDetail {
  status: Exclude<SignatureStatus, 'none'>;
  trusted: boolean;
  /** One sentence. */
  summary: string;
  /** It lies inside another signature. */
  nested: boolean;
  signer: CertificateFacts | null;
  /** The pinned root that vouches for the signer. */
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
  /** One sentence. */
  summary: string;
  signatures: SignatureDetail[];
  /** Bytes hidden in the certificate table, or appended to it, that no signature covers. */
  unsignedBytes: number;
}
