// Searches for a chain from a certificate to a pinned root.
import { digestNameOf, isSignedWith, isWeak } from './algorithms.ts';
import { KEY_USAGE, type Cert } from './certificate.ts';
import { MAX_CHAIN_LENGTH, MAX_CHAIN_STEPS } from './limits.ts';
import type { Purpose, Root } from './roots.ts';
import type { SignatureFault } from './signature.ts';

const PURPOSES: Record<Purpose, { identifier: string; keyUsage: number }> = {
  codeSigning: {
    identifier: '1.3.6.1.5.5.7.3.3',
    keyUsage: KEY_USAGE.digitalSignature,
  },
  // Apple's own, for macOS installers.
  installerSigning: {
    identifier: '1.2.840.113635.100.4.13',
    keyUsage: KEY_USAGE.digitalSignature,
  },
  timeStamping: {
    identifier: '1.3.6.1.5.5.7.3.8',
    keyUsage: KEY_USAGE.digitalSignature | KEY_USAGE.nonRepudiation,
  },
};
const ANY_PURPOSE = '2.5.29.37.0';
/** Signatures by such a certificate expire with it, and Bytelens does not use the clock. */
const LIFETIME_SIGNING = '1.3.6.1.4.1.311.10.3.13';

export interface ChainQuestion {
  leaf: Cert;
  /** The certificates that came with the signature. */
  pool: Cert[];
  roots: Root[];
  purpose: Purpose;
  /** When the signature was made; null if nothing verified says so. */
  time: Date | null;
}

/** The name of the trusted root, or why there is none. */
export type ChainAnswer = { root: string; fault: null } | { root: null; fault: SignatureFault };

interface Chain {
  /** From the signer up to the root. */
  certs: Cert[];
  root: Root;
}

/** Chains whose issuer and subject names match, the shortest first. */
function candidates({ leaf, pool, roots }: ChainQuestion): Chain[] {
  const chains: Chain[] = [];
  const paths = [[leaf]];
  for (let step = 0; step < Math.min(paths.length, MAX_CHAIN_STEPS); step++) {
    const path = paths[step];
    const { issuerKey } = path[path.length - 1];
    for (const root of roots) {
      const isIssuer = root.mayBeNamed(issuerKey) && root.cert.subjectKey === issuerKey;
      if (isIssuer) chains.push({ certs: [...path, root.cert], root });
    }
    if (path.length + 1 >= MAX_CHAIN_LENGTH) continue;
    for (const cert of pool) {
      if (cert.subjectKey === issuerKey && !path.includes(cert)) paths.push([...path, cert]);
    }
  }
  return chains;
}

/** Whether the issuer's key signed the certificate. Null if that cannot be checked. */
export async function hasSigned(issuer: Cert, cert: Cert): Promise<boolean | null> {
  const { tbsView, signatureValue, signatureAlgorithm } = cert.parsed;
  const holds =
    issuer.signatureChecks.get(cert) ??
    (await isSignedWith(issuer.parsed.subjectPublicKeyInfo, {
      bytes: tbsView,
      signature: signatureValue,
      algorithm: signatureAlgorithm,
      digest: digestNameOf(signatureAlgorithm),
    }));
  if (holds !== null) issuer.signatureChecks.set(cert, holds);
  return holds;
}

/** From the root down, so that no key or extension is used before it is verified. */
async function verifyLinks({ certs }: Chain): Promise<boolean> {
  for (let i = certs.length - 1; i > 0; i--) {
    if (!(await hasSigned(certs[i], certs[i - 1]))) return false;
  }
  return true;
}

function usageFault({ certs, root }: Chain, purpose: Purpose): SignatureFault | null {
  const { identifier, keyUsage } = PURPOSES[purpose];
  const [leaf, ...issuers] = certs;
  const serves = (cert: Cert): boolean =>
    cert.purposes()?.some((allowed) => [identifier, ANY_PURPOSE].includes(allowed)) ?? true;
  if (!leaf.purposes()?.includes(identifier) || !leaf.allows(keyUsage)) {
    return { code: 'wrong-purpose', purpose };
  }
  const mayIssue = (cert: Cert, depth: number): boolean =>
    cert.isAuthorityAt(depth) || (cert === root.cert && !cert.hasBasicConstraints());
  if (!issuers.every(mayIssue)) return { code: 'issuer-not-authority' };
  if (!issuers.every(serves) || !root.purposes[purpose]) {
    return { code: 'issuer-wrong-purpose', purpose };
  }
  if (leaf.purposes()?.includes(LIFETIME_SIGNING)) return { code: 'lifetime-signing' };
  if (certs.some((cert) => cert.hasUncheckedTerms())) return { code: 'unknown-conditions' };
  // Most stamps from before 2020 lead to a 1,024-bit root. Breaking it would forge a date, not a name.
  const keys = purpose === 'timeStamping' ? certs.slice(0, -1) : certs;
  return keys.some((cert) => cert.hasShortKey()) ? { code: 'short-key' } : null;
}

function timeFault(
  { certs, root }: Chain,
  { leaf, purpose, time }: ChainQuestion,
): SignatureFault | null {
  if (!time) return { code: 'no-time-stamp' };
  if (!certs.every((cert) => cert.isValidAt(time))) return { code: 'not-valid-when-signed' };
  const { issuedBefore, usedBefore } = root.purposes[purpose] ?? {};
  const reaches = (date: Date, limit?: string): boolean => !!limit && date >= new Date(limit);
  if (reaches(leaf.parsed.notBefore.value, issuedBefore) || reaches(time, usedBefore)) {
    return { code: 'root-retired', root: root.name };
  }
  const digests = certs.slice(0, -1).map(({ parsed }) => digestNameOf(parsed.signatureAlgorithm));
  const weak = digests.find((digest) => isWeak(digest, time));
  return weak ? { code: 'weak-certificate', digest: weak } : null;
}

/** Whether a certificate leads to a pinned root, for one purpose and at one time. */
export async function checkChain(question: ChainQuestion): Promise<ChainAnswer> {
  let first: SignatureFault | undefined;
  for (const chain of candidates(question)) {
    if (!(await verifyLinks(chain))) continue;
    const fault = usageFault(chain, question.purpose) ?? timeFault(chain, question);
    if (fault === null) return { root: chain.root.name, fault };
    first ??= fault;
  }
  const { subjectKey, issuerKey } = question.leaf;
  first ??= { code: subjectKey === issuerKey ? 'self-signed' : 'untrusted-root' };
  return { root: null, fault: first };
}
